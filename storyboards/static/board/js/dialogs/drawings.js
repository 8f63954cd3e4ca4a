// Importing drawings or a Storyboarder project, after a preview of where each picture goes.

import { Problem, upload } from "../core/api.js";
import { config } from "../core/config.js";
import { fill, h } from "../core/dom.js";
import { count } from "../core/words.js";
import { listOf } from "../data/store.js";
import { act } from "../data/writes.js";
import { labelled, select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { frozen, PICTURES } from "../ui/files.js";
import { packed } from "../ui/packing.js";
import { toast } from "../ui/toasts.js";
import { encodingField, encodingSelect } from "./encoding.js";
import { section, tallies, warnings } from "./reports.js";
import { textChanges } from "./text-changes.js";

/**
 * @typedef {"added" | "redrawn" | "unchanged" | "deleted"} Outcome
 * @typedef {{ name: string, index: number, slugline: string, outcome: Outcome, label: string, thumbnail: string }} Placement
 * @typedef {{ drawings: Placement[], preview: string, warnings: { message: string }[], scenes: any, conflicts: any[] }} Report
 * @typedef {{ encoding: string, matches: Record<number, string | null> }} Choices
 */

/** @type {Record<Outcome, string>} */
const OUTCOMES = {
  added: "new shot",
  redrawn: "new take",
  unchanged: "same picture",
  deleted: "deleted here",
};
const NEW_SCENE = "new";

/** Asks for pictures or a ZIP, or else for a folder. */
export function chooseDrawings({ folder = false } = {}) {
  const kind = folder ? { webkitdirectory: true } : { multiple: true, accept: `${PICTURES},.zip` };
  const input = h("input", { type: "file", ...kind, onchange: use });
  async function use() {
    const files = [...input.files];
    await importDrawings(!folder && files.length === 1 ? files[0] : await packed(files));
  }
  input.click();
}

/** @param {File} chosen a ZIP or a picture */
export async function importDrawings(chosen) {
  toast("Reading the drawings…");
  const file = await frozen(chosen, config.fileBytes);
  /** @type {(choices: Choices, fields: object) => Promise<Report>} */
  const send = ({ encoding, matches }, fields) =>
    act(() =>
      upload(`issues/${config.issue}/script/`, file, {
        encoding,
        matches: JSON.stringify(matches),
        ...fields,
      }),
    );
  /** @type {Choices} */
  let choices = { encoding: "", matches: {} };
  /** @type {Report} */
  let shown;
  const body = h("div.stack");
  const news = h("p.notice.warn", { role: "alert", tabindex: -1, hidden: true });
  const encodings = encodingSelect({ onchange: () => ask({ encoding: encodings.value, matches: {} }) });

  /** @param {Partial<Choices>} changes */
  async function ask(changes) {
    const wanted = { ...choices, ...changes };
    body.inert = encodings.disabled = true;
    try {
      const report = await send(wanted, { dry_run: true, thumbnails: true });
      if (!report.drawings) throw new Problem(`${file.name} is neither a picture nor a ZIP of pictures.`);
      [shown, choices] = [report, wanted];
    } finally {
      body.inert = encodings.disabled = false;
      encodings.value = choices.encoding;
      if (shown) fill(body, contents(shown, choices, correct));
    }
  }

  /** @type {(index: number, choice: string) => Promise<void>} */
  async function correct(index, choice) {
    const others = Object.entries(choices.matches).filter(
      ([at, id]) => Number(at) !== index && id !== choice,
    );
    const own = choice ? [[index, choice === NEW_SCENE ? null : choice]] : [];
    await ask({ matches: Object.fromEntries([...others, ...own]) });
    body.querySelector(`[data-index="${index}"]`)?.focus();
  }

  async function apply() {
    if (body.inert) return holdBack("The preview is being updated.");
    try {
      const { drawings } = await send(choices, { preview: shown.preview });
      const [added, redrawn] = [having(drawings, "added"), having(drawings, "redrawn")];
      const made = [added && count(added, "new shot"), redrawn && count(redrawn, "new take")].filter(Boolean);
      toast(made.length ? `Imported ${made.join(" and ")}.` : "Imported, with no new shot or take.");
    } catch (error) {
      if (/** @type {{ code?: string }} */ (error).code !== "PIPELINE_PREVIEW_OUTDATED") throw error;
      await ask({});
      return holdBack("The board has changed since the preview, which has been updated.");
    }
  }

  /** @param {string} reason */
  function holdBack(reason) {
    fill(news, `${reason} Nothing has been imported yet: check it, and import again.`);
    news.hidden = false;
    news.focus();
    return false;
  }

  await ask({});
  const guessed = () => shown.warnings.some(({ message }) => message.includes("encoding had to be guessed"));
  openDialog(
    { title: "Where these drawings go", kind: "roomy", submit: ["Import", apply] },
    news,
    h(
      "p.muted",
      {},
      "Nothing changes until you import them. No shot is omitted, and earlier takes are kept.",
    ),
    body,
    guessed() && encodingField(encodings),
  );
}

/** @type {(placements: Placement[], outcome: Outcome) => number} */
const having = (placements, outcome) => placements.filter((each) => each.outcome === outcome).length;

/**
 * @param {Report} report
 * @param {Choices} choices
 * @param {(index: number, choice: string) => Promise<void>} correct
 */
function contents({ drawings, scenes, ...report }, { matches }, correct) {
  /** @type {Placement[][]} */
  const groups = [];
  for (const placement of drawings) {
    groups[placement.index] ??= [];
    groups[placement.index].push(placement);
  }
  const rewritten = scenes.changed.filter((/** @type {any} */ change) => change.texts.length);
  const moved = scenes.changed.reduce(
    (/** @type {number} */ sum, /** @type {any} */ change) => sum + change.shots.moved,
    scenes.moved.length,
  );
  return [
    tallies(
      [scenes.added.length, "new scenes"],
      [having(drawings, "added"), "new shots"],
      [having(drawings, "redrawn"), "new takes"],
      [having(drawings, "unchanged"), "same pictures"],
      [moved, "moved"],
    ),
    warnings(report.warnings),
    section("Conflicts", report.conflicts, clashRow, { note: "The board keeps its version, and flags it." }),
    section("Changed words and lengths", rewritten, (/** @type {any} */ change) => textChanges(change.texts)),
    groups.map((placements, index) =>
      h(
        "section.stack.tight",
        {},
        h(
          "div.row",
          {},
          h("h3.grow", { dir: "auto" }, placements[0].slugline),
          chooser(index, index in matches ? (matches[index] ?? NEW_SCENE) : "", correct),
        ),
        h("ul.placements", {}, placements.map(tile)),
      ),
    ),
  ];
}

/** @param {{ kind: string, label: string, field: string }} clash */
const clashRow = ({ kind, label, field }) => h("p", {}, `The ${field} of ${kind} ${label}`);

/** @type {(index: number, value: string, correct: (index: number, choice: string) => unknown) => HTMLElement} */
function chooser(index, value, correct) {
  const scenes = listOf("scene").map((/** @type {any} */ scene) => [
    scene.id,
    `${scene.label}  ${scene.slugline}`,
  ]);
  const choice = select({ value, "data-index": index, onchange: () => correct(index, choice.value) }, [
    ["", "Where their names say"],
    [NEW_SCENE, "In a new scene"],
    ...scenes,
  ]);
  return labelled("Put them", choice);
}

/** @param {Placement} placement */
function tile({ name, slugline, outcome, label, thumbnail }) {
  const short = name.replace(`${slugline}, `, "").replace(/^.*\//, "");
  return h(
    `li.${outcome}`,
    {},
    thumbnail ? drawn(thumbnail) : outcome === "added" && h("span.blank"),
    h("p", {}, h("b", {}, label), " ", h("span.muted", {}, OUTCOMES[outcome])),
    h("p.small", { dir: "auto", title: name }, short),
  );
}

/**
 * On a canvas, as the page's policy allows no picture from a `data:` address.
 * @param {string} base64
 */
function drawn(base64) {
  const canvas = h("canvas", { "aria-hidden": true });
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  void createImageBitmap(new Blob([bytes])).then((bitmap) => {
    Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
    canvas.getContext("bitmaprenderer").transferFromImageBitmap(bitmap);
  });
  return canvas;
}
