// What is said of a batch.

import { plainly } from "../core/refusals.js";
import { count } from "../core/words.js";

/**
 * @typedef {object} Answer What a batch did, or in a dry run would do.
 * @property {number} queued
 * @property {number} reused
 * @property {string[]} kept_ids
 * @property {string[]} approved_ids These are among `kept_ids`.
 * @property {{ code: string, error: string }[]} skipped
 * @property {number | null} seconds
 * @property {string} cost The most, if nothing is tried twice.
 * @property {string} currency
 */

/** @type {Record<string, string>} */
const NOUNS = { "shot.start_frame": "frame", "shot.speech": "reading", "panel.still": "panel" };

/** Such as "frame" or "scene video". @param {string} surface */
export const nounOf = (surface = "shot.start_frame") => NOUNS[surface] ?? surface.replace(".", " ");

/** @type {(amount: string | null, currency: string) => string} */
export const money = (amount, currency) =>
  `${Number(amount).toLocaleString("en", { minimumFractionDigits: 2, maximumFractionDigits: 6 })} ${currency}`;

/** The kept takes that a batch can be told to replace. @param {Answer} answer */
export function chosenIn({ kept_ids, approved_ids }) {
  const approved = new Set(approved_ids);
  return kept_ids.filter((id) => !approved.has(id));
}

/** @param {Answer} answer */
export const whySkipped = ({ skipped: [first] }) =>
  first && plainly({ message: first.error, code: first.code });

/**
 * What it does in place of rendering, as sentences.
 * @type {(answer: Answer, verbs: { reuse: string, keep: string, skip: string }) => string[]}
 */
export function besides(answer, { reuse, keep, skip }) {
  const { reused, approved_ids: approved, skipped } = answer;
  const chosen = chosenIn(answer).length;
  return [
    reused
      ? `${reuse} ${count(reused, "earlier take")} that ${reused === 1 ? "matches" : "match"} the text again.`
      : "",
    chosen ? `${keep} ${count(chosen, "take")} that someone uploaded or picked.` : "",
    approved.length ? `${keep} ${count(approved.length, "approved take")}.` : "",
    skipped.length ? `${skip} ${skipped.length}: ${whySkipped(answer).text}` : "",
  ].filter(Boolean);
}
