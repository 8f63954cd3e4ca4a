// The pointer on the strip: it drags a cut, slides a track, or else scrubs.

import { frameAt, indexAt } from "../playing/reel.js";
import { LANE, ROWS } from "./drawing.js";
import { placeTrack } from "./tracks.js";
import { cutInWords, moveInWords } from "./words.js";

/** @import { Bench } from "./bench.js" */
/** @import { Lane } from "./film.js" */
/** @import { Viewport } from "./viewport.js" */

/** @typedef {{ move: (seconds: number, event: PointerEvent) => void, end: () => void, cancel: () => void }} Drag */

/** How near to a cut is on it, in pixels. */
const REACH = { mouse: 6, touch: 16 };
/** A press that moves less than this is a click. */
const SLACK = 3;

/** Returns a function that cancels the drag, and says whether there was one. @type {(bench: Bench, viewport: Viewport) => () => boolean} */
export function followPointer(bench, viewport) {
  const { player } = bench;
  const { stage, view } = viewport;
  /** @type {{ drag: Drag, pointer: number, from: number, hasMoved: boolean } | null} */
  let held = null;

  /** The index of the shot that ends there, or -1. @param {PointerEvent} event */
  function cutUnder(event) {
    const { x, y, time } = viewport.locate(event);
    if (!bench.isEditable || y < ROWS.shots || y >= ROWS.tracks) return -1;
    const under = indexAt(bench.blocks, time);
    const distance = (/** @type {number} */ index) => Math.abs(viewport.x(bench.blocks[index].end) - x);
    const nearest = under && distance(under - 1) < distance(under) ? under - 1 : under;
    const reach = event.pointerType === "touch" ? REACH.touch : REACH.mouse;
    return distance(nearest) <= reach && bench.blocks[nearest].length ? nearest : -1;
  }

  /** @param {PointerEvent} event */
  function laneUnder(event) {
    const { y, time } = viewport.locate(event);
    const lane = y >= ROWS.tracks ? bench.lanes[Math.floor((y + view.top - ROWS.tracks) / LANE)] : undefined;
    if (!bench.isEditable || !lane || lane.start === null) return undefined;
    const slack = SLACK / view.scale;
    return lane.start - slack <= time && time <= lane.start + lane.seconds + slack ? lane : undefined;
  }

  /** @type {(index: number) => Drag} */
  function dragCut(index) {
    const block = bench.blocks[index];
    bench.selected = block.id;
    const recut = bench.begin(`moving ${cutInWords(block)}`);
    return {
      move(seconds, { altKey }) {
        if (bench.recut !== recut) return;
        const by = recut.moveCut(index, Math.round(seconds * bench.rate), { roll: bench.rolls !== altKey });
        bench.refresh();
        bench.say(moveInWords(bench.blocks, index, by, recut.isRoll));
      },
      end: () => bench.save(),
      cancel() {
        bench.say("");
        bench.cancel();
      },
    };
  }

  /** @type {(lane: Lane) => Drag} */
  function slide({ track, start }) {
    const seen = { ...track };
    const cancel = () => {
      bench.slide = null;
      bench.refresh();
    };
    return {
      move(seconds) {
        const frame = Math.max(Math.round(((start ?? 0) + seconds) * bench.rate), 0);
        bench.slide = { id: track.id, start: frame / bench.rate };
        bench.refresh();
      },
      async end() {
        const to = bench.slide?.start;
        if (to !== undefined) await bench.attempt(() => placeTrack(track, bench.blocks, to, { seen }));
        if (bench.slide?.start === to) cancel();
      },
      cancel,
    };
  }

  /** @type {(from: number) => Drag} */
  function scrub(from) {
    const wasPlaying = player.isPlaying();
    /** @param {number} seconds */
    const move = (seconds) => player.seek(frameAt(from + seconds, bench.rate) / bench.rate);
    const end = () => wasPlaying && player.time() < bench.total && player.run(true);
    player.run(false);
    move(0);
    return { move, end, cancel: end };
  }

  /** @param {"end" | "cancel"} how */
  function release(how) {
    const was = held;
    held = null;
    stage.classList.remove("held");
    was?.drag[how]();
    return Boolean(was);
  }

  stage.addEventListener("pointerdown", (event) => {
    if (event.button || held) return;
    bench.save();
    const [cut, lane, { time }] = [cutUnder(event), laneUnder(event), viewport.locate(event)];
    const drag = cut >= 0 ? dragCut(cut) : lane ? slide(lane) : scrub(time);
    held = { drag, pointer: event.pointerId, from: time, hasMoved: false };
    stage.classList.add("held");
    stage.setPointerCapture(event.pointerId);
    if (cut >= 0) stage.dispatchEvent(new Event("grabbed"));
  });
  stage.addEventListener("pointermove", (event) => {
    if (!held) stage.style.cursor = cutUnder(event) >= 0 ? "col-resize" : laneUnder(event) ? "grab" : "";
    if (held?.pointer !== event.pointerId) return;
    const seconds = viewport.locate(event).time - held.from;
    held.hasMoved ||= Math.abs(seconds * view.scale) >= SLACK;
    if (held.hasMoved) held.drag.move(seconds, event);
  });
  stage.addEventListener("pointerup", ({ pointerId }) => held?.pointer === pointerId && release("end"));
  stage.addEventListener("pointercancel", () => release("cancel"));
  // Or else the press would take the focus from the cut's handle.
  stage.addEventListener("mousedown", (event) => event.preventDefault());
  return () => release("cancel");
}
