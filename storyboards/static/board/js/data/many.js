// Changing many shots in one request, which is one step to undo.

import { Problem, post } from "../core/api.js";
import { config } from "../core/config.js";
import { count } from "../core/words.js";
import { restoreSources } from "../timing/lengths.js";
import { toast } from "../ui/toasts.js";
import { same } from "./drafts.js";
import { siblingsOf } from "./kinds.js";
import { isPicked, pickedShots, pickOnly } from "./picked.js";
import { amend, find, listOf } from "./store.js";
import { move } from "./structure.js";
import { undo, undoable } from "./undo.js";
import { act } from "./writes.js";

/** @import { Shot } from "./picked.js" */
/** @typedef {{ parent: string, after: string | null }} Place */

/** @type {(route: string, body: object) => Promise<{ shots: Shot[] }>} */
const send = (route, body) => post(`issues/${config.issue}/shots/${route}/`, body, 60);
/** @param {Shot[]} shots */
const idsOf = (shots) => shots.map(({ id }) => id);
/** @param {Shot[]} shots */
const live = (shots) => shots.filter((shot) => !shot.deleted_at);

/**
 * The step is noted as soon as it is answered, so that an undo which waits behind it finds it.
 * @type {(words: [doing: string, done: string], shots: Shot[], forward: () => Promise<unknown>, back: () => Promise<unknown>) => Promise<void>}
 */
async function step([doing, done], shots, forward, back) {
  const what = count(shots.length, "shot");
  const noted = await act(async () => {
    await forward();
    return undoable(
      `${doing} ${what}`,
      () => act(back),
      () => act(forward),
    );
  });
  toast(`${done} ${what}.`, { action: ["Undo", () => undo(noted)] });
}

/** An undo or a redo leaves alone a value that someone has changed since. @type {(shots: Shot[], changes: Record<string, unknown>) => Promise<void>} */
export function editShots(shots, changes) {
  const before = new Map(shots.map((shot) => [shot, { ...shot }]));
  const after = new Map(shots.map((shot) => [shot, changes]));
  /** @type {(from: Map<Shot, any>, to: Map<Shot, any>) => () => Promise<unknown>} */
  const turn = (from, to) => () => {
    const edits = live(shots).flatMap((shot) => {
      const names = Object.keys(changes).filter((name) => same(shot[name], from.get(shot)[name]));
      const fields = Object.fromEntries(names.map((name) => [name, to.get(shot)[name]]));
      return names.length ? [{ id: shot.id, revision: shot.revision, ...fields }] : [];
    });
    if (!edits.length)
      throw new Problem("Those shots have all been changed since, so they stay as they are.");
    return send("edit", { shots: edits });
  };
  async function back() {
    const answer = /** @type {{ shots: Shot[] }} */ (await turn(after, before)());
    if (!("duration_frames" in changes)) return;
    for (const { id, revision, duration_frames } of answer.shots)
      amend(find(id), revision, { duration_frames });
    await restoreSources(/** @type {Map<Shot, any>} */ (before));
  }
  return step(["editing", "Edited"], shots, turn(before, after), back);
}

/** A redo is refused if someone has edited one of them since. @param {Shot[]} shots */
export async function deleteShots(shots) {
  const body = { shots: idsOf(shots) };
  /** @type {number[] | undefined} */
  let revisions;
  const forward = async () => {
    const answer = await send("delete", { ...body, revisions });
    revisions = body.shots.map((id) => answer.shots.find((shot) => shot.id === id)?.revision ?? 0);
  };
  await step(["deleting", "Deleted"], shots, forward, () => send("restore", body));
  pickOnly([]);
}

/** They go together, in the board's order. @type {(shots: Shot[], place: Place) => Promise<void>} */
export function moveShots(shots, { parent, after }) {
  /** @type {(list: Shot[], id: string | null) => Shot[]} */
  const upTo = (list, id) => list.slice(0, list.findIndex((shot) => shot.id === id) + 1);
  const ahead = upTo(listOf("shot", parent), after).filter((shot) => !shots.includes(shot));
  const homes = new Map(
    shots.map((shot) => [shot, { scene: shot.scene, ahead: upTo(siblingsOf(shot), shot.id).slice(0, -1) }]),
  );
  /** The nearest of those that were ahead of a place, and will be there. @type {(list: Shot[], scene: string) => string | null} */
  const nearest = (list, scene) =>
    live(list).findLast((shot) => shots.includes(shot) || shot.scene === scene)?.id ?? null;
  const forward = () =>
    send("move", { moves: [{ shots: idsOf(live(shots)), scene: parent, after: nearest(ahead, parent) }] });
  const back = () => {
    const moves = [...homes].flatMap(([shot, { scene, ahead: was }]) =>
      shot.deleted_at ? [] : [{ shots: [shot.id], scene, after: nearest(was, scene) }],
    );
    return send("move", { moves });
  };
  return step(["moving", "Moved"], shots, forward, back);
}

/** A selected shot takes the others with it. @type {(record: Shot, place: Place) => Promise<void>} */
export function moveWithPicked(record, place) {
  const shots = isPicked(record) ? pickedShots() : [];
  return shots.length > 1 ? moveShots(shots, place) : move(record, place);
}
