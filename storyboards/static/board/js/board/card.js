// The card of a shot, panel or cover.

import { reviewBadge } from "../approvals/badge.js";
import { cameraInWords } from "../core/camera.js";
import { h, swap } from "../core/dom.js";
import { joined, speech } from "../core/words.js";
import { hasConflicts, labelOf, nameOf, secondsOf, sizeOf, titleOf } from "../data/kinds.js";
import { pick } from "../data/picked.js";
import { shownField, stateOf, statusOf } from "../data/renders.js";
import { canEdit, isLive, slotOf } from "../data/store.js";
import { commentBadge } from "../inspector/comments.js";
import { inspect, isInspected } from "../inspector/selection.js";
import { overrunWarning, readingBadge } from "../timing/speech.js";
import { arrows } from "../ui/arrows.js";
import { text } from "../ui/fields.js";
import { picture, renderButton } from "../ui/picture.js";
import { grip } from "./grip.js";
import { itemMenu } from "./item-menu.js";
import { whenNear } from "./nearby.js";
import { pickBox } from "./picking.js";

export function card(record) {
  const shell = h(`li.card.${record.type}`, { id: record.id, [`data-${record.type}`]: record.id });
  return whenNear(shell, () => {
    const field = () => shownField(record);
    const isCover = record.type === "cover";
    return [
      openablePicture(record),
      h(
        "div.slate",
        {},
        !isCover && grip(record),
        h("b", {}, () => (isCover ? titleOf(record) : labelOf(record))),
        h("span.facts", {}, () =>
          joined(record.type === "shot" && `${+secondsOf(record).toFixed(1)} s`, sizeOf(record)),
        ),
        renderButton(record, field),
        itemMenu(record, field),
      ),
      text(record, "description", {
        class: "inline",
        "aria-label": () => `Description of ${nameOf(record)}`,
        placeholder: "What do we see?",
      }),
      !isCover && h("p.said", { dir: "auto" }, record.type === "shot" && overrunWarning(record), () => said(record)),
      record.type === "shot" && directions(record),
    ];
  });
}

/** Clicking it opens the record's details. */
export function openablePicture(record) {
  const field = () => shownField(record);
  return picture(
    record,
    field,
    record.type === "shot" && swap(h("div"), () => record.movement, arrows),
    h("button.open", {
      "aria-label": () => `Open ${nameOf(record)}`,
      "aria-expanded": () => isInspected(record),
      onclick: ({ shiftKey, ctrlKey, metaKey }) =>
        record.type === "shot" && canEdit() && (shiftKey || ctrlKey || metaKey)
          ? pick(record, { range: shiftKey })
          : inspect(record, field()),
    }),
    reviewBadge(() => slotOf(record, field())),
    record.type === "shot" && pickBox(record),
    h(
      "div.flags",
      {},
      commentBadge(record, field),
      record.conflicts && h("span.badge.warn", { hidden: () => !hasConflicts(record) }, "Conflict"),
      record.type === "shot" && [videoBadge(record), readingBadge(record)],
      record.refinement &&
        h("span.badge", { hidden: () => !isLive(slotOf(record, "refinement").job) }, "Refining"),
      !record.proof && h("span.badge", { hidden: () => !slotOf(record, field()).final }, "Final"),
      record.proof &&
        h("span.badge", { hidden: () => !slotOf(record, field()).take }, () =>
          field() === "final" ? "Final" : "Proof",
        ),
    ),
  );
}

function videoBadge(shot) {
  const slot = () => slotOf(shot, "video");
  return h("span.badge", { hidden: () => stateOf(slot()) === "empty" }, () => joined("Video", statusOf(slot())));
}

function directions(shot) {
  const row = (words) => h("p", { dir: "auto", title: words }, words);
  const rest = () => joined(shot.sound && `Sound: ${shot.sound}`, shot.notes && `Notes: ${shot.notes}`);
  return h(
    "div.directions",
    {},
    row(() => cameraInWords(shot)),
    row(() => rest().slice(0, 400)),
  );
}

function said({ dialogue, caption, sfx }) {
  const lines = [caption, ...dialogue.map(speech), sfx].filter(Boolean);
  return lines.join("  /  ").slice(0, 200);
}
