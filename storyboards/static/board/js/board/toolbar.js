// What can be done to a whole storyboard or comic.

import { recordsOn } from "../approvals/counts.js";
import { finalise, renderBatch, renderRetakes } from "../batches/starting.js";
import { patch, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { count } from "../core/words.js";
import { isLocked, KINDS, pathOf } from "../data/kinds.js";
import { canEdit, issue, listOf } from "../data/store.js";
import { nextRedo, nextUndo, redo, undo } from "../data/undo.js";
import { act } from "../data/writes.js";
import { openBin } from "../dialogs/bin.js";
import { openHistory } from "../dialogs/history.js";
import { importComic } from "../dialogs/comic-script.js";
import { confirm } from "../ui/dialog.js";
import { chooseDrawings } from "../dialogs/drawings.js";
import { openExports } from "../dialogs/exports.js";
import { openRefineAll } from "../dialogs/refine-all.js";
import { importScript } from "../dialogs/script.js";
import { importTimeline } from "../dialogs/timeline.js";
import { openVersions } from "../dialogs/versions.js";
import { inspect } from "../inspector/selection.js";
import { openFit } from "../timing/fit.js";
import { button, iconButton } from "../ui/controls.js";
import { chooseFile } from "../ui/files.js";
import { icon } from "../ui/icons.js";
import { menuButton } from "../ui/menu.js";
import { toast } from "../ui/toasts.js";
import { activity } from "./activity.js";
import { filterButton } from "./filter-bar.js";
import { addAndShow } from "./item-menu.js";
import { playBoard } from "./playback.js";
import { openShortcuts } from "./shortcuts.js";

/** `type` is "scene" or "page". */
export function tools(type) {
  const isFilm = type === "scene";
  const isEmpty = () => !listOf(type).length;
  return [
    activity(type),
    h("span.badge", { hidden: () => !isLocked(type) }, icon("lock"), "Locked"),
    iconButton(
      "undo",
      () => `Undo ${nextUndo()?.what ?? ""}`.trim(),
      () => undo(),
      { kind: "edits", disabled: () => !nextUndo() },
    ),
    iconButton(
      "redo",
      () => `Redo ${nextRedo()?.what ?? ""}`.trim(),
      () => redo(),
      { kind: "edits", disabled: () => !nextRedo() },
    ),
    filterButton(),
    isFilm && button("Play", () => playBoard(), { symbol: "play", disabled: isEmpty }),
    isFilm
      ? menuButton({ text: "Import", symbol: "import", kind: "edits" }, () => [
          ["A script or a new draft…", () => chooseFile(importScript)],
          ["Drawings, or a ZIP of them…", () => chooseDrawings()],
          ["A folder of drawings or a Storyboarder project…", () => chooseDrawings({ folder: true })],
          ["An edited timeline…", () => chooseFile(importTimeline, ".otio,.xml,.edl"), { disabled: isEmpty() }],
        ])
      : button("Import", () => chooseFile(importComic), { kind: "edits", symbol: "import" }),
    button("Versions", () => openVersions({ comic: !isFilm })),
    button("Export", () => openExports(issue(), { comic: !isFilm }), { symbol: "export", disabled: isEmpty }),
    isFilm &&
      button("Speak", batch({ surface: "shot.speech" }), {
        kind: "edits",
        symbol: "speak",
        title: "Read the dialogue aloud, where its reading is missing or stale",
        disabled: () => isEmpty() || isLocked(type),
      }),
    menuButton({ text: "Render", symbol: "render", kind: "primary.edits" }, () =>
      BATCHES[type].map((item) => (item === "-" ? item : [...item, { disabled: isLocked(type) }])),
    ),
    menuButton({ label: "More for this issue" }, () => more(type)),
  ];
}

const batch = (options) => () => renderBatch(options);

const BATCHES = {
  scene: [
    ["Missing and stale frames", batch({ only: "needed" })],
    ["Missing frames only", batch({ only: "missing" })],
    ["Stale frames only", batch({ only: "stale" })],
    ["Retakes", () => renderRetakes(recordsOn("scene"))],
    "-",
    ["Missing and stale scene stills", batch({ surface: "scene.still" })],
    ["Missing and stale scene videos", batch({ surface: "scene.video" })],
    "-",
    ["Finalise the chosen frames…", () => finalise({})],
    ["Finalise every frame…", () => finalise({ only: "all" })],
    "-",
    [
      "Every frame again…",
      () =>
        renderBatch(
          { only: "all", replace_chosen: true },
          "Each shot that isn’t approved gets a new take, even one that shows a drawing or a take that someone picked. Earlier takes are kept.",
        ),
    ],
    [
      "Every reading again…",
      () =>
        renderBatch(
          { surface: "shot.speech", only: "all" },
          "Each shot’s dialogue is spoken anew, unless someone uploaded, recorded or picked its reading. Earlier takes are kept.",
        ),
    ],
  ],
  page: [
    ["Missing and stale page proofs", batch({ surface: "page.proof" })],
    ["Missing and stale page finals", batch({ surface: "page.final" })],
    ["Missing and stale panels", batch({ surface: "panel.still" })],
    ["Retakes", () => renderRetakes(recordsOn("page"))],
    ["Finalise the chosen panels…", () => finalise({ surface: "panel.still" })],
    "-",
    ["Missing and stale cover proofs", batch({ surface: "cover.proof" })],
    ["Missing and stale cover finals", batch({ surface: "cover.final" })],
  ],
};

function more(type) {
  const lock = () => act(() => patch(pathOf(issue()), { [KINDS[type].lock]: !isLocked(type) }));
  const kinds = type === "scene" ? ["scene", "shot", "track"] : ["page", "panel", "cover"];
  return [
    canEdit() && [`Add a ${type}`, () => addAndShow(type, issue())],
    canEdit() && type === "scene" && ["Fit to dialogue…", () => openFit(), { disabled: isLocked(type) }],
    canEdit() && type === "scene" && ["Renumber…", renumber],
    canEdit() && ["Refine the descriptions…", () => openRefineAll(kinds[1]), { disabled: isLocked(type) }],
    canEdit() && [isLocked(type) ? "Unlock" : "Lock against renders", lock],
    [type === "scene" ? "Omitted and deleted…" : "Deleted…", () => openBin(kinds)],
    ["Activity…", () => openHistory(issue())],
    type === "scene" && ["Keyboard shortcuts", openShortcuts],
    ["Issue details", () => inspect(issue())],
  ];
}

function renumber() {
  const text =
    "Scenes and shots get new labels, in their present order. Printed boards will no longer match, and it can’t be undone.";
  confirm("Renumber the board?", text, "Renumber", async () => {
    const { changed } = await act(() => post(`${pathOf(issue())}renumber/`));
    toast(`Changed ${count(changed, "label")}.`);
  });
}
