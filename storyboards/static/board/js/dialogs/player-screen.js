// The player's picture at one moment: a shot's frame with its move, or its video, and any fade or dissolve.

import { edgesOf, mixAt, windowAt } from "../core/camera.js";
import { h } from "../core/dom.js";

/** @import { Cut, PictureUrls } from "../versions/content.js" */

/** How far a playing video may drift from the board's clock, in seconds. */
const DRIFT = 0.2;

/** @type {(cuts: Cut[], urls: PictureUrls) => { element: HTMLElement, show: (index: number, seconds: number, playing: boolean) => void }} */
export function playerScreen(cuts, urls) {
  const { rate } = cuts[0];
  const lengths = cuts.map((cut) => Math.round(cut.seconds * rate));
  const shots = cuts.map((cut, index) => ({ ...cut.shot, duration_frames: lengths[index] }));
  const edges = edgesOf(shots, Math.round(rate));
  const aperture = h("div.aperture");
  /** By the index of their cuts. @type {Map<number, HTMLElement>} */
  const layers = new Map();

  /** @type {(index: number, frame: number, playing: boolean) => HTMLElement} */
  function layerAt(index, frame, playing) {
    const layer = layers.get(index) ?? aperture.appendChild(newLayer(cuts[index], urls));
    layers.set(index, layer);
    const [left, top, size] = windowAt(shots[index].movement, frame, lengths[index]);
    for (const image of layer.querySelectorAll("img"))
      image.style.transform = `scale(${1 / size}) translate(${-100 * left}%, ${-100 * top}%)`;
    const video = layer.querySelector("video");
    if (video) cue(video, (frame + 0.5) / rate, playing);
    return layer;
  }

  return {
    element: h("div.screen", {}, aperture),
    show(index, seconds, playing) {
      const frame = Math.min(Math.floor(seconds * rate + 1e-6), lengths[index] - 1);
      const { share, other } = mixAt(edges[index], frame, lengths[index]);
      Object.assign(layerAt(index, frame, playing).style, { opacity: share, zIndex: 1 });
      // Beyond its own frames, a shot that dissolves holds its first or its last picture.
      const under = other && layerAt(index + other, other < 0 ? lengths[index - 1] - 1 : 0, false);
      if (under) Object.assign(under.style, { opacity: 1, zIndex: 0 });
      for (const [at, layer] of layers) {
        if (at === index || at === index + other) continue;
        layer.remove();
        layers.delete(at);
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
