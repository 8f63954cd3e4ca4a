// Adding, deleting, restoring and moving records.

import { post, Problem, remove } from "../core/api.js";
import { redraw } from "../core/dom.js";
import { askToDelete } from "../dialogs/delete-work.js";
import { announce, toast } from "../ui/toasts.js";
import { sync } from "./feed.js";
import { KINDS, nameOf, pathOf, siblingsOf, titleOf } from "./kinds.js";
import { findAgain, surroundings } from "./places.js";
import { find, listOf, parentOf, pendingMoves, reorder } from "./store.js";
import { undo, undoable } from "./undo.js";
import { workIn } from "./work.js";
import { act } from "./writes.js";

/** These requests are quick, so one that takes longer has been lost. */
const SECONDS = 30;

// Each step is noted as soon as it is answered, so that an undo which waits behind it finds it.

export async function add(type, holder, fields = {}) {
  const send = (place) => post(`${pathOf(holder)}${type}s/`, { ...fields, ...place }, SECONDS);
  const spot = fields.after && spotOf({ type }, { parent: parentOf(find(fields.after)), after: fields.after });
  const { id } = await change(async () => {
    const added = { ...(await (spot ? sendTo(spot, send) : send())), type };
    const { takeAway, bringBack } = comingAndGoing(added);
    undoable(`adding a ${type}`, takeAway, bringBack);
    return added;
  });
  return find(id);
}

export async function destroy(record) {
  const name = nameOf(record);
  const { takeAway, bringBack } = comingAndGoing(record);
  const step = await change(async () => {
    await remove(pathOf(record));
    return undoable(`deleting ${name}`, bringBack, takeAway);
  });
  toast(`Deleted ${name}.`, { action: ["Undo", () => undo(step)] });
}

export const restore = (record) => change(() => post(`${pathOf(record)}restore/`, undefined, SECONDS));

/** Its scene or page, and what it follows there. Either may be null. */
export function placeOf(record) {
  const siblings = siblingsOf(record);
  return { parent: parentOf(record), after: siblings[siblings.indexOf(record) - 1]?.id ?? null };
}

export async function move(record, place) {
  const [former, name] = [placeOf(record), nameOf(record)];
  if (place.after === record.id || (former.parent === place.parent && former.after === place.after)) return;
  const [from, to] = [spotOf(record, former), spotOf(record, place)];
  const note = () =>
    undoable(
      `moving ${name}`,
      () => put(record, from),
      () => put(record, to),
    );
  const moved = put(record, to, note);
  const siblings = siblingsOf(record);
  const within = place.parent ? ` in ${nameOf(find(place.parent))}` : "";
  announce(`${titleOf(record)} is now ${siblings.indexOf(record) + 1} of ${siblings.length}${within}.`);
  await moved;
}

async function put(record, spot, answered) {
  const { parent } = spot;
  const pending = { record, parent, after: spot.after() };
  pendingMoves.add(pending);
  reorder();
  redraw();
  const into = parent ? { [KINDS[record.type].holder]: parent } : {};
  try {
    await change(async () => {
      const send = (place) => post(`${pathOf(record)}move/`, { ...place, ...into }, SECONDS);
      await sendTo(spot, send, pending.after);
      answered?.();
    });
  } finally {
    // An earlier move of it that is still unanswered has been overtaken.
    const moves = [...pendingMoves];
    for (const earlier of moves.slice(0, moves.indexOf(pending) + 1))
      if (earlier.record === record) pendingMoves.delete(earlier);
    reorder();
    redraw();
  }
}

/** A place whose `after()` says what to follow now, whatever has become of its neighbours. */
function spotOf({ type, id }, { parent, after }) {
  const order = () => listOf(type, parent).flatMap((other) => (other.id === id ? [] : [other.id]));
  const around = surroundings(order(), after);
  return { parent, after: () => findAgain(order(), around) };
}

/** The neighbour may have left since the page last heard. Then the place is looked for again. */
async function sendTo(spot, send, after = spot.after()) {
  try {
    return await send({ after });
  } catch (error) {
    if (!(error instanceof Problem) || error.passing) throw error;
    await sync();
    if (spot.after() === after) throw error;
    return sendTo(spot, send);
  }
}

/** The two directions of an add or a delete. Neither takes away later work without asking. */
export function comingAndGoing(row, takes = []) {
  const current = () => find(row.id) ?? row;
  let known = new Set([...workIn(row), ...takes]);
  return {
    bringBack: () => restore(row),
    async takeAway() {
      if (current().deleted_at) return;
      const isUntouched = workIn(current()).every((work) => known.has(work));
      const answer = isUntouched ? "delete" : await askToDelete(current());
      if (answer !== "delete") return answer;
      known = new Set(workIn(current()));
      await change(() => remove(pathOf(row)));
    },
  };
}

/** The server says "This scene has been deleted", which doesn't tell the person which. */
async function change(request) {
  try {
    return await act(request);
  } catch (error) {
    const gone = error.code?.endsWith("STALE_TARGET") && find(error.context.id);
    if (gone) error.message = `${titleOf(gone)} has been deleted.`;
    throw error;
  }
}
