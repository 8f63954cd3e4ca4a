// Naming a member with @.

import { fill, h } from "../core/dom.js";

/** As in storyboards/review/comments_content.py. */
const MENTION = /((?<![\p{L}\p{N}_.+-])@[\p{L}\p{N}_.@+-]+)/u;
const BEGUN = /(?<![\p{L}\p{N}_.+-])@([\p{L}\p{N}_.@+-]*)$/u;
const MOST_SUGGESTED = 6;

/**
 * A comment's text, with each member's name in bold.
 * @param {string} text
 * @param {string[]} names
 */
export function withMentions(text, names) {
  const known = new Set(names.map((name) => `@${name.toLowerCase()}`));
  return text.split(MENTION).map((part) => {
    const name = [part, part.replace(/[.@+-]+$/, "")].find((typed) => known.has(typed.toLowerCase()));
    return name ? [h("b", {}, name), part.slice(name.length)] : part;
  });
}

/**
 * Buttons that finish the name which is being typed in `field`.
 * @param {HTMLTextAreaElement} field
 * @param {() => Promise<string[]>} names
 */
export function suggestions(field, names) {
  const element = h("p.row.suggestions", {});
  const begun = () => field.value.slice(0, field.selectionStart).match(BEGUN)?.[1];
  /** @param {string} name */
  const finish = (name) => {
    const [typed, end] = [begun(), field.selectionStart];
    field.focus();
    if (typed !== undefined) field.setRangeText(`${name} `, end - typed.length, end, "end");
    field.dispatchEvent(new Event("input"));
  };
  field.addEventListener("input", async () => {
    const all = begun() === undefined ? [] : await names();
    const typed = begun()?.toLowerCase();
    const fitting = all.filter((name) => typed !== undefined && name.toLowerCase().startsWith(typed));
    fill(
      element,
      fitting
        .slice(0, MOST_SUGGESTED)
        .map((name) => h("button.badge", { onclick: () => finish(name) }, `@${name}`)),
    );
  });
  return element;
}
