// The way that every action reaches the server.

import { redraw } from "../core/dom.js";
import { settlesInTime } from "../core/patience.js";
import { release } from "./drafts.js";
import { sync } from "./feed.js";

/** How many actions have no answer yet, how many of those are overdue, and how many have failed. */
export const actions = { open: 0, late: 0, failures: 0 };

let last = Promise.resolve();

/**
 * Actions run in the order given, and after what was typed before them, though none waits for a request
 * that is overdue. The page then shows the result.
 */
export async function act(request) {
  const ready = last.then(release);
  const turn = ready.then(request);
  last = ready.then(async () => {
    if (!(await settlesInTime(turn))) tally("late", turn);
  });
  tally("open", turn);
  try {
    return await turn;
  } catch (error) {
    actions.failures++;
    throw error;
  } finally {
    await settlesInTime(sync());
  }
}

/** Resolves once the page shows what has been done so far, here and by others. */
export const caughtUp = () => last.then(release).then(() => settlesInTime(sync()));

async function tally(name, turn) {
  actions[name]++;
  redraw();
  await Promise.allSettled([turn]);
  actions[name]--;
  redraw();
}
