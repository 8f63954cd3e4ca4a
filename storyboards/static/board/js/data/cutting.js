// Splitting, merging and duplicating a shot. Each is one step to undo.

import { Problem, post } from "../core/api.js";
import { toast } from "../ui/toasts.js";
import { allDrafts, same } from "./drafts.js";
import { nameOf, pathOf, siblingsOf } from "./kinds.js";
import { find } from "./store.js";
import { comingAndGoing } from "./structure.js";
import { undo, undoable } from "./undo.js";
import { act } from "./writes.js";

/** @import { Shot } from "./picked.js" */

const SECONDS = 30;

/** The next in its scene. @type {(shot: Shot) => Shot | undefined} */
export const shotAfter = (shot) => siblingsOf(shot)[siblingsOf(shot).indexOf(shot) + 1];

/** @type {(shot: Shot, next: { id: string }) => Promise<unknown>} */
const join = (shot, next) => post(`${pathOf(shot)}merge/`, { next: next.id }, SECONDS);
/** @param {{ id: string }} shot */
const part = ({ id }) => post(`shots/${id}/restore/`, undefined, SECONDS);

/**
 * `at` is a line or a frame of the shot as it was `seen`. Returns the second half.
 * @type {(shot: Shot, at: { line: number } | { frame: number }, seen: { dialogue: object[], duration_frames: number }) => Promise<Shot>}
 */
export async function split(shot, at, seen) {
  const half = await act(async () => {
    checkSaved(shot);
    if (!same(seen.dialogue, shot.dialogue) || seen.duration_frames !== shot.duration_frames)
      throw new Problem(
        "Someone has just changed its dialogue or length. Cancel, and choose where to split again.",
      );
    const made = await post(`${pathOf(shot)}split/`, { ...at, revision: shot.revision }, SECONDS);
    undoable(
      `splitting ${nameOf(shot)}`,
      () => act(() => join(shot, made)),
      () => act(() => part(made)),
    );
    return made;
  });
  return find(half.id);
}

/** @param {Shot} shot */
export async function merge(shot) {
  const next = shotAfter(shot);
  if (!next) throw new Problem(`There is no shot after ${nameOf(shot)} in its scene.`);
  const what = `${nameOf(next)} into ${nameOf(shot)}`;
  const step = await act(async () => {
    checkSaved(shot, next);
    await join(shot, next);
    return undoable(
      `merging ${what}`,
      () => act(() => part(next)),
      () => act(() => join(shot, next)),
    );
  });
  toast(`Merged ${what}.`, { action: ["Undo", () => undo(step)] });
}

/** Returns the copy. @type {(shot: Shot) => Promise<Shot>} */
export async function duplicate(shot) {
  const { id } = await act(async () => {
    checkSaved(shot);
    const copy = await post(`${pathOf(shot)}duplicate/`, undefined, SECONDS);
    const copied = [copy.start_frame.take?.id, copy.speech.take?.id];
    const { takeAway, bringBack } = comingAndGoing({ ...copy, type: "shot" }, copied);
    undoable(`duplicating ${nameOf(shot)}`, takeAway, bringBack);
    return copy;
  });
  return find(id);
}

/** @param {Shot[]} shots */
function checkSaved(...shots) {
  /** @type {{ record: Shot, trouble?: string }[]} */
  const drafts = allDrafts();
  const unsaved = drafts.find(({ record, trouble }) => trouble && shots.includes(record));
  if (unsaved)
    throw new Problem(`Your edit of ${nameOf(unsaved.record)} is not saved yet, so nothing was done.`);
}
