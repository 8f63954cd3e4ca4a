// What is said of a job: how it stands, what went wrong, and which options it had.

import { roughly } from "./words.js";

/**
 * @typedef {{ cause: string, summary: string, advice: string }} Explanation
 * @typedef {Record<string, string | number | boolean>} Options
 *
 * @typedef {object} Job
 * @property {string} status
 * @property {number} progress
 * @property {string | null} error
 * @property {Explanation | null} explanation Of `error`, or else of `last_error`.
 * @property {Options | null} options
 * @property {string | null} waiting_on
 * @property {string | null} last_error
 * @property {string | null} silent_since
 * @property {string | null} held_since
 * @property {string | null} next_try_at
 *
 * @typedef {object} Trouble
 * @property {"bad" | "warn"} tone
 * @property {string} text What happened, and what to do or to expect.
 * @property {string} technical
 */

/** @type {(...parts: unknown[]) => string} */
const sentences = (...parts) => parts.filter(Boolean).join(" ");

/** @type {(job: Job, now: number) => string} */
export const silenceOf = (job, now) =>
  job.silent_since && !job.held_since ? roughly((now - Date.parse(job.silent_since)) / 1000) : "";

/**
 * A few words for the badge of a queued or running job.
 * @param {Job} job
 * @param {number} now
 */
export function standing(job, now) {
  if (job.status === "queued") {
    return job.waiting_on ? "Waiting for a picture" : job.error ? "Will try again" : "Queued";
  }
  if (job.held_since) return "Waiting to be saved";
  const percent = Math.round(job.progress * 100);
  const silence = silenceOf(job, now);
  if (silence) return percent ? `${percent}%, silent for ${silence}` : `Silent for ${silence}`;
  return percent ? `Rendering ${percent}%` : "Rendering";
}

/**
 * @param {string | null | undefined} time
 * @param {number} now
 */
export function nextTry(time, now) {
  if (!time) return "";
  const seconds = (Date.parse(time) - now) / 1000;
  if (seconds <= 0) return "It is due for another try.";
  return `Next try in ${roughly(seconds)}, at ${new Date(time).toLocaleTimeString([], { timeStyle: "short" })}.`;
}

/**
 * Why a job has failed or is held up, if it is.
 * @param {Job | null | undefined} job
 * @param {number} now
 * @returns {Trouble | null}
 */
export function troubleOf(job, now) {
  if (!job?.explanation || job.status === "completed" || job.status === "canceled") return null;
  const { summary, advice } = job.explanation;
  const technical = job.error || job.last_error || "";
  if (job.status === "failed") return { tone: "bad", text: sentences(summary, advice), technical };
  const text = job.held_since
    ? sentences("It is finished, and is kept until it can be saved.", summary, advice)
    : job.status === "running"
      ? `This is another try. Last time: ${summary}`
      : sentences(summary, nextTry(job.next_try_at, now), advice);
  return { tone: "warn", text, technical };
}

/**
 * What a silence means, at more length than a badge has.
 * @param {Job | null | undefined} job
 * @param {number} now
 */
export function silenceNote(job, now) {
  const silence = job && silenceOf(job, now);
  if (!silence) return "";
  const hope = job.progress ? "It may be stuck." : "Some generators report none until they have finished.";
  return `No progress has been reported for ${silence}. ${hope}`;
}

const LONGEST_QUOTE = 60;
/** These are flags, or hold ids. @type {Record<string, string>} */
const PHRASES = {
  from_proof: "starting from the proof",
  start_from: "starting from another picture",
  start_take: "starting from a take",
  final: "as a final",
  preset: "on a named preset",
  repeat: "repeating an earlier take",
};
/** As the dialog of options labels them. @type {Record<string, string>} */
const NAMES = { backend: "generator", count: "candidates", negative_prompt: "leave out" };

/**
 * Such as: model “sdxl”, seed 7.
 * @param {Options | null | undefined} options
 */
export function optionsText(options) {
  /** @type {(entry: [string, Options[string]]) => string} */
  const phrase = ([name, value]) => {
    const letters = [...String(value)];
    const quote = letters.slice(0, LONGEST_QUOTE).join("") + (letters.length > LONGEST_QUOTE ? "…" : "");
    const shown = typeof value === "string" ? `“${quote}”` : value;
    return PHRASES[name] ?? `${NAMES[name] ?? name.replaceAll("_", " ")} ${shown}`;
  };
  // The likeliest to be mistyped comes first, since a card has room for few.
  return Object.entries(options ?? {})
    .sort(([a], [b]) => Number(b === "model") - Number(a === "model"))
    .map(phrase)
    .join(", ");
}
