// One line of a history, with what changed.

import { config } from "../core/config.js";
import { h } from "../core/dom.js";
import { batchOutcome, capital, fieldName, joined, when } from "../core/words.js";
import { same } from "../data/drafts.js";
import { changedFields, differences } from "../data/events.js";
import { nameOf } from "../data/kinds.js";
import { find } from "../data/store.js";
import { bringBack } from "../data/text-undo.js";
import { addressOf, goTo, isOnThisPage } from "../inspector/linked.js";
import { button, versions } from "../ui/controls.js";
import { technical } from "../ui/trouble.js";
import { inWords, sizeOf } from "./lines.js";

/** @import { Line } from "./lines.js" */

/**
 * @typedef {object} Surroundings
 * @property {string} about The record whose history this is.
 * @property {() => void} close
 * @property {(id: string) => boolean} isDeletedVersion
 */

/** @param {string | null} id */
const named = (id) => (find(id) ? nameOf(find(id)) : undefined);

/** @type {(line: Line, around: Surroundings, ...more: unknown[]) => HTMLElement} */
export function row(line, around, ...more) {
  const [headline, rest] = inWords(line, named);
  const summary = line.explanation?.summary;
  const outcome = line.action === "batch.finished" && batchOutcome(line.after);
  const isAlone = sizeOf(line) === 1 || line.counts?.[line.action] === 1;
  const fields = changedFields(line);
  return h(
    "li",
    {},
    h(
      "div.grow.stack.tight",
      {},
      h(
        "div",
        {},
        h("p", {}, linked(line, around, h("bdi", {}, headline))),
        h("p.muted.small", {}, joined(when(line.at), rest, outcome, summary)),
      ),
      line.after.error && summary !== line.after.error && technical(line.after.error),
      isAlone &&
        differences(line, named).map(([name, old, now], index) => [
          versions([`${capital(name)}, before`, old], ["After", now]),
          bringBackButton(line, fields[index] ?? "", around),
        ]),
      more,
    ),
  );
}

/** @type {(line: Line, around: Surroundings, text: HTMLElement) => HTMLElement} */
function linked(line, { about, close, isDeletedVersion }, text) {
  if (line.action === "version.created" && !isDeletedVersion(line.target))
    return h("a", { href: `/versions/${line.target}/` }, text);
  if (!line.record || (line.record === about && !line.action.startsWith("comment."))) return text;
  const record = find(line.record) ?? { id: line.record };
  const part = line.action.startsWith("comment.") ? "comments" : "details";
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    if (!isOnThisPage(record, line.issue) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    close();
    goTo(record, part);
  };
  return h("a", { href: addressOf(record, line.issue, part), onclick }, text);
}

/** @type {(line: Line, field: string, around: Surroundings) => HTMLElement | false} */
function bringBackButton({ action, record: id, before }, field, { close }) {
  const record = find(id);
  if (!record || action !== `${record.type}.edited` || !config.kinds[record.type].texts.includes(field))
    return false;
  // A message can't be seen behind a dialog.
  const bring = () => {
    close();
    return bringBack(record, field, before[field]);
  };
  return h(
    "p.edits",
    { hidden: () => Boolean(record.deleted_at) || same(record[field], before[field]) },
    button(`Bring back the earlier ${fieldName(field)}`, bring, { kind: "small" }),
  );
}
