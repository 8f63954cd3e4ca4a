// Dragging by mouse, pen or finger.

import { h } from "../core/dom.js";
import { count } from "../core/words.js";
import { KINDS, partsOf, titleOf } from "../data/kinds.js";
import { moveWithPicked } from "../data/many.js";
import { isPicked, pickedShots } from "../data/picked.js";
import { find } from "../data/store.js";
import { placeOf } from "../data/structure.js";
import { elementOf, groupsInView } from "./scrolling.js";

const SLACK = 5;
const EDGE = 70;
/** The bar that marks a place is drawn outside a card, so a card reaches across the gap around it. */
const REACH = 16;

export function startDrag(press, record) {
  if (press.button !== 0) return;
  const carried = isPicked(record) ? pickedShots() : [record];
  const title = carried.length > 1 ? count(carried.length, "shot") : titleOf(record);
  const ghost = h("div.ghost", { "aria-hidden": true }, title);
  const stop = new AbortController();
  const on = (name, listener) => addEventListener(name, listener, { signal: stop.signal, capture: true });
  let pointer = null;
  let spot = null;

  function frame() {
    if (stop.signal.aborted) return;
    scrollNearEdges(pointer);
    ghost.style.translate = `${pointer.clientX + 12}px ${pointer.clientY + 12}px`;
    aim();
    requestAnimationFrame(frame);
  }

  function aim() {
    spot?.element.removeAttribute("data-drop");
    spot = spotAt(pointer, record);
    spot?.element.setAttribute("data-drop", spot.side);
  }

  function end() {
    stop.abort();
    ghost.remove();
    spot?.element.removeAttribute("data-drop");
    for (const each of carried) elementOf(each)?.classList.remove("lifted");
    document.body.classList.remove("dragging");
  }

  on("pointermove", (event) => {
    if (pointer) return void (pointer = event);
    if (Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < SLACK) return;
    pointer = event;
    document.body.append(ghost);
    document.body.classList.add("dragging");
    for (const each of carried) elementOf(each)?.classList.add("lifted");
    frame();
  });
  on("pointerup", () => {
    if (pointer) aim();
    end();
    return spot && moveWithPicked(record, spot.place);
  });
  on("pointercancel", end);
  on("keydown", (event) => event.key === "Escape" && end());
}

/** Where the record would go: beside another of its kind, or at the end of a scene or page. */
function spotAt({ clientX, clientY }, record) {
  const under = document.elementFromPoint(clientX, clientY);
  const { holder } = KINDS[record.type];
  const peer = under?.closest(`[data-${record.type}]`) ?? nearestPeer(under, clientX, clientY, record);
  if (peer) {
    const other = find(peer.dataset[record.type]);
    if (other.deleted_at) return null;
    const box = peer.getBoundingClientRect();
    const before = holder ? clientX < box.left + box.width / 2 : clientY < box.top + box.height / 2;
    const place = before ? placeOf(other) : { ...placeOf(other), after: other.id };
    return other === record ? null : { element: peer, side: before ? "before" : "after", place };
  }
  const group = holder && under?.closest(`[data-${holder}]`);
  if (!group) return null;
  const parent = group.dataset[holder];
  return { element: group, side: "into", place: { parent, after: partsOf(find(parent)).at(-1)?.id ?? null } };
}

/** A heading that is stuck to the top hides the cards under it, and stands for its own scene or page. */
function nearestPeer(under, x, y, { type }) {
  if (!under?.closest("#main") || under.closest(".group-head")) return null;
  const box = (element) => element.getBoundingClientRect();
  const away = ({ left, right, top, bottom }) =>
    Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
  return groupsInView()
    .flatMap((group) => (KINDS[type].holder ? [...group.querySelectorAll(`[data-${type}]`)] : group))
    .filter((peer) => away(box(peer)) <= REACH)
    .sort((a, b) => away(box(a)) - away(box(b)))[0];
}

function scrollNearEdges({ clientX, clientY }) {
  for (const scroller of document.querySelectorAll("#main, .outline ol")) {
    const { left, right, top, bottom } = scroller.getBoundingClientRect();
    if (clientX < left || clientX > right) continue;
    scroller.scrollTop += (Math.max(0, clientY - bottom + EDGE) - Math.max(0, top + EDGE - clientY)) / 3;
  }
}
