// How long a shot's dialogue takes, and the warning on a card that is too short for it.

import { h } from "../core/dom.js";
import { frameRate, secondsOf } from "../data/kinds.js";
import { stateOf, statusOf } from "../data/renders.js";
import { isStale, reviewOf, slotOf } from "../data/store.js";

/** @import { Shot } from "../data/picked.js" */

/** The pace by which an import estimates a shot's length. */
const WORDS_PER_SECOND = 2.7;
/** A count of words is rough, so it is only mentioned when it is this far over. */
const MARGIN = 1.15;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu;

/**
 * The take that plays with it. One that was made from dialogue which has all gone does not.
 * A stale one that someone chose or approved will stay, so it counts as current.
 * @type {(shot: Shot) => { take: string, seconds: number, isStale: boolean } | null}
 */
export function readingOf(shot) {
  const slot = slotOf(shot, "speech");
  if (!slot.take || !slot.seconds || (!slot.uploaded && !wordsIn(shot.dialogue))) return null;
  const stays = slot.chosen || reviewOf(slot).state === "approved";
  return { take: slot.take, seconds: slot.seconds, isStale: isStale(slot) && !stays };
}

/** @type {WeakMap<object, number>} */
const counted = new WeakMap();

/** Parentheticals are not read out. Two Chinese or Japanese characters count as a word. @param {{ line: string }[]} dialogue */
function wordsIn(dialogue) {
  if (!counted.has(dialogue)) {
    const text = dialogue.map(({ line }) => line.replaceAll(/[(（][^()（）]*[)）]/g, " ")).join(" ");
    const spaced = text.replaceAll(UNSPACED, " ").match(/\S*[\p{L}\p{N}]\S*/gu) ?? [];
    counted.set(dialogue, spaced.length + (text.match(UNSPACED) ?? []).length / 2);
  }
  return counted.get(dialogue) ?? 0;
}

/** Blank if it fits. @param {Shot} shot */
export function overrunOf(shot) {
  const [reading, room] = [readingOf(shot), secondsOf(shot)];
  if (reading && !reading.isStale) {
    const over = reading.seconds - room;
    return over > 0.5 / frameRate() ? `Speech runs ${Math.max(over, 0.1).toFixed(1)} s over` : "";
  }
  const seconds = wordsIn(shot.dialogue) / WORDS_PER_SECOND;
  return seconds > room * MARGIN ? `Needs about ${Math.ceil(seconds)} s` : "";
}

/** One that no longer plays needs nobody's attention. @param {Shot} shot */
export const hasStaleReading = (shot) => Boolean(readingOf(shot)) && isStale(slotOf(shot, "speech"));

/** Only for one that has failed or is stale. @param {Shot} shot */
export function readingBadge(shot) {
  const slot = () => slotOf(shot, "speech");
  const isShown = () =>
    stateOf(slot()) === "failed" || (stateOf(slot()) === "stale" && hasStaleReading(shot));
  return h(
    "span.badge.warn",
    { hidden: () => !isShown() },
    () => isShown() && `Reading · ${statusOf(slot())}`,
  );
}

/** @param {Shot} shot */
export const overrunWarning = (shot) =>
  h("span.overrun", { hidden: () => !overrunOf(shot) }, () => overrunOf(shot));
