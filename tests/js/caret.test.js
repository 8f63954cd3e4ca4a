import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./page.js";
import { seeded } from "./random.js";

const { carryTyping } = await load("text/caret.js");

/** The caret is written as |. */
function check(marked, expected, stored = expected.replace("|", "")) {
  const { text, at } = carryTyping(marked.replace("|", ""), stored, marked.indexOf("|"));
  assert.equal(`${text.slice(0, at)}|${text.slice(at)}`, expected);
}

const CASES = {
  "text is added before it": ["Ada ru|ns.", "Fog. Ada ru|ns."],
  "text is added behind it": ["Ada runs.|", "Ada runs.| Fog."],
  "both ends change": ["Fog. Ada| runs. Bells.", "Rain falls. Ada| runs. A horn."],
  "a sentence that starts alike is added": ["Ada| runs.", "Ada waits. Ada| runs."],
  "its own sentence changes": ["Ada runs to the| quay.", "Old Ada limps to the| wet quay."],
  "its word is replaced": ["Ada runs| home.", "Ada sprints| home."],
  "its sentence is cut": ["Fog. Ada ru|ns. Bells.", "Fog.| Bells."],
  "it is at the start of a sentence": ["Fog. |Bells.", "Fog. Rain. |Bells."],
  "it waits for the next word": ["Ada runs |", "Fog. Ada runs |", "Fog. Ada runs"],
  "it waits, and a line is added behind it": ["Ada runs |", "Ada runs |\nFog.", "Ada runs\nFog."],
  "it waits for the next sentence": ["Fog. | Bells.", "Fog. | Horns.", "Fog. Horns."],
  "it waits on a blank line": ["ADA\n|\nBO", "ADA\n|\nBO\nCY", "ADA\nBO\nCY"],
  "it waits before the first line": ["\n|\nFog.", "\n|\nRain.", "Rain."],
  "all is cut": ["Ada| runs.", "|"],
  "there are no spaces": ["海へ走|る", "夜の海へ走|る"],
  "an emoji changes": ["😀|", "😁|"],
};

for (const [name, texts] of Object.entries(CASES)) {
  test(`the caret keeps its place when ${name}`, () => check(...texts));
}

test("the caret stays in a word that nobody changed", () => {
  const below = seeded(3);
  const endings = ["", "", ",", ".", "!\n"];
  for (let round = 0; round < 1000; round++) {
    const word = (name) => name + endings[below(endings.length)];
    const before = Array.from({ length: 1 + below(20) }, (_, n) => word(`old${n}`));
    const chosen = below(before.length);
    const at = below(5);
    before[chosen] = `${before[chosen].slice(0, at)}|${before[chosen].slice(at)}`;
    const after = before.flatMap((old, n) => [
      ...(below(4) ? [] : [word(`new${n}`)]),
      ...(n === chosen || below(4) ? [old] : []),
    ]);
    check(before.join(" "), after.join(" "));
  }
});
