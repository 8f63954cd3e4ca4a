// Importing a screenplay. A new draft is previewed first, and its matches can be corrected.

import { upload } from "../core/api.js";
import { config } from "../core/config.js";
import { fill, h } from "../core/dom.js";
import { capital, count, fieldName, fieldText, joined } from "../core/words.js";
import { everything, listOf } from "../data/store.js";
import { act } from "../data/writes.js";
import { button, select, versions } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { frozen, isPicture } from "../ui/files.js";
import { isZip } from "../ui/packing.js";
import { toast } from "../ui/toasts.js";
import { importDrawings } from "./drawings.js";
import { AS_FOUND, askLayout, columnsPanel, layoutFields, tryLayout } from "./columns.js";
import { encodingField, encodingSelect, wasGuessed } from "./encoding.js";
import { reportImport, section, tallies, warnings } from "./reports.js";
import { textChanges } from "./text-changes.js";

export async function importScript(chosen) {
  if (isZip(chosen) || isPicture(chosen)) return importDrawings(chosen);
  const file = await frozen(chosen, config.scriptBytes);
  const send = (fields) => act(() => upload(`issues/${config.issue}/script/`, file, fields));
  toast(`Reading ${file.name}…`);
  // A dry run even for an empty board, since someone else may be filling it.
  const first = await tryLayout(send, AS_FOUND);
  if (first.refusal) {
    const layout = await askLayout(send, first);
    return layout && preview(file, send, await send({ dry_run: true, ...layoutFields(layout) }), layout);
  }
  if (everything("scene").length || wasGuessed(first) || first.columns.length) return preview(file, send, first);
  const report = await send({ preview: first.preview });
  reportImport(`Imported ${count(report.added, "scene")}.`, report.warnings);
}

function preview(file, send, first, layout = AS_FOUND) {
  /**
   * The report on show, and what it was asked with. `matches` gives, by a scene's index in the draft, the
   * id of the board's scene that it is, or null if it is new.
   */
  let shown = { report: first, encoding: "", matches: {}, layout };
  const source = first.columns.length ? "list" : "draft";
  /** The corrections that have been chosen and are not in `shown` yet. */
  const chosen = new Map();
  let asking = Promise.resolve();
  const body = h("div.stack");
  const news = h("p.notice.warn", { role: "alert", tabindex: -1, hidden: true });
  const encodings = encodingSelect({ onchange: reread });
  const fields = ({ encoding, matches, layout }) => ({
    encoding,
    matches: JSON.stringify(matches),
    ...layoutFields(layout),
  });

  /** Show another preview, after any that is on its way. `changes` says how its request differs. */
  function ask(changes) {
    const turn = asking.then(async () => {
      const wanted = { ...shown, ...changes() };
      body.inert = true; // A choice that was made meanwhile would be lost in the redraw.
      const report = await send({ dry_run: true, ...fields(wanted) }).finally(() => (body.inert = false));
      shown = { ...wanted, report };
      chosen.clear();
      news.hidden = true;
      show(report);
    });
    asking = turn.catch(() => {});
    return turn;
  }

  async function reread() {
    const encoding = encodings.value;
    try {
      await ask(() => ({ encoding, matches: {} }));
    } finally {
      encodings.value = shown.encoding;
    }
  }

  function corrected() {
    let entries = Object.entries(shown.matches);
    for (const [index, id] of chosen)
      entries = [...entries.filter(([, other]) => !id || other !== id), [index, id]];
    return { matches: Object.fromEntries(entries) };
  }

  async function correct(index) {
    await ask(corrected);
    const row = body.querySelector(`[data-index="${index}"]`);
    row?.scrollIntoView({ block: "nearest" });
    row?.focus();
  }

  function show({ scenes, ...report }) {
    const { matches } = shown;
    const row = (change) => sceneRow(change, change.index in matches, chosen, correct);
    const rowWithTexts = (change) => [row(change), textChanges(change.texts)];
    const hasCorrected = (changes) => changes.some((change) => change.index in matches);
    fill(
      body,
      tallies(
        ...["added", "changed", "moved", "omitted", "restored", "unchanged"].map((name) => [
          scenes[name].length,
          name,
        ]),
      ),
      columnsPanel(report, shown.layout, (layout) => ask(() => ({ layout, matches: {} }))),
      section("Conflicts", report.conflicts, clashRow, {
        note: "The board keeps its version and flags it, for you to settle afterwards.",
      }),
      section("Added", scenes.added, row),
      section("Omitted", scenes.omitted, row, {
        note: "These keep their shots and takes, and come back if a later draft has them.",
      }),
      section("Changed", scenes.changed, rowWithTexts),
      section("Moved", scenes.moved, row),
      section("Restored", scenes.restored, rowWithTexts),
      section(`In the ${source === "list" ? "list" : "script"}, but deleted on the board`, scenes.deleted, rowWithTexts),
      section("Unchanged", scenes.unchanged, row, { open: hasCorrected(scenes.unchanged) }),
      warnings(report.warnings),
    );
  }

  async function apply() {
    const seen = shown;
    await asking;
    if (chosen.size) await ask(corrected);
    if (shown !== seen) return holdBack("The preview has been updated with your corrections.");
    try {
      const report = await send({ ...fields(seen), preview: seen.report.preview });
      const { added, changed, omitted, conflicts } = report;
      const flagged = conflicts.length ? ` ${count(conflicts.length, "conflict")} to settle.` : "";
      toast(`Applied the ${source}: ${added} added, ${changed} changed, ${omitted} omitted.${flagged}`);
    } catch (error) {
      if (error.code !== "PIPELINE_PREVIEW_OUTDATED") throw error;
      await ask(corrected);
      return holdBack("The board has changed since the preview, which has been updated.");
    }
  }

  function holdBack(reason) {
    fill(news, `${reason} Nothing has been applied yet: check it, and apply again.`);
    news.hidden = false;
    news.focus();
    return false;
  }

  show(first);
  openDialog(
    { title: `What this ${source} changes`, kind: "roomy", submit: [`Apply the ${source}`, apply] },
    news,
    h(
      "p.muted",
      {},
      "Nothing changes until you apply ",
      h("bdi", {}, file.name),
      ". A matched scene keeps its shots and takes.",
    ),
    body,
    !/\.(pdf|docx|xls[xm]?|ods)$/i.test(file.name) && encodingField(encodings),
  );
}

