// One render, with options of its own.

import { thumbnailUrl } from "../core/api.js";
import { config } from "../core/config.js";
import { h, redraw, watch } from "../core/dom.js";
import { optionsText } from "../core/job-words.js";
import { KINDS, nameOf } from "../data/kinds.js";
import { presetChoices, readPresets } from "../data/presets.js";
import { jobToShow, render } from "../data/renders.js";
import { find, listOf, series, slotOf } from "../data/store.js";
import { checkbox, labelled, select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";

/** Choices for a select. The first, a blank, stands for `fallback`. */
export function backendsFor(medium, fallback) {
  const able = Object.keys(config.backends).filter((name) => config.backends[name].includes(medium));
  return [["", `Default (${fallback})`], ...able.map((name) => [name, name])];
}

/** The pictures on this page that a take of this one can start: those of the same kind, in reading order. */
function peersOf(record) {
  const holder = KINDS[record.type].holder;
  return holder ? listOf(holder).flatMap(({ id }) => listOf(record.type, id)) : listOf(record.type);
}

/** With `from`, a take of the record, the render starts from that picture. */
export async function openRenderOptions(record, field, { from } = {}) {
  const medium = field === "video" ? "video" : "image";
  const able = (await readPresets()).filter((preset) => config.backends[preset.backend]?.includes(medium));
  const own = medium === "image" && series()[field === "final" ? "final_preset" : "rough_preset"];
  const usual = able.find((preset) => preset.id === own);
  const presets = select(
    { name: "preset", onchange: redraw },
    presetChoices(able, `Default (${usual?.name ?? "none"})`),
  );
  const backends = select({ name: "backend" }, backendsFor(medium, ""));
  watch(backends, () => {
    const preset = able.find(({ id }) => id === presets.value) ?? usual;
    const fallback = preset?.backend ?? (series()[`${medium}_backend`] || config.defaults[medium]);
    backends.options[0].text = `Default (${fallback})`;
  });
  const numeric = (label, name, step = 1, range = {}) =>
    labelled(label, h("input", { name, type: "number", min: 0, step, ...range }));
  // It starts from a failed render's options, so that they can be corrected. A repeat takes no others.
  const { repeat, ...failed } = (!from && jobToShow(slotOf(record, field))?.options) || {};
  const unlisted = {};
  const send = ({ target, ...values }) =>
    render(find(target) ?? record, field, {
      ...unlisted,
      ...Object.fromEntries(Object.entries(values).filter(([, value]) => value)),
    });
  const note = h("p.muted", {}, "All of these are optional, and hold for this render alone.");
  const dialog = openDialog(
    { title: `Render ${from ? "from a take of " : ""}${nameOf(record)}`, submit: ["Render", send] },
    note,
    from &&
      h(
        "div.pair",
        {},
        h("img.large", { src: thumbnailUrl(from.id), alt: "The picture to start from" }),
        h(
          "div.stack.tight",
          {},
          h("input", { type: "hidden", name: "start_take", value: from.id }),
          labelled(
            "For",
            select(
              { name: "target", value: record.id },
              peersOf(record).map((peer) => [peer.id, nameOf(peer)]),
            ),
          ),
          labelled(
            "Strength",
            h("input", { name: "strength", type: "number", min: 0, max: 1, step: "any" }),
            "0 keeps the picture, 1 ignores it",
          ),
        ),
      ),
    h(
      "div.pair",
      {},
      able.length > 0 && labelled("Preset", presets),
      medium === "image" && numeric("Candidates", "count", 1, { min: 1, max: 8 }),
    ),
    h(
      "div.pair",
      {},
      labelled("Generator", backends),
      labelled("Model", h("input", { name: "model" })),
    ),
    h(
      "div.pair",
      {},
      numeric("Seed", "seed"),
      numeric("Steps", "steps"),
      numeric("Guidance", "guidance", "any"),
    ),
    labelled("Extra style", h("input", { name: "extra_style" })),
    labelled("Leave out", h("input", { name: "negative_prompt" })),
    labelled(
      "Prompt",
      h("textarea", { name: "prompt", rows: 3 }),
      "replaces the one composed from the board",
    ),
    field === "final" && !from && checkbox("Start from the proof", { name: "from_proof", value: "true" }),
  );
  for (const [name, value] of Object.entries(failed)) {
    const control = dialog.querySelector("form").elements.namedItem(name);
    if (!control) unlisted[name] = value;
    else control[control.type === "checkbox" ? "checked" : "value"] = value;
  }
  redraw();
  if (optionsText(failed)) note.append(" They are filled in from the render that failed.");
  if (optionsText(unlisted)) note.append(` So are these: ${optionsText(unlisted)}.`);
}
