// Buttons and form controls that belong to no record.

import { h } from "../core/dom.js";
import { icon } from "./icons.js";

/** `kind` adds classes, as in "primary" or "small.edits". Viewers don't see what has the class `edits`. */
export function button(text, onclick, { kind, symbol, ...properties } = {}) {
  const selector = kind ? `button.button.${kind}` : "button.button";
  return h(selector, { onclick: once(onclick), ...properties }, symbol && icon(symbol), h("span", {}, text));
}

export function iconButton(symbol, label, onclick, { kind, ...properties } = {}) {
  const named = { "aria-label": label, title: label, onclick: once(onclick) };
  return h(kind ? `button.tool.${kind}` : "button.tool", { ...named, ...properties }, icon(symbol));
}

/** A second click does nothing until the first has been dealt with. */
export function once(action) {
  return async (event) => {
    const control = event.currentTarget;
    if (control.classList.contains("busy")) return;
    control.classList.add("busy");
    try {
      await action(event);
    } finally {
      control.classList.remove("busy");
    }
  };
}

export const labelled = (label, control, hint) =>
  h("label.field", {}, h("span", {}, label, hint && [" ", h("small", {}, hint)]), control);

export const options = (choices) => choices.map(([value, text]) => h("option", { value }, text));
export const select = (properties, choices) => h("select", properties, options(choices));

export const checkbox = (label, properties) =>
  h("label.check", {}, h("input", { type: "checkbox", ...properties }), label);

export const notice = (tone, text) =>
  h(`p.notice.${tone}`, { hidden: typeof text === "function" && (() => !text()) }, text);

export const empty = (title, text, ...actions) =>
  h("div.empty", {}, h("h2", {}, title), h("p.muted", {}, text), h("p.row", {}, actions));

/** Two versions of a text, side by side. Each is [caption, text]. */
export const versions = (...sides) =>
  h(
    "div.versions",
    {},
    sides.map(([caption, text]) =>
      h("div", {}, h("span.caption", {}, caption), h("p.quote", { dir: "auto", tabindex: 0 }, text)),
    ),
  );
