// Shows whether all is saved, and each edit that needs a decision before it can be.

import { fill, h, swap } from "../core/dom.js";
import { each } from "../core/lists.js";
import { asText, fieldName } from "../core/words.js";
import { allUnsent } from "../comments/unsent.js";
import { allDrafts, discard, insist, isSaved, merged, release, retry } from "../data/drafts.js";
import { nameOf, titleOf } from "../data/kinds.js";
import { find } from "../data/store.js";
import { restore } from "../data/structure.js";
import { actions } from "../data/writes.js";
import { canMerge } from "../text/merge.js";
import { button, versions } from "./controls.js";

export function showUnsaved() {
  const troubled = () => allDrafts().filter((draft) => draft.trouble);
  let [saysSaved, failures] = [false, 0];
  fill(document.getElementById("saving"), () => {
    const isSaving = actions.open > 0 || allDrafts().some((draft) => !draft.composing || !isSaved(draft));
    // "Saved" would be untrue of an action that has just failed.
    saysSaved = isSaving || (saysSaved && actions.failures === failures);
    failures = actions.failures;
    if (troubled().length) return "Not saved yet";
    if (actions.late) return "Waiting for the server…";
    if (!isSaving && allUnsent().length) return "Comment not sent yet";
    return isSaving ? "Saving…" : saysSaved && "Saved";
  });
  each(document.getElementById("unsaved"), troubled, (draft) =>
    swap(
      h("div.rescue.stack.tight"),
      () => draft.trouble,
      (trouble) => trouble && CARDS[trouble](draft),
    ),
  );
  document.addEventListener("visibilitychange", () => document.hidden && release());
  addEventListener("beforeunload", (event) => {
    release();
    if (troubled().length || actions.open) event.preventDefault();
  });
}

const small = (text, action, kind = "") => button(text, action, { kind: `small${kind}` });
const mine = (draft) => ["Yours", () => asText(draft.value)];
const subject = ({ record, field }) => `${fieldName(field)} of ${nameOf(record)}`;
const fateOf = ({ merged_into }) => (merged_into ? `merged into ${nameOf(find(merged_into))}` : "deleted");

const CARDS = {
  waiting: (draft) => [
    h("strong", {}, `The ${subject(draft)} is not saved yet`),
    h(
      "p.muted",
      {},
      () => `${draft.reason} Your text is kept in this browser, and will be saved as soon as it can be.`,
    ),
  ],

  refused: (draft) => [
    h("strong", {}, `The ${subject(draft)} was not saved`),
    h("p", {}, () => draft.reason.replace(`${draft.field}: `, "")),
    versions(mine(draft)),
    h(
      "p.row",
      {},
      small("Try again", () => retry(draft)),
      small("Discard mine", () => discard(draft)),
    ),
  ],

  conflict(draft) {
    const theirs = () => draft.record[draft.field];
    return [
      h("strong", {}, `Someone else changed the ${subject(draft)}`),
      versions(mine(draft), ["Theirs", () => asText(theirs())]),
      h(
        "p.row",
        {},
        canMerge(draft.field, draft.value) &&
          small("Keep both", () => insist(draft, merged(draft).value), ".primary"),
        small("Keep mine", () => insist(draft)),
        small("Keep theirs", () => discard(draft)),
      ),
    ];
  },

  deleted: (draft) => [
    h("strong", {}, `${titleOf(draft.record)} was ${fateOf(draft.record)} while you were typing`),
    versions(mine(draft)),
    h(
      "p.row",
      {},
      small(draft.record.merged_into ? "Undo the merge and save" : "Restore it and save", () => rescue(draft), ".primary"),
      small("Discard mine", () => discard(draft)),
    ),
  ],
};

async function rescue(draft) {
  const { record } = draft;
  const holder = find(record.deleted_with ?? record.scene ?? record.page);
  if (holder?.deleted_at) await restore(holder);
  await restore(record);
  await retry(draft);
}
