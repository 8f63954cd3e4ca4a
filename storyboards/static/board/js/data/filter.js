// Which cards the board shows. Only the view is filtered: lists, counts, moves and batches cover everything.

import { hasStaleReading } from "../timing/speech.js";
import { openComments } from "./comments.js";
import { KINDS, partsOf } from "./kinds.js";
import { shownField } from "./renders.js";
import { isStale, reviewOf, slotOf } from "./store.js";

/** @import { Row } from "./work.js" */

/** A card must meet each that is set. `review` is a slot's review state, or blank for any. */
export const filter = { comments: false, stale: false, review: "" };

/** What someone has gone to or opened stays in view until the filter changes, whether it matches or not. */
const spared = new Set();

export const isFiltered = () => filter.comments || filter.stale || Boolean(filter.review);

/** @param {Partial<typeof filter>} changes */
export function setFilter(changes) {
  Object.assign(filter, changes);
  spared.clear();
}

/** @param {Row} record */
export const keepInView = (record) => spared.add(record);

/** @param {Row} record */
export function matches(record) {
  if (filter.comments && !openComments(record)) return false;
  if (filter.stale && !slotsOf(record).some(isStale) && !hasStaleReading(record)) return false;
  return !filter.review || hasReview(record, filter.review);
}

/** @param {Row} record */
const slotsOf = (record) => Object.keys(KINDS[record.type].slots).map((field) => slotOf(record, field));

/** @type {(record: Row, state: string) => boolean} */
export function hasReview(record, state) {
  if (state === "none") {
    const shown = slotOf(record, shownField(record));
    return Boolean(shown.take) && reviewOf(shown).state === "none";
  }
  return slotsOf(record).some((slot) => reviewOf(slot).state === state);
}

/**
 * Those to show. A scene or page is shown for its own sake, or for that of one of its parts.
 * @param {Row[]} records
 */
export const filtered = (records) => (isFiltered() ? records.filter(isShown) : records);

/** @type {(record: Row) => boolean} */
const isShown = (record) =>
  spared.has(record) ||
  matches(record) ||
  (Boolean(KINDS[record.type].part) && partsOf(record).some(isShown));
