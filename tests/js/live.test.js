// One fault doesn't stop the page's later work.

import assert from "node:assert/strict";
import { test } from "node:test";
import { elapse, load, reported } from "./page.js";
import "./server.js";

const { poll } = await load("core/polling.js");
const { redraw, watch } = await load("core/dom.js");
const { act, actions } = await load("data/writes.js");

const bug = new Error("A bug");

test("polling goes on after an exception", async () => {
  let steps = 0;
  await poll(async () => (++steps === 1 ? Promise.reject(bug) : 1000))();
  await elapse(10_000);
  assert.deepEqual([steps, reported.splice(0)], [2, [bug]]);
});

test("a redraw goes on after an exception", async () => {
  const node = { isConnected: true };
  let updates = 0;
  watch(node, () => {
    if (updates === 1) throw bug;
  });
  watch(node, () => updates++);
  await redraw();
  assert.deepEqual([updates, reported.splice(0)], [2, [bug]]);
});

test("actions go in order, past one that is never answered", async () => {
  const sent = [];
  const [lost, slow] = [Promise.withResolvers(), Promise.withResolvers()];
  for (const [name, answer] of Object.entries({ lost: lost.promise, slow: slow.promise, quick: null })) {
    act(() => sent.push(name) && answer);
  }
  await elapse(4000);
  assert.deepEqual([sent, actions.open, actions.late], [["lost"], 3, 0]);
  await elapse(2000);
  assert.deepEqual([sent, actions.late], [["lost", "slow"], 1]);
  slow.resolve();
  await elapse(0);
  assert.deepEqual([sent, actions.open], [["lost", "slow", "quick"], 1]);
  lost.resolve();
  await elapse(0);
  assert.deepEqual([actions.open, actions.late], [0, 0]);
});
