import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./page.js";

const { frameAt, indexAt, laidOut } = await load("playing/reel.js");
const { LONGEST, Recut } = await load("timing/recut.js");
const { Waveform } = await load("timing/assets.js");

/** A length of null stands for a scene with no shots. */
const film = (lengths, rate = 24) =>
  laidOut(
    lengths.map((frames, id) => ({
      id,
      rate,
      record: id,
      shot: { transition: "dissolve" },
      seconds: (frames ?? 96) / rate,
      length: frames && { duration_frames: frames, timed_by: "estimate" },
    })),
  );
const framesOf = (recut) => recut.blocks.map(({ frames }) => frames);

test("each of a thousand cuts falls on its own frame, at any rate", () => {
  for (const rate of [24000 / 1001, 30000 / 1001, 25]) {
    const cuts = film(Array(1000).fill(37), rate);
    for (const [index, { start }] of cuts.entries()) {
      assert.equal(frameAt(start, rate), 37 * index);
      assert.equal(indexAt(cuts, (37 * index) / rate), index);
    }
  }
});

for (const [name, lengths, index, by, roll, expected] of [
  ["a ripple leaves the next shot", [10, 20], 0, 5, false, [15, 20]],
  ["a ripple stops at one frame", [10, 20], 0, -50, false, [1, 20]],
  ["a ripple stops at the longest shot", [10, 20], 0, 1e6, false, [LONGEST, 20]],
  ["a roll keeps the sum", [10, 20], 0, -4, true, [6, 24]],
  ["a roll leaves the next shot a frame", [10, 20], 0, 50, true, [29, 1]],
  ["a roll can't overfill the next shot", [10, LONGEST - 2], 0, -5, true, [8, LONGEST]],
  ["the last cut can only ripple", [10, 20], 1, 5, true, [10, 25]],
  ["a scene with no shots gives no time", [10, null], 0, 5, true, [15, 96]],
])
  test(name, () => {
    const recut = new Recut(film(lengths));
    recut.moveCut(index, by, { roll });
    assert.deepEqual(framesOf(recut), expected);
  });

test("a cut that is dragged back changes nothing, but a tap at the old length claims it", () => {
  const recut = new Recut(film([10, 20]));
  for (const by of [5, 0]) recut.moveCut(0, by, { roll: true });
  assert.deepEqual(recut.changes, []);
  recut.set(1, 20);
  assert.deepEqual(recut.changes[0].to, { duration_frames: 20, timed_by: "person" });
});

test("a shot that waits for a tap grows, has no ending, and is not saved", () => {
  const recut = new Recut(film([10, 20]));
  recut.open = { index: 0, frames: 40 };
  assert.deepEqual([framesOf(recut), recut.blocks[0].shot.transition, recut.changes], [[40, 20], "", []]);
});

test("a click shows in a waveform at any zoom", () => {
  const peaks = Array(50_000).fill(0);
  peaks[31_337] = 255;
  const wave = new Waveform({ per_second: 50, peaks });
  for (const span of [0.002, 0.1, 3, 200]) {
    assert.equal(wave.peak(626.75 - span / 2, 626.75 + span / 2), 1);
    assert.equal(wave.peak(0, span), 0);
  }
});
