// The shots that are selected, to be moved, edited, deleted or rendered together.

import { redraw } from "../core/dom.js";
import { filtered } from "./filter.js";
import { partsOf } from "./kinds.js";
import { listOf } from "./store.js";

/** @typedef {{ id: string, type: string, revision: number } & Record<string, any>} Shot */

/** @type {Set<Shot>} */
const picked = new Set();
/** Where a range starts. @type {Shot | null} */
let anchor = null;

/** Those that a filter lets through, in the board's order. @returns {Shot[]} */
export const shownShots = () =>
  listOf("scene").flatMap((/** @type {Shot} */ scene) => filtered(partsOf(scene)));

/** @param {Shot} shot */
export const isPicked = (shot) => picked.has(shot);

/** In the board's order. One that is deleted or filtered out doesn't count, so nothing unseen is changed. */
export const pickedShots = () => (picked.size ? shownShots().filter(isPicked) : []);

/** Switch one on or off. A `range` adds all from the last one that was switched. @param {Shot} shot */
export function pick(shot, { range = false } = {}) {
  const shots = range ? shownShots() : [];
  const ends = [anchor, shot].map((end) => (end ? shots.indexOf(end) : -1));
  if (ends.every((end) => end >= 0)) {
    for (const each of shots.slice(Math.min(...ends), Math.max(...ends) + 1)) picked.add(each);
  } else if (!picked.delete(shot)) picked.add(shot);
  anchor = shot;
  redraw();
}

/** @param {Shot[]} shots */
export function pickOnly(shots) {
  picked.clear();
  for (const shot of shots) picked.add(shot);
  anchor = shots.at(-1) ?? null;
  redraw();
}
