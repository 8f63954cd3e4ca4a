// The side panel, with all of one record.

import { h, swap } from "../core/dom.js";
import { capital } from "../core/words.js";
import { KINDS, titleOf } from "../data/kinds.js";
import { find } from "../data/store.js";
import { restore } from "../data/structure.js";
import { openHistory } from "../dialogs/history.js";
import { button, iconButton } from "../ui/controls.js";
import { fieldsOrComments, showUnsentComments } from "./comments.js";
import { conflicts } from "./conflicts.js";
import { details } from "./details.js";
import { closeInspector, selection } from "./selection.js";
import { slots } from "./slots.js";

export function inspector() {
  const panel = h("aside.inspector", {
    "aria-label": "Details",
    tabindex: -1,
    hidden: () => !selection.record,
    onkeydown: (event) => event.key === "Escape" && !event.isComposing && closeInspector(),
  });
  showUnsentComments();
  return swap(
    panel,
    () => selection.record,
    (record) => record && contents(record),
  );
}

function contents(record) {
  const hasPictures = record.type in KINDS;
  return [
    h(
      "div.inspector-head",
      {},
      h("h2.grow", {}, hasPictures ? () => titleOf(record) : capital(record.type)),
      button("History", () => openHistory(record), { kind: "small", "aria-label": "Open the history" }),
      iconButton("close", "Close the details", closeInspector),
    ),
    h(
      "div.inspector-body.stack",
      {},
      h(
        "p.notice.bad.row",
        { hidden: () => !record.deleted_at },
        h("span.grow", {}, () => `This ${record.type} has been ${record.merged_into ? "merged into another" : record.omitted ? "omitted" : "deleted"}.`),
        button("Restore", () => restore(find(record.deleted_with) ?? record), { kind: "small.edits" }),
      ),
      record.conflicts && conflicts(record),
      hasPictures && slots(record),
      KINDS[record.type]?.lock ? fieldsOrComments(record, details(record)) : details(record),
    ),
  ];
}
