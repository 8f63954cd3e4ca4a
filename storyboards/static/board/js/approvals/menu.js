// The verdicts in the menu of a card, a page or a scene.

import { look, review, withdraw } from "../data/approvals.js";
import { shownField } from "../data/renders.js";
import { reviewOf, slotOf } from "../data/store.js";
import { openSceneReview } from "./scene.js";

/** @import { Row } from "../data/work.js" */

/** Call it as the menu opens, since the menu may then cover a change. @param {Row} record */
export function reviewItems(record) {
  if (record.type === "scene") return [["Review the scene…", () => openSceneReview(record)]];
  const sight = look(record, shownField(record));
  const { state } = reviewOf(slotOf(record, sight.field));
  return [
    ["Approve", () => review("approve", sight), { disabled: !sight.take || state === "approved" }],
    ["Ask for a retake", () => review("retake", sight), { disabled: !sight.take || state === "retake" }],
    state !== "none" && ["Withdraw the verdict", () => withdraw(record, sight.field)],
  ];
}
