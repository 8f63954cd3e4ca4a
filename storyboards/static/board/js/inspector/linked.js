// Addresses that lead to a record: `#ID` to its card, and `#ID/details` or `#ID/comments` into the side panel.

import { reveal } from "../board/scrolling.js";
import { config } from "../core/config.js";
import { KINDS } from "../data/kinds.js";
import { find } from "../data/store.js";
import { inspectComments, inspectText } from "./comments.js";

/** @typedef {{ id: string, type?: string }} Named A record of another issue has no `type` here. */

/** @type {(record: Named, issue: string | null) => string} */
function pageOf({ type = "" }, issue) {
  if (issue && type === "issue" && config.issue) return location.pathname;
  if (issue) return `/issues/${issue}/${config.kinds[type]?.lock === "comic_locked" ? "comic/" : ""}`;
  const tab = type === "series" ? "settings" : config.kinds[type]?.path;
  return `/series/${config.series}/${config.seriesTabs.includes(tab) ? tab : "issues"}/`;
}

/** @type {(record: Named, issue: string | null, part: string) => string} */
export const addressOf = (record, issue, part) => `${pageOf(record, issue)}#${record.id}/${part}`;

/** @type {(record: Named, issue: string | null) => boolean} */
export const isOnThisPage = (record, issue) => pageOf(record, issue) === location.pathname;

/** @type {(record: any, part?: string) => Promise<void>} */
export async function goTo(record, part) {
  await reveal(record, { block: KINDS[record.type]?.part ? "start" : "center" });
  const hasDetails = record.type in KINDS || ["issue", "season"].includes(record.type);
  if (part === "comments" && record.type in KINDS) await inspectComments(record);
  else if (part === "details" && hasDetails) await inspectText(record);
}

/** Go to what the address names, now and whenever it changes. */
export function followLinks() {
  function follow() {
    const [id, part] = location.hash.slice(1).split("/");
    const record = find(id);
    if (!record) return;
    const isOnOtherTab =
      config.issue && record.type in KINDS && !record.season && !isOnThisPage(record, config.issue);
    if (isOnOtherTab) location.replace(pageOf(record, config.issue) + location.hash);
    else goTo(record, part);
  }
  addEventListener("hashchange", follow);
  follow();
}
