import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./page.js";
import { seeded } from "./random.js";

const { canMerge, merge } = await load("text/merge.js");
const { sentences, words } = await load("text/pieces.js");

const said = (...lines) =>
  lines.map((text) => {
    const [character, line] = text.split(": ");
    return { character, manner: "", line };
  });

// Each is the base, mine, theirs and the result.
const CLEAN = {
  "neighbouring sentences": ["Fog. Ada runs.", "Rain. Ada runs.", "Fog. Ada limps.", "Rain. Ada limps."],
  "lines with no full stops": ["fog\nrope", "rain\nrope", "fog\nchain", "rain\nchain"],
  "an edit and an addition": ["Ada runs.", "Ada runs. She falls.", "Ada limps.", "Ada limps. She falls."],
  "an edit and a cut": ["Fog. Ada runs. Bells.", "Fog. Ada limps. Bells.", "Ada runs.", "Ada limps."],
  "additions at the start": ["Fog.", "Night. Fog.", "Quay. Fog.", "Quay. Night. Fog."],
  "two unfinished sentences": ["Fog.", "Fog. She fa", "Fog. It ra", "Fog. It ra\nShe fa"],
  "the same edit by both": ["Fog. A. B.", "Rain. A. C.", "Rain. D. B.", "Rain. D. C."],
  "a new paragraph": ["Fog. Ada runs.", "Fog.\n\nAda runs.", "Fog. Ada limps.", "Fog.\n\nAda limps."],
  quotations: ["“Go!” Ada runs.", "“Stop!” Ada runs.", "“Go!” Ada limps.", "“Stop!” Ada limps."],
  Japanese: ["「霧だ。」走る。", "「雨だ。」走る。", "「霧だ。」歩く。", "「雨だ。」歩く。"],
  names: [
    ["ADA", "BO"],
    ["ADA", "BO", "CY"],
    ["BO", "DI"],
    ["BO", "DI", "CY"],
  ],
  speeches: [
    said("A: Go.", "B: No."),
    said("A: Run.", "B: No."),
    said("C: Hi.", "A: Go.", "B: Yes."),
    said("C: Hi.", "A: Run.", "B: Yes."),
  ],
  "a speaker and their line": [said("A: Go."), said("B: Go."), said("A: Run."), said("B: Run.")],
  "the sentences of one speech": [
    said("A: Go. Now."),
    said("A: Run. Now."),
    said("A: Go. Soon."),
    said("A: Run. Soon."),
  ],
  "first speeches": [[], said("A: Go."), said("B: No."), said("B: No.", "A: Go.")],
};

const CONFLICTS = {
  "one sentence": [
    "Fog. Ada runs. Bells.",
    "Fog. Ada limps. Bells.",
    "Fog. Ada hops. Bells.",
    "Fog. Ada hops. Ada limps. Bells.",
  ],
  "different words of one sentence": [
    "Ada runs on the quay.",
    "Ada runs on the wet quay.",
    "Old Ada runs on the quay.",
    "Old Ada runs on the wet quay.",
  ],
  "the end of one sentence": ["Ada runs", "Ada runs home", "Ada runs, barefoot", "Ada runs, barefoot home"],
  "two rewrites": ["Fog. Bells.", "Sun. Gulls.", "Rain. Horns.", "Rain. Horns.\n\nSun. Gulls."],
  "two rewrites of a passage": [
    "Quay. Fog. Bells.",
    "Quay. Sun. Gulls.",
    "Quay. Rain. Horns.",
    "Quay. Rain. Horns. Sun. Gulls.",
  ],
  "a cut and an edit": ["Fog. Ada runs.", "Fog.", "Fog. Ada limps.", "Fog. Ada limps."],
  "a blank that both filled": ["", "Fog. Gulls.", "Fog. Bells.", "Fog. Bells. Gulls."],
  "a sentence that both added, apart": ["A. B.", "Fog. A. B.", "A. B. Fog.", "Fog. A. B."],
  "one speech": [
    said("A: Go.", "B: No."),
    said("A: Run.", "B: No."),
    said("A: Hide.", "B: Yes."),
    said("A: Hide.", "A: Run.", "B: Yes."),
  ],
  "a sentence of a speech": [
    said("A: Hi. Go."),
    said("A: Hi. Run."),
    said("A: Hi. Hide."),
    said("A: Hi. Hide. Run."),
  ],
};

