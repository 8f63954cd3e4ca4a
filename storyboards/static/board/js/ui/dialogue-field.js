// The speeches of a shot or panel.

import { h, watch } from "../core/dom.js";
import { arrange } from "../core/lists.js";
import { canEdit } from "../data/store.js";
import { align } from "../text/align.js";
import { speechText } from "../text/merge.js";
import { button, iconButton } from "./controls.js";
import { bind } from "./fields.js";
import { showText } from "./show-text.js";

const partsOf = (row) => [...row.querySelectorAll("[name]")];
const speechIn = (row) => Object.fromEntries(partsOf(row).map((part) => [part.name, part.value]));
const isFilled = (row) => partsOf(row).some((part) => part.value.trim());

export function dialogue(record) {
  const rows = h("div.stack.tight");
  const changed = () => rows.dispatchEvent(new Event("input"));

  /** The rows, less one that someone else has removed from under the caret. Typing in that brings it back. */
  let kept = [];
  const keepAll = () => (kept = [...rows.children]);
  rows.addEventListener("input", keepAll);

  function row() {
    const part = (tag, name, label) =>
      h(tag, {
        name,
        "aria-label": label,
        placeholder: label,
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

  /** Each speech stays in its row, and so does a row that has been added and is still blank. */
  function show(value) {
    const speeches = value.filter((speech) => speechText(speech).trim());
    const present = [...rows.children];
    const filled = present.filter(isFilled);
    const [was, now] = [filled.map(speechIn).map(speechText), speeches.map(speechText)];
    const homes = new Map(align(was, now).map(([from, to]) => [to, filled[from]]));
    const spare = new Set(filled.filter((element) => ![...homes.values()].includes(element)));
    const moved = (text) => [...spare].find((element) => was[filled.indexOf(element)] === text);
    kept = speeches.map((speech, index) => {
      const element = homes.get(index) ?? moved(now[index]) ?? row();
      spare.delete(element);
      for (const part of partsOf(element)) showText(part, speech[part.name] ?? "");
      return element;
    });
    for (const [index, element] of present.entries()) {
      if (filled.includes(element)) continue;
      const next = present.slice(index).find((other) => kept.includes(other));
      kept.splice(next ? kept.indexOf(next) : kept.length, 0, element);
    }
  }

  function addRow() {
    kept.push(rows.appendChild(row()));
    kept.at(-1).firstElementChild.focus();
  }

  const more = button("Add a line", addRow, { kind: "small.edits", symbol: "add" });
  bind(rows, record, "dialogue", { read: () => kept.filter(isFilled).map(speechIn), show });
  watch(rows, () => arrange(rows, kept));
  return h("fieldset.stack.tight", {}, h("legend", {}, "Dialogue"), rows, h("p", {}, more));
}
