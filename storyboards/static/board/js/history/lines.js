// Makes few lines of many events.

import { capital, count } from "../core/words.js";
import { same } from "../data/drafts.js";
import { sentence } from "../data/events.js";

/** @import { LoggedEvent } from "../data/events.js" */
/** @typedef {LoggedEvent & { counts?: Record<string, number>, saves?: LoggedEvent[] }} Line */

const SITTING_GAP_MS = 5 * 60_000;

/** @type {Record<string, string>} */
const VERBS = {
  created: "added",
  resolved: "settled a conflict in",
  reused: "brought back",
  sent_back: "sent back",
  review_withdrawn: "withdrew the review of",
  "comment.resolved": "resolved",
};

/** How many events a line of the activity list stands for. @param {Line} line */
export const sizeOf = ({ counts }) => (counts ? Object.values(counts).reduce((sum, each) => sum + each) : 1);

/**
 * Typing is saved at each pause. One person's saves of a field, one straight after another, are one line.
 * @param {Line[]} lines Newest first.
 */
export function inSittings(lines) {
  /** @type {Line[]} */
  const joined = [];
  for (const line of lines) {
    const later = joined.at(-1);
    const saves = later ? (later.saves ?? [later]) : [];
    if (later && leadsTo(line, saves.at(-1) ?? later))
      joined.splice(-1, 1, { ...later, before: line.before, saves: [...saves, line] });
    else joined.push(line);
  }
  return joined;
}

/** @type {(earlier: Line, later: Line) => boolean} */
const leadsTo = (earlier, later) =>
  [earlier, later].every((line) => line.action.endsWith(".edited") && sizeOf(line) === 1) &&
  earlier.action === later.action &&
  earlier.target === later.target &&
  earlier.actor === later.actor &&
  Date.parse(later.at) - Date.parse(earlier.at) < SITTING_GAP_MS &&
  same(Object.keys(earlier.after), Object.keys(later.before)) &&
  same(earlier.after, later.before);

/**
 * Such as ["mara imported a script", "Added 3 scenes, added 5 shots"].
 * @param {Line} line
 * @param {(id: string | null) => string | undefined} nameOf
 * @returns {[string, string]}
 */
export function inWords(line, nameOf) {
  const { [line.action]: like = 1, ...others } = line.counts ?? {};
  /** @param {[string, number]} tally */
  const deed = ([action, number]) => {
    const [kind = "", verb = ""] = action.split(".");
    const isOmitted = verb === "deleted" && line.after.source === "script";
    return `${isOmitted ? "omitted" : (VERBS[action] ?? VERBS[verb] ?? verb)} ${count(number, kind)}`;
  };
  return [
    like > 1 ? `${line.actor ?? "Shotlock"} ${deed([line.action, like])}` : sentence(line, nameOf),
    capital(Object.entries(others).sort().map(deed).join(", ")),
  ];
}
