// Cuts laid end to end. They are counted in frames, so the thousandth starts as exactly as the first.

/** @import { Cut } from "../versions/content.js" */

/** @typedef {Cut & { first: number, frames: number, start: number, end: number }} Placed */

/** @type {<T extends Cut>(cuts: T[]) => (T & Placed)[]} */
export function laidOut(cuts) {
  let next = 0;
  return cuts.map((cut) => {
    const [first, frames] = [next, Math.round(cut.seconds * cut.rate)];
    next += frames;
    return { ...cut, first, frames, start: first / cut.rate, end: next / cut.rate };
  });
}

/** The one that is on screen at a time: before the top the first, and after the end the last. @type {(cuts: Placed[], time: number) => number} */
export const indexAt = (cuts, time) =>
  Math.max(
    cuts.findLastIndex((cut) => cut.start <= time + 1e-9),
    0,
  );

/** @type {(time: number, rate: number) => number} */
export const frameAt = (time, rate) => Math.floor(time * rate + 1e-6);
