// Adding, deleting, restoring and moving records.

import { post, remove } from "../core/api.js";
import { redraw } from "../core/dom.js";
import { announce, toast } from "../ui/toasts.js";
import { KINDS, nameOf, pathOf, siblingsOf, titleOf } from "./kinds.js";
import { find, parentOf, pendingMoves, reorder } from "./store.js";
import { undo, undoable } from "./undo.js";
import { act } from "./writes.js";

export async function add(type, holder, fields = {}) {
  const { id } = await act(() => post(`${pathOf(holder)}${type}s/`, fields));
  undoable(`adding a ${type}`, () => act(() => remove(pathOf({ type, id }))));
  return find(id);
}

export async function destroy(record) {
  const name = nameOf(record);
  await act(() => remove(pathOf(record)));
  const step = undoable(`deleting ${name}`, () => restore(record));
  toast(`Deleted ${name}.`, { action: ["Undo", () => undo(step)] });
}

export const restore = (record) => act(() => post(`${pathOf(record)}restore/`));

/** Its scene or page, and what it follows there. Either may be null. */
export function placeOf(record) {
  const siblings = siblingsOf(record);
  return { parent: parentOf(record), after: siblings[siblings.indexOf(record) - 1]?.id ?? null };
}

export async function move(record, place) {
  const [former, name] = [placeOf(record), nameOf(record)];
  if (place.after === record.id || (former.parent === place.parent && former.after === place.after)) return;
  const moved = put(record, place);
  const siblings = siblingsOf(record);
  const within = place.parent ? ` in ${nameOf(find(place.parent))}` : "";
  announce(`${titleOf(record)} is now ${siblings.indexOf(record) + 1} of ${siblings.length}${within}.`);
  await moved;
  undoable(`moving ${name}`, () => put(record, former));
}

async function put(record, { parent, after }) {
  const pending = { record, parent, after };
  pendingMoves.add(pending);
  reorder();
  redraw();
  const into = parent ? { [KINDS[record.type].holder]: parent } : {};
  try {
    await act(() => post(`${pathOf(record)}move/`, { after, ...into }));
  } finally {
    pendingMoves.delete(pending);
    reorder();
    redraw();
  }
}
