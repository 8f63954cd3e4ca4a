import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./page.js";

const { inSittings, inWords } = await load("history/lines.js");
const { inRuns } = await load("data/events.js");

const save = (minute, before, after, rest = {}) => ({
  action: "shot.edited",
  actor: "mara",
  target: "shot",
  at: new Date(minute * 60_000).toISOString(),
  before: { description: before },
  after: { description: after },
  ...rest,
});
const texts = (lines) => inSittings(lines).map(({ before, after }) => before.description + after.description);

test("one person's saves in a sitting are one line, from the first text to the last", () => {
  const saves = [save(8, "c", "d"), save(4, "b", "c"), save(0, "a", "b")];
  assert.deepEqual(texts(saves), ["ad"]);
  assert.deepEqual(inSittings(saves)[0].saves, saves);
});

test("a pause, another person, another shot or a larger change begins a new line", () => {
  const others = [{ at: save(-9).at }, { actor: "theo" }, { target: "2B" }, { counts: { "shot.edited": 2 } }];
  for (const other of others)
    assert.deepEqual(texts([save(1, "b", "c"), save(0, "a", "b", other)]), ["bc", "ab"]);
});

test("like events in quick succession are a run", () => {
  const lengths = inRuns([save(1), save(1), save(0)]).map((run) => run.length);
  assert.deepEqual(lengths, [2, 1]);
});

test("a line tells of all that its request did", () => {
  const words = (action, counts, after = {}) => inWords({ ...save(0), action, counts, after }, () => "it");
  assert.deepEqual(words("take.approved", { "take.approved": 12 }), ["mara approved 12 takes", ""]);
  assert.deepEqual(words("scene.deleted", { "scene.deleted": 1, "shot.deleted": 2 }), [
    "mara deleted it",
    "Deleted 2 shots",
  ]);
  const draft = { "issue.imported": 1, "shot.created": 1200, "scene.deleted": 1 };
  assert.deepEqual(words("issue.imported", draft, { source: "script" }), [
    "mara imported a script into it",
    "Omitted 1 scene, added 1,200 shots",
  ]);
});
