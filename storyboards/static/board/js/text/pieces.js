// Cuts text into sentences and words.

/**
 * @typedef {object} Piece
 * @property {string} gap The white space before it.
 * @property {string} text
 */

const STOP = /(?:[.!?…؟।]|(?<wide>[。！？]))["'”’»)\]」』]{0,3}$/u;
const SENTENCE_BREAK =
  /(?<=[.!?…؟।]["'”’»)\]]{0,3})(?=\s)|(?<=[。！？][」』”]{0,3})(?![。！？」』”])|(?=\n)/u;
const WORD = /\p{Ideographic}|(?:(?!\p{Ideographic})[\p{L}\p{M}\p{N}])+|\s+|\S/gu;

/** A line's end also ends a sentence. @param {string} text */
export const sentences = (text) => pieces(text.split(SENTENCE_BREAK));

/** A punctuation mark or an ideograph counts as a word. @param {string} text */
export const words = (text) => pieces(text.match(WORD) ?? []);

/**
 * Sentences that were not neighbours are kept from running into one.
 * @param {Piece[]} list
 */
export const joinSentences = (list) =>
  join(list, (before, { gap }) => {
    const stop = before.text.match(STOP);
    if (!stop) return gap.includes("\n") ? gap : "\n";
    return stop.groups?.wide ? gap : gap || " ";
  });

/** @param {Piece[]} list */
export const joinWords = (list) =>
  join(list, (before, { gap, text }) => gap || (words(before.text + text).length > 1 ? "" : " "));

/**
 * @param {Piece[]} list
 * @param {(before: Piece, piece: Piece) => string} between
 */
const join = (list, between) =>
  list.map((piece, index) => (index ? between(list[index - 1], piece) : "") + piece.text).join("");

/** @param {string[]} parts */
function pieces(parts) {
  /** @type {Piece[]} */
  const found = [];
  let gap = "";
  for (const part of parts) {
    const text = part.trim();
    gap += part.slice(0, part.length - part.trimStart().length);
    if (!text) continue;
    found.push({ gap, text });
    gap = part.slice(part.trimEnd().length);
  }
  return found;
}
