// Shows whether all is saved, and each edit that needs a decision before it can be.

import { fill, h, swap } from "../core/dom.js";
import { each } from "../core/lists.js";
import { asText, fieldName } from "../core/words.js";
import { allDrafts, discard, insist, release, retry } from "../data/drafts.js";
import { nameOf, titleOf } from "../data/kinds.js";
import { find } from "../data/store.js";
import { restore } from "../data/structure.js";
import { button, versions } from "./controls.js";

const PROSE = [
  "description",
  "caption",
  "sfx",
  "logline",
  "synopsis",
  "style",
  "negative_prompt",
  "masthead",
  "raw_text",
];

export function showUnsaved() {
  const troubled = () => allDrafts().filter((draft) => draft.trouble);
  let hasTyped = false;
  fill(document.getElementById("saving"), () => {
    hasTyped ||= allDrafts().length > 0;
    if (troubled().length) return "Not saved yet";
    return allDrafts().length ? "Saving…" : hasTyped && "Saved";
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
    if (troubled().length) event.preventDefault();
  });
}

const small = (text, action, kind = "") => button(text, action, { kind: `small${kind}` });
const mine = (draft) => ["Yours", () => asText(draft.value)];
const subject = ({ record, field }) => `${fieldName(field)} of ${nameOf(record)}`;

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
    const both = () =>
      Array.isArray(draft.value) ? union(theirs(), draft.value) : `${theirs()}\n\n${draft.value}`;
    return [
      h("strong", {}, `Someone else changed the ${subject(draft)}`),
      versions(mine(draft), ["Theirs", () => asText(theirs())]),
      h(
        "p.row",
        {},
        (Array.isArray(draft.value) || PROSE.includes(draft.field)) &&
          small("Keep both", () => insist(draft, both()), ".primary"),
        small("Keep mine", () => insist(draft)),
        small("Keep theirs", () => discard(draft)),
      ),
    ];
  },

  deleted: (draft) => [
    h("strong", {}, `${titleOf(draft.record)} was deleted while you were typing`),
    versions(mine(draft)),
    h(
      "p.row",
      {},
      small("Restore it and save", () => rescue(draft), ".primary"),
      small("Discard mine", () => discard(draft)),
    ),
  ],
};

const union = (first, second) => [
  ...new Map([...first, ...second].map((entry) => [asText([entry]), entry])).values(),
];

async function rescue(draft) {
  const { record } = draft;
  const holder = find(record.deleted_with ?? record.scene ?? record.page);
  if (holder?.deleted_at) await restore(holder);
  await restore(record);
  await retry(draft);
}
