// One shot, page or panel at full size, with its verdict and its comments.

import { commentsPanel } from "../../board/js/comments/thread.js";
import { h, redraw, swap, watch } from "../../board/js/core/dom.js";
import { joined } from "../../board/js/core/words.js";
import { arrows } from "../../board/js/ui/arrows.js";
import { button } from "../../board/js/ui/controls.js";
import { openDialog } from "../../board/js/ui/dialog.js";
import { factsOf, isVideo, partsCovered, stagingOf, summaryOf, wordsOf } from "./items.js";
import { API, addComment, commentsOn, deleteComment, editComment, urls } from "./link.js";
import { verdictBadge, verdictButtons, verdictInWords } from "./verdicts.js";

/** @import { Item, Picture, SharedComment, Visit } from "./link.js" */

/**
 * @param {Item} first
 * @param {object} options
 * @param {Visit} options.visit
 * @param {Item[]} options.items What Previous and Next step through.
 * @param {(item: Item) => string} options.titleOf
 * @param {(item: Item) => void} options.play
 * @param {boolean} [options.writing]
 */
export function openViewer(first, { visit, items, titleOf, play, writing }) {
  let item = first;
  let picture = item.pictures.at(0);
  const write = () => dialog.querySelector(".comments > .composer textarea")?.focus();

  /** @param {number} by */
  function step(by) {
    item = items[items.indexOf(item) + by] ?? item;
    picture = item.pictures.at(0);
    dialog.ariaLabel = dialog.querySelector("h2").textContent = titleOf(item);
    dialog.querySelector(".dialog-body").scrollTop = 0;
    redraw();
  }

  /** @param {Picture} each */
  const pictureTab = (each) => {
    const onclick = () => {
      picture = each;
      redraw();
    };
    return h("button", { "aria-pressed": () => picture === each, onclick }, each.name);
  };

  const verdict = () =>
    picture && [
      h(
        "div.row",
        {},
        visit.may_approve
          ? verdictButtons(item, picture, { kind: "large.grow", onretake: write })
          : verdictBadge(picture),
      ),
      h("p.muted.small", { role: "status" }, () => picture && verdictInWords(picture)),
    ];

  const parts = () => partsCovered(item, picture).map((part) => summaryOf(part, visit.version));

  const content = () => [
    h(
      "div.stage.stack",
      {},
      item.pictures.length > 1 && h("div.segments", {}, item.pictures.map(pictureTab)),
      swap(
        h("div.stack"),
        () => picture,
        (/** @type {Picture | undefined} */ shown) => large(shown, item),
      ),
      h("p.muted", {}, detailsOf(item, visit)),
      h("div.script", {}, wordsOf(item)),
      swap(h("div.stack"), () => picture, parts),
    ),
    h(
      "div.side.stack",
      {},
      swap(h("div.stack.tight"), () => picture, verdict),
      h("h3", {}, "Comments"),
      thread(item, () => picture),
    ),
  ];

  /** @type {(text: string, by: number) => HTMLElement} */
  const stepper = (text, by) =>
    button(text, () => step(by), { "aria-disabled": () => !items[items.indexOf(item) + by] });
  const actions = [
    button("Play from here", () => play(item), { hidden: () => !["scene", "shot"].includes(item.kind) }),
    h("span.grow"),
    stepper("Previous", -1),
    stepper("Next", 1),
  ];
  const body = swap(h("div.viewing"), () => item, content);
  const dialog = openDialog({ title: titleOf(item), kind: "viewer", actions }, body);
  dialog.addEventListener("keydown", (/** @type {KeyboardEvent} */ { key, target }) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!by || /** @type {Element} */ (target).matches("textarea, video")) return;
    step(by);
    dialog.querySelector(".dialog-body").focus();
  });
  if (writing) write();
}

/** @type {(item: Item, visit: Visit) => string} */
const detailsOf = (item, { version }) => joined(factsOf(item, version), stagingOf(item));

/** The thumbnail is at hand, and lies under the whole picture until that has loaded. @type {(picture: Picture | undefined, item: Item) => HTMLElement | false} */
function large(picture, item) {
  if (!picture) return false;
  const layers = isVideo(picture)
    ? video(picture)
    : [urls.thumbnail, urls.picture].map((url) => h("img", { src: url(picture.id), alt: "" }));
  return h(
    "div.frame",
    { "--aspect": `${picture.width} / ${picture.height}` },
    layers,
    !isVideo(picture) && arrows(item.text.movement),
  );
}

/** The server makes a copy for each request, so it is fetched once and whole. @param {Picture} picture */
function video({ id }) {
  const element = h("video", { controls: true, playsinline: true, poster: urls.thumbnail(id) });
  const status = h("span.badge.playable", { role: "status" }, "Loading the video…");
  const load = async () => {
    const response = await fetch(urls.video(id));
    if (!response.ok) throw new Error((await response.json()).error);
    element.src = URL.createObjectURL(await response.blob());
    watch(element, Function.prototype, () => URL.revokeObjectURL(element.src));
    status.remove();
  };
  load().catch((error) => status.replaceChildren(error.message));
  return [element, status];
}

/** @type {(item: Item, showing: () => Picture | undefined) => HTMLElement} */
const thread = (item, showing) =>
  commentsPanel({
    place: `${API} ${item.id}`,
    comments: () => commentsOn(item),
    take: () => showing()?.id ?? null,
    pictureUrl: (take, size) => (size === "large" ? urls.picture(take) : urls.thumbnail(take)),
    send: (body, key) => addComment(item, body, key),
    edit: editComment,
    remove: deleteComment,
    extras: (comment) =>
      /** @type {SharedComment} */ (comment()).on_another_picture &&
      h("span.badge", {}, "On another picture"),
  });
