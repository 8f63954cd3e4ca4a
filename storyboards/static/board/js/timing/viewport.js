// The strip's canvas: which stretch of the film it shows, at what size, and the playhead on it.

import { h } from "../core/dom.js";
import { Assets } from "./assets.js";
import { draw, LANE, ROWS } from "./drawing.js";

/** @import { Bench } from "./bench.js" */

/** Pixels in a second. */
const SCALE = { usual: 48, most: 480 };
/** Firefox lays out nothing wider than about 17 million pixels. */
const WIDEST = 10_000_000;
/** Room after the last cut, to drag it into. */
const TAIL = 80;
const LANES_SHOWN = 3;

export class Viewport {
  /** @type {import("./drawing.js").View} */
  view = { width: 0, height: 0, left: 0, top: 0, scale: SCALE.usual };
  /** @type {HTMLCanvasElement} */
  canvas = h("canvas", { role: "img", "aria-label": "The shots over their sound" });
  /** What lies over the canvas. @type {HTMLElement} */
  stage = h("div.stage", {}, this.canvas);
  #playhead = this.stage.appendChild(h("div.playhead"));
  #assets = new Assets(() => this.repaint());
  #isDue = false;

  /** `heads` names the rows. @param {Bench} bench @param {HTMLElement} heads */
  constructor(bench, heads) {
    this.bench = bench;
    this.heads = heads;
    /** @type {HTMLElement} */
    this.sheet = h("div.reach", {}, heads, this.stage);
    /** @type {HTMLElement} */
    this.element = h("div.rows", { onscroll: () => this.repaint() }, this.sheet);
    this.element.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    bench.addEventListener("change", () => this.repaint());
    const observer = new ResizeObserver(() => this.repaint());
    observer.observe(this.element);
    bench.player.dialog.addEventListener("close", () => observer.disconnect());
  }

  /** @param {number} time */
  x(time) {
    return time * this.view.scale - this.view.left;
  }

  /** Where a pointer is: in pixels on the canvas, and in the film. @param {MouseEvent} event */
  locate({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top];
    return { x, y, time: (x + this.element.scrollLeft) / this.view.scale };
  }

  /** The moment at `x` stays where it is. By default that is the playhead. @type {(factor: number, x?: number) => void} */
  zoom(factor, x) {
    const { view, bench } = this;
    this.#measure();
    const at = x ?? Math.min(Math.max(this.x(bench.player.time()), 0), view.width);
    const time = (at + view.left) / view.scale;
    const whole = Math.max(view.width - TAIL, 1) / bench.total;
    view.scale = Math.min(Math.max(view.scale * factor, whole), SCALE.most, WIDEST / bench.total);
    this.#scrollTo(time * view.scale - at);
  }

  /** Turn the page if this moment is out of view. @param {number} time */
  reveal(time) {
    const [x, { width, scale }] = [this.x(time), this.view];
    if (x < 0 || x > width - 8) this.#scrollTo(time * scale - width / 8);
  }

  placePlayhead() {
    this.#playhead.style.translate = `${this.x(Math.min(this.bench.player.time(), this.bench.total))}px`;
  }

  repaint() {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      const pen = this.canvas.getContext("2d", { alpha: false });
      if (!pen || !this.element.isConnected) return;
      this.#measure();
      const [width, height] = [this.view.width, this.view.height].map((side) =>
        Math.round(side * devicePixelRatio),
      );
      if (this.canvas.width !== width || this.canvas.height !== height)
        Object.assign(this.canvas, { width, height });
      pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
      draw(pen, this.bench, this.view, this.#assets);
      this.#assets.fetchWanted();
      this.placePlayhead();
      this.stage.dispatchEvent(new Event("painted"));
    });
  }

  #measure() {
    const { view, bench, element } = this;
    const gutter = this.heads.offsetWidth;
    view.width = Math.max(element.clientWidth - gutter, 1);
    view.height = ROWS.tracks + Math.min(bench.lanes.length, LANES_SHOWN) * LANE;
    // It never shrinks under a drag, which would scroll the cut away from the pointer.
    const least = bench.recut ? this.sheet.offsetWidth : 0;
    const length = Math.max(Math.floor(bench.total * view.scale) + TAIL, view.width);
    this.sheet.style.width = `${Math.max(gutter + length, least)}px`;
    element.style.setProperty("--height", `${view.height}px`);
    this.stage.style.width = `${view.width}px`;
    [view.left, view.top] = [element.scrollLeft, element.scrollTop];
  }

  /** @param {number} left */
  #scrollTo(left) {
    this.#measure();
    this.element.scrollLeft = left;
    this.view.left = this.element.scrollLeft;
    this.repaint();
  }

  /** A pinch comes as a wheel with Ctrl. @param {WheelEvent} event */
  #wheel(event) {
    const { x, y } = this.locate(event);
    if (event.ctrlKey || event.metaKey) this.zoom(2 ** (-event.deltaY / 300), Math.max(x, 0));
    else if (y < ROWS.tracks && !event.deltaX) this.element.scrollLeft += event.deltaY;
    else return;
    event.preventDefault();
  }
}
