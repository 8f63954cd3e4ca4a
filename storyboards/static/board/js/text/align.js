// Finds which items of one list became which items of another.

import { words } from "./pieces.js";

/** @typedef {[number, number]} Pair An index in each list. Pairs never cross. */

/** Past this many comparisons, items are paired by position, so that typing stays quick. */
const MOST_COMPARISONS = { equal: 4_000_000, alike: 10_000 };

/**
 * The longest common subsequence.
 * @param {string[]} before
 * @param {string[]} after
 * @returns {Pair[]}
 */
export function equalPairs(before, after) {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  /** @type {Pair} */
  const end = [before.length - tail, after.length - tail];
  const middle = bestPairs([head, head], end, (i, j) => +(before[i] === after[j]), MOST_COMPARISONS.equal);
  return [...diagonal([0, 0], head), ...middle, ...diagonal(end, tail)];
}

/**
 * The equal items, and between them those that were edited, told by the words that they keep.
 * @param {string[]} before
 * @param {string[]} after
 * @returns {Pair[]}
 */
export function align(before, after) {
  /** @type {Map<string, Set<string>>} */
  const vocabularies = new Map();
  /** @param {string} text */
  const wordsOf = (text) => {
    const found = vocabularies.get(text) ?? new Set(words(text.toLowerCase()).map((word) => word.text));
    vocabularies.set(text, found);
    return found;
  };
  /** Never 0, since an item that was rewritten outright is still that item. @type {Score} */
  const likeness = (i, j) => {
    const [one, other] = [wordsOf(before[i]), wordsOf(after[j])];
    return 0.01 + [...one].filter((word) => other.has(word)).length / (one.size + other.size || 1);
  };
  /** @type {Pair[]} */
  const anchors = [[-1, -1], ...equalPairs(before, after), [before.length, after.length]];
  return anchors
    .slice(1)
    .flatMap((anchor, index) => {
      const [i, j] = anchors[index];
      return [...bestPairs([i + 1, j + 1], anchor, likeness, MOST_COMPARISONS.alike), anchor];
    })
    .slice(0, -1);
}

/** @typedef {(i: number, j: number) => number} Score */

/** @type {(start: Pair, length: number) => Pair[]} */
const diagonal = ([i, j], length) => Array.from({ length }, (_, step) => [i + step, j + step]);

/**
 * The pairs from `start` up to `end` whose scores add up to the most. A score of 0 is no pair.
 * @param {Pair} start
 * @param {Pair} end
 * @param {Score} score
 * @param {number} limit
 * @returns {Pair[]}
 */
function bestPairs(start, end, score, limit) {
  const [top, left] = start;
  const [rows, columns] = [end[0] - top, end[1] - left];
  if (!rows || !columns) return [];
  if (rows * columns > limit) return diagonal(start, Math.min(rows, columns)).filter(([i, j]) => score(i, j));
  const best = Array.from({ length: rows + 1 }, () => new Float32Array(columns + 1));
  for (let i = rows - 1; i >= 0; i--) {
    for (let j = columns - 1; j >= 0; j--) {
      best[i][j] = Math.max(best[i + 1][j], best[i][j + 1], best[i + 1][j + 1] + score(top + i, left + j));
    }
  }
  /** @type {Pair[]} */
  const pairs = [];
  for (let [i, j] = [0, 0]; i < rows && j < columns; ) {
    const gain = score(top + i, left + j);
    if (gain && best[i][j] === Math.fround(best[i + 1][j + 1] + gain)) pairs.push([top + i++, left + j++]);
    else if (best[i][j] === best[i + 1][j]) i++;
    else j++;
  }
  return pairs;
}
