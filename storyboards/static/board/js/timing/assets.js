// Waveforms and thumbnails, fetched as they come into view.

import { get, thumbnailUrl } from "../core/api.js";

/** The rest of the browser's connections are for the sound and the picture. */
const AT_ONCE = 2;
const KEPT = 600;
const RETRY_MS = 10_000;
/** Each level of a waveform has this many times fewer peaks than the last. */
const COARSER = 8;

export class Waveform {
  /** @param {{ per_second: number, peaks: number[] }} outline */
  constructor({ per_second: perSecond, peaks }) {
    this.perSecond = perSecond;
    this.levels = [Uint8Array.from(peaks)];
    for (let fine = this.levels[0]; fine.length > COARSER; fine = this.levels[this.levels.length - 1]) {
      const loudest = (/** @type {number} */ at) =>
        Math.max(...fine.subarray(at * COARSER, (at + 1) * COARSER));
      this.levels.push(Uint8Array.from({ length: Math.ceil(fine.length / COARSER) }, (_, at) => loudest(at)));
    }
  }

  /** The loudest moment between two times, from 0 to 1. It reads a few peaks, however far apart they are. @type {(from: number, to: number) => number} */
  peak(from, to) {
    const coarseness = Math.floor(Math.log((to - from) * this.perSecond) / Math.log(COARSER));
    const level = Math.min(Math.max(coarseness, 0), this.levels.length - 1);
    const [peaks, perSecond] = [this.levels[level], this.perSecond / COARSER ** level];
    let loudest = 0;
    for (
      let at = Math.max(Math.floor(from * perSecond), 0);
      at < Math.min(to * perSecond, peaks.length);
      at++
    )
      loudest = Math.max(loudest, peaks[at]);
    return loudest / 255;
  }
}

/** Only what the latest drawing asked for is fetched, so scrolling past leaves no backlog. */
export class Assets {
  /** Null while it is on its way, and for a while after it failed. @type {Map<string, any>} */
  #held = new Map();
  /** @type {Map<string, () => Promise<unknown>>} */
  #wanted = new Map();
  #open = 0;

  /** @param {() => void} onArrival */
  constructor(onArrival) {
    this.onArrival = onArrival;
  }

  /** @type {(take: string) => Waveform | null} */
  waveform(take) {
    return this.#ask(take, async () => new Waveform(await get(`takes/${take}/waveform/`, 120)));
  }

  /** @type {(take: string) => HTMLImageElement | null} */
  thumbnail(take) {
    return this.#ask(take, async () => {
      const image = Object.assign(new Image(), { src: thumbnailUrl(take) });
      await image.decode();
      return image;
    });
  }

  /** Call it after each drawing. */
  fetchWanted() {
    for (const [take, read] of [...this.#wanted].slice(0, AT_ONCE - this.#open)) {
      this.#open++;
      this.#held.set(take, null);
      read()
        .then(
          (asset) => this.#held.set(take, asset),
          () => setTimeout(() => this.#held.delete(take), RETRY_MS),
        )
        .finally(() => {
          this.#open--;
          this.onArrival();
        });
    }
    this.#wanted.clear();
    for (const take of [...this.#held.keys()].slice(0, -KEPT)) this.#held.delete(take);
  }

  /** @type {(take: string, read: () => Promise<unknown>) => any} */
  #ask(take, read) {
    const asset = this.#held.get(take);
    if (this.#held.delete(take)) this.#held.set(take, asset);
    else this.#wanted.set(take, read);
    return asset ?? null;
  }
}
