// Merges two people's edits of a field: prose by sentence, dialogue by speech, and names one by one.

import { mapVersions, mergeLists, pick } from "./merge-lists.js";
import { joinSentences, joinWords, sentences, words } from "./pieces.js";

/** @import { Versions } from "./merge-lists.js" */
/** @import { Piece } from "./pieces.js" */
/** @typedef {Record<string, string>} Speech */
/** @typedef {string | string[] | Speech[]} Value */
/** @typedef {{ value: Value, clean: boolean }} Merged */

/** A heading, label or number is one thing, so two edits of it always conflict. */
const PROSE = [
  "caption",
  "description",
  "logline",
  "masthead",
  "negative_prompt",
  "raw_text",
  "sfx",
  "style",
  "synopsis",
];

/** @type {(field: string, value: unknown) => boolean} */
export const canMerge = (field, value) => Array.isArray(value) || PROSE.includes(field);

/**
 * It is not `clean` if both changed the same sentence. Its `value` then keeps both, theirs first.
 * @param {Versions<Value>} versions
 * @returns {Merged}
 */
export function merge(versions) {
  if (typeof versions.mine === "string") return mergeProse(mapVersions(versions, String));
  if (Object.values(versions).some((list) => typeof list[0] === "object")) {
    return mergeDialogue(/** @type {Versions<Speech[]>} */ (versions));
  }
  const names = /** @type {Versions<string[]>} */ (versions);
  const { items, clean } = mergeLists(names, { text: String, merge: pick });
  return { value: items, clean };
}

/** The same for speeches that the server would store alike. @param {Speech} speech */
export const speechText = ({ character = "", manner = "", line = "" }) =>
  [character, manner, line].map((part) => part.trim()).join("\t");

/** @param {Piece} piece */
const textOf = (piece) => piece.text;

/** @param {Versions<string>} versions */
function mergeProse(versions) {
  const trimmed = mapVersions(versions, (text) => text.trim());
  const plain = pick(trimmed);
  if (plain !== null) return { value: plain, clean: true };
  const split = mapVersions(trimmed, sentences);
  let byWord = false;
  const { items, clean } = mergeLists(split, {
    text: textOf,
    merge(sentence) {
      const texts = mapVersions(sentence, textOf);
      byWord ||= pick(texts) === null;
      return spaced(sentence, pick(texts) ?? mergeWords(texts));
    },
  });
  const shareNothing = items.length === split.mine.length + split.theirs.length;
  return {
    value: shareNothing ? oneAfterTheOther(trimmed) : joinSentences(items),
    // Two people who each fill in a blank have written rival texts.
    clean: clean && !byWord && Boolean(trimmed.base),
  };
}

/** @param {Versions<string>} versions */
const oneAfterTheOther = ({ mine, theirs }) => `${theirs.trim()}\n\n${mine.trim()}`.trim();

/** @param {Versions<string>} sentence */
function mergeWords(sentence) {
  const { items, clean } = mergeLists(mapVersions(sentence, words), {
    text: textOf,
    merge: (word) => spaced(word, pick(mapVersions(word, textOf))),
  });
  return clean ? joinWords(items) : null;
}

/** @type {(piece: Versions<Piece>, text: string | null) => Piece | null} */
const spaced = (piece, text) =>
  text === null ? null : { text, gap: pick(mapVersions(piece, ({ gap }) => gap)) ?? piece.mine.gap };

/** @param {Versions<Speech[]>} versions */
function mergeDialogue(versions) {
  let linesAreClean = true;
  const { items, clean } = mergeLists(versions, {
    text: speechText,
    merge(speech) {
      /** @param {string} name */
      const part = (name) => mapVersions(speech, (version) => version[name]?.trim() ?? "");
      const [character, manner] = [pick(part("character")), pick(part("manner"))];
      const line = mergeProse(part("line"));
      const areRivals = !line.clean && line.value === oneAfterTheOther(part("line"));
      if (character === null || manner === null || areRivals) return null;
      linesAreClean &&= line.clean;
      return { character, manner, line: line.value };
    },
  });
  return { value: items, clean: clean && linesAreClean };
}
