// A version's frozen content, as people read and play it. Nothing here knows the board's store.

import { capital } from "../core/words.js";

/**
 * @typedef {{ id: string, content_type: string, stale: boolean, is_animatic: boolean }} FrozenTake
 * @typedef {object} Frozen
 * @property {string} id
 * @property {"scene" | "shot" | "page" | "panel" | "cover"} kind
 * @property {string} label
 * @property {Record<string, any>} seen Its text and length. A blank field is absent.
 * @property {Record<string, FrozenTake>} takes
 * @property {Frozen[]} parts
 * @property {boolean} is_left_out
 * @property {string} notes
 *
 * @typedef {object} Content
 * @property {string} title
 * @property {string} frame_rate
 * @property {string} aspect_ratio
 * @property {Frozen[]} scenes
 * @property {Frozen[]} pages
 * @property {Frozen[]} covers
 *
 * @typedef {object} PictureUrls Each takes a take's id.
 * @property {(take: string) => string} thumbnail
 * @property {(take: string) => string} picture
 * @property {(take: string) => Promise<string>} [clip] For a video that `picture` doesn't give.
 *
 * @typedef {object} Cut What the player shows for a stretch of time.
 * @property {string} id
 * @property {string} scene Its scene's id.
 * @property {string} title
 * @property {string} heading
 * @property {string} description
 * @property {object[] | undefined} dialogue
 * @property {number} seconds
 * @property {number} rate Frames in a second.
 * @property {import("../core/camera.js").Directed} shot
 * @property {string | null} [video] The take that plays in place of its frame.
 * @property {string | null | undefined} take
 */

/** How long a scene with no shots lasts. */
const EMPTY_SCENE_SECONDS = 4;

/** @param {Frozen} record */
export const titleOf = ({ kind, label }) => capital(kind === "cover" ? `${label} cover` : `${kind} ${label}`);

/** The still picture that stands for it, if it has one. @param {Frozen} record */
export const pictureOf = ({ takes }) => takes.start_frame ?? takes.still ?? takes.final ?? takes.proof;

/** A shot's own, unless it is an animatic of a frame that has changed. @param {Frozen} record */
const videoOf = ({ kind, takes: { video } }) =>
  kind === "shot" && !(video?.stale && video.is_animatic) ? video : undefined;

/** @param {Content} content */
function rateOf(content) {
  const [frames, seconds = 1] = content.frame_rate.split("/");
  return Number(frames) / Number(seconds);
}

/** @type {(content: Content, record: Frozen) => number} */
export function secondsOf(content, record) {
  if (record.kind === "shot") return record.seen.duration_frames / rateOf(content);
  if (record.is_left_out) return 0;
  return record.parts.reduce((sum, shot) => sum + secondsOf(content, shot), 0) || EMPTY_SCENE_SECONDS;
}

/** For the player. A scene with no shots is one cut, unless it has lost them. @type {(content: Content) => Cut[]} */
export const cutsOf = (content) =>
  content.scenes
    .filter((scene) => !scene.is_left_out)
    .flatMap((scene) =>
      (scene.parts.length ? scene.parts : [scene]).map((record) => ({
        id: record.id,
        scene: scene.id,
        title: titleOf(record),
        heading: scene.seen.slugline ?? "",
        description: record.seen.description ?? "",
        dialogue: record.seen.dialogue,
        seconds: secondsOf(content, record),
        rate: rateOf(content),
        shot: record.seen,
        video: videoOf(record)?.id,
        take: pictureOf(record)?.id,
      })),
    );
