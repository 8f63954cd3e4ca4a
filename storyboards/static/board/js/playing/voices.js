// One sound on its way to the speakers. A short one is decoded and starts on its very sample. A long one is
// streamed, and steered to stay with the clock.

/**
 * @typedef {object} Voice Offsets are in seconds from the sound's start, and negative before it.
 * @property {"loading" | "ready" | "failed"} state
 * @property {(at: number) => void} run Sound as if it began at this time of the context. Called at every tick.
 * @property {(offset: number) => void} rest Be silent, and get ready to go on from here.
 * @property {() => void} close
 */

/** Decoded, a minute of stereo takes 23 MB. */
export const LONGEST_DECODED = 30;
const BUFFERS_KEPT = 24;
const FETCH_MS = 30_000;

/** A stream that is further from the clock than `far` jumps. From `off` it changes speed, until it is `on`. */
const DRIFT = { far: 0.3, off: 0.025, on: 0.008 };
const CATCH_UP = 0.05;

/** By URL, the most recently used last. @type {Map<string, Promise<AudioBuffer>>} */
const buffers = new Map();

/** @type {(context: BaseAudioContext, url: string) => Promise<AudioBuffer>} */
function bufferOf(context, url) {
  const read = async () => {
    const response = await fetch(url, { signal: AbortSignal.timeout(FETCH_MS) });
    if (!response.ok) throw new Error(response.statusText);
    return context.decodeAudioData(await response.arrayBuffer());
  };
  const buffer = buffers.get(url) ?? read();
  buffers.delete(url);
  buffers.set(url, buffer);
  buffer.catch(() => buffers.delete(url));
  for (const old of [...buffers.keys()].slice(0, -BUFFERS_KEPT)) buffers.delete(old);
  return buffer;
}

/** @type {(url: string, output: AudioNode) => Voice} */
export function decodedVoice(url, output) {
  const { context } = output;
  /** @type {AudioBuffer | null} */
  let buffer = null;
  /** @type {{ source: AudioBufferSourceNode, at: number } | null} */
  let sounding = null;
  const stop = () => {
    sounding?.source.stop();
    sounding?.source.disconnect();
    sounding = null;
  };
  /** @type {Voice} */
  const voice = {
    state: "loading",
    run(at) {
      if (!buffer || sounding?.at === at) return;
      stop();
      const source = new AudioBufferSourceNode(context, { buffer });
      const late = Math.max(context.currentTime - at, 0);
      source.connect(output);
      source.start(at + late, late);
      sounding = { source, at };
    },
    rest: stop,
    close: stop,
  };
  bufferOf(context, url).then(
    (decoded) => {
      buffer = decoded;
      voice.state = "ready";
    },
    () => {
      voice.state = "failed";
    },
  );
  return voice;
}

/** @type {(url: string, output: AudioNode) => Voice} */
export function streamedVoice(url, output) {
  const context = /** @type {AudioContext} */ (output.context);
  const audio = new Audio(url);
  const source = context.createMediaElementSource(audio);
  source.connect(output);

  /** @type {(offset: number, tolerance: number) => void} */
  function seek(offset, tolerance) {
    const wanted = Math.min(Math.max(offset, 0), audio.duration);
    if (!audio.seeking && Math.abs(audio.currentTime - wanted) > tolerance) audio.currentTime = wanted;
  }

  /** @param {number} offset */
  function rest(offset) {
    audio.pause();
    if (audio.readyState) seek(offset, DRIFT.off);
  }

  return {
    get state() {
      if (audio.error) return "failed";
      return audio.ended || (audio.readyState >= audio.HAVE_FUTURE_DATA && !audio.seeking)
        ? "ready"
        : "loading";
    },
    run(at) {
      const offset = context.currentTime - at;
      if (offset < 0) return rest(0);
      if (this.state !== "ready") return;
      seek(offset, DRIFT.far);
      if (audio.ended) return; // Playing it now would start it again.
      const lag = offset - audio.currentTime;
      if (Math.abs(lag) > DRIFT.off) audio.playbackRate = 1 + Math.sign(lag) * CATCH_UP;
      else if (Math.abs(lag) < DRIFT.on) audio.playbackRate = 1;
      // Pausing one that has yet to start refuses its promise, which is no fault.
      if (audio.paused) audio.play().catch(() => {});
    },
    rest,
    close() {
      source.disconnect();
      audio.removeAttribute("src");
      audio.load(); // This gives up its connection.
    },
  };
}
