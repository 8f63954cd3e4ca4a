// Where an import and an artist both changed the same thing.

import { post } from "../core/api.js";
import { h, swap } from "../core/dom.js";
import { fieldName, fieldText } from "../core/words.js";
import { hasConflicts, pathOf } from "../data/kinds.js";
import { act } from "../data/writes.js";
import { button, versions } from "../ui/controls.js";

const SOURCES = {
  script: { name: "The new draft", take: "Take the script’s" },
  list: { name: "A shot list", take: "Take the list’s" },
  drawings: { name: "An import of drawings", take: "Take the drawings’" },
};

export const conflicts = (record) =>
  swap(
    h("div.stack", { hidden: () => !hasConflicts(record) }),
    () => JSON.stringify([record.conflicts, record.conflict_sources]),
    () => Object.keys(record.conflicts).map((field) => conflict(record, field)),
  );

function conflict(record, field) {
  const keeper = (text, keep) => {
    const settle = () =>
      act(() => post(`${pathOf(record)}resolve/`, { field, keep, revision: record.revision }));
    return button(text, settle, { kind: "small.edits" });
  };
  const source = record.conflict_sources[field] ?? "script";
  const isCut = field === "omitted";
  return h(
    "div.notice.warn.stack.tight",
    {},
    h(
      "strong",
      {},
      isCut ? `The new draft cuts this ${record.type}` : `${SOURCES[source].name} also changed the ${fieldName(field)}`,
    ),
    isCut
      ? h("p", {}, "It is still on the board, because someone had worked on it.")
      : [
          versions(
            ["On the board", () => fieldText(field, record[field])],
            [`In the ${source}`, fieldText(field, record.conflicts[field])],
          ),
          h("p.small.edits", {}, "To combine them, edit the board’s text below, then keep it."),
        ],
    h(
      "p.row",
      {},
      keeper(isCut ? "Keep it" : "Keep the board’s", "mine"),
      keeper(isCut ? "Omit it" : SOURCES[source].take, "script"),
    ),
  );
}
