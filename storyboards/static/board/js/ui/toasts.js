// Passing messages. Any action that ends in a `Problem` is reported here, unless it says so itself.

import { Problem } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { plainly } from "../core/refusals.js";
import { button, iconButton } from "./controls.js";
import { technical } from "./trouble.js";

const MOST = 3;

export function toast(text, { action, bad = false, details } = {}) {
  const shelf = document.getElementById("toasts");
  const close = () => element.remove();
  const element = h(
    bad ? "div.toast.bad" : "div.toast",
    {},
    h("div.grow", {}, text, details && !text.includes(details) && technical(details)),
    action && button(action[0], () => (close(), action[1]()), { kind: "small" }),
    iconButton("close", "Dismiss", close),
  );
  shelf.append(element);
  if (shelf.children.length > MOST) shelf.firstElementChild.remove();
  const expire = () => (element.matches(":hover, :focus-within") ? setTimeout(expire, 2000) : close());
  setTimeout(expire, action || bad ? 12_000 : 4000);
}

/** For screen readers alone. */
export const announce = (text) => (document.getElementById("announcer").textContent = text);

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Problem)) return;
  event.preventDefault();
  const inDialog = [...document.querySelectorAll("dialog[open] .problem")].at(-1);
  const { text, technical: details } = plainly(event.reason);
  if (inDialog) fill(inDialog, text, details && technical(details));
  else toast(text, { bad: true, details });
});
