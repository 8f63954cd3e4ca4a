// The strip under the board's player: its tools and keys, around the canvas.

import { h, redraw, watch } from "../core/dom.js";
import { each } from "../core/lists.js";
import { isLocked } from "../data/kinds.js";
import { canEdit } from "../data/store.js";
import { nextRedo, nextUndo, redo, undo } from "../data/undo.js";
import { caughtUp } from "../data/writes.js";
import { indexAt } from "../playing/reel.js";
import { button, checkbox, iconButton } from "../ui/controls.js";
import { chooseFile } from "../ui/files.js";
import { icon } from "../ui/icons.js";
import { Bench } from "./bench.js";
import { tracks } from "./film.js";
import { openFit } from "./fit.js";
import { cutHandle } from "./handle.js";
import { followPointer } from "./pointing.js";
import { tapping } from "./tapping.js";
import { AUDIO_FILES, addTrack, trackHead, troubleWith } from "./tracks.js";
import { Viewport } from "./viewport.js";

const ZOOM = 1.6;
const HIDDEN = "shotlock strip hidden";
const KEYS =
  "Drag a cut, or focus it and press ← or →. ↑ and ↓ go to other cuts. Alt switches ripple and roll.";

/** From now on the player follows the board. @param {import("./bench.js").Player} player */
export function addStrip(player) {
  const bench = new Bench(player);
  const heads = h(
    "div.heads",
    {},
    h("div.fixed", {}, h("span", {}, "Shots"), h("span", {}, "Dialogue")),
    each(h("ul", { "aria-label": "Tracks" }), tracks, (/** @type {any} */ track) => trackHead(track, bench)),
  );
  const viewport = new Viewport(bench, heads);
  const taps = tapping(bench);
  const cancelDrag = followPointer(bench, viewport);
  viewport.stage.append(cutHandle(bench, viewport));

  /** @param {typeof undo} take */
  async function step(take) {
    bench.save();
    await caughtUp();
    const next = take === undo ? nextUndo() : nextRedo();
    if (!next) return;
    await bench.attempt(async () => {
      await take(next);
      bench.say(`${take === undo ? "Undid" : "Redid"} ${next.what}.`);
    });
  }

  const strip = h(
    "section.timing",
    { "aria-label": "Timing", hidden: Boolean(localStorage.getItem(HIDDEN)) },
    tools(bench, viewport, taps, step),
    viewport.element,
    messageLine(bench),
  );
  const { dialog } = player;
  dialog.querySelector(".dialog-body")?.append(strip);
  dialog.querySelector(".dialog-body > .row")?.append(switchFor(strip));
  watch(strip, () => bench.refresh());
  followPlayhead(bench, viewport);

  /** @type {Record<string, ((event: KeyboardEvent) => unknown) | undefined>} */
  const keys = {
    t: ({ repeat, timeStamp }) => repeat || taps.tap(timeStamp),
    "+": () => viewport.zoom(ZOOM),
    "=": () => viewport.zoom(ZOOM),
    "-": () => viewport.zoom(1 / ZOOM),
    0: () => viewport.zoom(0),
  };
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const key = event.key?.toLowerCase();
    if (event.ctrlKey || event.metaKey) {
      if (!bench.isEditable || !["z", "y"].includes(key)) return;
      step(key === "y" || event.shiftKey ? redo : undo);
    } else if (key === "escape") {
      if (!cancelDrag() && !bench.recut) return;
      bench.say("");
      bench.cancel();
    } else if (keys[key] && !strip.hidden) keys[key](event);
    else return;
    event.preventDefault();
  }
  player.listen("keydown", onKey);

  /** @param {Event} event */
  const warn = (event) => bench.recut?.changes.length && event.preventDefault();
  addEventListener("beforeunload", warn);
  dialog.addEventListener("close", () => {
    bench.save();
    removeEventListener("beforeunload", warn);
  });
}

/** The view and the selected cut go along with the playhead, but not while a cut is being moved. @type {(bench: Bench, viewport: Viewport) => void} */
function followPlayhead(bench, viewport) {
  let last = Number.NaN;
  function follow() {
    const time = bench.player.time();
    viewport.placePlayhead();
    if (time === last || (bench.recut && !bench.recut.open)) return;
    // Someone who has scrolled away from a playing film is left there.
    const wasInView = !(viewport.x(last) < 0 || viewport.x(last) > viewport.view.width);
    const isJump = !(Math.abs(time - last) < 0.5) || !bench.player.isPlaying();
    if ((wasInView || isJump) && !viewport.stage.matches(".held")) viewport.reveal(time);
    last = time;
    const { id } = bench.blocks[indexAt(bench.blocks, time)];
    if (id === bench.selected) return;
    bench.selected = id;
    bench.changed();
  }
  bench.player.dialog.addEventListener("shown", follow);
  follow();
}

