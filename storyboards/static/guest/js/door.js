// What is shown before the version, or in place of it.

import { h, redraw } from "../../board/js/core/dom.js";
import { labelled, once } from "../../board/js/ui/controls.js";
import { enter } from "./link.js";

/** @import { Cover } from "./link.js" */

/** @type {(answer: { needs_password: boolean, cover: Cover | null }, entered: () => Promise<void>) => HTMLElement} */
export function door({ needs_password: needsPassword, cover }, entered) {
  let problem = "";
  const name = h("input", { name: "name", required: true, autocomplete: "name", dir: "auto" });
  const password = h("input", { type: "password", required: true, autocomplete: "off" });
  const send = once(async () => {
    try {
      await enter({ name: name.value, password: password.value });
      await entered();
      // Only a browser that has refused the cookie is back at the door.
      const again = document.querySelector(".door .notice");
      again?.replaceChildren("This page needs cookies. Allow them for this site, and try again.");
      again?.removeAttribute("hidden");
    } catch (error) {
      problem = /** @type {Error} */ (error).message
        .replace(/^name: This/, "Your name")
        .replace(/^\w+: /, "");
      redraw();
    }
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    return send(event);
  };
  return frame(
    h("p.eyebrow", { dir: "auto" }, cover?.series ?? "Private"),
    h("h1", { dir: "auto" }, cover?.title ?? "For your review"),
    cover && h("p.muted", {}, h("bdi", {}, cover.name), " is ready for your review."),
    h(
      "form.stack",
      { onsubmit },
      labelled("Your name", name, "Shown beside what you say"),
      needsPassword && labelled("Password", password),
      h("p.notice.bad", { role: "alert", hidden: () => !problem }, () => problem),
      h("button.button.primary.large", { type: "submit" }, "Open"),
    ),
  );
}

/** @type {(title: string, text: string, more?: unknown) => HTMLElement} */
export const notice = (title, text, more) =>
  frame(h("h1", {}, title), h("p.muted", { role: "alert" }, text), more);

/** @type {(...content: unknown[]) => HTMLElement} */
const frame = (...content) => h("main.door", {}, h("div.stack", {}, content));
