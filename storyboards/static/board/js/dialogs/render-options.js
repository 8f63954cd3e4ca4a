// One render, with options of its own.

import { config } from "../core/config.js";
import { h } from "../core/dom.js";
import { optionsText } from "../core/job-words.js";
import { nameOf } from "../data/kinds.js";
import { jobToShow, render } from "../data/renders.js";
import { series, slotOf } from "../data/store.js";
import { checkbox, labelled, select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";

/** Choices for a select. The first, a blank, stands for `fallback`. */
export function backendsFor(medium, fallback) {
  const able = Object.keys(config.backends).filter((name) => config.backends[name].includes(medium));
  return [["", `Default (${fallback})`], ...able.map((name) => [name, name])];
}

export function openRenderOptions(record, field) {
  const medium = field === "video" ? "video" : "image";
  const numeric = (label, name, step = 1) =>
    labelled(label, h("input", { name, type: "number", min: 0, step }));
  // It starts from a failed render's options, so that they can be corrected. A repeat takes no others.
  const { repeat, ...failed } = jobToShow(slotOf(record, field))?.options ?? {};
  const unlisted = {};
  const send = (values) =>
    render(record, field, {
      ...unlisted,
      ...Object.fromEntries(Object.entries(values).filter(([, value]) => value)),
    });
  const note = h("p.muted", {}, "All of these are optional, and hold for this render alone.");
  const dialog = openDialog(
    { title: `Render ${nameOf(record)}`, submit: ["Render", send] },
    note,
    h(
      "div.pair",
      {},
      labelled(
        "Generator",
        select(
          { name: "backend" },
          backendsFor(medium, series()[`${medium}_backend`] || config.defaults[medium]),
        ),
      ),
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
    field === "final" && checkbox("Start from the proof", { name: "from_proof", value: "true" }),
  );
  for (const [name, value] of Object.entries(failed)) {
    const control = dialog.querySelector("form").elements.namedItem(name);
    if (!control) unlisted[name] = value;
    else control[control.type === "checkbox" ? "checked" : "value"] = value;
  }
  if (optionsText(failed)) note.append(" They are filled in from the render that failed.");
  if (optionsText(unlisted)) note.append(` So are these: ${optionsText(unlisted)}.`);
}
