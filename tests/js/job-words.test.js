import assert from "node:assert/strict";
import { test } from "node:test";
import { elapse, load } from "./page.js";

const { nextTry, optionsText, silenceNote, standing, troubleOf } = await load("core/job-words.js");
const { plainly } = await load("core/refusals.js");

const NOW = Date.parse("2026-03-01T12:00:00Z");
const at = (seconds) => new Date(NOW + seconds * 1000).toISOString();
const ERROR = "http://gpu:8188 answered 503.";
const explanation = { cause: "busy", summary: "It is busy.", advice: "Tell an admin." };
const job = (status, rest) => ({ status, progress: 0, ...rest });

test("a badge claims no progress that was not reported", () => {
  const badges = [
    job("queued"),
    job("queued", { error: ERROR }),
    job("queued", { waiting_on: "slot" }),
    job("running"),
    job("running", { progress: 0.4 }),
    job("running", { silent_since: at(-600) }),
    job("running", { progress: 0.4, silent_since: at(-25) }),
    job("running", { silent_since: at(-25), held_since: at(-20) }),
  ].map((each) => standing(each, NOW));
  assert.deepEqual(badges, [
    "Queued",
    "Will try again",
    "Waiting for a picture",
    "Rendering",
    "Rendering 40%",
    "Silent for 10 min",
    "40%, silent for 25 s",
    "Waiting to be saved",
  ]);
});

test("a silence is worrying only after some progress", () => {
  const note = (rest) => silenceNote(job("running", rest), NOW);
  assert.match(note({ silent_since: at(-120) }), /for 2 min\. Some generators report none/);
  assert.match(note({ silent_since: at(-120), progress: 0.5 }), /may be stuck/);
  assert.deepEqual([note(), silenceNote(null, NOW)], ["", ""]);
});

test("the error stays in view through a wait and the next try, and goes when the job is over", () => {
  const told = (status, rest) => troubleOf(job(status, { explanation, error: ERROR, ...rest }), NOW);
  assert.deepEqual(told("failed"), { tone: "bad", text: "It is busy. Tell an admin.", technical: ERROR });
  assert.match(told("queued", { next_try_at: at(300) }).text, /^It is busy\. Next try in 5 min, at \d/);
  assert.deepEqual(told("running", { error: "", last_error: ERROR }), {
    tone: "warn",
    text: "This is another try. Last time: It is busy.",
    technical: ERROR,
  });
  assert.match(told("running", { held_since: at(-5) }).text, /^It is finished, and is kept/);
  for (const status of ["completed", "canceled"]) assert.equal(told(status), null);
  assert.equal(told("queued", { explanation: null }), null);
});

test("a time that has passed is not given as the next try", () => {
  assert.deepEqual([nextTry(at(-1), NOW), nextTry(null, NOW)], ["It is due for another try.", ""]);
});

test("options are named as people know them, without ids", () => {
  const options = { seed: 0, backend: "openai", model: "paintr", start_from: "3f2b8c1e", extra_style: "ink" };
  assert.equal(
    optionsText(options),
    "model “paintr”, seed 0, generator “openai”, starting from another picture, extra style “ink”",
  );
  assert.equal(optionsText({ prompt: "🌊".repeat(61) }), `prompt “${"🌊".repeat(60)}…”`);
  assert.deepEqual([optionsText({}), optionsText(null)], ["", ""]);
});

test("a refusal is reworded only if it is technical, and its own text is kept", () => {
  const id = "3f2b8c1e-0000-4000-8000-000000000000";
  const cases = [
    [{ message: `There is no shot ${id}.`, code: "PIPELINE_SHOT_NOT_FOUND", status: 404 }, /^That is gone/],
    [{ message: `after: ${id} is not in the same list.`, code: "VALIDATION_ERROR" }, /changed it meanwhile/],
    [{ message: "The server answered with error 502.", status: 502 }, /having trouble/],
    [{ message: "The server answered with error 413.", status: 413 }, /too large/],
    [{ message: "SHOTLOCK_COMFYUI_URL is not set.", code: "PIPELINE_BACKEND_REFUSED" }, /isn’t set up/],
    [{ message: "The file could not be stored: OSError.", code: "PIPELINE_STORAGE_FAILED" }, /storage/],
  ];
  for (const [problem, expected] of cases) {
    assert.match(plainly(problem).text, expected);
    assert.equal(plainly(problem).technical, problem.message);
  }
  const message = "A scene holds at most 500 shots.";
  assert.deepEqual(plainly({ message }), { text: message, technical: "" });
});

test("times go by the server's clock, and ask for a redraw only while one is shown", async () => {
  const { nowFor, setServerTime } = await load("core/time.js");
  const { watch } = await load("core/dom.js");
  setServerTime(at(0));
  assert.ok(Math.abs(nowFor(null) - NOW) < 60_000);

  let [draws, shown] = [0, job("running", { silent_since: at(-20) })];
  watch({ isConnected: true }, () => {
    draws += 1;
    nowFor(shown);
  });
  await elapse(4000);
  shown = job("completed");
  await elapse(60_000);
  assert.equal(draws, 4);
});
