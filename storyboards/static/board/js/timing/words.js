// Cuts and lengths, as people read them.

import { count, joined } from "../core/words.js";

/** @import { Block } from "./film.js" */

/** @param {Block} block */
export const cutInWords = ({ record }) => `the cut after shot ${record.label}`;

/** Such as "60 frames, 2.5 s". @type {(frames: number, rate: number) => string} */
export const lengthInWords = (frames, rate) => `${count(frames, "frame")}, ${+(frames / rate).toFixed(2)} s`;

/** Such as "Ripple +12 · 1A: 60 frames, 2.5 s". @type {(blocks: Block[], index: number, by: number, isRoll: boolean) => string} */
export const moveInWords = (blocks, index, by, isRoll) =>
  joined(
    `${isRoll ? "Roll" : "Ripple"} ${by < 0 ? "−" : "+"}${Math.abs(by)}`,
    ...blocks
      .slice(index, index + (isRoll ? 2 : 1))
      .map(({ record, frames, rate }) => `${record.label}: ${lengthInWords(frames, rate)}`),
  );
