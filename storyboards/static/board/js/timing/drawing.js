// Paints the part of the strip that is in view, so a thousand shots cost what a screenful does.

import { edgesOf } from "../core/camera.js";
import { clock } from "../core/words.js";
import { indexAt } from "../playing/reel.js";

/** @import { Assets, Waveform } from "./assets.js" */
/** @import { Bench } from "./bench.js" */
/** @import { Block, Lane } from "./film.js" */

/**
 * @typedef {object} View In CSS pixels.
 * @property {number} width
 * @property {number} height
 * @property {number} left How far it has been scrolled.
 * @property {number} top
 * @property {number} scale Pixels in a second.
 */

/** Where each row starts. timing.css has the same heights. */
export const ROWS = { shots: 22, dialogue: 78, tracks: 114 };
export const LANE = 40;

const INK = {
  ground: "#1a1917",
  rule: "#34312d",
  text: "#f1eee7",
  soft: "#a9a398",
  shade: "#121110b8",
  scenes: ["#3d3933", "#4b453c"],
  selected: "#f1eee7",
  dialogue: ["#1f3a4d", "#86c3ee"],
  stale: ["#33312e", "#948e82"],
  over: ["#4d3a10", "#f5c65b"],
  track: ["#1e3b2b", "#7fd0a0"],
};
/** Where a length came from. @type {Record<string, string[]>} */
const SOURCES = {
  estimate: ["", "#cfc9bd"],
  dialogue: ["fitted", "#a5d4f5"],
  person: ["by hand", "#f7b69d"],
};
const FONT = '11px system-ui, "Segoe UI", "Noto Sans", sans-serif';
const STEPS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 7200, 36_000];

