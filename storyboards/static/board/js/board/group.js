// A scene with its shots, or a page with its panels.

import { reviewWord } from "../approvals/badge.js";
import { finalise, renderBatch } from "../batches/starting.js";
import { h } from "../core/dom.js";
import { each } from "../core/lists.js";
import { clock, count, joined } from "../core/words.js";
import { filtered } from "../data/filter.js";
import {
  hasConflicts,
  isLocked,
  KINDS,
  labelOf,
  nameOf,
  partsOf,
  secondsOf,
  titleOf,
} from "../data/kinds.js";
import { render, stateOf, statusOf } from "../data/renders.js";
import { slotOf } from "../data/store.js";
import { commentBadge } from "../inspector/comments.js";
import { inspect } from "../inspector/selection.js";
import { button, iconButton } from "../ui/controls.js";
import { line } from "../ui/fields.js";
import { menuButton } from "../ui/menu.js";
import { card, openablePicture } from "./card.js";
import { grip } from "./grip.js";
import { addAndShow, itemMenu } from "./item-menu.js";
import { whenNear } from "./nearby.js";

/** Shared, so that a card keeps its element, and its caret, when it goes to another scene. */
const cards = new Map();

export function group(record) {
  const { part } = KINDS[record.type];
  const addPart = () => addAndShow(part, record);
  return h(
    `div.group.${record.type}-group`,
    { id: record.id, [`data-${record.type}`]: record.id },
    whenNear(h("div.group-head"), () => head(record, addPart)),
    record.type === "page" && whenNear(h("div.leaf"), () => openablePicture(record)),
    each(h("ul.cards"), () => filtered(partsOf(record)), card, cards),
    whenNear(h("div.no-cards", { hidden: () => partsOf(record).length > 0 }), () => [
      h("p.muted.grow", { dir: "auto" }, () => record.description || `There are no ${part}s here yet.`),
      button(`Add a ${part}`, addPart, { kind: "edits", symbol: "add" }),
    ]),
  );
}

function head(record, addPart) {
  const { part } = KINDS[record.type];
  const isScene = record.type === "scene";
  return [
    grip(record),
    h("h2.number", { "aria-label": () => titleOf(record) }, () =>
      isScene ? labelOf(record) : titleOf(record),
    ),
    line(record, isScene ? "slugline" : "scene_heading", {
      class: "inline heading",
      "aria-label": () => `Heading of ${nameOf(record)}`,
      placeholder: "INT. PLACE - DAY",
    }),
    isScene && [
      commentBadge(record),
      h(
        "button.badge.warn",
        { hidden: () => !hasConflicts(record), onclick: () => inspect(record) },
        "Conflict",
      ),
      Object.entries(KINDS.scene.slots).map(([field, name]) => slotBadge(record, field, name)),
    ],
    h("span.facts", {}, () =>
      joined(count(partsOf(record).length, part), isScene && clock(secondsOf(record))),
    ),
    iconButton("add", () => `Add a ${part} to ${nameOf(record)}`, addPart, { kind: "edits" }),
    menuButton({ symbol: "render", kind: "edits", label: () => `Render ${nameOf(record)}` }, () =>
      RENDERS[record.type](record).map(([text, action]) => [
        text,
        action,
        { disabled: isLocked(record.type) },
      ]),
    ),
    itemMenu(record),
  ];
}

function slotBadge(record, field, name) {
  const slot = () => slotOf(record, field);
  return h(
    "button.badge.slot",
    {
      hidden: () => stateOf(slot()) === "empty",
      "data-state": () => stateOf(slot()),
      onclick: () => inspect(record, field),
    },
    () => joined(name, statusOf(slot()), reviewWord(slot())),
  );
}

const RENDERS = {
  scene: (scene) => [
    ["Missing and stale frames", () => renderBatch({ within: [scene.id] })],
    ["All frames again", () => renderBatch({ within: [scene.id], only: "all" })],
    ["Finalise the chosen frames…", () => finalise({ within: [scene.id] })],
    ["One still of the scene", () => render(scene, "still")],
    ["The scene’s video", () => render(scene, "video")],
  ],
  page: (page) => [
    ["Proof", () => render(page, "proof")],
    ["Final", () => render(page, "final")],
    ["Final, starting from the proof", () => render(page, "final", { from_proof: true })],
    ["Missing and stale panels", () => renderBatch({ within: [page.id], surface: "panel.still" })],
  ],
};
