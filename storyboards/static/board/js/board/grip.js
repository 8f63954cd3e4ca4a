// The handle that moves a scene, shot, page or panel: by dragging, or with the arrow keys.

import { h } from "../core/dom.js";
import { isFiltered } from "../data/filter.js";
import { KINDS, nameOf, partsOf, siblingsOf } from "../data/kinds.js";
import { find, parentOf } from "../data/store.js";
import { move, placeOf } from "../data/structure.js";
import { icon } from "../ui/icons.js";
import { toast } from "../ui/toasts.js";
import { startDrag } from "./dragging.js";
import { reveal } from "./scrolling.js";

/** Under a filter, a move would pass cards that can't be seen. */
const refuse = () => toast("Some cards are hidden. Clear the filter to reorder, or use “Move to…”.");

export function grip(record) {
  const { holder } = KINDS[record.type];
  const vertical = holder ? leap : step;
  const ways = {
    ArrowLeft: [step, -1],
    ArrowRight: [step, 1],
    ArrowUp: [vertical, -1],
    ArrowDown: [vertical, 1],
  };
  return h(
    "button.tool.grip.edits",
    {
      "aria-label": () => `Move ${nameOf(record)}`,
      title: holder ? `Drag, or press ← → to move it and ↑ ↓ to change its ${holder}` : "Drag, or press ↑ ↓",
      "aria-disabled": () => isFiltered() || null,
      onpointerdown: (event) => (isFiltered() ? refuse() : startDrag(event, record)),
      onkeydown(event) {
        if (!ways[event.key]) return;
        event.preventDefault();
        if (isFiltered()) return refuse();
        const [way, direction] = ways[event.key];
        return moveAndFollow(record, way(record, direction));
      },
    },
    icon("grip"),
  );
}

export function moveAndFollow(record, place) {
  return place && Promise.all([move(record, place), reveal(record, { focus: ".grip" })]);
}

/** The place one earlier (-1) or later (1), or null. Past the end of its scene, a shot enters the next. */
export function step(record, direction) {
  if (isFiltered()) return null;
  const neighbour = beside(record, direction);
  if (!neighbour) return KINDS[record.type].holder ? leap(record, direction) : null;
  return direction < 0 ? placeOf(neighbour) : { parent: parentOf(record), after: neighbour.id };
}

/** The nearest place in the scene or page before or after its own. */
function leap(record, direction) {
  const holder = beside(find(parentOf(record)), direction);
  if (!holder) return null;
  return { parent: holder.id, after: (direction < 0 && partsOf(holder).at(-1)?.id) || null };
}

function beside(record, direction) {
  const siblings = siblingsOf(record);
  return siblings[siblings.indexOf(record) + direction];
}
