// The handle on the selected cut, by which keys move it. A run of presses is one step to undo.

import { h } from "../core/dom.js";
import { capital } from "../core/words.js";
import { LONGEST } from "./recut.js";
import { cutInWords, lengthInWords, moveInWords } from "./words.js";

/** @import { Bench } from "./bench.js" */
/** @import { Viewport } from "./viewport.js" */

const PAUSE_MS = 600;

/** @type {(bench: Bench, viewport: Viewport) => HTMLElement} */
export function cutHandle(bench, viewport) {
  /** @type {{ recut: import("./recut.js").Recut, id: string, roll: boolean, by: number } | undefined} */
  let run;
  let timer = 0;
  const settle = () => run?.recut === bench.recut && bench.save();

  /** @type {(frames: number, roll: boolean) => void} */
  function nudge(frames, roll) {
    const block = bench.blocks[bench.selectedIndex];
    const isBusy = bench.recut && bench.recut !== run?.recut;
    if (!bench.isEditable || !block.length || isBusy) return;
    if (run?.recut !== bench.recut || run.id !== block.id || run.roll !== roll)
      run = { recut: bench.begin(`moving ${cutInWords(block)}`), id: block.id, roll, by: 0 };
    const index = run.recut.base.findIndex(({ id }) => id === block.id);
    run.by = run.recut.moveCut(index, run.by + frames, { roll });
    bench.refresh();
    bench.say(moveInWords(bench.blocks, index, run.by, run.recut.isRoll));
    viewport.reveal(bench.blocks[index].end);
    clearTimeout(timer);
    timer = setTimeout(settle, PAUSE_MS);
  }

  /** @param {number} index */
  function go(index) {
    settle();
    const { id, start, end } = bench.blocks[Math.min(Math.max(index, 0), bench.blocks.length - 1)];
    bench.player.seek(start);
    bench.selected = id;
    viewport.reveal(end);
    bench.changed();
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const { key, shiftKey, altKey, ctrlKey, metaKey } = event;
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const at = bench.selectedIndex;
    const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: bench.blocks.length }[key];
    if (ctrlKey || metaKey) return;
    if (by && bench.isEditable) nudge(by * (shiftKey ? Math.round(bench.rate) : 1), bench.rolls !== altKey);
    else if (to !== undefined) go(to);
    else return;
    event.preventDefault();
  }

  const handle = h("div.cut", {
    role: "slider",
    tabindex: 0,
    "aria-valuemin": 1,
    "aria-valuemax": LONGEST,
    "aria-describedby": "strip-keys",
    onkeydown,
    onfocus: () => handle.matches(":focus-visible") && viewport.reveal(bench.blocks[bench.selectedIndex].end),
    onblur: settle,
  });

  function place() {
    const block = bench.blocks[bench.selectedIndex];
    const x = viewport.x(block.end);
    // Out of view it waits at the edge, unseen, so that focusing it scrolls nothing.
    handle.style.translate = `${Math.min(Math.max(x, 0), viewport.view.width)}px`;
    handle.classList.toggle("away", x < 0 || x > viewport.view.width);
    Object.assign(handle, {
      ariaLabel: block.length ? capital(cutInWords(block)) : `The end of ${block.title.toLowerCase()}`,
      ariaValueNow: String(block.frames),
      ariaValueText: lengthInWords(block.frames, block.rate),
      ariaReadOnly: String(!bench.isEditable || !block.length),
    });
  }
  place();
  viewport.stage.addEventListener("painted", place);
  viewport.stage.addEventListener("grabbed", () => handle.focus({ preventScroll: true }));
  return handle;
}
