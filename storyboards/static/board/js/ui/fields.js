// Controls that edit one field of a record, and save as they are typed in.

import { fill, follow, h, set, watch } from "../core/dom.js";
import { draftOf, release, same, write } from "../data/drafts.js";
import { canEdit } from "../data/store.js";
import { options } from "./controls.js";
import { showText } from "./show-text.js";

/** `read` and `show` go between the control and the value. A `lazy` one is saved only on leaving it. */
export function bind(control, record, field, { read, show, lazy = false }) {
  let shown = Symbol();
  watch(control, () => {
    const draft = draftOf(record, field);
    const value = draft ? draft.value : record[field];
    if (value !== shown && (typeof shown === "symbol" || !same(read(), value))) show(value);
    shown = value;
  });
  const changed = (event) =>
    write(record, field, (shown = read()), { held: lazy, composing: Boolean(event.isComposing) });
  return set(control, {
    "data-trouble": () => draftOf(record, field)?.trouble,
    oninput: changed,
    oncompositionend: changed,
    onfocusout: () => draftOf(record, field) && release(),
  });
}

function typed(selector, record, field, { parse = String, format = String, lazy, ...properties } = {}) {
  const control = h(selector, {
    dir: "auto",
    autocomplete: "off",
    readonly: () => !canEdit(),
    onkeydown: (event) =>
      event.key === "Enter" && selector.startsWith("input") && !event.isComposing && release(),
    ...properties,
  });
  const show = (value) => showText(control, String(format(value)));
  return bind(control, record, field, { read: () => parse(control.value), show, lazy });
}

export const line = (record, field, properties) => typed("input", record, field, properties);
export const text = (record, field, properties) =>
  typed("textarea", record, field, { rows: 2, ...properties });

export const number = (record, field, properties) =>
  line(record, field, {
    type: "number",
    lazy: true,
    parse: (value) => (value === "" ? null : Number(value)),
    format: (value) => value ?? "",
    ...properties,
  });

/** One on each line, since a name may have a comma in it. */
export const names = (record, field, properties) =>
  text(record, field, {
    rows: 1,
    parse: (value) =>
      value
        .split("\n")
        .map((name) => name.trim())
        .filter(Boolean),
    format: (value) => value.join("\n"),
    ...properties,
  });

/** `choices` gives [value, text] pairs. The choice "" is stored as `blank`. */
export function choice(record, field, choices, { blank = "" } = {}) {
  const control = h("select", { disabled: () => !canEdit() });
  const show = (value) => (control.value = value ?? "");
  follow(
    control,
    () => JSON.stringify(choices()),
    () => {
      fill(control, options(choices()));
      show((draftOf(record, field) ?? { value: record[field] }).value);
    },
  );
  return bind(control, record, field, { read: () => control.value || blank, show });
}

export function flag(record, field, label) {
  const control = h("input", { type: "checkbox", disabled: () => !canEdit() });
  const show = (value) => (control.checked = value);
  return h("label.check", {}, bind(control, record, field, { read: () => control.checked, show }), label);
}
