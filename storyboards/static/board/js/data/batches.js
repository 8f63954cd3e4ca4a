// The batches worth showing. The feed names each job's batch, which is read again as its jobs change.

import { get, Problem } from "../core/api.js";
import { config } from "../core/config.js";
import { redraw } from "../core/dom.js";
import { poll } from "../core/polling.js";
import { allSlots, find, isLive } from "./store.js";

/**
 * @typedef {object} Batch
 * @property {string} id
 * @property {string} surface
 * @property {boolean} final
 * @property {string | null} requested_by
 * @property {string} created_at
 * @property {number} total
 * @property {number} queued
 * @property {number} running
 * @property {number} completed
 * @property {number} failed
 * @property {number} canceled
 * @property {number | null} seconds_left
 * @property {string | null} cost Spent and reserved. Null for a viewer.
 * @property {string | null} spent
 * @property {string} currency
 *
 * @typedef {object} Tally Its jobs that are still their slots' latest. A retry takes `failed` and `canceled`.
 * @property {number} live
 * @property {number} failed
 * @property {number} canceled
 * @property {number} others
 */

const LOOK_SECONDS = 1;
/** The time left moves on even while no job ends. */
const REREAD_MS = 5000;
/** Of those that have ended with something to retry. */
const MOST_ENDED = 3;
const DISMISSED = `shotlock dismissed batches ${config.user} ${config.issue}`;
/** @type {Tally} */
const NO_JOBS = { live: 0, failed: 0, canceled: 0, others: 0 };

/** @type {Map<string, { state: Batch, tally: Tally, readAt: number }>} */
const batches = new Map();
/** Those that had ended before the page opened, with no failure left. @type {Set<string> | undefined} */
let past;
/** @type {Set<string>} */
const dismissed = new Set(withStorage((storage) => storage.getItem(DISMISSED)?.split(" ")));

/** @param {Batch} batch */
export const isRunning = ({ queued, running }) => queued + running > 0;

/** @param {string} id */
export const batchOf = (id) => /** @type {{ state: Batch, tally: Tally }} */ (batches.get(id));

/** Oldest first. One that has ended with nothing to retry stays only until the next begins. */
export function shownBatches() {
  const all = [...batches.values()]
    .filter(({ state }) => !dismissed.has(state.id))
    .sort((a, b) => a.state.created_at.localeCompare(b.state.created_at));
  const troubled = all.filter(({ state, tally }) => !isRunning(state) && tally.failed + tally.canceled > 0);
  const kept = new Set([...troubled.slice(-MOST_ENDED), all.at(-1)]);
  return all.filter((each) => isRunning(each.state) || kept.has(each)).map(({ state }) => state);
}

/** @param {string} id */
export function dismiss(id) {
  dismissed.add(id);
  const named = talliesNow();
  withStorage((storage) =>
    storage.setItem(DISMISSED, [...dismissed].filter((each) => named.has(each)).join(" ")),
  );
  redraw();
}

/** Call it once the store is filled. It asks for nothing while no batch has news. */
export const followBatches = poll(async () => {
  const tallies = talliesNow();
  past ??= new Set([...tallies].filter(([, { live, failed }]) => !live && !failed).map(([id]) => id));
  for (const id of new Set([...tallies.keys(), ...batches.keys()])) {
    const [tally, held] = [tallies.get(id) ?? NO_JOBS, batches.get(id)];
    if (tally.live) for (const hidden of [past, dismissed]) hidden.delete(id);
    if (past.has(id) || dismissed.has(id)) continue;
    const isDue = held && isRunning(held.state) && performance.now() - held.readAt > REREAD_MS;
    if (isDue || JSON.stringify(tally) !== JSON.stringify(held?.tally)) await read(id, tally);
  }
  return LOOK_SECONDS;
});

/** @type {(id: string, tally: Tally) => Promise<void>} */
async function read(id, tally) {
  try {
    batches.set(id, { state: await get(`batches/${id}/`), tally, readAt: performance.now() });
    redraw();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    if (!error.passing) past?.add(id); // The feed tells of the trouble.
  }
}

function talliesNow() {
  /** @type {Map<string, Tally>} */
  const tallies = new Map();
  for (const { job, pinned, target } of allSlots()) {
    if (!job?.batch) continue;
    const tally = tallies.get(job.batch) ?? { ...NO_JOBS };
    if (isLive(job)) tally.live++;
    else if (job.status === "completed" || pinned || find(target)?.deleted_at) tally.others++;
    else tally[job.status === "failed" ? "failed" : "canceled"]++;
    tallies.set(job.batch, tally);
  }
  return tallies;
}

/**
 * Where storage is forbidden, a dismissal lasts as long as its page.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
