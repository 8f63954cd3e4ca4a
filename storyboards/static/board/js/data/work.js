// What people have put into a record, so that undo and redo can ask before they delete it.

import { openComments } from "./comments.js";
import { allDrafts } from "./drafts.js";
import { KINDS } from "./kinds.js";
import { everything, isLive, slotOf } from "./store.js";

/** @typedef {{ id: string, type: string, revision: number } & Record<string, unknown>} Row */

/**
 * The live records that it holds, such as a scene's shots or a season's issues.
 * @param {Row} record
 * @returns {Row[]}
 */
export const contentsOf = (record) =>
  [...Object.keys(KINDS), "issue"]
    .flatMap((type) => everything(type))
    .filter((other) => other[record.type] === record.id && !other.deleted_at);

/**
 * One entry for each text, take, render and open comment in it. An entry that wasn't there before is new work.
 * @param {Row} record
 * @returns {string[]}
 */
export function workIn(record) {
  const slots = [...Object.keys(KINDS[record.type]?.slots ?? {}), "speech"].map((field) =>
    slotOf(record, field),
  );
  /** @type {{ id: string, record: Row }[]} */
  const drafts = allDrafts();
  return [
    `${record.id} ${record.revision}`,
    ...drafts.filter((draft) => draft.record === record).map((draft) => draft.id),
    ...slots.flatMap(({ take, job }) => [take, isLive(job) && job.id]).filter(Boolean),
    ...Array.from({ length: openComments(record) }, (_, index) => `${record.id} comment ${index}`),
    ...contentsOf(record).flatMap(workIn),
  ];
}
