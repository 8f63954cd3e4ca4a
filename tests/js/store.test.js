import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { load } from "./page.js";
import { changes } from "./server.js";

let store;
let visits = 0;
const shot = (id, scene, position, rest) => ({ id, type: "shot", scene, position, revision: 1, ...rest });
const order = (scene) => store.listOf("shot", scene).map(({ id }) => id);

beforeEach(async () => {
  store = await load(`data/store.js?visit=${++visits}`);
  store.absorb(changes([shot("b", "one", 2), shot("a", "one", 1), shot("c", "two", 1)]));
});

test("shots are listed by scene, in order, without the deleted", () => {
  assert.deepEqual([order("one"), order("two"), order("none")], [["a", "b"], ["c"], []]);
  store.absorb(changes([shot("a", "one", 1, { revision: 2, deleted_at: "2026-01-01" })]));
  assert.deepEqual(order("one"), ["b"]);
  assert.equal(store.everything("shot").length, 3);
});

test("records with no position go by number, or by name", () => {
  const issues = [10, 2].map((number) => ({ id: number, type: "issue", series: "series", number }));
  const names = ["Zed", "ada"].map((name) => ({ id: name, type: "character", series: "series", name }));
  store.absorb(changes([...issues, ...names]));
  const ids = (type) => store.listOf(type).map(({ id }) => id);
  assert.deepEqual([...ids("issue"), ...ids("character")], [2, 10, "ada", "Zed"]);
});

test("a record is one object for life, and never goes back to an earlier revision", () => {
  const held = store.find("a");
  store.amend(held, 3, { description: "Ours" });
  store.absorb(changes([shot("a", "one", 1, { revision: 2, description: "Earlier" })]));
  store.amend(held, 2, { description: "Earlier" });
  assert.equal(held.description, "Ours");
  store.absorb(changes([shot("a", "one", 1, { revision: 4, description: "Later" })]));
  assert.equal(held.description, "Later");
});

test("absorbing says whether a shot has changed scene", () => {
  assert.equal(store.absorb(changes([shot("a", "one", 3)])), false);
  assert.equal(store.absorb(changes([shot("a", "two", 0)])), true);
  assert.deepEqual([order("one"), order("two")], [["b"], ["a", "c"]]);
});

test("pending moves show at once and in turn, outlast the feed, and leave no trace", () => {
  const record = store.find("a");
  store.pendingMoves.add({ record, parent: "one", after: "b" }).add({ record, parent: "two", after: "c" });
  store.absorb(changes([shot("d", "two", 2)]));
  assert.deepEqual([order("one"), order("two"), store.parentOf(record)], [["b"], ["c", "a", "d"], "two"]);
  store.pendingMoves.clear();
  store.reorder();
  assert.deepEqual([order("one"), store.parentOf(record)], [["a", "b"], "one"]);
});

test("a pending move doesn't bring back a shot that a colleague has deleted", () => {
  store.pendingMoves.add({ record: store.find("a"), parent: "two", after: null });
  store.absorb(changes([shot("a", "one", 1, { deleted_at: "2026-01-01" })]));
  assert.deepEqual([order("one"), order("two")], [["b"], ["c"]]);
});

test("a slot is empty until the feed brings it, and is stale only with a take", () => {
  const slot = () => store.slotOf({ start_frame: "frame" }, "start_frame");
  store.absorb(changes([], { stale: { frame: true } }));
  assert.deepEqual([slot().take, store.isStale(slot())], [null, false]);
  store.absorb(changes([], { slots: [{ id: "frame", take: { id: "take" } }] }));
  assert.equal(store.isStale(slot()), true);
  store.absorb(changes([], { stale: { frame: false } }));
  assert.equal(store.isStale(slot()), false);
});

test("what may be done follows the role in the latest answer", () => {
  const rights = { owner: [true, true], editor: [true, false], viewer: [false, false] };
  for (const [role, expected] of Object.entries(rights)) {
    store.absorb(changes([], { role }));
    assert.deepEqual([store.canEdit(), store.isOwner()], expected);
  }
});
