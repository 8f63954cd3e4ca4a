// What has changed since the round before.

import { h } from "../../board/js/core/dom.js";
import { button } from "../../board/js/ui/controls.js";
import { comparisonView } from "../../board/js/versions/comparison.js";
import { urls } from "./link.js";
import { verdictBadge } from "./verdicts.js";

/** @import { Item, Visit } from "./link.js" */
/** @import { Reader } from "./sheet.js" */

/** A word for each id that is new, has changed or has moved. @param {Visit["changes"]} changes */
export function newsIn(changes) {
  /** @type {Map<string, string>} */
  const news = new Map();
  if (!changes) return news;
  for (const { moved, changed, added } of [
    changes,
    changes.scenes,
    changes.pages,
    changes.panels,
    changes.covers,
  ]) {
    for (const { id, with_holder: withHolder } of moved) if (!withHolder) news.set(id, "Moved");
    for (const { id } of changed) news.set(id, "Changed");
    for (const { id } of added) news.set(id, "New");
  }
  return news;
}

/** @type {(items: Item[], reader: Reader) => unknown} */
export function changesTab(items, { visit: { changes, version }, open }) {
  if (!changes) return false;
  const byId = new Map(items.map((item) => [item.id, item]));
  // A panel with no picture of its own is approved with its page.
  for (const page of version.pages)
    for (const { id, pictures } of page.parts) if (!pictures.length) byId.set(id, page);
  /** @param {{ id: string }} difference */
  function actions({ id }) {
    const item = byId.get(id);
    if (!item) return false;
    const review = button("Review", () => open(item), {
      kind: "small",
      "aria-label": `Review ${item.title}`,
    });
    return [verdictBadge(item.pictures[0]), review];
  }
  return [
    h("p.lead", {}, "This is what has changed since ", h("b", {}, h("bdi", {}, changes.version.name)), "."),
    comparisonView(changes, { urls, names: [changes.version.name, version.name], actions }),
  ];
}
