// Keeps a caret beside the same words while the text around it changes.

import { equalPairs } from "./align.js";
import { sentences, words } from "./pieces.js";

/** @import { Piece } from "./pieces.js" */

/**
 * What to find again, surest first: words repeat more than sentences, and punctuation more than words.
 * @type {((text: string) => ReturnType<typeof spans>)[]}
 */
const LANDMARKS = [
  (text) => spans(sentences(text)),
  (text) => spans(words(text)).filter((word) => /[\p{L}\p{N}]/u.test(word.text)),
  (text) => spans(words(text)),
];

/**
 * What a control that showed `before`, with its caret `at`, should show for `after`. The space or blank line
 * that was typed for the next word is kept, although the stored text has none.
 * @param {string} before
 * @param {string} after
 * @param {number} at
 */
export function carryTyping(before, after, at) {
  const lastWord = before.slice(0, at).trimEnd().length;
  const nextWord = before.length - before.slice(at).trimStart().length;
  const touchesAWord = lastWord === at || (nextWord === at && at < before.length);
  if (touchesAWord) return { text: after, at: carryCaret(before, after, at) };
  const head = after.slice(0, lastWord && carryCaret(before, after, lastWord)).trimEnd();
  const rest = after.slice(head.length);
  const typed = head + before.slice(lastWord, at);
  const tail = nextWord > at ? before.slice(at, nextWord) + rest.trimStart() : rest;
  return { text: typed + tail, at: typed.length };
}

/**
 * Where the offset `at` in `before` is in `after`. If its words are gone, it follows what replaced them.
 * @param {string} before
 * @param {string} after
 * @param {number} at
 * @returns {number}
 */
export function carryCaret(before, after, at, [cut, ...finer] = LANDMARKS) {
  if (!cut) return withinChange(before, after, at);
  const [old, fresh] = [cut(before), cut(after)];
  const texts = [old, fresh].map((list) => list.map(({ text }) => text));
  let [from, to, fromEnd, toEnd] = [0, 0, before.length, after.length];
  for (const [i, j] of equalPairs(texts[0], texts[1])) {
    if (at < old[i].start) {
      [fromEnd, toEnd] = [old[i].start, fresh[j].start];
      break;
    }
    if (at <= old[i].end) return fresh[j].start + at - old[i].start;
    [from, to] = [old[i].end, fresh[j].end];
  }
  return to + carryCaret(before.slice(from, fromEnd), after.slice(to, toEnd), at - from, finer);
}

/** @type {(before: string, after: string, at: number) => number} */
function withinChange(before, after, at) {
  if (at < before.length && after.startsWith(before.slice(0, at))) return at;
  return after.endsWith(before.slice(at)) ? after.length - (before.length - at) : after.trimEnd().length;
}

/** @param {Piece[]} pieces */
function spans(pieces) {
  let end = 0;
  return pieces.map(({ gap, text }) => {
    end += gap.length + text.length;
    return { text, start: end - text.length, end };
  });
}
