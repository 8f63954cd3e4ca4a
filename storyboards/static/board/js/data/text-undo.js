// Undoing and redoing what was typed, and bringing back an earlier text.
//
// Within a field, Ctrl-Z is the browser's, and what it does there is saved like any other typing.

import { Problem, patch } from "../core/api.js";
import { fieldName } from "../core/words.js";
import { askToReplace } from "../dialogs/replace-text.js";
import { canMerge, merge } from "../text/merge.js";
import { restoreSources } from "../timing/lengths.js";
import { toast } from "../ui/toasts.js";
import { draftOf, onSaved, same } from "./drafts.js";
import { nameOf, pathOf, titleOf } from "./kinds.js";
import { amend } from "./store.js";
import { forgetStep, nextUndo, undo, undoable } from "./undo.js";
import { act, caughtUp } from "./writes.js";

/** @import { Row } from "./work.js" */
/** @typedef {{ record: Row, field: string, from: any, to: any }} Edit */

/** With this status, a step stays on the list. */
const PASSING = { status: 0 };

/** Makes a step of all that is typed between entering a field and leaving it. */
export function followTyping() {
  let [entered, typedIn] = [0, 0];
  document.addEventListener("focusin", () => entered++);
  document.addEventListener("input", () => (typedIn = entered), true);

  /** @type {{ edit: Edit, step: object, typedIn: number } | undefined} */
  let last;
  onSaved((/** @type {Edit} */ saved) => {
    const goesOn =
      last?.typedIn === typedIn &&
      last.step === nextUndo() &&
      last.edit.record === saved.record &&
      last.edit.field === saved.field &&
      same(last.edit.to, saved.from);
    if (last && goesOn) last.edit.to = saved.to;
    else last = { edit: saved, step: stepFor("editing", saved), typedIn };
    if (same(last.edit.from, last.edit.to)) forgetStep(last.step);
  });
}

/** @type {(record: Row, field: string, earlier: unknown) => Promise<void>} */
export async function bringBack(record, field, earlier) {
  const edit = { record, field, from: record[field], to: earlier };
  await caughtUp();
  if (await apply(edit)) return;
  const step = stepFor("bringing back", edit);
  toast(`Brought back ${subject(edit)}.`, { action: ["Undo", () => undo(step)] });
}

/** @param {Edit} edit */
const subject = ({ record, field }) => `the ${fieldName(field)} of ${nameOf(record)}`;

/** Each direction reverses just what the other did. @type {(doing: string, edit: Edit) => object} */
function stepFor(doing, edit) {
  const earlier = { duration_frames: edit.from, timed_by: /** @type {any} */ (edit.record).timed_by };
  async function reverse() {
    const reversed = { ...edit, from: edit.to, to: edit.from };
    const refusal = await apply(reversed);
    if (!refusal) Object.assign(edit, reversed);
    if (!refusal && edit.field === "duration_frames")
      await act(() => restoreSources(new Map([[edit.record, earlier]])));
    return refusal;
  }
  return undoable(`${doing} ${subject(edit)}`, reverse, reverse);
}

/**
 * Makes the edit on the text as it is now, and rewrites `edit` to what that came to.
 * A later change is merged around or asked about, and never lost in silence.
 * @param {Edit} edit
 * @returns {Promise<"skip" | "cancel" | undefined>}
 */
async function apply(edit) {
  const { record, field } = edit;
  let replaces = edit.from;
  for (;;) {
    if (record.deleted_at) throw new Problem(`${titleOf(record)} has been deleted.`);
    if (draftOf(record, field))
      throw new Problem(`First settle ${subject(edit)}, which is not saved yet.`, PASSING);
    const { revision, [field]: now } = record;
    const isChanged = !same(now, replaces) && !same(now, edit.to);
    const versions = { base: edit.from, mine: edit.to, theirs: /** @type {any} */ (now) };
    const both = isChanged && canMerge(field, now) ? merge(versions) : null;
    if (isChanged && !both?.clean) {
      const answer = await askToReplace(subject(edit), now, edit.to);
      if (answer !== "replace") return answer;
      replaces = now;
    } else if (await save(record, revision, { [field]: both ? both.value : edit.to })) {
      if (both) toast(`A later change to ${subject(edit)} has been kept.`);
      Object.assign(edit, { from: now, to: both ? both.value : edit.to });
      return;
    }
  }
}

/** Whether the record was still at that revision. @type {(record: Row, revision: number, fields: object) => Promise<boolean>} */
async function save(record, revision, fields) {
  try {
    await act(async () => {
      const saved = await patch(pathOf(record), { ...fields, revision });
      amend(record, saved.revision, fields);
    });
    return true;
  } catch (error) {
    const { code, context } = /** @type {any} */ (error);
    if (code !== "PIPELINE_EDIT_CONFLICT" || context.revision <= revision) throw error;
    amend(record, context.revision, context.current);
    return false;
  }
}
