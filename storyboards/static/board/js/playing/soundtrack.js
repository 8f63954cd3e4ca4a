// The player's clock, and the sounds that play by it. With any sound, the time is that of the sample that is
// leaving the speakers, so the picture can't drift from what is heard. It waits for a sound that is loading.

import { decodedVoice, LONGEST_DECODED, streamedVoice } from "./voices.js";

/**
 * @typedef {object} Sound
 * @property {string} url
 * @property {number} start In seconds from the top.
 * @property {number} seconds
 * @property {number} gain
 * @property {string} [id] With one, it plays on undisturbed when the list of sounds changes.
 *
 * @typedef {{ voice: import("./voices.js").Voice, level: GainNode, lateSince: number | null }} Channel
 */

/** Sounds are loaded this many seconds before they start. */
const AHEAD = 8;
/** Between starting the clock and its first sample, so that no sound loses its beginning. */
const LEAD = 0.05;
/** After this long, the picture goes on without a sound, or without the browser's leave to play any. */
const PATIENCE_MS = { sound: 8000, browser: 1500 };

export class Soundtrack {
  /** @type {Sound[]} */
  #sounds = [];
  #end = 0;
  /** @type {{ context: AudioContext, master: GainNode } | null} */
  #output = null;
  /** @type {Map<string, Channel>} */
  #channels = new Map();
  /** Where it stands still, or where it last started from. */
  #from = 0;
  /** While it moves: what its clock read, or would have, at the top. @type {{ origin: number, isHeard: boolean } | null} */
  #run = null;
  /** When it was asked to play. @type {number | null} */
  #askedAt = null;
  #isMuted = false;

  get isPlaying() {
    return this.#askedAt !== null;
  }

  /** It has been asked to play, and is not waiting for a sound. */
  get isMoving() {
    return this.#run !== null;
  }

  /** Whether a sound near the playhead can't be played. */
  get hasFailed() {
    return [...this.#channels.values()].some(({ voice }) => voice.state === "failed");
  }

  get time() {
    if (!this.#run) return this.#from;
    const clock = this.#run.isHeard ? this.#heard() : performance.now() / 1000;
    return Math.max(clock - this.#run.origin, this.#from);
  }

  get isMuted() {
    return this.#isMuted;
  }

  set isMuted(isMuted) {
    this.#isMuted = isMuted;
    if (this.#output) this.#output.master.gain.value = isMuted ? 0 : 1;
  }

  /** @type {(sounds: Sound[], end: number) => void} */
  load(sounds, end) {
    [this.#sounds, this.#end] = [sounds, end];
    if (sounds.length && !this.#output) {
      const context = new AudioContext();
      const master = new GainNode(context, { gain: this.#isMuted ? 0 : 1 });
      master.connect(context.destination);
      this.#output = { context, master };
    }
    this.tick();
  }

  play() {
    this.#askedAt ??= performance.now();
    this.#output?.context.resume().catch(() => {});
    this.tick();
  }

  pause() {
    this.#askedAt = null;
    this.tick();
  }

  /** @param {number} time */
  seek(time) {
    [this.#from, this.#run] = [time, null];
    this.tick();
  }

  close() {
    this.pause();
    this.load([], 0);
    this.#output?.context.close();
    this.#output = null;
  }

  /** Call it often: it loads what comes next, and starts and stops the clock. */
  tick() {
    const { time } = this;
    const near = this.#open(time);
    const context = this.#output?.context;
    const isHeard = context?.state === "running";
    // So that a stream has got to its place before it is asked whether it is ready.
    if (!this.#run) for (const [{ start }, { voice }] of near) voice.rest(time - start);
    const waits = near.filter(([{ start }, channel]) => start <= time + LEAD && isLate(channel)).length > 0;
    const isStarting = context && !isHeard && performance.now() - (this.#askedAt ?? 0) < PATIENCE_MS.browser;

    if (!this.isPlaying || waits || isStarting) [this.#from, this.#run] = [time, null];
    else if (this.#run?.isHeard !== isHeard) {
      const clock = context && isHeard ? context.currentTime + LEAD : performance.now() / 1000;
      [this.#from, this.#run] = [time, { origin: clock - time, isHeard }];
    }
    for (const [{ start }, { voice }] of near) {
      if (this.#run?.isHeard) voice.run(this.#run.origin + start);
      else voice.rest(time - start);
    }
  }

  /** Gives each sound that is on or about to start a channel, and closes the others. @param {number} time */
  #open(time) {
    /** @type {[Sound, Channel][]} */
    const near = [];
    const unused = new Map(this.#channels);
    for (const [index, sound] of this.#sounds.entries()) {
      if (!this.#output || sound.start > time + AHEAD || sound.start + sound.seconds <= time) continue;
      const key = `${sound.id ?? index} ${sound.url}`;
      const channel = this.#channels.get(key) ?? newChannel(sound, this.#output.master, this.#end);
      channel.level.gain.value = sound.gain;
      this.#channels.set(key, channel);
      unused.delete(key);
      near.push([sound, channel]);
    }
    for (const [key, { voice, level }] of unused) {
      voice.close();
      level.disconnect();
      this.#channels.delete(key);
    }
    return near;
  }

  /** The context's time runs ahead of the speakers, by a tenth of a second or more over Bluetooth. */
  #heard() {
    const context = this.#output?.context;
    if (!context) return 0;
    const { contextTime = 0, performanceTime } = context.getOutputTimestamp();
    const since = performanceTime ? (performance.now() - performanceTime) / 1000 : Number.POSITIVE_INFINITY;
    return Math.min(contextTime + since, context.currentTime);
  }
}

/** @type {(sound: Sound, master: GainNode, end: number) => Channel} */
function newChannel({ url, start, seconds }, master, end) {
  // One that the last frame cuts off may be of any length.
  const isLong = seconds > LONGEST_DECODED || Math.abs(start + seconds - end) < 1e-3;
  const level = new GainNode(master.context);
  level.connect(master);
  return { voice: (isLong ? streamedVoice : decodedVoice)(url, level), level, lateSince: null };
}

/** Whether it is still worth waiting for. @param {Channel} channel */
function isLate(channel) {
  channel.lateSince = channel.voice.state === "loading" ? (channel.lateSince ?? performance.now()) : null;
  return channel.lateSince !== null && performance.now() - channel.lateSince < PATIENCE_MS.sound;
}
