// What a draft changes in a scene's texts, word by word.

import { h } from "../core/dom.js";
import { capital, fieldName } from "../core/words.js";

/**
 * @typedef {{ mark: "same" | "removed" | "added", text: string }} Span
 * @typedef {object} TextChange
 * @property {"scene" | "shot"} kind
 * @property {string} label
 * @property {string} field
 * @property {string | null} before Null for a shot that is added.
 * @property {string | null} after Null for a shot that is omitted.
 * @property {Span[]} spans
 */

/** How many characters of an unchanged stretch are shown at each of its ends. */
const CONTEXT = 60;

/** @param {TextChange[]} changes */
export function textChanges(changes) {
  if (!changes.length) return null;
  return h(
    "dl.text-changes",
    {},
    changes.map((change) => [
      h("dt", {}, caption(change)),
      h("dd", { dir: "auto" }, change.spans.map(marked)),
    ]),
  );
}

/** @param {TextChange} change */
function caption({ kind, label, field, before, after }) {
  if (kind === "scene") return capital(fieldName(field));
  const fate = (before === null && ", added") || (after === null && ", omitted") || "";
  return `Shot ${label}${field === "description" ? "" : ` ${fieldName(field)}`}${fate}`;
}

/** @param {Span} span */
export function marked({ mark, text }) {
  if (mark !== "same") return h(mark === "added" ? "ins" : "del", {}, text);
  const letters = [...text];
  if (letters.length <= 3 * CONTEXT) return text;
  return [...letters.slice(0, CONTEXT), " … ", ...letters.slice(-CONTEXT)].join("");
}
