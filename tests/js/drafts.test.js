import assert from "node:assert/strict";
import { afterEach, beforeEach, test } from "node:test";
import { elapse, load, reported, settle } from "./page.js";
import { answer, changes, server, unreachable } from "./server.js";

const { allDrafts, discard, draftOf, flush, insist, recover, release, same, write } =
  await load("data/drafts.js");
const { absorb, find } = await load("data/store.js");

let shots = 0;
let shot;
const stored = () => server.rows.get(shot.id);
const draft = () => draftOf(shot, "description");
const type = (text, options) => write(shot, "description", text, options);
const colleagueEdits = (fields) => server.edit(shot.id, fields);
const feedBrings = (row) => absorb(changes([row]));

beforeEach(() => {
  const row = { id: `shot-${++shots}`, type: "shot", revision: 1, description: "Rain.", size: "wide" };
  server.rows.set(row.id, row);
  server.patches.length = server.next.length = 0;
  feedBrings({ ...row });
  shot = find(row.id);
});

afterEach(() => {
  allDrafts().forEach(discard);
  assert.deepEqual(reported.splice(0), []);
});

test("a burst of typing is saved once, after a pause, and then forgotten", async () => {
  for (const text of ["S", "Sn", "Snow."]) {
    type(text);
    await elapse(100);
  }
  assert.deepEqual(server.patches, []);
  await elapse(1000);
  assert.deepEqual(server.patches, [{ description: "Snow.", revision: 1 }]);
  assert.deepEqual([shot.description, allDrafts(), Object.keys(localStorage)], ["Snow.", [], []]);
});

test("text that is typed back to what it was costs no request", async () => {
  type("Rain. ");
  await flush();
  assert.deepEqual([server.patches, allDrafts()], [[], []]);
});

test("a held value waits for release", async () => {
  type("Snow.", { held: true });
  await elapse(5000);
  assert.equal(stored().description, "Rain.");
  await release();
  assert.equal(stored().description, "Snow.");
});

test("what is typed during a save is saved after it", async () => {
  const slow = Promise.withResolvers();
  server.next.push((handle) => slow.promise.then(handle));
  type("Snow.");
  flush();
  await settle();
  type("Snow falls.");
  slow.resolve();
  await elapse(1000);
  assert.deepEqual([stored().description, allDrafts()], ["Snow falls.", []]);
});

test("a colleague's edit to another field is no conflict", async () => {
  type("Snow.");
  colleagueEdits({ size: "close" });
  await flush();
  assert.deepEqual([stored().description, stored().size, allDrafts()], ["Snow.", "close", []]);
});

for (const [how, learn] of Object.entries({ "the feed": feedBrings, "a refusal": () => {} })) {
  test(`a colleague's edit to the same words, learnt from ${how}, stands until we insist`, async () => {
    type("Snow.");
    learn(colleagueEdits({ description: "Hail." }));
    await elapse(10_000);
    assert.deepEqual([draft().trouble, draft().value, stored().description], ["conflict", "Snow.", "Hail."]);
    await insist(draft());
    assert.deepEqual([stored().description, allDrafts()], ["Snow.", []]);
  });
}

for (const [how, learn] of Object.entries({ "the feed": feedBrings, "a refusal": () => {} })) {
  test(`a colleague's edit to another sentence, learnt from ${how}, is merged in`, async () => {
    type("Snow.");
    learn(colleagueEdits({ description: "Rain. Ada runs." }));
    await flush();
    assert.deepEqual([stored().description, allDrafts()], ["Snow. Ada runs.", []]);
  });
}

test("what is typed while a merge is being saved is kept too", async () => {
  type("Snow.");
  feedBrings(colleagueEdits({ description: "Rain. Ada runs." }));
  server.next.push((handle) => handle(type(`Deep ${draft().value}`)));
  await elapse(2000);
  assert.deepEqual([stored().description, allDrafts()], ["Deep Snow. Ada runs.", []]);
});

