// The page's copy of an issue or a series. A record is one object for life, changed in place.

import { config } from "../core/config.js";

const records = new Map();
const slots = new Map();
const stale = new Map();
const reviews = new Map();
/** Moves that are shown already, though the server has yet to confirm them. */
export const pendingMoves = new Set();
let lists = null;
let role = "viewer";
let emptied = new Set();

const PARENTS = Object.fromEntries(Object.entries(config.kinds).map(([type, { holder }]) => [type, holder]));

export const find = (id) => records.get(id);
export const series = () => find(config.series);
export const issue = () => find(config.issue);
export const canEdit = () => role !== "viewer";
export const isOwner = () => role === "owner";
export const everything = (type) => [...records.values()].filter((record) => record.type === type);
export const allSlots = () => [...slots.values()];
export const slotOf = (record, field) =>
  slots.get(record[field]) ?? { id: record[field], take: null, job: null };
export const isStale = (slot) => Boolean(slot.take && stale.get(slot.id));
export const reviewOf = (slot) => reviews.get(slot.id) ?? { state: "none" };
export const anyReviews = () => [...reviews.values()].some(Boolean);
export const isEmptied = (scene) => emptied.has(scene.id);
export const isLive = (job) => job?.status === "queued" || job?.status === "running";

/** The live records of a type, in order. Shots and panels are listed by their scene or page. */
export function listOf(type, parent = null) {
  lists ??= sortIntoLists();
  return lists.get(`${type} ${parent}`) ?? [];
}

export function parentOf(record) {
  const move = [...pendingMoves].findLast((pending) => pending.record === record);
  return move ? move.parent : (record[PARENTS[record.type]] ?? null);
}

export const reorder = () => (lists = null);

/** Take in an answer of the feed. Returns whether a shot or panel has gone to another scene or page. */
export function absorb(changes) {
  let rehomed = false;
  role = changes.role;
  if (changes.emptied) emptied = new Set(changes.emptied);
  for (const row of changes.records) {
    const held = records.get(row.id);
    if (!held) records.set(row.id, row);
    else if (row.revision >= held.revision) {
      // An earlier revision was read before our own edit, and the row will come again.
      rehomed ||= held[PARENTS[row.type]] !== row[PARENTS[row.type]];
      Object.assign(held, row);
    }
    reorder();
  }
  for (const slot of changes.slots) slots.set(slot.id, slot);
  for (const [id, value] of Object.entries(changes.stale)) stale.set(id, value);
  for (const id of Object.keys({ ...changes.stale, ...changes.reviews })) reviews.set(id, changes.reviews?.[id]);
  return rehomed;
}

/** Take in what an edit's answer says, ahead of the feed. */
export function amend(record, revision, fields) {
  if (revision >= record.revision) Object.assign(record, fields, { revision });
}

function sortIntoLists() {
  const sorted = new Map();
  const listFor = (type, parent) => {
    const key = `${type} ${parent ?? null}`;
    return sorted.get(key) ?? sorted.set(key, []).get(key);
  };
  for (const record of records.values()) {
    if (!record.deleted_at) listFor(record.type, record[PARENTS[record.type]]).push(record);
  }
  const rank = (record) => record.position ?? record.number ?? 0;
  for (const list of sorted.values())
    list.sort((a, b) => rank(a) - rank(b) || a.name?.localeCompare(b.name) || 0);
  for (const { record, parent, after } of pendingMoves) {
    const source = [...sorted.values()].find((list) => list.includes(record));
    if (!source) continue;
    source.splice(source.indexOf(record), 1);
    const list = listFor(record.type, parent);
    list.splice(list.findIndex((other) => other.id === after) + 1, 0, record);
  }
  return sorted;
}
