// A series' characters, its places or its props.

import { h, redraw } from "../core/dom.js";
import { each } from "../core/lists.js";
import { capital } from "../core/words.js";
import { listOf, series } from "../data/store.js";
import { add, destroy } from "../data/structure.js";
import { openBin } from "../dialogs/bin.js";
import { openHistory } from "../dialogs/history.js";
import { voiceField, voiceList } from "../speech/voice-field.js";
import { button, iconButton, labelled } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { line, names, text } from "../ui/fields.js";
import { loraAndCostumes, referenceStrip } from "./references.js";

const ABOUT = {
  character:
    "A character’s look goes into the prompt of each shot that lists them, so they stay the same from frame to frame.",
  place: "A place’s look goes into the prompt of each scene whose heading names it.",
  prop: "A prop’s look goes into the prompt of each shot that shows it. Tick it in the shot’s details.",
};

export function canonTab(type) {
  const search = h("input", {
    type: "search",
    "aria-label": `Find a ${type}`,
    placeholder: `Find a ${type}`,
    oninput: redraw,
  });
  const found = () =>
    listOf(type).filter((entry) =>
      [entry.name, ...entry.aliases].join(" ").toLowerCase().includes(search.value.toLowerCase()),
    );
  const create = () =>
    openDialog(
      { title: `New ${type}`, submit: ["Add", (fields) => add(type, series(), fields)] },
      labelled("Name", h("input", { name: "name", required: true, autofocus: true, autocomplete: "off" })),
      labelled("Look", h("textarea", { name: "description", rows: 3 })),
    );
  return [
    h(
      "div.page-head",
      {},
      h("h1", {}, `${capital(type)}s`),
      search,
      button("Deleted…", () => openBin([type, ...(type === "character" ? ["costume"] : []), "reference"])),
      button(`New ${type}`, create, { kind: "primary.edits" }),
    ),
    h("p.muted", {}, ABOUT[type], () => type !== "prop" && !listOf(type).length && " Importing a script lists them here."),
    each(h("ul.canon"), found, entry),
    type === "character" && voiceList(),
  ];
}

const entry = (record) =>
  h(
    "li.sheet.stack.tight",
    { id: record.id },
    h(
      "div.row.whole",
      {},
      line(record, "name", {
        class: "inline heading",
        lazy: true,
        "aria-label": () => `Name of ${record.name}`,
      }),
      button("History", () => openHistory(record), { kind: "small", "aria-label": () => `History of ${record.name}` }),
      iconButton(
        "trash",
        () => `Delete ${record.name}`,
        () => destroy(record),
        { kind: "edits" },
      ),
    ),
    labelled("Look", text(record, "description", { rows: 3, "aria-label": () => `Look of ${record.name}` })),
    labelled(
      "Other names",
      names(record, "aliases", { lazy: true, "aria-label": () => `Other names of ${record.name}` }),
      "one on each line",
    ),
    referenceStrip(record),
    record.type === "character" && [loraAndCostumes(record), voiceField(record)],
  );
