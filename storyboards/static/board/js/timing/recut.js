// New lengths that are being tried out, by a drag, by keys or by taps.
//
// It works on the board as that was when it began, so a colleague's edit moves nothing under the hand.

import { laidOut } from "../playing/reel.js";

/** @import { Block } from "./film.js" */
/** @import { Retiming } from "./lengths.js" */

/** The server's limit. */
export const LONGEST = 86_400;

export class Recut {
  /** By the index of the block. @type {Map<number, number>} */
  #frames = new Map();
  /** The index of the shot that waits for a tap, and a length that keeps its end ahead of the playhead. @type {{ index: number, frames: number } | null} */
  open = null;
  /** Whether its changes stand or fall together. */
  isRoll = false;

  /** @param {Block[]} base */
  constructor(base) {
    this.base = base;
  }

  /**
   * Put the cut at the end of a shot `by` frames from where it was, as far as there is room.
   * A ripple moves all that follows. A roll takes the time from the next shot. Returns how far it went.
   * @type {(index: number, by: number, options: { roll: boolean }) => number}
   */
  moveCut(index, by, { roll }) {
    const [before, after] = [this.base[index], this.base.at(index + 1)];
    const partner = roll && after?.length ? after : null;
    const least = Math.max(1 - before.frames, partner ? partner.frames - LONGEST : -LONGEST);
    const most = Math.min(LONGEST - before.frames, partner ? partner.frames - 1 : LONGEST);
    const moved = Math.min(Math.max(by, least), most);
    this.#frames.clear();
    if (moved) this.#frames.set(index, before.frames + moved);
    if (moved && partner) this.#frames.set(index + 1, partner.frames - moved);
    this.isRoll = Boolean(partner);
    return moved;
  }

  /** @type {(index: number, frames: number) => void} */
  set(index, frames) {
    this.#frames.set(index, Math.min(Math.max(frames, 1), LONGEST));
  }

  /** @returns {Block[]} */
  get blocks() {
    return laidOut(
      this.base.map((block, index) => {
        if (this.open?.index === index) {
          // It has no end yet, so it neither fades out nor dissolves.
          const seconds = Math.max(block.frames, this.open.frames) / block.rate;
          return { ...block, seconds, shot: { ...block.shot, transition: "" } };
        }
        const frames = this.#frames.get(index);
        if (!frames) return block;
        return {
          ...block,
          seconds: frames / block.rate,
          length: { duration_frames: frames, timed_by: "person" },
        };
      }),
    );
  }

  /** As if the next tap were about to come, so that what follows it is loaded, and never quite starts. @returns {Block[]} */
  get heard() {
    const { open } = this;
    return laidOut(
      this.blocks.map((block, index) =>
        index === open?.index && block.length ? { ...block, seconds: open.frames / block.rate } : block,
      ),
    );
  }

  /** @returns {Retiming[]} */
  get changes() {
    return [...this.#frames].flatMap(([index, frames]) => {
      const { record, length } = this.base[index];
      if (!length || (length.duration_frames === frames && length.timed_by === "person")) return [];
      return [{ shot: record, from: length, to: { duration_frames: frames, timed_by: "person" } }];
    });
  }

  /** A roll makes no sense once its two shots have been parted. @param {{ id: string }[]} now */
  stillApplies(now) {
    if (!this.isRoll || !this.#frames.size) return true;
    const [before, after] = [...this.#frames.keys()].map((index) => this.base[index].id);
    const at = now.findIndex(({ id }) => id === before);
    return at >= 0 && now[at + 1]?.id === after;
  }
}
