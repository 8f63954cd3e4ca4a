// The player's picture at one moment: a shot's frame with its move, or its video, and any fade or dissolve.

import { edgesOf, mixAt, windowAt } from "../core/camera.js";
import { h } from "../core/dom.js";
import { frameAt } from "../playing/reel.js";

/** @import { Placed } from "../playing/reel.js" */
/** @import { Cut, PictureUrls } from "../versions/content.js" */

/** How far a playing video may drift from the board's clock, in seconds. */
const DRIFT = 0.2;

/**
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {(cuts: Placed[]) => void} load Pictures that are on screen stay, so that nothing flickers.
 * @property {(index: number, seconds: number, playing: boolean) => void} show
 */

/** @type {(urls: PictureUrls) => Screen} */
export function playerScreen(urls) {
  /** @type {Placed[]} */
  let cuts = [];
  /** @type {import("../core/camera.js").Edges[]} */
  let edges = [];
  const aperture = h("div.aperture");
  /** By what they show. @type {Map<string, HTMLElement>} */
  const layers = new Map();

  /** @type {(cut: Placed, frame: number, playing: boolean) => HTMLElement} */
  function layerAt(cut, frame, playing) {
    const key = `${cut.id} ${cut.take ?? cut.description} ${cut.video}`;
    const layer = layers.get(key) ?? aperture.appendChild(newLayer(cut, urls));
    layers.set(key, layer);
    const [left, top, size] = windowAt(cut.shot.movement, frame, cut.frames);
    for (const image of layer.querySelectorAll("img"))
      image.style.transform = `scale(${1 / size}) translate(${-100 * left}%, ${-100 * top}%)`;
    const video = layer.querySelector("video");
    if (video) cue(video, (frame + 0.5) / cut.rate, playing);
    return layer;
  }

  return {
    element: h("div.screen", {}, aperture),
    load(placed) {
      cuts = placed;
      const shots = cuts.map(({ shot: { transition, transition_frames, fade_in_frames }, frames }) => ({
        transition,
        transition_frames,
        fade_in_frames,
        duration_frames: frames,
      }));
      edges = edgesOf(shots, Math.round(cuts[0].rate));
    },
    show(index, seconds, playing) {
      const cut = cuts[index];
      const frame = Math.min(Math.max(frameAt(seconds, cut.rate), 0), cut.frames - 1);
      const { share, other } = mixAt(edges[index], frame, cut.frames);
      const over = layerAt(cut, frame, playing);
      Object.assign(over.style, { opacity: share, zIndex: 1 });
      // Beyond its own frames, a shot that dissolves holds its first or its last picture.
      const under = other && layerAt(cuts[index + other], other < 0 ? cuts[index - 1].frames - 1 : 0, false);
      if (under) Object.assign(under.style, { opacity: 1, zIndex: 0 });
      for (const [key, layer] of layers) {
        if (layer === over || layer === under) continue;
        layer.remove();
        layers.delete(key);
      }
    },
  };
}

/** The thumbnail lies under the whole picture, and that under the video, until each has loaded. @type {(cut: Cut, urls: PictureUrls) => HTMLElement} */
function newLayer({ take, video, description }, urls) {
  const still = take
    ? [urls.thumbnail, urls.picture].map((url) => h("img", { src: url(take), alt: "" }))
    : h("p", { dir: "auto" }, h("b", {}, "No frame yet"), h("span", {}, description));
  const clip = video && h("video", { playsinline: true, preload: "auto" });
  if (video) {
    clip.muted = true;
    clip.addEventListener("loadeddata", () => clip.classList.add("loaded"));
    Promise.resolve((urls.clip ?? urls.picture)(video)).then(
      (url) => clip.setAttribute("src", url),
      () => clip.remove(),
    );
  }
  return h("div.layer", {}, still, clip);
}

/** One that is shorter than its shot holds its last picture. @type {(video: HTMLVideoElement, time: number, playing: boolean) => void} */
function cue(video, time, playing) {
  if (!video.readyState) {
    video.onloadedmetadata = () => cue(video, time, playing);
    return;
  }
  const runs = playing && time < video.duration;
  const wanted = Math.min(time, video.duration);
  if (Math.abs(video.currentTime - wanted) > (runs ? DRIFT : 0.001) && !(runs && video.seeking))
    video.currentTime = wanted;
  // Pausing a video that has yet to start refuses its promise, which is no fault.
  if (runs && video.paused && !video.ended) video.play().catch(() => {});
  if (!runs) video.pause();
}
