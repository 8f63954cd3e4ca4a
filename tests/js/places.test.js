import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./page.js";

const { findAgain, surroundings } = await load("data/places.js");

// Each letter is a shot, and _ is the place.
const CASES = {
  "nothing has changed": ["ab_cd", "ab_cd"],
  "it is first": ["_ab", "_xab"],
  "it is last": ["ab_", "xab_"],
  "its neighbour has left": ["ab_cd", "a_cd"],
  "its neighbour has gone to the end": ["ab_cd", "a_cdb"],
  "its neighbour has gone to the start": ["ab_cd", "ba_cd"],
  "a shot has been added there": ["ab_cd", "ab_xcd"],
  "all have left": ["ab_cd", "_"],
};

for (const [name, lists] of Object.entries(CASES)) {
  test(`a place is found again when ${name}`, () => {
    const [was, now] = lists.map((list) => ({
      order: [...list.replace("_", "")],
      after: list[list.indexOf("_") - 1] ?? null,
    }));
    assert.equal(findAgain(now.order, surroundings(was.order, was.after)), now.after);
  });
}
