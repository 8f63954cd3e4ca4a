// The adds, deletes, moves and edits of this visit, and those of them that have been undone. Latest last.

import { redraw } from "../core/dom.js";
import { toast } from "../ui/toasts.js";
import { caughtUp } from "./writes.js";

const done = [];
const undone = [];
let turn = Promise.resolve();

export const nextUndo = () => done.at(-1);
export const nextRedo = () => undone.at(-1);

/**
 * `what` reads as in "Undo deleting shot 1A". `revert` and `repeat` may answer "cancel", which leaves the
 * step where it is, or "skip", which forgets it.
 */
export function undoable(what, revert, repeat) {
  done.push({ what, revert, repeat });
  undone.length = 0;
  redraw();
  return done.at(-1);
}

/** For a step that has come to change nothing. */
export function forgetStep(step) {
  if (done.includes(step)) done.splice(done.indexOf(step), 1);
  redraw();
}

export const undo = (step) =>
  take(step, done, undone, "revert", (taken) =>
    toast(`Undid ${taken.what}.`, { action: ["Redo", () => redo(taken)] }),
  );

export const redo = (step) => take(step, undone, done, "repeat", (taken) => toast(`Redid ${taken.what}.`));

/**
 * Steps are taken one at a time, on the board as it is once earlier actions have ended.
 * It is async so that a failure is reported: `turn` marks `mine` itself as handled.
 */
async function take(chosen, from, to, way, tell) {
  const mine = turn.then(caughtUp).then(async () => {
    const step = chosen ?? from.at(-1);
    const index = from.indexOf(step);
    if (index < 0) return;
    from.splice(index, 1);
    const putBack = () => from.splice(index, 0, step);
    try {
      const outcome = await step[way]();
      if (outcome === "cancel") putBack();
      if (outcome === "cancel" || outcome === "skip") return;
      to.push(step);
      tell(step);
    } catch (error) {
      if (error.passing) putBack();
      throw error;
    } finally {
      redraw();
    }
  });
  turn = mine.catch(() => {});
  return mine;
}
