// A three-way merge of lists: of sentences, words, names or speeches.

import { align, equalPairs } from "./align.js";

/**
 * @template T
 * @typedef {{ base: T, mine: T, theirs: T }} Versions `mine` and `theirs` were each made from `base`.
 */

/**
 * @template T
 * @typedef {object} Rules
 * @property {(item: T) => string} text Items with the same text are the same.
 * @property {(versions: Versions<T>) => T | null} merge Merges an item that both kept. Null is a conflict.
 */

/**
 * Where the two conflict, `items` has theirs and then mine.
 * @template T
 * @param {Versions<T[]>} versions
 * @param {Rules<T>} rules
 * @returns {{ items: T[], clean: boolean }}
 */
export function mergeLists({ base, mine, theirs }, { text, merge }) {
  const [myEdit, theirEdit] = [editOf(base, mine, text), editOf(base, theirs, text)];
  /** What each has written since the last item that they agree on. @type {{ mine: T[], theirs: T[] }} */
  const open = { mine: [...myEdit.added[0]], theirs: [...theirEdit.added[0]] };
  /** @type {T[][]} */
  const runs = [];
  const close = () => runs.push(union(open.theirs.splice(0), open.mine.splice(0), text));
  let clean = true;

  for (const [index, was] of base.entries()) {
    const [myItem, theirItem] = [myEdit.kept[index], theirEdit.kept[index]];
    const kept = [...myItem, ...theirItem];
    const merged = kept.length === 2 ? merge({ base: was, mine: kept[0], theirs: kept[1] }) : null;
    if (merged !== null) {
      close();
      runs.push([merged]);
    } else if (kept.some((item) => text(item) !== text(was))) {
      clean = false;
      open.mine.push(...myItem);
      open.theirs.push(...theirItem);
    }
    open.mine.push(...myEdit.added[index + 1]);
    open.theirs.push(...theirEdit.added[index + 1]);
  }
  close();

  // Both may have moved one item, or added the same one, to different places.
  const [myCounts, theirCounts] = [tally(mine.map(text)), tally(theirs.map(text))];
  /** @type {Map<string, number>} */
  const seen = new Map();
  const all = runs.flat();
  const items = all.filter((item) => {
    const key = text(item);
    const earlier = seen.get(key) ?? 0;
    seen.set(key, earlier + 1);
    return earlier < Math.max(1, myCounts.get(key) ?? 0, theirCounts.get(key) ?? 0);
  });
  return { items, clean: clean && items.length === all.length };
}

/**
 * The one that has changed, or null if both have, in different ways.
 * @param {Versions<string>} versions
 */
export function pick({ base, mine, theirs }) {
  if (mine === base || mine === theirs) return theirs;
  return theirs === base ? mine : null;
}

/**
 * @template T, U
 * @param {Versions<T>} versions
 * @param {(version: T) => U} part
 * @returns {Versions<U>}
 */
export const mapVersions = ({ base, mine, theirs }, part) => ({
  base: part(base),
  mine: part(mine),
  theirs: part(theirs),
});

/**
 * For each item of `base`, what it became, if anything, and what was added before it.
 * @template T
 * @param {T[]} base
 * @param {T[]} edited
 * @param {(item: T) => string} text
 */
function editOf(base, edited, text) {
  /** @type {T[][]} */
  const kept = base.map(() => []);
  /** @type {T[][]} */
  const added = [[], ...base.map(() => [])];
  let [gap, next] = [0, 0];
  for (const [i, j] of align(base.map(text), edited.map(text))) {
    added[gap] = edited.slice(next, j);
    kept[i] = [edited[j]];
    [gap, next] = [i + 1, j + 1];
  }
  added[gap] = edited.slice(next);
  return { kept, added };
}

/**
 * Both lists in order, with what they share said once.
 * @template T
 * @param {T[]} first
 * @param {T[]} second
 * @param {(item: T) => string} text
 */
function union(first, second, text) {
  const ends = [...equalPairs(first.map(text), second.map(text)), [first.length, second.length]];
  return ends.flatMap(([i, j], index) => {
    const [lastI, lastJ] = ends[index - 1] ?? [-1, -1];
    return [...first.slice(lastI + 1, i), ...second.slice(lastJ + 1, j), ...first.slice(i, i + 1)];
  });
}

/** @param {string[]} keys */
function tally(keys) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}
