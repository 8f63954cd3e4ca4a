// One comment or reply, with what can be done to it.

import { h, redraw, swap } from "../core/dom.js";
import { joined, when } from "../core/words.js";
import { once } from "../ui/controls.js";
import { confirm, openDialog } from "../ui/dialog.js";
import { blank, composer } from "./composer.js";
import { markedPicture } from "./drawing.js";
import { withMentions } from "./mentions.js";
import { findUnsent, keep } from "./unsent.js";

/** @import { Comment, Host } from "./thread.js" */

/**
 * A button that reads as text.
 * @param {string | (() => string)} text
 * @param {() => unknown} onclick
 * @param {() => unknown} [isOffered]
 */
export const quietButton = (text, onclick, isOffered = () => true) =>
  h("button.quiet", { onclick: once(onclick), hidden: () => !isOffered() }, text);

/**
 * @param {Host} host
 * @param {() => Comment} comment
 * @param {() => Comment} first That of its thread.
 */
export function entry(host, comment, first) {
  const { id, guest } = comment();
  const isLive = () => !comment().deleted;
  const isMine = () => isLive() && comment().mine;
  const isHidden = () => comment().internal || first().internal;
  const rewrite = blank(host, { edits: id });
  const isEditing = () => Boolean(findUnsent(rewrite.id));

  async function edit() {
    const { text, marks, take } = comment();
    keep({ ...rewrite, text, marks, take });
    await redraw();
    element.querySelector("textarea").focus();
  }

  const remove = () =>
    confirm("Delete this comment?", "It can’t be restored. Replies to it stay.", "Delete", () =>
      host.remove?.(id),
    );
  const share = () => host.edit?.(id, { internal: !comment().internal });
  const editButton = quietButton("Edit", edit, () => host.edit && isMine());
  const onclose = () => redraw().then(() => editButton.focus());
  const content = () => JSON.stringify([comment().text, comment().take, comment().marks]);

  const element = h(
    "div.comment.stack.tight",
    { "data-comment": id },
    h(
      "p.row.byline",
      {},
      h("b", {}, h("bdi", {}, comment().author)),
      h("span.muted.small.grow", {}, () =>
        joined(when(comment().created_at), comment().edited_at && "edited"),
      ),
      host.sharing &&
        !guest &&
        h("span.badge", { "data-shared": () => !isHidden() }, () => (isHidden() ? "Internal" : "Shared")),
    ),
    swap(
      h("div.stack.tight"),
      () => isEditing() || content(),
      () =>
        isEditing()
          ? composer(host, rewrite, { label: "Your comment", verb: "Save", onclose })
          : body(host, comment),
    ),
    h(
      "p.row.deeds",
      { hidden: isEditing },
      editButton,
      quietButton(
        () => (comment().internal ? "Share with guests" : "Make internal"),
        share,
        () => host.sharing && isMine() && (id === first().id || !first().internal),
      ),
      quietButton("Delete", remove, () => host.remove && (isMine() || (isLive() && host.moderates?.()))),
      host.extras?.(comment),
    ),
  );
  return element;
}

/**
 * Marks are shown over the take that they were drawn on, whichever is current.
 * @param {Host} host
 * @param {() => Comment} comment
 */
function body(host, comment) {
  const { text, take, marks, mentions = [], deleted } = comment();
  if (deleted) return h("p.muted", {}, "This comment has been deleted.");
  const words = text && h("p.words", { dir: "auto" }, withMentions(text, mentions));
  if (!take)
    return [words, marks.length > 0 && h("p.muted.small", {}, "The take that was drawn on has been purged.")];
  const isEarlier = () => !(host.isCurrent?.(take) ?? take === host.take());
  /** @param {"small" | "large"} size */
  const picture = (size) =>
    markedPicture({ src: host.pictureUrl(take, size), alt: "The take", marks: () => marks });
  const enlarge = () =>
    openDialog(
      { title: `Comment by ${comment().author}`, kind: "drawing" },
      picture("large"),
      h("p.words", { dir: "auto" }, text),
    );
  return [
    words,
    marks.length > 0 && h("button.enlarge", { title: "Enlarge", onclick: enlarge }, picture("small")),
    h("p", { hidden: () => !isEarlier() }, h("button.badge.warn", { onclick: enlarge }, "On another take")),
  ];
}
