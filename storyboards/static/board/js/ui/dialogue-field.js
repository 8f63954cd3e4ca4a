// The speeches of a shot or panel.

import { fill, h } from "../core/dom.js";
import { canEdit } from "../data/store.js";
import { button, iconButton } from "./controls.js";
import { bind } from "./fields.js";

export function dialogue(record) {
  const rows = h("div.stack.tight");
  const changed = () => rows.dispatchEvent(new Event("input"));

  function row(speech) {
    const part = (tag, name, label) =>
      h(tag, {
        name,
        "aria-label": label,
        placeholder: label,
        value: speech[name] ?? "",
        dir: "auto",
        readonly: () => !canEdit(),
      });
    const drop = () => {
      more.focus();
      element.remove();
      changed();
    };
    const element = h(
      "div.speech",
      {},
      part("input", "character", "Speaker"),
      part("input", "manner", "Manner"),
      iconButton("close", "Remove this line", drop, { kind: "edits" }),
      part("textarea", "line", "Line"),
    );
    return element;
  }

  const more = button("Add a line", () => rows.appendChild(row({})).firstElementChild.focus(), {
    kind: "small.edits",
    symbol: "add",
  });
  const speechIn = (element) =>
    Object.fromEntries([...element.querySelectorAll("[name]")].map((part) => [part.name, part.value]));
  bind(rows, record, "dialogue", {
    read: () => [...rows.children].map(speechIn).filter((speech) => Object.values(speech).some(Boolean)),
    show: (speeches) => fill(rows, speeches.map(row)),
  });
  return h("fieldset.stack.tight", {}, h("legend", {}, "Dialogue"), rows, h("p", {}, more));
}
