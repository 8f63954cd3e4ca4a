// Camera moves, fades and dissolves, frame by frame. The MP4 has the same rules, in `imaging/motion.py` and
// `exporters/transitions.py`.

import { capital, joined } from "./words.js";

/**
 * @typedef {[left: number, top: number, size: number]} Window In shares of the picture.
 *
 * @typedef {object} Directed A shot's fields. A version leaves the blank ones out.
 * @property {number} [duration_frames]
 * @property {string} [lens]
 * @property {string} [angle]
 * @property {string} [movement]
 * @property {string} [sound]
 * @property {string} [transition]
 * @property {number | null} [transition_frames]
 * @property {number | null} [fade_in_frames]
 *
 * @typedef {{ fadeIn: number, fadeOut: number, dissolve: number, dissolvedInto: number }} Edges In frames.
 */

/** @type {Record<string, Window>} */
const AT = {
  whole: [0, 0, 1],
  middle: [0.1, 0.1, 0.8],
  left: [0, 0.1, 0.8],
  right: [0.2, 0.1, 0.8],
  top: [0.1, 0, 0.8],
  bottom: [0.1, 0.2, 0.8],
};

/** Where each movement starts and ends. @type {Record<string, [Window, Window] | undefined>} */
export const MOVES = {
  "pan-left": [AT.right, AT.left],
  "track-left": [AT.right, AT.left],
  "pan-right": [AT.left, AT.right],
  "track-right": [AT.left, AT.right],
  "tilt-up": [AT.bottom, AT.top],
  "crane-up": [AT.bottom, AT.top],
  "tilt-down": [AT.top, AT.bottom],
  "crane-down": [AT.top, AT.bottom],
  "push-in": [AT.whole, AT.middle],
  "zoom-in": [AT.whole, AT.middle],
  "pull-out": [AT.middle, AT.whole],
  "zoom-out": [AT.middle, AT.whole],
};

/** @type {(movement: string | undefined, frame: number, frames: number) => number[]} */
export function windowAt(movement, frame, frames) {
  const [start, end] = MOVES[movement ?? ""] ?? [AT.whole, AT.whole];
  const along = frame / Math.max(frames - 1, 1);
  const eased = along * along * (3 - 2 * along);
  return start.map((from, index) => from + (end[index] - from) * eased);
}

/** A dissolve's frames before the cut, and after. @param {number} frames */
const halves = (frames) => [Math.floor(frames / 2), Math.ceil(frames / 2)];

/** Shortened to what the shots have room for. @type {(shots: Directed[], usual: number) => Edges[]} */
export function edgesOf(shots, usual) {
  /** @type {(shot: Directed, kind: string) => number} */
  const wanted = (shot, kind) => (shot.transition === kind ? (shot.transition_frames ?? usual) : 0);
  const dissolves = [0, ...shots.slice(0, -1).map((shot) => wanted(shot, "dissolve")), 0];
  const rooms = shots.map((shot, index) => {
    const length = shot.duration_frames ?? 0;
    const tail = halves(dissolves[index + 1])[0] || wanted(shot, "fade-out");
    const asked = halves(dissolves[index])[1] || (shot.fade_in_frames ?? 0);
    const head = Math.min(asked, Math.max(length - tail, Math.floor(length / 2)));
    return { head, tail: Math.min(tail, length - head) };
  });
  for (let index = 1; index < shots.length; index++) {
    const frames = Math.min(dissolves[index], 2 * rooms[index - 1].tail + 1, 2 * rooms[index].head);
    dissolves[index] = frames > 1 ? frames : 0;
  }
  return shots.map((shot, index) => ({
    fadeIn: dissolves[index] ? 0 : Math.min(shot.fade_in_frames ?? 0, rooms[index].head),
    fadeOut: Math.min(wanted(shot, "fade-out"), rooms[index].tail),
    dissolve: dissolves[index + 1],
    dissolvedInto: dissolves[index],
  }));
}

/**
 * How much of a frame is the shot's own picture. The rest is the shot before (-1), the next (1), or black (0).
 * @type {(edges: Edges, frame: number, frames: number) => { share: number, other: number }}
 */
export function mixAt({ fadeIn, fadeOut, dissolve, dissolvedInto }, frame, frames) {
  const [earlier, later] = halves(dissolvedInto);
  if (frame < fadeIn) return { share: frame / fadeIn, other: 0 };
  if (frame < later) return { share: (earlier + frame + 1) / (dissolvedInto + 1), other: -1 };
  const step = frame + 1 - (frames - (fadeOut || halves(dissolve)[0]));
  if (step < 1) return { share: 1, other: 0 };
  return { share: 1 - step / (fadeOut || dissolve + 1), other: fadeOut ? 0 : 1 };
}

/** @param {string | undefined} value */
const named = (value) => capital((value ?? "").replaceAll("-", " "));

/** Such as "Fade in · 35mm · Low angle · Push in · Dissolve". @param {Directed} shot */
export const cameraInWords = ({ fade_in_frames, lens, angle = "", movement, transition }) =>
  joined(
    fade_in_frames && "Fade in",
    lens,
    named(angle) + (["high", "low", "dutch"].includes(angle) ? " angle" : angle === "ground" ? " level" : ""),
    named(movement),
    named(transition),
  );
