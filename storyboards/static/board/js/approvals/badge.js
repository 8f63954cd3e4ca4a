// A slot's review state, in a word.

import { h } from "../core/dom.js";
import { when } from "../core/words.js";
import { reviewOf } from "../data/store.js";

/** @type {Record<string, string>} */
const WORDS = { none: "", approved: "Approved", retake: "Retake", outdated: "Approval outdated" };

/** @param {{ id: string }} slot */
export const reviewWord = (slot) => WORDS[reviewOf(slot).state];

/** @type {(deed: string, by: string | null, at: string) => string} */
export const signed = (deed, by, at) => `${deed}${by ? ` by ${by}` : ""}, ${when(at)}`;

/** Such as "Approved by mara, 3 May 2026, 10:15". @param {{ id: string }} slot */
export function whoAndWhen(slot) {
  const { state, by, at } = reviewOf(slot);
  return state === "none" ? "" : signed(state === "retake" ? "Sent back" : "Approved", by, at);
}

/** @param {() => { id: string }} slot */
export const reviewBadge = (slot) =>
  h(
    "span.badge.verdict",
    { hidden: () => !reviewWord(slot()), "data-review": () => reviewOf(slot()).state },
    () => reviewWord(slot()),
  );
