// The storyboard's keyboard shortcuts, and the list of them.

import { h } from "../core/dom.js";
import { isTyping } from "../core/lists.js";
import { duplicate, merge } from "../data/cutting.js";
import { deleteShots } from "../data/many.js";
import { isPicked, pick, pickedShots, pickOnly, shownShots } from "../data/picked.js";
import { canEdit, find } from "../data/store.js";
import { openEditMany } from "../dialogs/edit-many.js";
import { openSplit } from "../dialogs/split.js";
import { inspect, selection } from "../inspector/selection.js";
import { checkbox } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { addAndShow } from "./item-menu.js";
import { askWhereTo, renderShots } from "./picking.js";
import { playBoard } from "./playback.js";
import { groupsInView, reveal } from "./scrolling.js";

/** @import { Shot } from "../data/picked.js" */
/** @typedef {[keys: string, text: string, action?: () => unknown]} Shortcut */

const OFF = "shotlock.shortcuts-off";

/** The shot whose card has the focus, or else the one whose details are open. @returns {Shot | undefined} */
function current() {
  const record = find(document.activeElement?.closest(".card.shot")?.id) ?? selection.record;
  return record?.type === "shot" && !record.deleted_at ? record : undefined;
}

/** @param {Shot | undefined} shot */
export const goTo = (shot) => shot && reveal(shot, { focus: ".open" });

/** @type {(by: number, extend?: boolean) => unknown} */
function walk(by, extend = false) {
  const [shots, from] = [shownShots(), current()];
  const to = from
    ? shots[shots.indexOf(from) + by]
    : shots.find(({ scene }) => scene === groupsInView()[0]?.id);
  for (const shot of extend ? [from, to] : []) if (shot && !isPicked(shot)) pick(shot);
  return goTo(to);
}

/** @type {(action: (shot: Shot) => unknown) => () => unknown} */
const onOne = (action) => () => {
  const shot = current();
  return shot && action(shot);
};

/** @type {(action: (shots: Shot[]) => unknown) => () => unknown} */
const onMany = (action) => () =>
  pickedShots().length ? action(pickedShots()) : onOne((shot) => action([shot]))();

/** The focus would be lost with the cards, so it goes to a neighbour. @param {Shot[]} shots */
async function deleteAndMoveOn(shots) {
  const all = shownShots();
  const stays = (/** @type {Shot} */ shot) => !shots.includes(shot);
  const heir = all.slice(all.indexOf(shots[0])).find(stays) ?? all.findLast(stays);
  await deleteShots(shots);
  await goTo(heir);
}

/** Those with no action are heard elsewhere. @type {Record<string, Shortcut[]>} */
const SHORTCUTS = {
  "Getting around": [
    ["J", "Next shot", () => walk(1)],
    ["K", "Previous shot", () => walk(-1)],
    ["I", "Open its details", onOne(inspect)],
    ["P", "Play from here", () => playBoard(current())],
    ["?", "This list", () => openShortcuts()],
  ],
  "The shot with the focus": [
    ["N", "Add a shot after it", onOne((shot) => addAndShow("shot", find(shot.scene), { after: shot.id }))],
    ["S", "Split it", onOne((shot) => openSplit(shot, goTo))],
    ["Shift+M", "Merge the next one into it", onOne(merge)],
    ["D", "Duplicate it", onOne(async (shot) => goTo(await duplicate(shot)))],
  ],
  Selecting: [
    ["X", "Select or deselect it", onOne(pick)],
    ["Shift+J", "Select it and the next", () => walk(1, true)],
    ["Shift+K", "Select it and the previous", () => walk(-1, true)],
    [
      "Shift+A",
      "Select its whole scene",
      onOne(({ scene }) => pickOnly(shownShots().filter((s) => s.scene === scene))),
    ],
    ["Escape", "Clear the selection", () => pickOnly([])],
  ],
  "The selection, or else the shot": [
    ["E", "Edit", onMany(openEditMany)],
    ["M", "Move to a scene", onMany(askWhereTo)],
    ["Shift+R", "Render the frames", onMany(renderShots)],
    ["Delete", "Delete", onMany(deleteAndMoveOn)],
    ["Ctrl+Z", "Undo"],
    ["Ctrl+Shift+Z", "Redo"],
  ],
};

/** A viewer has only the first group. */
const groups = () => Object.entries(SHORTCUTS).slice(0, canEdit() ? undefined : 1);

export function listenForShortcuts() {
  addEventListener("keydown", (event) => {
    const { key, shiftKey, ctrlKey, metaKey, altKey, repeat, target } = event;
    if (ctrlKey || metaKey || altKey || event.defaultPrevented || !key || localStorage.getItem(OFF)) return;
    const isElsewhere = target instanceof Element && target.closest("select, [role=menu], .inspector");
    if (isElsewhere || isTyping() || document.querySelector("dialog[open], .dragging")) return;
    const name = /^[a-z]$/i.test(key) ? `${shiftKey ? "Shift+" : ""}${key.toUpperCase()}` : key;
    const wanted = name === "Backspace" ? "Delete" : name;
    const action = groups()
      .flatMap(([, shortcuts]) => shortcuts)
      .find(([keys]) => keys === wanted)?.[2];
    // A key that is held down may walk, but must not go on deleting or rendering.
    if (!action || (repeat && !/[JK]$/.test(name))) return;
    event.preventDefault();
    return action();
  });
}

export function openShortcuts() {
  /** @param {Shortcut} shortcut */
  const row = ([keys, text]) => [h("dt", {}, h("kbd", {}, keys)), h("dd", {}, text)];
  /** @param {Event & { target: HTMLInputElement }} event */
  const onchange = ({ target }) =>
    target.checked ? localStorage.removeItem(OFF) : localStorage.setItem(OFF, "1");
  openDialog(
    { title: "Keyboard shortcuts", kind: "roomy" },
    h(
      "div.shortcuts",
      {},
      groups().map(([title, shortcuts]) => h("div", {}, h("h3", {}, title), h("dl", {}, shortcuts.map(row)))),
    ),
    checkbox("Use these shortcuts in this browser", { checked: !localStorage.getItem(OFF), onchange }),
  );
}
