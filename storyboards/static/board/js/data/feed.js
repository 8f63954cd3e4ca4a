// Follows the change feed, which is how this page learns of every change, its own included.

import { get, Problem } from "../core/api.js";
import { config } from "../core/config.js";
import { redraw } from "../core/dom.js";
import { poll } from "../core/polling.js";
import { absorbComments } from "./comments.js";
import { absorb, canEdit } from "./store.js";

const BUSY_SECONDS = 0.7;
/** With the request itself, this still shows a colleague's change within two seconds. */
const IDLE_SECONDS = 1.4;
const BUSY_FOR_MS = 20_000;
const LONGEST_RETRY_SECONDS = 8;
/** An ordinary request that takes longer is given up, and the next is given more time. */
const USUAL_ANSWER_SECONDS = 10;

/** `problem` is why the last request failed, or null. */
export const connection = { problem: null };

let cursor = "";
// Checking takes for staleness is the slow part, so the first answer goes without.
let check = "none";
let lastNews = 0;
let failures = 0;
const loading = Promise.withResolvers();

/** Resolves once the store holds all that had been committed when it was called. */
export const sync = poll(async () => {
  try {
    return await read();
  } catch (error) {
    const isBug = !(error instanceof Problem);
    connection.problem = isBug ? new Problem(error.message, { status: 200 }) : error;
    redraw();
    if (isBug) throw error;
    return error.passing ? Math.min(2 ** failures++, LONGEST_RETRY_SECONDS) : 60;
  }
});

export function load() {
  sync();
  return loading.promise;
}

async function read() {
  const seconds = check === "changed" && !failures ? USUAL_ANSWER_SECONDS : undefined;
  const changes = await get(`${config.feed}?check=${check}${cursor && `&since=${cursor}`}`, seconds);
  if (changes.whole && cursor) location.reload(); // The database has been replaced.
  const [couldEdit, checkedAll] = [canEdit(), check === "all"];
  const rehomed = absorb(changes);
  const news = changes.records.length + changes.slots.length + absorbComments(changes.comments) > 0;
  if (news) lastNews = performance.now();
  if (news || checkedAll || connection.problem || couldEdit !== canEdit()) redraw();
  document.body.dataset.role = changes.role;
  // The feed can't tell which scene a shot has left, and that scene's takes may now be stale.
  check = changes.whole || rehomed ? "all" : "changed";
  [cursor, failures, connection.problem] = [changes.cursor, 0, null];
  loading.resolve();
  return performance.now() - lastNews < BUSY_FOR_MS ? BUSY_SECONDS : IDLE_SECONDS;
}
