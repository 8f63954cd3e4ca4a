// Giving a verdict on what the page showed, and on nothing else.

import { Problem, post, remove, thumbnailUrl } from "../core/api.js";
import { config } from "../core/config.js";
import { capital, count } from "../core/words.js";
import { announce, toast } from "../ui/toasts.js";
import { draftOf, same } from "./drafts.js";
import { KINDS, nameOf, partsOf } from "./kinds.js";
import { find, parentOf, slotOf } from "./store.js";
import { act } from "./writes.js";

/** @import { Row } from "./work.js" */

/**
 * @typedef {"approve" | "retake"} Verdict
 *
 * @typedef {object} Sight A take and its text at one moment, with whatever had been typed but not saved.
 * @property {Row} record
 * @property {string} field
 * @property {string | null} take
 * @property {Row[]} parts The other records whose text a verdict covers.
 * @property {Record<string, any>[]} texts The record's, and then each part's.
 */

/** @type {string[]} */
const FIELDS = config.reviewedFields;
const NOT_RECORDED = "so nothing was recorded.";

/** @type {(record: Row) => Record<string, any>} */
const textOf = (record) =>
  Object.fromEntries(
    ["id", ...FIELDS].map((name) => [name, (draftOf(record, name) ?? { value: record[name] }).value]),
  );

/** @type {(record: Row, field: string) => Sight} */
export function look(record, field) {
  const isBlankShot = record.type === "shot" && !textOf(record).description.trim();
  const showsParts = KINDS[record.type].part && field !== "still";
  const parts = isBlankShot ? [find(parentOf(record))] : showsParts ? [...partsOf(record)] : [];
  return { record, field, take: slotOf(record, field).take, parts, texts: [record, ...parts].map(textOf) };
}

/** @type {(verdict: Verdict, sight: Sight) => Promise<void>} */
export const review = (verdict, sight) =>
  send(verdict, [sight], ([{ take, ...shown }]) => post(`takes/${take}/${verdict}/`, shown));

/** @type {(verdict: Verdict, scene: Row, sights: Sight[]) => Promise<void>} */
export const reviewScene = (verdict, scene, sights) =>
  send(verdict, sights, (takes) => post(`scenes/${scene.id}/${verdict}/`, { takes }));

/** @type {(record: Row, field: string) => Promise<void>} */
export async function withdraw(record, field) {
  await act(() => remove(`slots/${record[field]}/reviews/`));
  announce(`${capital(nameOf(record))} is no longer reviewed.`);
}

/** @type {(verdict: Verdict, sights: Sight[], request: (shown: Record<string, unknown>[]) => unknown) => Promise<void>} */
async function send(verdict, sights, request) {
  const unseen = sights.find((sight) => !hasLoaded(sight));
  if (unseen)
    throw new Problem(`The picture of ${nameOf(unseen.record)} has not loaded yet, ${NOT_RECORDED}`);
  try {
    await act(() => request(sights.map(asShown)));
  } catch (error) {
    if (!(error instanceof Problem) || error.status !== 409) throw error;
    const what = sights.length === 1 ? nameOf(sights[0].record) : "one of these shots";
    throw changed(`Someone has just changed ${what}`);
  }
  const overtaken = sights.filter(({ record, field, take }) => slotOf(record, field).take !== take);
  const what = sights.length === 1 ? nameOf(sights[0].record) : count(sights.length, "shot");
  if (!overtaken.length) announce(verdict === "approve" ? `Approved ${what}.` : `Sent back ${what}.`);
  else {
    const names = overtaken.map(({ record }) => nameOf(record)).join(", ");
    toast(`A new take of ${names} has just arrived. Your verdict is on the earlier one.`, { bad: true });
  }
}

/** @param {string} cause */
const changed = (cause) => new Problem(`${cause}, ${NOT_RECORDED} Look at it again.`);

/** A picture goes on showing its last take until the next has loaded. @param {Sight} sight */
const hasLoaded = ({ field, take }) =>
  field === "video" ||
  [...document.images].some(
    (image) => image.getAttribute("src") === thumbnailUrl(take) && image.complete && image.naturalWidth > 0,
  );

/**
 * The revisions that hold the text which was seen. Call it once typing has been saved, which raises them.
 * @param {Sight} sight
 */
function asShown({ record, field, take, texts }) {
  const now = look(record, field);
  const unsaved = [record, ...now.parts].find((each) => FIELDS.some((name) => draftOf(each, name)));
  if (unsaved) throw new Problem(`Your edit of ${nameOf(unsaved)} is not saved yet, ${NOT_RECORDED}`);
  if (now.take !== take) throw changed(`${capital(nameOf(record))} has another take now`);
  if (!same(now.texts, texts)) throw changed(`Someone has just changed ${nameOf(record)}`);
  return { take, revision: record.revision, parts: now.parts.map(({ id, revision }) => ({ id, revision })) };
}
