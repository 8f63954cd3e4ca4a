// Saving many lengths in one request, which is one step to undo.

import { Problem, post } from "../core/api.js";
import { config } from "../core/config.js";
import { redraw } from "../core/dom.js";
import { count } from "../core/words.js";
import { sync } from "../data/feed.js";
import { amend, find } from "../data/store.js";
import { undoable } from "../data/undo.js";
import { act } from "../data/writes.js";

/** @import { Shot } from "../data/picked.js" */

/**
 * @typedef {{ duration_frames: number, timed_by: string }} Length
 * @typedef {{ shot: Shot, from: Length, to: Length }} Retiming
 */

const OVERTAKEN = ["PIPELINE_EDIT_CONFLICT", "PIPELINE_SHOT_STALE_TARGET"];

/** What is shown already, though the server has yet to confirm it. Latest last. @type {Set<Map<Shot, Length>>} */
const pending = new Set();

/** @type {(shot: Shot) => Length} */
export function lengthOf(shot) {
  let { duration_frames, timed_by } = shot;
  for (const lengths of pending)
    ({ duration_frames, timed_by } = lengths.get(shot) ?? { duration_frames, timed_by });
  return { duration_frames, timed_by };
}

/**
 * A length that someone else has changed meanwhile stays as they left it, and with `together` so do the rest.
 * `what` reads as in "Undo moving a cut". It resolves to how many were left.
 * @type {(what: string, changes: Retiming[], options?: { together?: boolean }) => Promise<number>}
 */
export async function retime(what, changes, { together = false } = {}) {
  const shown = new Map(changes.map(({ shot, to }) => [shot, to]));
  pending.add(shown);
  redraw();
  try {
    return await act(async () => {
      const made = await send(changes, together);
      undoableRetiming(what, made, together);
      return changes.length - made.length;
    });
  } finally {
    pending.delete(shown);
    redraw();
  }
}

/** For changes that have been made. Each direction reverses just what the other did. @type {(what: string, made: Retiming[], together?: boolean) => object} */
export function undoableRetiming(what, made, together = false) {
  let last = made;
  const reverse = () =>
    act(async () => {
      const reversed = last.map(({ shot, from, to }) => ({ shot, from: to, to: from }));
      last = await send(reversed, together);
    });
  return undoable(what, reverse, reverse);
}

/** Resolves to those that were made. @type {(changes: Retiming[], together: boolean) => Promise<Retiming[]>} */
async function send(changes, together) {
  /** @param {Retiming} change */
  const isOpen = ({ shot, from, to }) =>
    !shot.deleted_at && [from.duration_frames, to.duration_frames].includes(shot.duration_frames);
  const open = changes.filter(isOpen);
  if (!open.length || (together && open.length < changes.length)) {
    const overtaken = changes.filter((change) => !isOpen(change));
    const which = overtaken.length > 1 ? count(overtaken.length, "shot") : `shot ${overtaken[0].shot.label}`;
    throw new Problem(`Someone has changed the length of ${which}, or deleted it, so nothing was changed.`);
  }
  const shots = open.map(({ shot, from, to }) => ({ id: shot.id, ...to, from_frames: from.duration_frames }));
  try {
    const answer = await post(`issues/${config.issue}/shots/lengths/`, { shots }, 60);
    for (const [index, { shot, to }] of open.entries()) amend(shot, answer.shots[index].revision, to);
    return open;
  } catch (error) {
    if (!OVERTAKEN.includes(/** @type {Problem} */ (error).code)) throw error;
    await sync();
    if (open.every(isOpen)) throw error;
    return send(changes, together);
  }
}

/**
 * Any edit of a length makes it a person's, even one that undoes another. This gives the shots that have their
 * `earlier` lengths back the earlier sources too. Call it within an action.
 * @param {Map<any, Length>} earlier
 */
export async function restoreSources(earlier) {
  const shots = [...earlier].flatMap(([shot, { duration_frames, timed_by }]) =>
    shot.deleted_at || shot.duration_frames !== duration_frames || timed_by === "person"
      ? []
      : [{ id: shot.id, duration_frames, timed_by, from_frames: duration_frames }],
  );
  if (!shots.length) return;
  const answer = await post(`issues/${config.issue}/shots/lengths/`, { shots }, 60);
  for (const { id, revision, timed_by } of answer.shots) amend(find(id), revision, { timed_by });
}