function sceneRow(change, isCorrected, chosen, correct) {
  const { index, label, slugline, former_label: formerLabel, former_slugline: formerSlugline } = change;
  const renamed = index !== null && formerLabel && (formerLabel !== label || formerSlugline !== slugline);
  const shots = Object.entries(change.shots).map(
    ([what, number]) => number && `${count(number, "shot")} ${what}`,
  );
  const work = change.work.map((item) => `${item.kind} ${item.label}`).join(", ");
  const chooser = h("div.row.whole.chooser", { hidden: true });

  function offer() {
    const gone = everything("scene").filter((scene) => scene.deleted_at);
    const named = (scene) => [
      scene.id,
      `${scene.label}  ${scene.slugline}${scene.deleted_at ? " (deleted)" : ""}`,
    ];
    const choose = () => {
      chosen.delete(index); // The latest choice of a scene wins, so it goes last.
      chosen.set(index, choice.value || null);
    };
    const confirm = () => {
      choose();
      return correct(index);
    };
    const value = (chosen.has(index) ? chosen.get(index) : change.id) ?? "";
    const choice = select(
      { class: "grow", "aria-label": `Which scene is ${slugline}?`, value, onchange: choose },
      [["", "A new scene"], ...[...listOf("scene"), ...gone].map(named)],
    );
    fill(chooser, "It is", choice, button("Match", confirm, { kind: "small.primary" }));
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
      work && h("p.small", {}, `Drawn, picked or edited by hand: ${work}.`),
    ),
    work && h("span.badge.warn", {}, "Holds artists’ work"),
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

function clashRow({ kind, label, field, mine, script, source }) {
  const name = h("b", {}, `${capital(kind)} ${label}`);
  if (field === "omitted") return h("p", {}, name, " is cut in the script, but someone has worked on it.");
  return h(
    "div.grow.stack.tight",
    {},
    h("p", {}, name, `: both changed the ${fieldName(field)}.`),
    versions(["On the board", fieldText(field, mine)], [`In the ${source}`, fieldText(field, script)]),
  );
}
