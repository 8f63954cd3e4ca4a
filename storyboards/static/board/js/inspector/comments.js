// A record's comments in the side panel, and the badges that lead there.

import { quietButton } from "../comments/entry.js";
import { commentsPanel } from "../comments/thread.js";
import { allUnsent, findUnsent, forget } from "../comments/unsent.js";
import { fileUrl, list, patch, post, remove, thumbnailUrl } from "../core/api.js";
import { config } from "../core/config.js";
import { follow, h, redraw, swap } from "../core/dom.js";
import { each } from "../core/lists.js";
import { count } from "../core/words.js";
import { commentNews, openComments } from "../data/comments.js";
import { isLocked, KINDS, nameOf, pathOf } from "../data/kinds.js";
import { shownField } from "../data/renders.js";
import { canEdit, find, isOwner, slotOf } from "../data/store.js";
import { act } from "../data/writes.js";
import { button, labelled, notice } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { inspect, isInspected, selection } from "./selection.js";

/** @import { Comment } from "../comments/thread.js" */
/** @import { Unsent } from "../comments/unsent.js" */
/** @import { Row } from "../data/work.js" */

const RETRY_MS = 3000;
const SEND_SECONDS = 30;

/** It stays chosen from one record to the next. */
let showsComments = false;
/** Someone has asked for the comments, which may lie below a tall picture. */
let shouldScroll = false;

/** @param {Row} record */
const placeOf = (record) => `${config.user} ${record.id}`;

/** @type {(record: Row, field?: string) => Promise<void>} */
export function inspectComments(record, field) {
  showsComments = shouldScroll = true;
  return inspect(record, field);
}

/** @param {Row} record */
export function inspectText(record) {
  showsComments = false;
  return inspect(record);
}

/**
 * The number of open threads, for a card or a heading.
 * @param {Row} record
 * @param {() => string} [field] The slot that the card shows.
 */
export const commentBadge = (record, field) =>
  h(
    "button.badge.comment-count",
    {
      hidden: () => !openComments(record),
      "aria-label": () =>
        openComments(record) && `${count(openComments(record), "open comment")} on ${nameOf(record)}`,
      onclick: () => inspectComments(record, field?.()),
    },
    icon("comment"),
    () => String(openComments(record)),
  );

/**
 * The record's `fields`, or its comments, with a switch between the two.
 * @param {Row} record
 * @param {unknown} fields
 */
export function fieldsOrComments(record, fields) {
  /** @type {(isComments: boolean, name: unknown) => HTMLElement} */
  const tab = (isComments, name) => {
    const choose = () => {
      showsComments = isComments;
      redraw();
    };
    return h("button", { "aria-pressed": () => showsComments === isComments, onclick: choose }, name);
  };
  const title = () => (openComments(record) ? `Comments (${openComments(record)})` : "Comments");
  return [
    h("div.segments", {}, tab(false, "Text"), tab(true, title)),
    h("div.stack", { hidden: () => showsComments }, fields),
    swap(
      h("div.stack"),
      () => showsComments,
      () => showsComments && comments(record),
    ),
  ];
}

/** @param {Row} record */
function comments(record) {
  const path = `${pathOf(record)}comments/`;
  /** @type {Comment[] | null} */
  let rows = null;
  let [asked, problem] = [0, ""];

  async function load() {
    const turn = ++asked;
    try {
      const answer = record.deleted_at ? null : await list(path);
      if (turn === asked) [rows, problem] = [answer, ""];
    } catch (error) {
      if (turn === asked) problem = `The comments can’t be loaded. ${/** @type {Error} */ (error).message}`;
      setTimeout(() => turn === asked && panel.isConnected && load(), RETRY_MS);
    }
    await redraw();
    if (shouldScroll) panel.scrollIntoView({ block: "nearest" });
    shouldScroll = false;
  }

  /** @param {() => Promise<unknown>} request */
  const write = (request) => act(request).then(load);
  /** @type {(id: string, changes: object) => Promise<void>} */
  const edit = (id, changes) => write(() => patch(`comments/${id}/`, changes));
  const current = () => Object.keys(KINDS[record.type].slots).map((field) => slotOf(record, field).take);
  const first = shownField(record);
  const panel = commentsPanel({
    place: placeOf(record),
    comments: () => rows,
    take: () => slotOf(record, selection.field ?? first).take,
    isCurrent: (take) => current().includes(take),
    // A video is drawn on at its first frame, which is its thumbnail.
    pictureUrl: (take, size) => (size === "large" && record.type !== "scene" ? fileUrl : thumbnailUrl)(take),
    send: (body, key) => write(() => post(path, body, SEND_SECONDS, { "Idempotency-Key": key })),
    edit,
    remove: (id) => write(() => remove(`comments/${id}/`)),
    resolve: (id, resolved) => edit(id, { resolved }),
    mayResolve: (comment) => canEdit() || comment.mine,
    moderates: isOwner,
    sharing: true,
    names: memberNames,
    extras: (comment) =>
      quietButton(
        "Render again with this note…",
        () => renderWithNote(record, comment()),
        () => canEdit() && comment().text && !isLocked(record.type),
      ),
  });
  follow(panel, () => record.deleted_at ?? commentNews(record), load);
  return [
    notice("bad", () => problem),
    notice("plain", () => record.deleted_at && "Its comments come back if it is restored."),
    panel,
  ];
}

/** @type {Promise<string[]> | null} */
let members = null;

function memberNames() {
  members ??= list(`series/${config.series}/members/`).then(
    (/** @type {{ username: string }[]} */ rows) => rows.map(({ username }) => username),
    () => {
      members = null;
      return [];
    },
  );
  return /** @type {Promise<string[]>} */ (members);
}

/** @type {(record: Row, comment: Comment) => void} */
function renderWithNote(record, comment) {
  const send = (/** @type {{ note: string }} */ body) =>
    act(() => post(`comments/${comment.id}/render/`, body));
  openDialog(
    { title: `Render ${nameOf(record)} again`, submit: ["Render", send] },
    labelled(
      "Note",
      h("textarea", { name: "note", rows: 3, required: true, autofocus: true, value: comment.text }),
    ),
    h(
      "p.muted.small",
      {},
      "It is added to the prompt for this render only. Say what the picture should show.",
    ),
  );
}

/** Reminds the reader of each unsent comment that is out of sight, since it holds up leaving the page. */
export function showUnsentComments() {
  const recordOf = (/** @type {Unsent} */ { place }) => find(place.split(" ")[1]);
  // Someone else has signed in on this tab.
  for (const { id, place } of allUnsent()) if (!place.startsWith(`${config.user} `)) forget(id);
  const away = () =>
    allUnsent().filter((unsent) => {
      const record = recordOf(unsent);
      return record && (record.deleted_at || !showsComments || !isInspected(record));
    });
  /** @param {Unsent} unsent */
  const reminder = (unsent) => {
    const discard = () => {
      forget(unsent.id);
      redraw();
    };
    return h(
      "div.rescue.stack.tight",
      {},
      h("strong", {}, () => `Your comment on ${nameOf(recordOf(unsent))} is not sent yet`),
      h("p.quote", { dir: "auto", tabindex: 0 }, () => findUnsent(unsent.id)?.text || "A drawing"),
      h(
        "p.row",
        {},
        button("Open", () => inspectComments(recordOf(unsent)), { kind: "small.primary" }),
        button("Discard", discard, { kind: "small" }),
      ),
    );
  };
  document.getElementById("unsaved")?.after(each(h("div.unsent", { "aria-live": "polite" }), away, reminder));
}
