// The comments on one scene, shot, page, panel or cover.
//
// Nothing in this folder knows the board's store or its API, so that a guest's page can use it too. The page
// needs comments.css and overlays.css, and calls `redraw` when its data has changed.

import { h, redraw, swap, watch } from "../core/dom.js";
import { each } from "../core/lists.js";
import { count } from "../core/words.js";
import { blank, composer } from "./composer.js";
import { entry, quietButton } from "./entry.js";
import { allUnsent, findUnsent, forget, keep } from "./unsent.js";

/** @import { Mark } from "./marks.js" */

/**
 * @typedef {object} Comment
 * @property {string} id
 * @property {string | null} parent
 * @property {string} author
 * @property {boolean} mine
 * @property {string} text
 * @property {Mark[]} marks
 * @property {string | null} take
 * @property {boolean} resolved
 * @property {string} created_at
 * @property {string | null} [edited_at]
 * @property {boolean} [deleted] It is blank, and stays for its replies.
 * @property {boolean} [guest]
 * @property {boolean} [internal]
 * @property {string} [resolved_by]
 * @property {string[]} [mentions]
 */

/**
 * What the page supplies. A write resolves once `comments` shows its result. Leave one out to not offer it.
 * @typedef {object} Host
 * @property {string} place Names the reader and the target. Unsent text is kept under it.
 * @property {() => Comment[] | null} comments Oldest first, or null while they aren't known.
 * @property {() => string | null} take The take that is showing.
 * @property {(take: string, size: "small" | "large") => string} pictureUrl
 * @property {(body: object, idempotencyKey: string) => Promise<unknown>} send
 * @property {(id: string, changes: object) => Promise<unknown>} [edit]
 * @property {(id: string) => Promise<unknown>} [remove]
 * @property {(id: string, resolved: boolean) => Promise<unknown>} [resolve]
 * @property {(first: Comment) => boolean} [mayResolve]
 * @property {() => boolean} [moderates] Whether the reader may delete other people's comments.
 * @property {(take: string) => boolean} [isCurrent] For a target that has several slots.
 * @property {boolean} [sharing] The reader is a member, whose comments are internal unless shared.
 * @property {() => Promise<string[]>} [names] The members to offer after an @.
 * @property {(comment: () => Comment) => unknown} [extras] More buttons under each comment.
 */

addEventListener("beforeunload", (event) => allUnsent().length && event.preventDefault());

/**
 * @param {Host} host
 * @returns {HTMLElement}
 */
export function commentsPanel(host) {
  const all = () => host.comments() ?? [];
  /** A thread that is resolved while it is in view stays there, along with the focus and any reply. */
  const seen = new Set();
  const isShown = (/** @type {Comment} */ { id, resolved }) => {
    if (!resolved || hasUnsentIn(id)) seen.add(id);
    return showsResolved || seen.has(id);
  };
  const hasUnsentIn = (/** @type {string} */ id) =>
    allUnsent().some(({ parent, edits }) => edits === id || (parent ?? latest(host, edits)?.parent) === id);
  const firsts = () => all().filter((comment) => !comment.parent);
  const folded = () => firsts().filter((first) => first.resolved && !seen.has(first.id)).length;
  let showsResolved = false;
  const toggle = () => {
    showsResolved = !showsResolved;
    redraw();
  };

  const start = blank(host);
  const form = composer(host, start, { label: "Write a comment", verb: "Send", mayShare: () => true });
  const element = h("div.comments.stack", {});
  watch(element, () => rescueOrphans(host, start, form));
  const threads = each(
    h("ol.threads", {}),
    () => firsts().filter(isShown),
    (/** @type {Comment} */ first) => thread(host, tracking(host, first)),
  );
  const toggleText = () => `${showsResolved ? "Hide" : "Show"} ${count(folded(), "resolved comment")}`;
  element.append(h("p", { hidden: () => !folded() }, quietButton(toggleText, toggle)), threads, form);
  return element;
}

/**
 * @param {Host} host
 * @param {() => Comment} first
 */
function thread(host, first) {
  const { id } = first();
  const answer = blank(host, { parent: id });
  const isAnswering = () => Boolean(findUnsent(answer.id));
  const replies = () => (host.comments() ?? []).filter((comment) => comment.parent === id);

  async function reply() {
    keep(answer);
    await redraw();
    place.querySelector("textarea").focus();
  }

  const replyButton = quietButton("Reply", reply, () => !isAnswering());
  const onclose = () => redraw().then(() => replyButton.focus());
  const form = { label: "Write a reply", verb: "Reply", mayShare: () => !first().internal, onclose };
  const place = swap(h("div.stack"), isAnswering, () => isAnswering() && composer(host, answer, form));
  return h(
    "li.thread.stack.tight",
    { "data-resolved": () => first().resolved },
    entry(host, first, first),
    each(h("ol.replies", {}), replies, (/** @type {Comment} */ comment) =>
      h("li", {}, entry(host, tracking(host, comment), first)),
    ),
    place,
    h(
      "p.row.thread-foot",
      {},
      replyButton,
      h("span.grow"),
      h("span.badge.good", { hidden: () => !first().resolved }, () =>
        first().resolved_by ? `Resolved by ${first().resolved_by}` : "Resolved",
      ),
      quietButton(
        () => (first().resolved ? "Reopen" : "Resolve"),
        () => host.resolve?.(id, !first().resolved),
        () => host.resolve && (host.mayResolve?.(first()) ?? true),
      ),
    ),
  );
}

/** @type {(host: Host, id: string | null) => Comment | undefined} */
const latest = (host, id) => host.comments()?.find((comment) => comment.id === id);

/**
 * Gives the comment as it is now, or as it last was.
 * @type {(host: Host, comment: Comment) => () => Comment}
 */
const tracking = (host, comment) => () => {
  comment = latest(host, comment.id) ?? comment;
  return comment;
};

/**
 * A reply or an edit whose comment has been deleted moves to the form for a new comment.
 * @param {Host} host
 * @param {import("./unsent.js").Unsent} start
 * @param {HTMLElement} form
 */
function rescueOrphans(host, start, form) {
  if (!host.comments()) return;
  for (const orphan of allUnsent()) {
    const about = latest(host, orphan.parent ?? orphan.edits);
    const hasHome = orphan.id === start.id || (about && !(orphan.edits && about.deleted));
    if (orphan.place !== host.place || hasHome) continue;
    const own = findUnsent(start.id) ?? start;
    const { marks, take } = own.marks.length ? own : orphan;
    keep({ ...own, marks, take, text: `${own.text}\n\n${orphan.text}`.trim() });
    forget(orphan.id);
    const typedIn = document.activeElement?.closest("[data-unsent]")?.getAttribute("data-unsent");
    redraw().then(() => typedIn === orphan.id && form.querySelector("textarea")?.focus());
  }
}
