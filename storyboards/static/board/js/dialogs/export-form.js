// The choice of a format, and that format's options.

import { config } from "../core/config.js";
import { h, redraw, set, swap } from "../core/dom.js";
import { capital } from "../core/words.js";
import { listOf } from "../data/store.js";
import { checkbox, labelled, select } from "../ui/controls.js";
import { letterhead } from "./letterhead.js";

const FILM = {
  pdf: ["PDF board", "To print for the crew"],
  mp4: ["MP4 animatic", "The board with its timing and sound"],
  csv: ["Shot list", "CSV, for a spreadsheet"],
  otio: ["OpenTimelineIO", "For Resolve, with its sound"],
  xml: ["Final Cut 7 XML", "For Premiere and Resolve, with its sound"],
  edl: ["EDL", "CMX 3600, with the pictures alone"],
  srt: ["Subtitles", "SRT, timed to the dialogue"],
  "comments-csv": ["Comments", "CSV, with replies"],
};
const COMIC = {
  "comic-pdf": ["PDF", "Finals where there are any, else proofs"],
  cbz: ["CBZ", "For comic readers"],
  "comments-csv": FILM["comments-csv"],
};
const COMPARISON = { "comparison-pdf": ["PDF", "What changed, with the pictures side by side"] };

const papers = () => config.exports.papers.map((paper) => [paper, capital(paper)]);
const withCovers = () => checkbox("With the covers", { name: "covers", checked: true });
const framesOnly = () => checkbox("Frames only, without any videos", { name: "frames_only" });
const withInternal = () => checkbox("Include internal comments", { name: "internal" });
const delimiter = () =>
  labelled(
    "Between cells",
    select({ name: "delimiter" }, [
      ["comma", "Comma"],
      ["semicolon", "Semicolon"],
    ]),
  );

function timelineChecks() {
  const markers = checkbox("Open comments as markers", { name: "markers", onchange: redraw });
  const internal = set(withInternal(), { hidden: () => !markers.control.checked });
  return h("div.stack.tight.checks", {}, framesOnly(), markers, internal);
}

const OPTIONS = {
  pdf: () => [
    labelled(
      "Frames across × down",
      select(
        { name: "grid", value: "3x2" },
        config.exports.grids.map((grid) => [grid, grid.replace("x", " × ")]),
      ),
    ),
    labelled("Paper", select({ name: "paper" }, papers())),
  ],
  mp4: () => [
    labelled(
      "Size",
      select(
        { name: "resolution", value: 720 },
        config.exports.resolutions.map((lines) => [lines, `${lines}p`]),
      ),
    ),
    h(
      "div.stack.tight.checks",
      {},
      checkbox("Show the dialogue", { name: "captions" }),
      checkbox("Show shot labels", { name: "labels" }),
      checkbox("Show the timecode", { name: "timecode" }),
      framesOnly(),
    ),
  ],
  otio: timelineChecks,
  edl: timelineChecks,
  xml: () => [
    labelled(
      "Folder that the editor will unpack it into",
      h("input", { name: "location", placeholder: "/Volumes/Edit or D:\\Edit, if you know", spellcheck: "false" }),
    ),
    timelineChecks(),
  ],
  csv: delimiter,
  "comments-csv": () => [delimiter(), withInternal()],
  "comic-pdf": () => [
    labelled("Paper", select({ name: "paper" }, [["", "Each page’s own shape"], ...papers()])),
    withCovers(),
  ],
  cbz: withCovers,
  "comparison-pdf": () => labelled("Paper", select({ name: "paper" }, papers())),
};

/** `read` gives the body of the request. */
export function exportForm({ comic, comparison, version, to, scenes: choices = listOf("scene") }) {
  const formats = comparison ? COMPARISON : comic ? COMIC : FILM;
  let [format] = Object.keys(formats);
  const option = ([value, [name, use]]) =>
    h(
      "label.format",
      {},
      h("input", {
        type: "radio",
        name: "format",
        checked: value === format,
        onchange: () => ((format = value), redraw()),
      }),
      h("span", {}, h("b", {}, name), h("small", {}, use)),
    );
  const extras = swap(
    h("div.pair"),
    () => format,
    (name) => OPTIONS[name]?.(),
  );
  const scenes = formats === FILM ? sceneChooser(choices) : null;
  const forClient = set(letterhead({ states: !comparison }), { hidden: () => !format.endsWith("pdf") });
  const controls = () =>
    [extras, forClient].flatMap((part) => (part.hidden ? [] : [...part.querySelectorAll("[name]:enabled")]));
  const valueOf = (control) => [control.name, control.type === "checkbox" ? control.checked : control.value];
  return {
    element: h(
      "div.stack",
      {},
      h("fieldset.formats", {}, h("legend.unseen", {}, "Format"), Object.entries(formats).map(option)),
      extras,
      scenes?.element,
      forClient,
    ),
    read: () => ({
      format,
      version: version?.id,
      to: to?.id,
      scenes: scenes?.read(),
      ...Object.fromEntries(controls().map(valueOf)),
    }),
  };
}

function sceneChooser(scenes) {
  const boxes = h(
    "div.scene-choices",
    {},
    scenes.map((scene) => checkbox(`${scene.label}  ${scene.slugline}`, { value: scene.id })),
  );
  const chosen = () => [...boxes.querySelectorAll(":checked")].map((box) => box.value);
  const summary = h("summary", {}, () =>
    chosen().length ? `Scenes: ${chosen().length} chosen` : "Scenes: all",
  );
  return {
    element: h("details", { onchange: redraw }, summary, boxes),
    read: () => (chosen().length ? chosen() : null),
  };
}