/** @type {(bench: Bench, viewport: Viewport, taps: ReturnType<typeof tapping>, step: (take: typeof undo) => unknown) => HTMLElement} */
function tools(bench, viewport, taps, step) {
  /** @type {(text: string, rolls: boolean, title: string) => HTMLElement} */
  function mode(text, rolls, title) {
    const onclick = () => {
      bench.rolls = rolls;
      redraw();
    };
    return h("button", { title, "aria-pressed": () => bench.rolls === rolls, onclick }, text);
  }
  function fit() {
    bench.player.run(false);
    bench.save();
    return openFit({ scene: bench.blocks[bench.selectedIndex].scene, tell: (text) => bench.say(text) });
  }
  /** @param {File} file */
  function add(file) {
    bench.say(`Uploading ${file.name}…`);
    return bench.attempt(async () => bench.say(`Added ${await addTrack(file)}.`));
  }
  // A tap counts when the finger lands, not when it lifts. Enter sends only a click.
  const tapper = h(
    "button.button.small",
    {
      title: "Play, and end each shot with T or with this button",
      "aria-pressed": taps.isOn,
      onpointerdown: (/** @type {PointerEvent} */ { button, timeStamp }) =>
        button || (taps.isOn() ? taps.tap(timeStamp) : taps.start()),
      onclick: (/** @type {MouseEvent} */ { detail, timeStamp }) =>
        detail || (taps.isOn() ? taps.tap(timeStamp) : taps.start()),
    },
    () => (taps.isOn() ? "Cut here" : "Tap the cuts"),
  );
  /** @type {(verb: string, next: () => { what: string } | undefined, take: typeof undo) => HTMLElement} */
  const stepper = (verb, next, take) =>
    iconButton(
      verb.toLowerCase(),
      () => `${verb} ${next()?.what ?? ""}`.trim(),
      () => step(take),
      { disabled: () => !next() },
    );
  return h(
    "div.row",
    {},
    h(
      "div.row",
      { hidden: () => !bench.isEditable },
      h(
        "div.segments",
        { role: "group", "aria-label": "Moving a cut" },
        mode("Ripple", false, "All that follows moves along"),
        mode("Roll", true, "The next shot gives or takes the time"),
      ),
      tapper,
      button("Fit to dialogue…", fit, { kind: "small" }),
      button("Add a track…", () => chooseFile(add, AUDIO_FILES), { kind: "small" }),
      stepper("Undo", nextUndo, undo),
      stepper("Redo", nextRedo, redo),
    ),
    h("span.badge", { hidden: () => !canEdit() || !isLocked("shot") }, icon("lock"), "Locked"),
    h("span.grow"),
    iconButton("minus", "Zoom out", () => viewport.zoom(1 / ZOOM)),
    iconButton("add", "Zoom in", () => viewport.zoom(ZOOM)),
    iconButton("span", "Show it all", () => viewport.zoom(0)),
  );
}

/** It changes at every move of a drag, so it is not left to a redraw of the whole page. @param {Bench} bench */
function messageLine(bench) {
  const [said, hint] = [h("span", { role: "status", dir: "auto" }), h("span", { id: "strip-keys" }, KEYS)];
  const again = button("Try again", () => bench.message.retry?.(), { kind: "small" });
  function update() {
    const trouble = bench.lanes.map(({ track }) => troubleWith(track)).find(Boolean);
    const { text, isBad, retry } = trouble ? { text: trouble, isBad: true, retry: null } : bench.message;
    if (said.textContent !== text) said.textContent = text;
    said.classList.toggle("bad", Boolean(isBad));
    again.hidden = !retry;
    hint.hidden = Boolean(text) || !bench.isEditable;
  }
  bench.addEventListener("change", update);
  return h("p.message", {}, said, hint, again);
}

/** Putting it away gives the picture the room, and is remembered. @param {HTMLElement} strip */
function switchFor(strip) {
  /** @param {{ target: HTMLInputElement }} event */
  function onchange({ target }) {
    strip.hidden = !target.checked;
    if (strip.hidden) localStorage.setItem(HIDDEN, "1");
    else localStorage.removeItem(HIDDEN);
  }
  return checkbox("Strip", { checked: !strip.hidden, onchange });
}
