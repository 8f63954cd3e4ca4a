// Reference pictures and costumes, and whose they are.

import { find, listOf } from "./store.js";

/** @typedef {{ id: string, type: string } & Record<string, any>} Row */

/**
 * The nearest: a costume's picture also names its character, and every picture its series.
 * @param {Row} reference
 * @returns {Row}
 */
export const holderOf = ({ costume, character, place, prop, series }) =>
  find(costume ?? character ?? place ?? prop ?? series);

/**
 * The most important first.
 * @param {Row} holder
 * @returns {Row[]}
 */
export function referencesOf(holder) {
  /** @type {Row[]} */
  const all = listOf("reference");
  return all.filter((reference) => holderOf(reference) === holder).sort((a, b) => a.rank - b.rank);
}

/**
 * @param {Row} character
 * @returns {Row[]}
 */
export function costumesOf(character) {
  /** @type {Row[]} */
  const all = listOf("costume");
  return all.filter((costume) => costume.character === character.id);
}

/**
 * "picture 2 of WILL", or "style picture 1".
 * @param {Row} reference
 */
export function referenceName(reference) {
  const holder = holderOf(reference);
  const number = referencesOf(holder).indexOf(reference) + 1;
  const picture = number ? `picture ${number}` : "picture";
  return holder.type === "series" ? `style ${picture}` : `${picture} of ${holder.name}`;
}
