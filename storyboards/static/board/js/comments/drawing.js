// Pins and strokes over a picture: shown, or drawn with a mouse, a pen, a finger or the keyboard.

import { fill, follow, h, redraw } from "../core/dom.js";
import { button } from "../ui/controls.js";
import { inWords, isFarEnough, pathOf, pointAt, roomAfter } from "./marks.js";

/** @import { Mark, Point } from "./marks.js" */

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const [STEP, LONG_STEP] = [0.01, 0.1];

/**
 * The element takes the picture's own shape, so a share of one is a share of the other.
 * @param {{ src: string, alt: string, marks: () => Mark[] }} picture `marks` gives a new array on a change.
 * @returns {HTMLElement}
 */
export function markedPicture({ src, alt, marks }) {
  const image = h("img", {
    src,
    alt: () => (marks().length ? `${alt}, with ${inWords(marks())}` : alt),
    draggable: "false",
    onload: () => element.style.setProperty("--shape", String(image.naturalWidth / image.naturalHeight)),
  });
  const [lines, pins] = [inkLayer(), h("span", { "aria-hidden": true })];
  const element = h("span.marked", {}, image, lines.element, pins);
  follow(element, marks, (/** @type {Mark[]} */ now) => {
    lines.show(now);
    const placed = now.filter((mark) => mark.type === "pin");
    fill(
      pins,
      placed.map(({ x, y }, index) => h("span.pin", { "--x": x, "--y": y }, String(index + 1))),
    );
  });
  return element;
}

/**
 * @param {object} pad
 * @param {string} pad.src
 * @param {() => Mark[]} pad.marks
 * @param {(marks: Mark[]) => void} pad.onchange Called as each pin or stroke is finished, or taken back.
 * @returns {HTMLElement}
 */
export function drawingPad({ src, marks, onchange }) {
  /** @type {Mark["type"]} */
  let tool = "stroke";
  /** @type {{ pointer: number, points: Point[] } | null} */
  let gesture = null;
  let cursor = pointAt(0.5, 0.5);
  const wet = inkLayer();
  const picture = markedPicture({ src, alt: "The take", marks });

  /** @param {Mark[]} now */
  const change = (now) => {
    onchange(now);
    redraw();
  };
  /** @param {Mark} mark */
  const add = (mark) => roomAfter(marks()) > 0 && change([...marks(), mark]);
  /** @param {PointerEvent} event */
  const under = ({ clientX, clientY }) => {
    const { left, top, width, height } = picture.getBoundingClientRect();
    return pointAt((clientX - left) / width, (clientY - top) / height);
  };

  /** @param {PointerEvent} event */
  function press(event) {
    // A palm may rest on the screen beside the pen, and either may touch first.
    if (event.button !== 0 || (gesture && event.pointerType !== "pen")) return;
    surface.setPointerCapture(event.pointerId);
    gesture = { pointer: event.pointerId, points: [] };
    extend(event);
  }

  /** @param {PointerEvent} event */
  function extend(event) {
    if (gesture?.pointer !== event.pointerId || tool !== "stroke") return;
    const [{ points }, point] = [gesture, under(event)];
    if (points.length < roomAfter(marks()) && isFarEnough(points, point)) points.push(point);
    if (points.length) wet.show([{ type: "stroke", points }]);
  }

  /** @param {PointerEvent} event */
  function lift(event) {
    if (gesture?.pointer !== event.pointerId) return;
    const [x, y] = under(event);
    if (event.type === "pointerup")
      add(tool === "pin" ? { type: tool, x, y } : { type: tool, points: gesture.points });
    gesture = null;
    wet.show([]);
  }

  /** @param {KeyboardEvent} event */
  function key(event) {
    const [arrow, [x, y]] = [ARROWS[event.key], cursor];
    const step = event.shiftKey ? LONG_STEP : STEP;
    if (arrow) cursor = pointAt(x + arrow[0] * step, y + arrow[1] * step);
    else if (event.key === "Enter" || event.key === " ") add({ type: "pin", x, y });
    else return;
    event.preventDefault();
    redraw();
  }

  picture.append(wet.element, h("span.crosshair", { "--x": () => cursor[0], "--y": () => cursor[1] }));
  const surface = h(
    "div.pad",
    {
      role: "application",
      tabindex: 0,
      "aria-label": "The picture. The arrow keys move a cursor, further with Shift, and Enter places a pin.",
      onpointerdown: press,
      onpointermove: extend,
      onpointerup: lift,
      onpointercancel: lift,
      onkeydown: key,
      oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
    },
    picture,
  );
  /** @type {(type: Mark["type"], name: string) => HTMLElement} */
  const toolButton = (type, name) => {
    const choose = () => {
      tool = type;
      redraw();
    };
    return h("button", { "aria-pressed": () => tool === type, onclick: choose }, name);
  };
  const place = () => `${Math.round(cursor[0] * 100)}% across, ${Math.round(cursor[1] * 100)}% down`;
  const tally = () =>
    roomAfter(marks()) ? inWords(marks()) : "This comment has no room for more. Send it, and start another.";
  return h(
    "div.stack.tight",
    {},
    h(
      "div.row",
      {},
      h("div.segments.pad-tools", {}, toolButton("stroke", "Draw"), toolButton("pin", "Pin")),
      h("span.grow"),
      button("Undo", () => change(marks().slice(0, -1)), { kind: "small" }),
      button("Clear", () => change([]), { kind: "small" }),
    ),
    surface,
    h("p.muted.small.pad-tally", { role: "status" }, tally),
    h("p.unseen", { role: "status" }, place),
  );
}

/** Each stroke has a pale edge, so that it shows on any picture. */
function inkLayer() {
  /** @param {string} tag */
  const make = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [element, paths] = [make("svg"), [make("path"), make("path")]];
  element.setAttribute("viewBox", "0 0 1 1");
  element.setAttribute("preserveAspectRatio", "none");
  element.setAttribute("aria-hidden", "true");
  element.append(...paths);
  /** @param {Mark[]} marks */
  const show = (marks) => {
    for (const path of paths) path.setAttribute("d", pathOf(marks));
  };
  return { element, show };
}
