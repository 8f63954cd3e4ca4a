// The menu of a scene, shot, page, panel or cover.

import { reviewItems } from "../approvals/menu.js";
import { duplicate, merge, shotAfter } from "../data/cutting.js";
import { isLocked, KINDS, nameOf, siblingsOf } from "../data/kinds.js";
import { render, uploadTake } from "../data/renders.js";
import { canEdit, find, issue, parentOf, slotOf } from "../data/store.js";
import { add, destroy } from "../data/structure.js";
import { openMoveTo } from "../dialogs/move-to.js";
import { openSplit } from "../dialogs/split.js";
import { openTakes } from "../dialogs/takes.js";
import { inspect } from "../inspector/selection.js";
import { chooseFile, PICTURES } from "../ui/files.js";
import { menuButton } from "../ui/menu.js";
import { moveAndFollow, step } from "./grip.js";
import { playBoard } from "./playback.js";
import { reveal } from "./scrolling.js";

/** A card gives `field`, a function that names the slot which it shows. */
export const itemMenu = (record, field) =>
  menuButton({ label: () => `More for ${nameOf(record)}` }, () => [
    ["Details", () => inspect(record, field?.())],
    field && [
      "Compare takes…",
      () => openTakes(record, field()),
      { disabled: !slotOf(record, field()).take },
    ],
    ["scene", "shot"].includes(record.type) && ["Play from here", () => playBoard(record)],
    ...(canEdit() ? edits(record, field) : []),
  ]);

function edits(record, field) {
  const mover = (text, place) => [text, () => moveAndFollow(record, place), { disabled: !place }];
  const placing = () => [
    "-",
    [
      `Add a ${record.type} after it`,
      () => addAndShow(record.type, find(parentOf(record)) ?? issue(), { after: record.id }),
    ],
    mover("Move earlier", step(record, -1)),
    mover("Move later", step(record, 1)),
    ["Move to…", () => openMoveTo(record, (place) => moveAndFollow(record, place))],
  ];
  return [
    field && [
      "Upload a drawing…",
      () => chooseFile((file) => uploadTake(record, field(), file), PICTURES),
    ],
    ...(record.type === "shot" ? cutting(record) : []),
    "-",
    ...reviewItems(record),
    ...(record.type === "cover" ? [] : placing()),
    "-",
    ["Delete", () => deleteAndMoveOn(record), { danger: true }],
  ];
}

function cutting(shot) {
  const show = (made) => reveal(made, { focus: ".open" });
  return [
    ["Render its video", () => render(shot, "video"), { disabled: isLocked("shot") }],
    "-",
    ["Split…", () => openSplit(shot, show)],
    ["Merge with the next", () => merge(shot), { disabled: !shotAfter(shot) }],
    ["Duplicate", async () => show(await duplicate(shot))],
  ];
}

export async function addAndShow(type, holder, fields) {
  const record = await add(type, holder, fields);
  if (record) await reveal(record, { focus: KINDS[type].part ? ".heading" : "textarea" });
}

/** The focus would be lost with the record, so it goes to a neighbour. */
async function deleteAndMoveOn(record) {
  const siblings = siblingsOf(record);
  const at = siblings.indexOf(record);
  const heir = siblings[at + 1] ?? siblings[at - 1] ?? find(parentOf(record));
  await destroy(record);
  if (heir && document.activeElement === document.body) await reveal(heir, { focus: ".grip" });
}