test("a sentence that we cut and a colleague rewrote is a conflict", async () => {
  feedBrings(colleagueEdits({ description: "Rain. Ada runs." }));
  type("Rain.");
  colleagueEdits({ description: "Rain. Ada limps." });
  await flush();
  assert.equal(draft().trouble, "conflict");
});

test("a colleague's edit on top of our save, whose answer was lost, doubles nothing", async () => {
  server.next.push((handle) => unreachable(handle()));
  type("Rain. Ada ru");
  await flush();
  colleagueEdits({ description: "Snow. Ada ru" });
  type("Rain. Ada runs.");
  await flush();
  assert.equal(stored().description, "Snow. Ada runs.");
});

test("an unanswered save is shown as waiting, and holds up no other record", async () => {
  const slow = Promise.withResolvers();
  server.next.push((handle) => slow.promise.then(handle));
  type("Snow.");
  await elapse(1000);
  const other = { ...stored(), id: "other" };
  server.rows.set(other.id, { ...other });
  feedBrings(other);
  write(other, "description", "Hail.");
  await elapse(1000);
  assert.equal(server.rows.get(other.id).description, "Hail.");
  await elapse(5000);
  assert.equal(draft().trouble, "waiting");
  await release();
  slow.resolve();
  await settle();
  assert.deepEqual([stored().description, allDrafts()], ["Snow.", []]);
});

test("a conflict ends by itself when the colleague takes their edit back", async () => {
  type("Snow.");
  feedBrings(colleagueEdits({ description: "Hail." }));
  await flush();
  feedBrings(colleagueEdits({ description: "Rain." }));
  await elapse(5000);
  assert.equal(stored().description, "Snow.");
});

test("our own save, whose answer was lost, is no conflict", async () => {
  server.next.push((handle) => unreachable(handle()));
  type("Snow.");
  await flush();
  assert.equal(draft().trouble, "waiting");
  type("Snow falls.");
  await flush();
  assert.deepEqual([stored().description, allDrafts()], ["Snow falls.", []]);
});

test("an outage is retried until it ends", async () => {
  server.next.push(unreachable, () => answer(503, {}));
  type("Snow.");
  await elapse(20_000);
  assert.deepEqual([server.patches.length, stored().description], [3, "Snow."]);
});

test("a refused value is kept, and is not sent again until it changes", async () => {
  server.next.push(() => answer(400, { error: "Too long." }));
  type("Snow, snow.");
  await elapse(20_000);
  assert.deepEqual([draft().trouble, draft().reason, server.patches.length], ["refused", "Too long.", 1]);
  type("Snow.");
  await flush();
  assert.equal(stored().description, "Snow.");
});

test("text typed into a deleted shot is saved once the shot is restored", async () => {
  type("Snow.");
  colleagueEdits({ deleted_at: "2026-01-01" });
  await flush();
  assert.equal(draft().trouble, "deleted");
  feedBrings(colleagueEdits({ deleted_at: null }));
  await elapse(5000);
  assert.equal(stored().description, "Snow.");
});

test("the next visit saves what this one could not", async () => {
  type("Snow.");
  const left = { ...localStorage };
  discard(draft());
  Object.assign(localStorage, left);
  await recover();
  assert.deepEqual([stored().description, Object.keys(localStorage)], ["Snow.", []]);
});

test("a full browser store doesn't stop a save", async (t) => {
  t.mock.method(console, "warn", () => {});
  t.mock.method(Object.getPrototypeOf(localStorage), "setItem", () => {
    throw new Error("The quota has been exceeded.");
  });
  type("Snow.");
  await flush();
  assert.equal(stored().description, "Snow.");
});

test("values are the same if the server would store them alike", () => {
  assert.ok(same([{ line: "Go. ", character: "A", manner: "" }], [{ character: "A", line: "Go." }]));
  assert.ok(!same(["a", "b"], ["b", "a"]));
  assert.ok(!same(0, null));
});
