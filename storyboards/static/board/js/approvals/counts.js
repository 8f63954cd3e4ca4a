// How many of the board's pictures are in each review state. Each count filters the board.

import { renderRetakes } from "../batches/starting.js";
import { filterByReview } from "../board/filter-bar.js";
import { h, watch } from "../core/dom.js";
import { filter, hasReview } from "../data/filter.js";
import { isLocked, partsOf } from "../data/kinds.js";
import { anyReviews, issue, listOf } from "../data/store.js";
import { button } from "../ui/controls.js";

/** @import { Row } from "../data/work.js" */

const STATES = { approved: "approved", retake: "sent back", outdated: "outdated", none: "not reviewed" };

/** @type {(type: "scene" | "page") => Row[]} */
export const recordsOn = (type) => [
  ...listOf(type).flatMap((/** @type {Row} */ group) => [group, ...partsOf(group)]),
  ...(type === "page"
    ? listOf("cover").filter((/** @type {Row} */ cover) => cover.issue === issue().id)
    : []),
];

/** @param {"scene" | "page"} type */
export function reviewCounts(type) {
  /** @type {Record<string, number>} */
  const counts = {};
  const element = h("div.review-counts.row", { role: "group", "aria-label": "Review" });
  watch(element, () => {
    const records = anyReviews() ? recordsOn(type) : [];
    for (const state in STATES) counts[state] = records.filter((record) => hasReview(record, state)).length;
    element.hidden = !(counts.approved || counts.retake || counts.outdated);
  });
  /** @param {[string, string]} entry */
  const link = ([state, words]) =>
    h(
      "a.badge",
      {
        href: `?review=${state}`,
        hidden: () => !counts[state] && filter.review !== state,
        "data-review": state,
        "aria-current": () => filter.review === state,
        onclick(/** @type {Event} */ event) {
          event.preventDefault();
          filterByReview(filter.review === state ? "" : state);
        },
      },
      () => `${counts[state].toLocaleString("en")} ${words}`,
    );
  element.append(
    ...Object.entries(STATES).map(link),
    button("Render the retakes", () => renderRetakes(recordsOn(type)), {
      kind: "small.edits",
      hidden: () => !counts.retake,
      disabled: () => isLocked(type),
    }),
  );
  return element;
}
