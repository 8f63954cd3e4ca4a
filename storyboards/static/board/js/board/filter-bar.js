// The board's filter. It is kept in the page's address, so that a reload or a link keeps it.

import { h, redraw, set } from "../core/dom.js";
import { count } from "../core/words.js";
import { filter, isFiltered, matches, setFilter } from "../data/filter.js";
import { KINDS, partsOf } from "../data/kinds.js";
import { issue, listOf } from "../data/store.js";
import { button, checkbox, select } from "../ui/controls.js";

/** @import { Row } from "../data/work.js" */

const REVIEWS = [
  ["", "Any review state"],
  ["none", "Not reviewed"],
  ["approved", "Approved"],
  ["retake", "Sent back for a retake"],
  ["outdated", "Approval outdated"],
];

const asked = new URLSearchParams(location.search);
setFilter({
  comments: asked.has("comments"),
  stale: asked.has("stale"),
  review: REVIEWS.find(([state]) => state === asked.get("review"))?.[0] ?? "",
});
let isOpen = isFiltered();

/** @param {Partial<typeof filter>} changes */
function change(changes) {
  setFilter(changes);
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(filter)) {
    if (value) address.searchParams.set(name, String(value));
    else address.searchParams.delete(name);
  }
  history.replaceState(null, "", address);
  redraw();
}

/** @param {string} review */
export function filterByReview(review) {
  isOpen = true;
  change({ review });
}

/** Closing the bar clears the filter, so that no card is ever hidden with nothing to say so. */
export function filterButton() {
  const toggle = () => {
    isOpen = !isOpen;
    change({ comments: false, stale: false, review: "" });
  };
  return button("Filter", toggle, { symbol: "filter", "aria-expanded": () => isOpen });
}

/** @param {"scene" | "page"} type */
export function filterBar(type) {
  /** @type {(label: string, name: "comments" | "stale") => HTMLElement} */
  const box = (label, name) =>
    checkbox(label, { checked: () => filter[name], onchange: () => change({ [name]: !filter[name] }) });
  const review = select(
    { "aria-label": "Review state", onchange: () => change({ review: review.value }) },
    REVIEWS,
  );
  return h(
    "section.filter-bar.row",
    { "aria-label": "Filter", hidden: () => !isOpen },
    box("Open comments", "comments"),
    box("Stale", "stale"),
    set(review, { value: () => filter.review }),
    h("p.muted.grow", { role: "status" }, () => isFiltered() && tally(type)),
  );
}

/**
 * Such as "3 of 120 shots, and 1 scene".
 * @param {"scene" | "page"} type
 */
function tally(type) {
  /** @type {Row[]} */
  const groups = listOf(type);
  const parts = groups.flatMap(partsOf);
  const covers =
    type === "page" ? listOf("cover").filter((/** @type {Row} */ c) => c.issue === issue().id) : [];
  const others = [
    [groups.filter(matches).length, type],
    [covers.filter(matches).length, "cover"],
  ].flatMap(([number, noun]) => (number ? [`, and ${count(number, noun)}`] : []));
  return `${parts.filter(matches).length.toLocaleString("en")} of ${count(parts.length, KINDS[type].part)}${others.join("")}`;
}
