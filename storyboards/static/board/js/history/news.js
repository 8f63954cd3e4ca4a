// The home page's list of what is new for whoever is signed in.

import { get, Problem, post } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { each } from "../core/lists.js";
import { settlesInTime } from "../core/patience.js";
import { poll } from "../core/polling.js";
import { batchOutcome, joined, when } from "../core/words.js";
import { button, iconButton, notice } from "../ui/controls.js";

/**
 * @typedef {object} Item
 * @property {number} id
 * @property {"mention" | "reply" | "guest_comment" | "retake" | "batch"} kind
 * @property {string | null} actor
 * @property {string} at
 * @property {string} record_title
 * @property {string | null} issue_title
 * @property {string} series_name
 * @property {string | null} text
 * @property {Record<string, number> | null} jobs
 * @property {string} path
 */

const POLL_SECONDS = 10;
const SHOWN = 5;
const DEEDS = {
  mention: "mentioned you on",
  reply: "replied on",
  guest_comment: "commented on",
  retake: "asked for a retake of",
  batch: "finished your batch in",
};

export function news() {
  /** @type {Item[] | null} */
  let items = null;
  let [hasMore, showsAll, showsSeen, problem] = [false, false, false, ""];

  const refresh = poll(async () => {
    try {
      const asked = showsSeen;
      const page = await get(`news/?seen=${asked}`);
      if (asked === showsSeen) [items, hasMore, problem] = [page.results, Boolean(page.next), ""];
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      problem = `This list may be out of date. ${error.message}`;
    }
    redraw();
    return POLL_SECONDS;
  });

  /** @param {Item[]} seen */
  async function markSeen(seen) {
    try {
      await post("news/seen/", { ids: seen.map(({ id }) => id) }, POLL_SECONDS);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      problem = `That was not marked as seen. ${error.message}`;
      return redraw();
    }
    return refresh();
  }

  /** Its button is about to go. @param {Item[]} seen */
  const dismiss = (seen) => markSeen(seen).then(() => heading.focus());

  /** @param {Item} item */
  function row(item) {
    const text = `${item.actor ?? "Shotlock"} ${DEEDS[item.kind]} ${item.record_title}`;
    const place = joined(item.series_name, item.kind !== "batch" && item.issue_title);
    /** Leaving the page first would cut the request off. @param {MouseEvent} event */
    const onclick = async (event) => {
      const leaves = event.type === "click" && !(event.ctrlKey || event.metaKey || event.shiftKey);
      if (leaves) event.preventDefault();
      if (event.button < 2 && !showsSeen) await settlesInTime(markSeen([item]));
      if (leaves) location.assign(item.path);
    };
    return h(
      "li",
      {},
      h(
        "div.grow",
        {},
        h("p", {}, h("a", { href: item.path, onclick, onauxclick: onclick }, h("bdi", {}, text))),
        item.text && h("p.clipped", { dir: "auto" }, item.text),
        h("p.muted.small", {}, joined(item.jobs && batchOutcome(item.jobs), place, when(item.at))),
      ),
      iconButton("close", `Mark as seen: ${text}`, () => dismiss([item]), { hidden: () => showsSeen }),
    );
  }

  function toggle() {
    [items, showsAll, showsSeen] = [null, false, !showsSeen];
    return refresh();
  }

  function showAll() {
    showsAll = true;
    redraw();
  }

  const total = () => `${items?.length}${hasMore ? "+" : ""}`;
  const title = () =>
    showsSeen ? "Seen earlier" : items?.length ? `New for you (${total()})` : "New for you";
  const heading = h("h2.grow", { id: "news-title", tabindex: -1 }, title);
  // Coming back with the browser's Back button shows the page as it was left.
  addEventListener("pageshow", (event) => event.persisted && refresh());
  refresh();
  return h(
    "section.sheet.news",
    { "aria-labelledby": "news-title" },
    h(
      "div.row",
      {},
      heading,
      button("Mark all as seen", () => dismiss(items ?? []), {
        kind: "small",
        hidden: () => showsSeen || !items?.length,
      }),
      button(() => (showsSeen ? "Back to what is new" : "Seen earlier"), toggle, { kind: "small" }),
    ),
    notice("bad", () => problem),
    each(h("ul.lines"), () => items?.slice(0, showsAll ? undefined : SHOWN) ?? [], row),
    h("p.muted", { hidden: () => Boolean(items?.length) }, () =>
      items ? "No replies, mentions, retakes or finished batches." : "Loading…",
    ),
    h(
      "p",
      { hidden: () => showsAll || (items?.length ?? 0) <= SHOWN },
      button(() => `Show all ${items?.length}`, showAll, { kind: "small" }),
    ),
  );
}
