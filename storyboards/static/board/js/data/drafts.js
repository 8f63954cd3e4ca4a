// Text that has been typed and is not yet on the server. It is kept in the browser until it is.
//
// A draft remembers the value that it started from, its `base`, and is saved only over that value.
// If someone else has changed other sentences or lines, their edit is merged in and becomes the base.
// Its `trouble` is null, or "waiting", "conflict", "deleted" or "refused".

import { patch, Problem } from "../core/api.js";
import { config } from "../core/config.js";
import { redraw } from "../core/dom.js";
import { settlesInTime } from "../core/patience.js";
import { canMerge, merge } from "../text/merge.js";
import { sync } from "./feed.js";
import { pathOf } from "./kinds.js";
import { amend, find } from "./store.js";

const PAUSE_MS = 400;
const RETRY_MS = 3000;
const PREFIX = `shotlock draft ${config.user} `;

const drafts = new Map();
/** Each record's latest save. Its next one waits for it, and other records' don't. */
const saving = new WeakMap();
const overdue = new WeakSet();
let timer;
let tellSaved = () => {};

/** `listener` hears of each save, as { record, field, from, to }. */
export const onSaved = (listener) => (tellSaved = listener);

const keyOf = (record, field) => `${record.id} ${field}`;
export const allDrafts = () => [...drafts.values()];
export const draftOf = (record, field) => drafts.get(keyOf(record, field));

/** Equal as the server sees it, which trims text and doesn't keep the order of keys. */
export const same = (one, other) => JSON.stringify(plain(one)) === JSON.stringify(plain(other));

export const isSaved = ({ record, field, value, sent }) => same(record[field], value) && !sent.length;

/**
 * A `held` value is not saved until `release`, since half of it would be refused. While an input method is
 * `composing` a word, nothing is merged in and the draft stays, since a change of text would end the word.
 */
export function write(record, field, value, { held = false, composing = false } = {}) {
  const id = keyOf(record, field);
  if (!drafts.has(id)) {
    drafts.set(id, { id, record, field, base: record[field], sent: [], trouble: null });
    redraw();
  }
  const draft = Object.assign(drafts.get(id), { value, held, composing });
  if (draft.trouble || composing) redraw();
  if (draft.trouble === "refused") draft.trouble = null;
  remember(draft);
  saveIn(PAUSE_MS);
}

export function release() {
  for (const draft of drafts.values()) draft.held = draft.composing = false;
  return flush();
}

/** Save `value` over whatever is there now. */
export function insist(draft, value = draft.value) {
  remember(Object.assign(draft, { value, base: draft.record[draft.field], sent: [], trouble: null }));
  redraw();
  return flush();
}

/** It and someone else's edit as one. Unless that is `clean`, its `value` has both sides of a conflict. */
export function merged({ record, field, value, base, sent }) {
  const theirs = record[field];
  // Their edit may be built on a save of ours whose answer was lost.
  const arrived = (mine) => {
    const both = merge({ base, mine, theirs });
    return both.clean && same(both.value, theirs);
  };
  return merge({ base: sent.findLast(arrived) ?? base, mine: value, theirs });
}

export function retry(draft) {
  draft.trouble = null;
  return flush();
}

export function discard(draft) {
  drafts.delete(draft.id);
  withStorage((storage) => storage.removeItem(PREFIX + draft.id));
  redraw();
}

/** Resolves once each draft has been saved, or has met its trouble. */
export async function flush() {
  clearTimeout(timer);
  timer = null;
  await Promise.all([...new Set(allDrafts().map((draft) => draft.record))].map(saveRecord));
}

/** Take up what an earlier visit to this page left unsaved. */
export function recover() {
  withStorage((storage) => {
    for (const key of Object.keys(storage).filter((name) => name.startsWith(PREFIX))) {
      const id = key.slice(PREFIX.length);
      const [recordId, field] = id.split(" ");
      const record = find(recordId);
      if (record) drafts.set(id, { ...JSON.parse(storage.getItem(key)), id, record, field, trouble: null });
    }
  });
  return flush();
}

async function saveRecord(record) {
  const due = () =>
    allDrafts().filter((draft) => draft.record === record && !draft.held && draft.trouble !== "refused");
  const saveAll = async () => {
    const tried = due();
    for (const draft of tried) await save(draft).catch(reportError);
    overdue.delete(record);
    // A conflict or a delete can be undone by someone else, and looking again costs no request.
    if (!timer && allDrafts().some((draft) => draft.trouble)) saveIn(RETRY_MS);
    if (tried.some((draft) => !draft.trouble)) sync();
    redraw();
  };
  saving.set(record, Promise.resolve(saving.get(record)).then(saveAll));
  if (!overdue.has(record) && (await settlesInTime(saving.get(record)))) return;
  overdue.add(record);
  for (const draft of due().filter(({ trouble }) => !trouble))
    Object.assign(draft, { trouble: "waiting", reason: "The server has not answered." });
  redraw();
}

async function save(draft) {
  const { record, field, value } = draft;
  if (drafts.get(draft.id) !== draft) return;
  if (isSaved(draft)) return draft.composing ? void (draft.trouble = null) : discard(draft);
  if (record.deleted_at) return void (draft.trouble = "deleted");
  // An earlier save of ours may have arrived although its answer didn't.
  if (![draft.base, value, ...draft.sent].some((ours) => same(ours, record[field]))) {
    if (draft.composing) return;
    const both = canMerge(field, value) && merged(draft);
    if (!both?.clean) return void (draft.trouble = "conflict");
    remember(Object.assign(draft, { value: both.value, base: record[field], sent: [], trouble: null }));
    redraw();
    return save(draft);
  }
  if (!draft.sent.some((earlier) => same(earlier, value))) draft.sent.push(value);
  remember(draft);
  const { revision } = record; // The feed may move it on while we wait.
  try {
    const saved = await patch(pathOf(record), { [field]: value, revision });
    amend(record, saved.revision, { [field]: saved[field] });
    tellSaved({ record, field, from: draft.base, to: saved[field] });
    Object.assign(draft, { base: saved[field], sent: [], trouble: null });
    if (draft.value === value && !draft.composing) discard(draft);
    else if (drafts.has(draft.id)) remember(draft);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    if (error.code === "PIPELINE_EDIT_CONFLICT" && error.context.revision > revision) {
      amend(record, error.context.revision, error.context.current);
      redraw(); // Before anyone types over a text that is out of date.
      return save(draft); // It may have been another field that changed.
    }
    draft.reason = error.message;
    draft.trouble = error.code.endsWith("STALE_TARGET") ? "deleted" : error.passing ? "waiting" : "refused";
  }
}

function saveIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(flush, milliseconds);
}

function remember({ id, value, base, sent }) {
  withStorage((storage) => storage.setItem(PREFIX + id, JSON.stringify({ value, base, sent })));
}

/** Where storage is full or forbidden, a draft lasts as long as its page, which warns before it closes. */
function withStorage(use) {
  try {
    use(localStorage);
  } catch (error) {
    console.warn("Unsaved text can't be kept in this browser.", error);
  }
}

function plain(value) {
  if (typeof value === "string") return value.trim();
  if (Array.isArray(value)) return value.map(plain);
  if (!value || typeof value !== "object") return value;
  const entries = Object.entries(value).map(([key, inner]) => [key, plain(inner)]);
  return entries.filter(([, inner]) => inner !== "").sort();
}
