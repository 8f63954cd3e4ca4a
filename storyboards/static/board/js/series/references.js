// The reference pictures of a character, costume, place or prop, or of a series' style.

import { patch, post, upload } from "../core/api.js";
import { config } from "../core/config.js";
import { h } from "../core/dom.js";
import { each } from "../core/lists.js";
import { nameOf, pathOf } from "../data/kinds.js";
import { presetChoices, readPresets } from "../data/presets.js";
import { costumesOf, holderOf, referencesOf } from "../data/references.js";
import { add, destroy } from "../data/structure.js";
import { act } from "../data/writes.js";
import { inspect } from "../inspector/selection.js";
import { button, labelled, select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { line, number, text } from "../ui/fields.js";
import { checkSize, chooseFile, PICTURES } from "../ui/files.js";
import { picture } from "../ui/picture.js";

/** @typedef {import("../data/references.js").Row} Row */

/** @param {Row} holder */
const whose = (holder) => (holder.type === "series" ? "the style" : holder.name);

/** @param {Row} reference */
const thumbnail = (reference) =>
  h(
    "li",
    {},
    picture(
      reference,
      () => "picture",
      h("button.open", {
        "aria-label": () => `Open ${nameOf(reference)}`,
        onclick: () => inspect(reference),
      }),
    ),
  );

/** @param {Row} holder */
export function referenceStrip(holder) {
  /** @param {File} file */
  const send = (file) => {
    checkSize(file, config.fileBytes);
    return act(() => upload(`${pathOf(holder)}references/`, file));
  };
  const pictures = h("ul.references", {
    "aria-label": () => `Pictures of ${whose(holder)}`,
    hidden: () => !referencesOf(holder).length,
  });
  return [
    each(pictures, () => referencesOf(holder), thumbnail),
    h(
      "p.row.edits",
      {},
      button("Upload a picture…", () => chooseFile(send, PICTURES), {
        kind: "small",
        "aria-label": () => `Upload a picture of ${whose(holder)}`,
      }),
      button("Render a sheet…", () => openSheet(holder), {
        kind: "small",
        "aria-label": () => `Render a sheet of ${whose(holder)}`,
      }),
    ),
  ];
}

/** @param {Row} holder */
async function openSheet(holder) {
  const presets = await readPresets();
  /** @param {Record<string, string>} values */
  const send = async (values) => {
    const given = Object.fromEntries(Object.entries(values).filter(([, value]) => value));
    const job = await act(() => post(`${pathOf(holder)}sheet/`, given));
    const reference = referencesOf(holder).find(({ picture }) => picture === job.slot);
    if (reference) inspect(reference);
  };
  openDialog(
    { title: `Render a sheet of ${whose(holder)}`, submit: ["Render", send] },
    h("p.muted", {}, "The first candidate is used until you pick another. Frames that show it become stale."),
    labelled("Views", h("textarea", { name: "description", rows: 2 }), "optional; the look is added to them"),
    h(
      "div.pair",
      {},
      labelled("Candidates", h("input", { name: "count", type: "number", min: 1, max: 8, value: 4 })),
      presets.length > 0 && labelled("Preset", select({ name: "preset" }, presetChoices(presets, "Default"))),
    ),
  );
}

/** @param {Row} character */
export function loraAndCostumes(character) {
  /** @param {Record<string, string>} fields */
  const create = async (fields) => inspect(await add("costume", character, fields));
  const ask = () =>
    openDialog(
      { title: `New costume for ${character.name}`, submit: ["Add", create] },
      labelled("Name", h("input", { name: "name", required: true, autofocus: true, autocomplete: "off" })),
      labelled("Wearing", h("textarea", { name: "description", rows: 2 })),
    );
  /** @param {Row} costume */
  const chip = (costume) =>
    button(
      () => costume.name,
      () => inspect(costume),
      { kind: "small" },
    );
  return [
    h(
      "div.lora",
      {},
      labelled(
        "LoRA",
        line(character, "lora", { lazy: true, "aria-label": () => `LoRA of ${character.name}` }),
      ),
      labelled(
        "Strength",
        number(character, "lora_strength", {
          min: 0,
          max: 4,
          step: 0.05,
          "aria-label": () => `Strength of the LoRA of ${character.name}`,
        }),
      ),
    ),
    h(
      "div.row",
      {},
      h("span.muted.small", { hidden: () => !costumesOf(character).length }, "Costumes"),
      each(h("span.row", { hidden: () => !costumesOf(character).length }), () => costumesOf(character), chip),
      button("New costume…", ask, {
        kind: "small.edits",
        "aria-label": () => `New costume for ${character.name}`,
      }),
    ),
  ];
}

/** @param {Row} costume */
export const costumeFields = (costume) => [
  labelled("Name", line(costume, "name", { lazy: true })),
  labelled("Wearing", text(costume, "description", { rows: 3 })),
  referenceStrip(costume),
  h("p.muted.small", {}, "Choose where it is worn in a scene’s details, on the board."),
  h("p.row.edits", {}, deleteButton(costume)),
];

/** @param {Row} reference */
export function referenceFields(reference) {
  const first = () => referencesOf(holderOf(reference))[0] ?? reference;
  return [
    labelled("Views", text(reference, "description"), "for a rendered sheet; blank for the usual ones"),
    h(
      "p.row.edits",
      {},
      button("Put first", () => act(() => patch(pathOf(reference), { rank: first().rank - 1 })), {
        title: "The first picture is the last to be left out",
        disabled: () => first() === reference || Boolean(reference.deleted_at),
      }),
      deleteButton(reference),
    ),
  ];
}

/** @param {Row} record */
const deleteButton = (record) =>
  button("Delete", () => destroy(record), { hidden: () => Boolean(record.deleted_at) });
