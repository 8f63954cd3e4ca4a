// What holds for a whole series.

import { remove } from "../core/api.js";
import { config } from "../core/config.js";
import { h, redraw } from "../core/dom.js";
import { pathOf } from "../data/kinds.js";
import { presetChoices, readPresets } from "../data/presets.js";
import { isOwner, series } from "../data/store.js";
import { openHistory } from "../dialogs/history.js";
import { backendsFor } from "../dialogs/render-options.js";
import { button, labelled } from "../ui/controls.js";
import { confirm } from "../ui/dialog.js";
import { choice, line, text } from "../ui/fields.js";
import { logoChooser } from "./logo.js";
import { referenceStrip } from "./references.js";

export function settingsTab() {
  const record = series();
  const sheet = (title, ...content) => h("div.sheet.stack", {}, h("h2", {}, title), content);
  const generator = (label, medium) =>
    labelled(
      label,
      choice(record, `${medium}_backend`, () => backendsFor(medium, config.defaults[medium])),
    );
  let presets = null;
  readPresets().then((read) => ((presets = read), redraw()));
  const preset = (label, field, hint) =>
    labelled(
      label,
      choice(record, field, () => presetChoices(presets ?? [], "None"), { blank: null }),
      hint,
    );
  const destroy = () =>
    confirm(
      `Delete ${record.name}?`,
      "Its jobs are canceled. An owner can restore it from the list of series.",
      "Delete",
      async () => {
        await remove(pathOf(record));
        location.assign("/");
      },
    );
  return [
    h(
      "div.page-head",
      {},
      h("h1", {}, "Settings"),
      button("History…", () => openHistory(record)),
      isOwner() && button("Delete the series…", destroy),
    ),
    sheet(
      "About",
      h(
        "div.pair",
        {},
        labelled("Name", line(record, "name", { lazy: true })),
        labelled("Author", line(record, "author")),
      ),
      labelled("Logline", text(record, "logline")),
    ),
    sheet(
      "Look",
      h("p.muted", {}, "A change here makes the takes that it affects stale. None is lost."),
      labelled("Style", text(record, "style"), "goes into every prompt"),
      labelled("Leave out", text(record, "negative_prompt"), "what no picture should show"),
      labelled(
        "Prompt template",
        text(record, "prompt_template", {
          lazy: true,
          placeholder: "{style}. {framing}. {people}. {action}. {pose}. {place}. {props}.",
        }),
        "blank for the built-in order",
      ),
      labelled("Masthead", text(record, "masthead"), "how the title looks on a cover"),
      h(
        "div.pair",
        {},
        labelled("Shape of a frame", line(record, "aspect_ratio", { lazy: true }), "such as 16:9 or 2.39:1"),
        h("span"),
      ),
    ),
    sheet(
      "Style picture",
      h("p.muted", {}, "Every picture is asked to look like it, if its generator takes reference pictures."),
      referenceStrip(record),
    ),
    sheet("Logo", h("p.muted", {}, "A PDF can carry it, if that is chosen for the export."), logoChooser().element),
    sheet(
      "Presets",
      h("p.muted", {}, () =>
        presets?.length === 0
          ? "There are none yet. An admin adds them, under Admin → Presets."
          : "Board cheaply on one, and finalise on the other. A change here makes no take stale.",
      ),
      h(
        "div.pair",
        {},
        preset("Rough preset", "rough_preset", "for frames, panels and proofs"),
        preset("Final preset", "final_preset", "for finals"),
      ),
    ),
    sheet(
      "Generators",
      h("p.muted", {}, "For videos, and for pictures that have no preset."),
      h("div.pair", {}, generator("For pictures", "image"), generator("For videos", "video")),
    ),
  ];
}
