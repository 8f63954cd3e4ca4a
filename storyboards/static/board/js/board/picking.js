// Selecting shots, and the bar of what can be done with them.

import { renderBatch } from "../batches/starting.js";
import { post } from "../core/api.js";
import { h, swap } from "../core/dom.js";
import { count } from "../core/words.js";
import { isLocked, nameOf } from "../data/kinds.js";
import { deleteShots, moveShots } from "../data/many.js";
import { isPicked, pick, pickedShots, pickOnly } from "../data/picked.js";
import { undoable } from "../data/undo.js";
import { act } from "../data/writes.js";
import { openEditMany } from "../dialogs/edit-many.js";
import { openMoveTo } from "../dialogs/move-to.js";
import { button, iconButton } from "../ui/controls.js";

/** @import { Shot } from "../data/picked.js" */

/** @param {Shot} shot */
export const pickBox = (shot) =>
  h("input.pick.edits", {
    type: "checkbox",
    "aria-label": () => `Select ${nameOf(shot)}`,
    checked: () => isPicked(shot),
    onclick(/** @type {MouseEvent & { target: HTMLInputElement }} */ event) {
      pick(shot, { range: event.shiftKey });
      event.target.checked = isPicked(shot);
    },
  });

/** @param {Shot[]} shots */
export const askWhereTo = (shots) =>
  openMoveTo(shots[0], (/** @type {any} */ place) => moveShots(shots, place), count(shots.length, "shot"));

/** One batch. Undoing it cancels what has yet to finish. @type {(shots: Shot[], surface?: string) => Promise<void>} */
export async function renderShots(shots, surface = "shot.start_frame") {
  /** @type {{ batch?: string | null, queued: number } | null} */
  const answer = await renderBatch({ within: shots.map(({ id }) => id), only: "all", surface });
  /** @param {string} route */
  const ask = (route) => () => act(() => post(`batches/${answer?.batch}/${route}/`));
  if (answer?.batch && answer.queued)
    undoable(`rendering ${count(answer.queued, "shot")}`, ask("cancel"), ask("retry"));
}

export function pickedBar() {
  /** @type {(text: string, action: (shots: Shot[]) => unknown, properties?: object) => HTMLElement} */
  const command = (text, action, properties) =>
    button(text, () => action(pickedShots()), { kind: "small", ...properties });
  const unlocked = { disabled: () => isLocked("shot") };
  const bar = h("section.picked-bar.row.edits", {
    "aria-label": "Selected shots",
    hidden: () => !pickedShots().length,
  });
  return swap(
    bar,
    () => pickedShots().length > 0,
    (/** @type {boolean} */ isShown) =>
      isShown && [
        h("b", { role: "status" }, () => `${count(pickedShots().length, "shot")} selected`),
        command("Edit…", openEditMany),
        command("Move to…", askWhereTo),
        command("Render frames", renderShots, unlocked),
        command("Render videos", (shots) => renderShots(shots, "shot.video"), unlocked),
        command("Delete", deleteShots),
        iconButton("close", "Clear the selection", () => pickOnly([])),
      ],
  );
}
