// A take's review in the side panel: who approved what and when, what has changed since, and the buttons.

import { list, thumbnailUrl } from "../core/api.js";
import { fill, follow, h } from "../core/dom.js";
import { look, review, withdraw } from "../data/approvals.js";
import { KINDS, nameOf, partsOf } from "../data/kinds.js";
import { find, parentOf, reviewOf, slotOf } from "../data/store.js";
import { marked } from "../dialogs/text-changes.js";
import { button } from "../ui/controls.js";
import { reviewBadge, signed, whoAndWhen } from "./badge.js";

/** @import { Verdict } from "../data/approvals.js" */
/** @import { Row } from "../data/work.js" */
/** @import { Span } from "../dialogs/text-changes.js" */

/**
 * @typedef {{ name: string, before: unknown, is_take: boolean, spans: Span[] }} Change
 * @typedef {object} Review
 * @property {string} verdict
 * @property {string | null} take
 * @property {string | null} reviewer
 * @property {string | null} version
 * @property {string} at
 * @property {Change[]} outdated_by
 */

/** @type {Record<string, string>} */
const DEEDS = { approved: "Approved", retake: "Sent back", withdrawn: "Withdrawn" };

/** @type {(record: Row, field: string) => HTMLElement} */
export function reviewPanel(record, field) {
  const slot = () => slotOf(record, field);
  const state = () => reviewOf(slot()).state;
  /** @type {(text: string, verdict: Verdict, given: string) => HTMLElement} */
  const verdictButton = (text, verdict, given) =>
    button(text, () => review(verdict, look(record, field)), {
      kind: "small",
      "aria-pressed": () => state() === given,
      "data-review": given,
    });
  const approve = verdictButton("Approve", "approve", "approved");
  const takeBack = async () => {
    await withdraw(record, field);
    approve.focus();
  };
  return h(
    "section.review.stack.tight",
    { "aria-label": `Review of ${nameOf(record)}`, hidden: () => !slot().take },
    h(
      "p.row.small",
      {},
      reviewBadge(slot),
      h("bdi.muted", {}, () => whoAndWhen(slot()) || "Not reviewed"),
    ),
    h(
      "p.row.edits",
      {},
      approve,
      verdictButton("Ask for a retake", "retake", "retake"),
      button("Withdraw", takeBack, { kind: "small", hidden: () => state() === "none" }),
    ),
    verdicts(record, field),
  );
}

/** @type {(record: Row, field: string) => HTMLElement} */
function verdicts(record, field) {
  const slot = () => slotOf(record, field);
  const changes = h("div.outdating", { hidden: true });
  const rows = h("ol.lines");
  const history = h("details.small", { hidden: true }, h("summary", {}, "All verdicts"), rows);
  const key = () => {
    const { state, at } = reviewOf(slot());
    const related = [record, find(parentOf(record)), ...(KINDS[record.type].part ? partsOf(record) : [])];
    const texts = state === "outdated" && related.map((each) => each && [each.id, each.revision]);
    return JSON.stringify([slot().take, state, at, texts]);
  };
  follow(history, key, async (/** @type {string} */ asked) => {
    /** @type {Review[]} */
    const reviews = slot().take ? await list(`slots/${slot().id}/reviews/`) : [];
    if (asked !== key()) return;
    const since = reviews.flatMap((each) => each.outdated_by);
    fill(changes, h("h3", {}, "Changed since it was approved"), h("dl", {}, since.map(change)));
    fill(rows, reviews.map(row));
    [changes.hidden, history.hidden] = [!since.length, !reviews.length];
  });
  return h("div", {}, changes, history);
}

/** @type {(take: unknown, alt: string) => unknown} */
const thumbnail = (take, alt) => take && h("span.thumb", {}, h("img", { src: thumbnailUrl(take), alt }));

/** @param {Change} change */
const change = ({ name, before, is_take, spans }) => [
  h("dt.caption", {}, name),
  is_take
    ? h("dd.row.whole", {}, thumbnail(before, "The approved take"), "The approval is of this other take.")
    : h("dd", { dir: "auto" }, spans.map(marked)),
];

/** @param {Review} review */
const row = ({ verdict, take, reviewer, version, at }) =>
  h(
    "li",
    {},
    verdict !== "withdrawn" && thumbnail(take, "Its take"),
    h("bdi.grow", {}, signed(`${DEEDS[verdict]}${version ? " in a version" : ""}`, reviewer, at)),
  );
