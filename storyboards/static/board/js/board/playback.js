// Plays the board as it is now.

import { fileUrl, thumbnailUrl } from "../core/api.js";
import { frameRate, partsOf, secondsOf, titleOf } from "../data/kinds.js";
import { shownField } from "../data/renders.js";
import { isStale, issue, listOf, slotOf } from "../data/store.js";
import { openPlayer } from "../dialogs/player.js";
import { toast } from "../ui/toasts.js";

/** @param {{ id: string }} [from] A scene or a shot. */
export function playBoard(from) {
  const cuts = listOf("scene").flatMap(cutsOf);
  if (!cuts.length) return toast("There is no shot to play.");
  const urls = { thumbnail: thumbnailUrl, picture: fileUrl };
  openPlayer({ title: issue().title, cuts, urls, from: from?.id });
}

/** A scene with no shots is one cut, unless it has lost them. @type {(scene: any) => import("../versions/content.js").Cut[]} */
function cutsOf(scene) {
  /** @type {any[]} */
  const records = partsOf(scene).length ? partsOf(scene) : [scene].filter(secondsOf);
  return records.map((record) => ({
    id: record.id,
    scene: scene.id,
    title: titleOf(record),
    heading: scene.slugline,
    description: record.description,
    dialogue: record.dialogue,
    seconds: secondsOf(record),
    rate: frameRate(),
    shot: record,
    video: videoOf(record),
    take: slotOf(record, shownField(record)).take,
  }));
}

/** An animatic only moves over the frame, so the frame itself beats one that is stale. @param {any} record */
function videoOf(record) {
  const slot = slotOf(record, "video");
  return record.type === "shot" && !(slot.animatic && isStale(slot)) ? slot.take : null;
}
