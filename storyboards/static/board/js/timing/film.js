// The board as it is now, as cuts and sounds.

import { fileUrl } from "../core/api.js";
import { draftOf } from "../data/drafts.js";
import { frameRate, partsOf, secondsOf, titleOf } from "../data/kinds.js";
import { shownField } from "../data/renders.js";
import { everything, isStale, listOf, slotOf } from "../data/store.js";
import { lengthOf } from "./lengths.js";
import { readingOf } from "./speech.js";

/** @import { Shot } from "../data/picked.js" */
/** @import { Placed } from "../playing/reel.js" */
/** @import { Cut } from "../versions/content.js" */

/**
 * @typedef {object} OnBoard
 * @property {Shot} record A shot, or a scene that has none, whose length can't be set.
 * @property {import("./lengths.js").Length | null} length
 * @property {ReturnType<typeof readingOf>} reading
 *
 * @typedef {Placed & OnBoard} Block
 *
 * @typedef {object} Lane A track, in its place.
 * @property {Shot} track
 * @property {string | null} take
 * @property {number | null} start Null if the shot that it is pinned to has gone, which silences it.
 * @property {number} seconds
 * @property {number} gain
 */

/** @returns {(Cut & OnBoard)[]} */
export function cutsOnBoard() {
  const rate = frameRate();
  return listOf("scene").flatMap((/** @type {Shot} */ scene) => {
    /** A scene with no shots is one cut, unless it has lost them. @type {Shot[]} */
    const records = partsOf(scene).length ? partsOf(scene) : [scene].filter(secondsOf);
    return records.map((record) => {
      const length = record.type === "shot" ? lengthOf(record) : null;
      return {
        id: record.id,
        scene: scene.id,
        title: titleOf(record),
        heading: scene.slugline,
        description: record.description,
        dialogue: record.dialogue,
        seconds: length ? length.duration_frames / rate : secondsOf(record),
        rate,
        shot: /** @type {any} */ (record),
        video: videoOf(record),
        take: slotOf(record, shownField(record)).take,
        record,
        length,
        reading: length && readingOf(record),
      };
    });
  });
}

/** An animatic only moves over the frame, so the frame itself beats one that is stale. @param {Shot} record */
function videoOf(record) {
  const slot = slotOf(record, "video");
  return record.type === "shot" && !(slot.animatic && isStale(slot)) ? slot.take : null;
}

/** @returns {Shot[]} */
export const tracks = () => everything("track").filter((/** @type {Shot} */ track) => !track.deleted_at);

/** @type {(blocks: Block[]) => Lane[]} */
export const lanesOf = (blocks) =>
  tracks().map((track) => {
    const first = track.shot ? blocks.find(({ id }) => id === track.shot)?.first : 0;
    const { take, seconds = 0 } = slotOf(track, "audio");
    // A gain is heard while it is being set.
    const gain = draftOf(track, "gain")?.value ?? track.gain;
    const start = first === undefined ? null : (first + track.offset_frames) / frameRate();
    return { track, take, start, seconds, gain };
  });

/** @type {(blocks: Block[], lanes: Lane[]) => import("../playing/soundtrack.js").Sound[]} */
export const soundsOf = (blocks, lanes) => [
  ...blocks.flatMap(({ id, start, reading }) =>
    reading ? [{ id, url: fileUrl(reading.take), start, seconds: reading.seconds, gain: 1 }] : [],
  ),
  ...lanes.flatMap(({ track, take, start, seconds, gain }) =>
    take && start !== null && gain > 0 ? [{ id: track.id, url: fileUrl(take), start, seconds, gain }] : [],
  ),
];
