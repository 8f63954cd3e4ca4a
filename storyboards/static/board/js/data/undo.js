// The adds, deletes and moves of this visit, latest last.

import { redraw } from "../core/dom.js";
import { toast } from "../ui/toasts.js";

const steps = [];

export const nextUndo = () => steps.at(-1);

/** `what` reads as in "Undo deleting shot 1A". */
export function undoable(what, revert) {
  steps.push({ what, revert });
  redraw();
  return steps.at(-1);
}

export async function undo(step = nextUndo()) {
  if (!steps.includes(step)) return;
  steps.splice(steps.indexOf(step), 1);
  try {
    await step.revert();
  } catch (error) {
    if (error.passing) steps.push(step);
    throw error;
  } finally {
    redraw();
  }
  toast(`Undid ${step.what}.`);
}