/** @type {(pen: CanvasRenderingContext2D, bench: Bench, view: View, assets: Assets) => void} */
export function draw(pen, bench, view, assets) {
  const { blocks, lanes, rate } = bench;
  const x = (/** @type {number} */ time) => time * view.scale - view.left;
  const timeAt = (/** @type {number} */ at) => (at + view.left) / view.scale;
  const [first, last] = [indexAt(blocks, timeAt(0)), indexAt(blocks, timeAt(view.width))];

  /** @type {(colour: string, left: number, top: number, width: number, height: number) => void} */
  function box(colour, left, top, width, height) {
    pen.fillStyle = colour;
    pen.fillRect(left, top, width, height);
  }

  /** A rounded box, whose contents are cut to it. @type {(colour: string, span: number[], top: number, height: number, inside: (left: number, width: number) => void) => void} */
  function clip(colour, [start, end], top, height, inside) {
    const [left, right] = [Math.max(x(start), -8), Math.min(x(end), view.width + 8)];
    if (right <= left) return;
    if (right - left < 12)
      return box(colour, left, top, Math.max(right - left - 1, (right - left) * 0.7), height);
    pen.save();
    pen.beginPath();
    pen.roundRect(left + 1, top, right - left - 2, height, 4);
    pen.clip();
    box(colour, left, top, right - left, height);
    inside(left + 1, right - left - 2);
    pen.restore();
  }

  /** @type {(colour: string, wave: Waveform | null, start: number, area: number[], gain?: number) => void} */
  function outline(colour, wave, start, [left, top, width, height], gain = 1) {
    if (!wave) return;
    pen.fillStyle = colour;
    pen.beginPath();
    for (let at = Math.floor(left); at < left + width; at++) {
      // Quiet sound would be invisible on a linear scale.
      const level = Math.min(wave.peak(timeAt(at) - start, timeAt(at + 1) - start) * gain, 1) ** 0.7;
      const tall = Math.max(level * (height - 4), 1);
      pen.rect(at, top + (height - tall) / 2, 1, tall);
    }
    pen.fill();
  }

  /** @type {(text: string, left: number, middle: number, colour?: string, weight?: number) => number} */
  function write(text, left, middle, colour = INK.text, weight = 400) {
    Object.assign(pen, { font: `${weight} ${FONT}`, fillStyle: colour, textBaseline: "middle" });
    pen.fillText(text, left, middle);
    return pen.measureText(text).width;
  }

  function ruler() {
    const step = STEPS.find((seconds) => seconds * view.scale >= 64) ?? STEPS[STEPS.length - 1];
    for (let time = Math.floor(timeAt(0) / step) * step; x(time) < view.width; time += step) {
      box(INK.soft, Math.round(x(time)), 6, 1, ROWS.shots - 8);
      box(INK.rule, Math.round(x(time + step / 2)), ROWS.shots - 8, 1, 6);
      write(clock(time), x(time) + 5, 11, INK.soft);
    }
    if (view.scale / rate < 5) return;
    for (let frame = Math.floor(timeAt(0) * rate); x(frame / rate) < view.width; frame++)
      box(INK.rule, Math.round(x(frame / rate)), ROWS.shots - 5, 1, 3);
  }

  /** @type {(block: Block, colour: string) => void} */
  function shot({ id, record, take, start, end, frames, length }, colour) {
    const [top, height] = [ROWS.shots + 1, ROWS.dialogue - ROWS.shots - 3];
    clip(colour, [start, end], top, height, (left, width) => {
      const image = take && width > 30 && assets.thumbnail(take);
      const across = image ? (height * image.width) / image.height : 0;
      const from = Math.max(left, 0);
      // The words go beside the picture if there is room, and otherwise over it.
      const isBeside = left + width - from > across + 56;
      for (let at = from; image && at < (isBeside ? from + 1 : left + width); at += across)
        pen.drawImage(image, at, top, across, height);
      const name = length ? record.label : `Scene ${record.label}`;
      const seconds = `${+(frames / rate).toFixed(2)} s`;
      const [source, ink] = SOURCES[length?.timed_by ?? "estimate"];
      if (isBeside) {
        write(name, from + across + 7, top + 13, INK.text, 650);
        write(seconds, from + across + 7, top + 28, ink);
        write(source, from + across + 7, top + 42, ink);
      } else if (width > 22) {
        if (image) box(INK.shade, left, top + height - 18, width, 18);
        const next = from + 10 + write(name, from + 4, top + height - 9, INK.text, 650);
        if (next + pen.measureText(seconds).width < left + width) write(seconds, next, top + height - 9, ink);
      }
      if (id !== bench.selected) return;
      pen.beginPath();
      pen.roundRect(left, top, width, height, 4);
      Object.assign(pen, { strokeStyle: INK.selected, lineWidth: 3 }).stroke();
    });
  }

  /** A line that rises through a fade in and falls through a fade out, and a cross for a dissolve. */
  function transitions() {
    const from = Math.max(first - 2, 0);
    const near = blocks.slice(from, last + 3);
    const edges = edgesOf(
      near.map(({ shot: { transition, transition_frames, fade_in_frames }, frames }) => ({
        transition,
        transition_frames,
        fade_in_frames,
        duration_frames: frames,
      })),
      Math.round(rate),
    );
    const [top, bottom] = [ROWS.shots + 1, ROWS.dialogue - 2];
    /** @type {(low: number, high: number) => void} */
    const ramp = (low, high) => {
      if (Math.abs(x(high) - x(low)) < 4) return;
      pen.moveTo(x(low), bottom);
      pen.lineTo(x(high), top);
    };
    pen.beginPath();
    for (const [index, { start, end }] of near.entries()) {
      const { fadeIn, fadeOut, dissolve } = edges[index];
      const [before, after] = [end - Math.floor(dissolve / 2) / rate, end + Math.ceil(dissolve / 2) / rate];
      ramp(start, start + fadeIn / rate);
      ramp(end, end - fadeOut / rate);
      ramp(before, after);
      ramp(after, before);
    }
    Object.assign(pen, { strokeStyle: "#f2936fcc", lineWidth: 1.25 }).stroke();
  }

  /** What runs on past its cut has another colour. @param {Block} block */
  function dialogue({ reading, start, end }) {
    if (!reading) return;
    const [top, height] = [ROWS.dialogue + 1, ROWS.tracks - ROWS.dialogue - 4];
    const [ground, ink] = reading.isStale ? INK.stale : INK.dialogue;
    const stop = start + reading.seconds;
    const isTiny = reading.seconds * view.scale < 12;
    clip(
      isTiny ? `${stop > end ? INK.over[1] : ink}99` : ground,
      [start, stop],
      top,
      height,
      (left, width) => {
        const wave = assets.waveform(reading.take);
        const cut = Math.min(Math.max(x(end), left), left + width);
        outline(ink, wave, start, [left, top, cut - left, height]);
        box(INK.over[0], cut, top, left + width - cut, height);
        outline(INK.over[1], wave, start, [cut, top, left + width - cut, height]);
      },
    );
  }

  /** @type {(lane: Lane, top: number) => void} */
  function track({ take, start, seconds, gain, track: { shot: pin } }, top) {
    box(INK.rule, 0, top, view.width, 1);
    if (start === null) {
      write(
        "Silent: its shot has gone. Restore that, or pin the track to another.",
        8,
        top + LANE / 2,
        INK.over[1],
      );
      return;
    }
    const [ground, ink] = gain ? INK.track : INK.stale;
    clip(ground, [start, start + seconds], top + 3, LANE - 5, (left, width) =>
      outline(ink, take ? assets.waveform(take) : null, start, [left, top + 3, width, LANE - 5], gain),
    );
    if (pin) box(ink, x(start), top + 3, 2, LANE - 5);
  }

  box(INK.ground, 0, 0, view.width, view.height);
  for (const [index, lane] of lanes.entries()) {
    const top = ROWS.tracks + index * LANE - view.top;
    if (top > ROWS.tracks - LANE && top < view.height) track(lane, top);
  }
  box(INK.ground, 0, 0, view.width, ROWS.tracks);
  ruler();
  let scenes = 0;
  for (const [index, block] of blocks.slice(0, last + 1).entries()) {
    if (block.scene !== blocks[index - 1]?.scene) scenes++;
    if (index >= first) shot(block, INK.scenes[scenes % 2]);
  }
  transitions();
  // From the last to the first, so that one which runs over lies on top of the next.
  for (const block of blocks.slice(0, last + 1).reverse()) dialogue(block);
  // Nothing is heard past the end.
  box(INK.shade, x(bench.total), ROWS.shots, view.width, view.height);
}
