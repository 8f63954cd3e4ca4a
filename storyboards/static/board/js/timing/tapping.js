// Setting cuts by ear. Each shot stays on screen until a tap ends it, and the taps are saved as one step.

import { frameAt, indexAt } from "../playing/reel.js";

/** @import { Bench } from "./bench.js" */

/** A shot that waits is kept this far ahead of the playhead, so it is laid out again only now and then. */
const HEADROOM_SECONDS = 1;

/** @param {Bench} bench */
export function tapping(bench) {
  const { player } = bench;
  const isOn = () => Boolean(bench.recut?.open);

  /** Make a block the one that waits. @param {number} index */
  function waitIn(index) {
    if (!bench.recut) return;
    const { start, length } = bench.recut.blocks[index];
    const seconds = length ? Math.max(player.time() - start, 0) + HEADROOM_SECONDS : 0;
    bench.recut.open = { index, frames: Math.ceil(seconds * bench.rate) };
    bench.refresh();
  }

  function start() {
    if (!bench.isEditable) return;
    bench.save();
    player.run(true);
    const { base } = bench.begin("tapping the cuts");
    waitIn(indexAt(base, player.time()));
    bench.say("Press T where each shot should end. Pause to save, or press Escape to discard.");
  }

  /** End the shot that is on screen. @param {number} [stamp] When the key went down, which a busy page hears late. */
  function tap(stamp = performance.now()) {
    if (!player.isPlaying()) return start();
    const time = player.time() - Math.max(performance.now() - stamp, 0) / 1000;
    if (!isOn()) start();
    const { recut } = bench;
    if (!recut?.open) return;
    const { index } = recut.open;
    const { first, length } = bench.blocks[index];
    if (!length) return;
    recut.set(index, frameAt(time, bench.rate) - first);
    if (index + 1 < bench.blocks.length) waitIn(index + 1);
    else player.run(false);
  }

  player.dialog.addEventListener("playing", () => {
    const open = bench.recut?.open;
    if (!open) return;
    const { start, end, length } = bench.blocks[open.index];
    const time = player.time();
    if (!length) {
      // A scene that has no shots passes by itself.
      if (time >= end && open.index + 1 < bench.blocks.length) waitIn(open.index + 1);
    } else if (time > start + open.frames / bench.rate - HEADROOM_SECONDS / 2) waitIn(open.index);
  });
  for (const name of ["paused", "seeking"])
    player.dialog.addEventListener(name, () => {
      if (!isOn()) return;
      bench.say("");
      bench.save();
    });

  return { isOn, start, tap };
}
