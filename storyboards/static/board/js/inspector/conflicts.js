// Where a new draft and an artist both changed the same thing.

import { post } from "../core/api.js";
import { h, swap } from "../core/dom.js";
import { asText, fieldName } from "../core/words.js";
import { hasConflicts, pathOf } from "../data/kinds.js";
import { act } from "../data/writes.js";
import { button, versions } from "../ui/controls.js";

export const conflicts = (record) =>
  swap(
    h("div.stack", { hidden: () => !hasConflicts(record) }),
    () => JSON.stringify(record.conflicts),
    () => Object.keys(record.conflicts).map((field) => conflict(record, field)),
  );

function conflict(record, field) {
  const keeper = (text, keep) => {
    const settle = () =>
      act(() => post(`${pathOf(record)}resolve/`, { field, keep, revision: record.revision }));
    return button(text, settle, { kind: "small.edits" });
  };
  const isCut = field === "omitted";
  return h(
    "div.notice.warn.stack.tight",
    {},
    h(
      "strong",
      {},
      isCut ? `The new draft cuts this ${record.type}` : `The new draft also changed the ${fieldName(field)}`,
    ),
    isCut
      ? h("p", {}, "It is still on the board, because someone had worked on it.")
      : [
          versions(
            ["On the board", () => asText(record[field])],
            ["In the script", asText(record.conflicts[field])],
          ),
          h("p.small.edits", {}, "To combine them, edit the board’s text below, then keep it."),
        ],
    h(
      "p.row",
      {},
      keeper(isCut ? "Keep it" : "Keep the board’s", "mine"),
      keeper(isCut ? "Omit it" : "Take the script’s", "script"),
    ),
  );
}
