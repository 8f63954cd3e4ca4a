// The form for a new comment, a reply or an edit.

import { follow, h, redraw, set, swap } from "../core/dom.js";
import { button, checkbox } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { drawingPad, markedPicture } from "./drawing.js";
import { LIMITS } from "./marks.js";
import { suggestions } from "./mentions.js";
import { findUnsent, forget, hasContent, keep } from "./unsent.js";

/** @import { Host } from "./thread.js" */
/** @import { Unsent } from "./unsent.js" */

/**
 * What a form starts from. Each thread has one reply form, and each comment one edit form.
 * @param {Host} host
 * @param {Partial<Unsent>} [given]
 * @returns {Unsent}
 */
export function blank({ place }, { parent = null, edits = null, ...given } = {}) {
  const id = `${place} ${parent} ${edits}`;
  return { id, place, parent, edits, text: "", marks: [], take: null, shared: false, key: "", ...given };
}

/**
 * @param {Host} host
 * @param {Unsent} start
 * @param {{ label: string, verb: string, mayShare?: () => boolean, onclose?: () => void }} form
 * @returns {HTMLElement}
 */
export function composer(host, start, { label, verb, mayShare, onclose }) {
  const now = () => findUnsent(start.id) ?? start;
  // A take that lands while someone is writing must not become the one that they meant.
  const take = () => (start.edits || hasContent(now()) ? now().take : host.take());
  let [isSending, problem] = [false, ""];

  /** @param {Partial<Unsent>} changes */
  function change(changes) {
    keep({ ...now(), take: take(), ...changes });
    problem = "";
    redraw();
  }

  function close() {
    forget(start.id);
    problem = "";
    redraw();
    onclose?.();
  }

  async function send() {
    const { text, marks, parent, edits, shared, key } = now();
    if (isSending) return;
    problem = refusalOf(now());
    isSending = !problem;
    redraw();
    if (problem) return;
    try {
      const internal = !(shared && mayShare?.());
      if (edits) await host.edit?.(edits, { text, marks });
      else await host.send({ text, marks, parent, take: take(), ...(host.sharing && { internal }) }, key);
      close();
    } catch (error) {
      problem = /** @type {Error} */ (error).message.replace(/^\w+: /, "");
    } finally {
      isSending = false;
      redraw();
    }
  }

  function draw() {
    const drawnOn = take();
    if (!drawnOn) return;
    const pad = drawingPad({
      src: host.pictureUrl(drawnOn, "large"),
      marks: () => now().marks,
      onchange: (marks) => change({ marks, take: drawnOn }),
    });
    openDialog({ title: "Draw on the picture", kind: "drawing", actions: [done()] }, pad);
  }

  const field = h("textarea", {
    rows: 2,
    dir: "auto",
    "aria-label": label,
    placeholder: label,
    readonly: () => isSending,
    oninput: () => change({ text: field.value }),
    onkeydown: (/** @type {KeyboardEvent} */ event) =>
      event.key === "Enter" && (event.ctrlKey || event.metaKey) && send(),
  });
  // Setting the same value again would end an input method's composition.
  follow(
    field,
    () => now().text,
    (/** @type {string} */ text) => field.value === text || Object.assign(field, { value: text }),
  );
  const sharing = { checked: () => now().shared, onchange: () => change({ shared: !now().shared }) };
  const isOvertaken = () => !start.edits && take() !== host.take();
  const preview = (/** @type {string | null} */ shown) =>
    shown &&
    markedPicture({ src: host.pictureUrl(shown, "small"), alt: "The take", marks: () => now().marks });

  return h(
    "div.composer.stack.tight",
    { "data-unsent": start.id },
    field,
    host.names && suggestions(field, host.names),
    swap(h("div.stack"), () => (now().marks.length || isOvertaken() ? take() : null), preview),
    h(
      "p.notice.warn.small.row",
      { hidden: () => !isOvertaken() },
      h("span.grow", {}, "The picture has changed since you began. This stays on what you saw then."),
      button("Use the new one", () => change({ take: host.take() }), {
        kind: "small",
        hidden: () => now().marks.length > 0,
      }),
    ),
    h("p.notice.bad", { role: "alert", hidden: () => !problem }, () => problem),
    host.sharing && mayShare && set(checkbox("Share with guests", sharing), { hidden: () => !mayShare() }),
    h(
      "p.row",
      {},
      button("Draw…", draw, {
        kind: "small",
        symbol: "pen",
        hidden: () => !take(),
        disabled: () => isSending,
      }),
      h("span.grow"),
      button(onclose ? "Cancel" : "Discard", close, {
        kind: "small",
        hidden: () => !onclose && !hasContent(now()),
      }),
      button(verb, send, { kind: "small.primary" }),
    ),
  );
}

const done = () =>
  button("Done", (/** @type {{ target: Element }} */ { target }) => target.closest("dialog")?.close(), {
    kind: "primary",
  });

/** @param {Unsent} unsent */
function refusalOf(unsent) {
  if (!hasContent(unsent)) return "Write something, or draw on the picture.";
  const excess = [...unsent.text.trim()].length - LIMITS.text;
  if (excess <= 0) return "";
  return `A comment can have ${LIMITS.text.toLocaleString("en")} characters. Take out ${excess.toLocaleString("en")}.`;
}
