// Pins and strokes as data. Coordinates run from 0 to 1, from the picture's top left corner.

import { count } from "../core/words.js";

/**
 * @typedef {[x: number, y: number]} Point
 * @typedef {{ type: "pin", x: number, y: number } | { type: "stroke", points: Point[] }} Mark
 */

/** As in storyboards/limits.py. */
export const LIMITS = { text: 5000, marks: 50, points: 2000 };

/** A stroke keeps a point only if it is this far from the one before. */
const SPACING = 0.005;

/**
 * The nearest point on the picture, to four places.
 * @type {(x: number, y: number) => Point}
 */
export const pointAt = (x, y) => [within(x), within(y)];

/** @param {number} share */
const within = (share) => Math.round(Math.min(Math.max(share, 0), 1) * 1e4) / 1e4;

/**
 * How many points another mark may have, which is 0 once the comment is full.
 * @param {Mark[]} marks
 */
export function roomAfter(marks) {
  if (marks.length >= LIMITS.marks) return 0;
  return marks.reduce(
    (room, mark) => room - (mark.type === "stroke" ? mark.points.length : 0),
    LIMITS.points,
  );
}

/**
 * A pen reports hundreds of points a second, most of them too close together to see.
 * @param {Point[]} points
 * @param {Point} next
 */
export function isFarEnough(points, [x, y]) {
  const last = points.at(-1);
  return !last || Math.hypot(x - last[0], y - last[1]) >= SPACING;
}

/**
 * An SVG path. A stroke of one point is a dot.
 * @param {Mark[]} marks
 */
export const pathOf = (marks) =>
  marks.map((mark) => (mark.type === "stroke" ? `M${mark.points[0]}L${mark.points.join(" ")}` : "")).join("");

/**
 * Such as "2 pins and 1 stroke".
 * @param {Mark[]} marks
 */
export function inWords(marks) {
  const numbers = ["pin", "stroke"].map((type) => [marks.filter((mark) => mark.type === type).length, type]);
  return numbers.flatMap(([number, type]) => (number ? [count(number, type)] : [])).join(" and ");
}
