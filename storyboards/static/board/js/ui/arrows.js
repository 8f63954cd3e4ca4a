// A camera move, drawn over its frame as the PDF draws it.

import { MOVES } from "../core/camera.js";

const SVG = "http://www.w3.org/2000/svg";
const [WIDTH, HEIGHT, HEAD] = [160, 90, 7];
const [OUTER, INNER] = [0.03, 0.17];

/** It fills a positioned parent. Null for a movement with no direction. @param {string | undefined} movement */
export function arrows(movement) {
  const move = MOVES[movement ?? ""];
  if (!move) return null;
  const outline = linesOf(...move)
    .map(arrow)
    .join(" ");
  const drawing = element("svg", {
    class: "arrows",
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    preserveAspectRatio: "none",
    "aria-hidden": "true",
    "data-movement": movement ?? "",
  });
  drawing.append(element("path", { d: outline }), element("path", { d: outline }));
  return drawing;
}

/** From tail to tip, in shares of the frame. @type {(start: number[], end: number[]) => number[][]} */
function linesOf(start, end) {
  const [across, down, growth] = end.map((value, index) => 3 * (value - start[index]));
  if (!growth) {
    const [x, y] = across ? [0.5, 0.86] : [0.92, 0.5];
    return [[x - across / 2, y - down / 2, x + across / 2, y + down / 2]];
  }
  const ends = growth < 0 ? [OUTER, INNER] : [INNER, OUTER];
  return [0, 1].flatMap((x) => [0, 1].map((y) => ends.flatMap((at) => [Math.abs(x - at), Math.abs(y - at)])));
}

/** @param {number[]} line */
function arrow(line) {
  const [fromX, fromY, x, y] = line.map((share, index) => share * (index % 2 ? HEIGHT : WIDTH));
  const back = Math.atan2(fromY - y, fromX - x);
  const [left, right] = [back - 0.5, back + 0.5].map(
    (turn) => `${x + HEAD * Math.cos(turn)},${y + HEAD * Math.sin(turn)}`,
  );
  return `M${fromX},${fromY} L${x},${y} M${left} L${x},${y} L${right}`;
}

/** @type {(tag: string, attributes: Record<string, string>) => SVGElement} */
function element(tag, attributes) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}
