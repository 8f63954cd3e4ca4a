// The server's time, for text that counts from or to one of its moments. A browser's clock may be off.

import { redraw } from "./dom.js";

const TICK_MS = 2000;
let ahead = 0;
let isTicking = false;

/** @param {string} time */
export function setServerTime(time) {
  ahead = Date.parse(time) - Date.now();
}

/**
 * In milliseconds. For a job that has a moment to count by, it also arranges a redraw, so the text moves on.
 * @param {{ silent_since?: string | null, next_try_at?: string | null } | null | undefined} job
 */
export function nowFor(job) {
  if (!isTicking && (job?.silent_since || job?.next_try_at)) {
    isTicking = true;
    setTimeout(() => {
      isTicking = false;
      redraw();
    }, TICK_MS);
  }
  return Date.now() + ahead;
}