for (const [clean, cases] of [
  [true, CLEAN],
  [false, CONFLICTS],
]) {
  for (const [name, [base, mine, theirs, value]] of Object.entries(cases)) {
    test(`${clean ? "merges" : "keeps both sides of"} ${name}`, () => {
      assert.deepEqual(merge({ base, mine, theirs }), { value, clean });
    });
  }
}

test("headings and numbers are not merged", () => {
  assert.deepEqual([canMerge("slugline", "EXT. QUAY"), canMerge("duration_frames", 24)], [false, false]);
  assert.deepEqual([canMerge("description", ""), canMerge("characters", [])], [true, true]);
});

test("edits at both ends of the longest text that can be stored are merged", () => {
  const middle = Array.from({ length: 8000 }, (_, n) => `Wave ${n}.`).join(" ");
  const [base, mine, theirs] = [`A. B. ${middle} C.`, `X. B. ${middle} Z.`, `A. Y. ${middle} C.`];
  assert.deepEqual(merge({ base, mine, theirs }), { value: `X. Y. ${middle} Z.`, clean: true });
});

test("edits to different sentences or speeches always merge into just those edits", () => {
  const below = seeded(1);
  const shapes = [(items) => items.join(" "), (items) => items.join("\n"), (items) => said(...items)];
  for (let round = 0; round < 1500; round++) {
    const versions = { base: [], mine: [], theirs: [], value: [] };
    for (let n = 0, length = 1 + below(8); n < length; n++) {
      const item = `ADA: The wave${n} breaks on rock${n}.`;
      const edits = [[item], [], [item.replace("breaks", "dies")], [item, `BO: A gull${n} cries.`]];
      const [who, edit] = [below(2) ? "mine" : "theirs", edits[below(edits.length)]];
      for (const [name, items] of Object.entries(versions)) {
        items.push(...(name === who || name === "value" ? edit : [item]));
      }
    }
    const shape = shapes[round % shapes.length];
    const [base, mine, theirs, value] = Object.values(versions).map(shape);
    const merged = merge({ base, mine, theirs });
    // Two additions that end up side by side may come in either order.
    const sorted = (result) =>
      (typeof result === "string"
        ? sentences(result).map(({ text }) => text)
        : result.map(({ line }) => line)
      ).sort();
    assert.deepEqual([merged.clean, sorted(merged.value)], [true, sorted(value)], JSON.stringify(versions));
  }
});

test("whatever two people do, no new word is lost and none is made up", () => {
  const below = seeded(2);
  const stock = ["the", "rope", "Ada", "fog.", "No!", "falls.\n", "\n\n"];
  const some = (most) => Array.from({ length: below(most) }, () => stock[below(stock.length)]);
  const vocabulary = (text) => new Set(words(text).map((word) => word.text));
  for (let round = 0; round < 1500; round++) {
    const start = some(16);
    const edit = (mark) => {
      const edited = [...start];
      for (let n = below(4); n > 0; n--)
        edited.splice(below(16), below(4), ...some(3), `${mark}${n}`, ...some(2));
      return edited.join(" ");
    };
    const versions = { base: start.join(" "), mine: edit("mine"), theirs: edit("theirs") };
    const result = vocabulary(merge(versions).value);
    const written = vocabulary(`${versions.mine} ${versions.theirs}`);
    const lost = [...written].filter((word) => /\d/.test(word) && !result.has(word));
    const invented = [...result].filter((word) => !written.has(word));
    assert.deepEqual([lost, invented], [[], []], JSON.stringify(versions));
  }
});
