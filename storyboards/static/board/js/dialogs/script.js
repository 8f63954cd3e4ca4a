// Importing a screenplay. A new draft is previewed first, and its matches can be corrected.

import { upload } from "../core/api.js";
import { config } from "../core/config.js";
import { fill, h } from "../core/dom.js";
import { asText, capital, count, fieldName, joined } from "../core/words.js";
import { everything, listOf } from "../data/store.js";
import { act } from "../data/writes.js";
import { button, labelled, select, versions } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { frozen } from "../ui/files.js";
import { toast } from "../ui/toasts.js";
import { reportImport, section, tallies, warnings } from "./reports.js";

const ENCODINGS = [
  "UTF-8",
  "UTF-16",
  ...[0, 1, 2, 3, 4, 5, 6, 7].map((digit) => `Windows-125${digit}`),
  ...["Mac Roman", "Shift-JIS", "GBK", "Big5", "Windows-949"],
];

export async function importScript(chosen) {
  const file = await frozen(chosen, config.scriptBytes);
  const send = (fields) => act(() => upload(`issues/${config.issue}/script/`, file, fields));
  toast(`Reading ${file.name}…`);
  if (everything("scene").length) return preview(file, send, await send({ dry_run: true }));
  const report = await send();
  reportImport(`Imported ${count(report.added, "scene")}.`, report.warnings);
}

function preview(file, send, first) {
  /** By a scene's index in the draft: the id of the board's scene that it is, or null if it is new. */
  let matches = {};
  let encoding = "";
  const body = h("div.stack");
  const encodings = select({ onchange: reread }, [["", "Detect"], ...ENCODINGS.map((name) => [name, name])]);

  async function reread() {
    const chosen = encodings.value;
    try {
      const report = await send({ dry_run: true, encoding: chosen });
      [encoding, matches] = [chosen, {}];
      show(report);
    } finally {
      encodings.value = encoding;
    }
  }

  async function correct(index, id) {
    const others = Object.entries(matches).filter(([, other]) => !id || other !== id);
    const proposed = { ...Object.fromEntries(others), [index]: id };
    const report = await send({ dry_run: true, encoding, matches: JSON.stringify(proposed) });
    matches = proposed;
    show(report);
    const row = body.querySelector(`[data-index="${index}"]`);
    row?.scrollIntoView({ block: "nearest" });
    row?.focus();
  }

  function show({ scenes, ...report }) {
    const row = (change) => sceneRow(change, change.index in matches, correct);
    const hasCorrected = (changes) => changes.some((change) => change.index in matches);
    fill(
      body,
      tallies(
        ...["added", "changed", "moved", "omitted", "restored", "unchanged"].map((name) => [
          scenes[name].length,
          name,
        ]),
      ),
      section("Conflicts", report.conflicts, clashRow, {
        note: "The board keeps its version and flags it, for you to settle afterwards.",
      }),
      section("Added", scenes.added, row),
      section("Omitted", scenes.omitted, row, {
        note: "These keep their shots and takes, and come back if a later draft has them.",
      }),
      section("Changed", scenes.changed, row),
      section("Moved", scenes.moved, row),
      section("Restored", scenes.restored, row),
      section("In the script, but deleted on the board", scenes.deleted, row),
      section("Unchanged", scenes.unchanged, row, { open: hasCorrected(scenes.unchanged) }),
      warnings(report.warnings),
    );
  }

  async function apply() {
    const { added, changed, omitted, conflicts } = await send({ encoding, matches: JSON.stringify(matches) });
    const flagged = conflicts.length ? ` ${count(conflicts.length, "conflict")} to settle.` : "";
    toast(`Applied the draft: ${added} added, ${changed} changed, ${omitted} omitted.${flagged}`);
  }

  show(first);
  openDialog(
    { title: "What this draft changes", kind: "roomy", submit: ["Apply the draft", apply] },
    h(
      "p.muted",
      {},
      "Nothing changes until you apply ",
      h("bdi", {}, file.name),
      ". A matched scene keeps its shots and takes.",
    ),
    body,
    labelled("Encoding", encodings, "if letters look wrong"),
  );
}

function sceneRow(change, isCorrected, correct) {
  const { index, label, slugline, former_label: formerLabel, former_slugline: formerSlugline } = change;
  const renamed = index !== null && formerLabel && (formerLabel !== label || formerSlugline !== slugline);
  const shots = Object.entries(change.shots).map(
    ([what, number]) => number && `${count(number, "shot")} ${what}`,
  );
  const chooser = h("div.row.whole.chooser", { hidden: true });

  function offer() {
    const gone = everything("scene").filter((scene) => scene.deleted_at);
    const named = (scene) => [
      scene.id,
      `${scene.label}  ${scene.slugline}${scene.deleted_at ? " (deleted)" : ""}`,
    ];
    const choice = select(
      { class: "grow", "aria-label": `Which scene is ${slugline}?`, value: change.id ?? "" },
      [["", "A new scene"], ...[...listOf("scene"), ...gone].map(named)],
    );
    fill(
      chooser,
      "It is",
      choice,
      button("Match", () => correct(index, choice.value || null), { kind: "small.primary" }),
    );
    chooser.hidden = false;
    choice.focus();
  }

  return [
    h("b.number", {}, label || formerLabel),
    h(
      "div.grow",
      {},
      h("p", { dir: "auto" }, slugline),
      h("p.muted.small", {}, joined(renamed && `Was ${formerLabel} ${formerSlugline}`, ...shots)),
    ),
    isCorrected && h("span.badge.good", {}, "Corrected"),
    index !== null &&
      button("Correct…", offer, {
        kind: "small",
        "data-index": index,
        "aria-label": `Correct the match of ${slugline}`,
      }),
    chooser,
  ];
}

function clashRow({ kind, label, field, mine, script }) {
  const name = h("b", {}, `${capital(kind)} ${label}`);
  if (field === "omitted") return h("p", {}, name, " is cut in the script, but someone has worked on it.");
  return h(
    "div.grow.stack.tight",
    {},
    h("p", {}, name, `: both changed the ${fieldName(field)}.`),
    versions(["On the board", asText(mine)], ["In the script", asText(script)]),
  );
}
