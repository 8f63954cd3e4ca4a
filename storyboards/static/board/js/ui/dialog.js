// Modal dialogs.

import { h } from "../core/dom.js";
import { button, iconButton, once } from "./controls.js";

/**
 * With `submit`, a [label, function] pair, it is a form. The function gets the named values. The dialog
 * closes when that has succeeded, unless it answers false, and otherwise shows why and keeps what was typed.
 */
export function openDialog({ title, kind = "plain", submit, danger = false, actions = [] }, ...content) {
  const close = () => dialog.close();
  const problem = h("p.problem", { role: "alert" });
  const send = once(async () => {
    if ((await submit[1](Object.fromEntries(new FormData(form)))) !== false) close();
  });
  const footer = [
    ...actions,
    submit && button("Cancel", close),
    submit && h(`button.button.${danger ? "danger" : "primary"}`, { type: "submit" }, submit[0]),
  ].filter(Boolean);
  const form = h(
    "form",
    {
      onclick: () => (problem.textContent = ""),
      onsubmit(event) {
        event.preventDefault();
        problem.textContent = "";
        return submit && send(event);
      },
    },
    h("div.dialog-head", {}, h("h2", { dir: "auto" }, title), iconButton("close", "Close", close)),
    h("div.dialog-body.stack", { tabindex: 0, role: "group", "aria-label": "Contents" }, content),
    problem,
    footer.length > 0 && h("div.dialog-foot", {}, footer),
  );
  const dialog = h(`dialog.${kind}`, { "aria-label": title, onclose: () => dialog.remove() }, form);
  document.body.append(dialog);
  dialog.showModal();
  const first = form.querySelector("[autofocus]") ?? form.querySelector(".dialog-body");
  first.focus();
  return dialog;
}

export const confirm = (title, text, label, action) =>
  openDialog({ title, submit: [label, action], danger: true }, h("p", {}, text));
