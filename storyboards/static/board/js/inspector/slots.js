// A record's pictures: the current take, its job, and the earlier takes.

import { reviewPanel } from "../approvals/panel.js";
import { fileUrl, list } from "../core/api.js";
import { fill, follow, h, redraw, swap } from "../core/dom.js";
import { KINDS, nameOf } from "../data/kinds.js";
import { jobToShow, shownField, stateOf, uploadTake } from "../data/renders.js";
import { slotOf } from "../data/store.js";
import { openTakes, takeButton } from "../dialogs/takes.js";
import { reading } from "../speech/reading.js";
import { button, notice } from "../ui/controls.js";
import { chooseFile, PICTURES } from "../ui/files.js";
import { picture, renderButtons } from "../ui/picture.js";
import { troubleNotice } from "../ui/trouble.js";
import { promptPreview } from "./prompt.js";
import { selection } from "./selection.js";

const STRIP = 8;

export function slots(record) {
  const names = Object.entries(KINDS[record.type].slots);
  if (record.speech) names.push(["speech", "Reading"]);
  const first = shownField(record);
  const chosen = () => (selection.record === record && selection.field) || first;
  const tab = ([field, name]) =>
    h(
      "button",
      { "aria-pressed": () => chosen() === field, onclick: () => ((selection.field = field), redraw()) },
      name,
    );
  return [
    names.length > 1 && h("div.segments", {}, names.map(tab)),
    swap(h(`div.stack.tight.${record.proof ? "upright" : "flat"}`), chosen, (field) =>
      field === "speech" ? reading(record) : oneSlot(record, field),
    ),
  ];
}

function oneSlot(record, field) {
  const slot = () => slotOf(record, field);
  const isVideo = field === "video";
  const accept = isVideo ? "video/mp4,video/webm" : PICTURES;
  const viewer = isVideo
    ? h("video", {
        controls: true,
        preload: "metadata",
        hidden: () => !slot().take,
        src: () => slot().take && fileUrl(slot().take),
      })
    : h("button.open", {
        "aria-label": `Enlarge ${nameOf(record)}`,
        hidden: () => !slot().take,
        onclick: () => openTakes(record, field),
      });
  return [
    picture(record, () => field, viewer),
    troubleNotice(() => jobToShow(slot())),
    notice(
      "warn",
      () => stateOf(slot()) === "stale" && "Something that went into this take has changed since.",
    ),
    notice("plain", () => slot().job?.status === "completed" && slot().job.warnings.join(" ")),
    h(
      "p.row.edits",
      {},
      renderButtons(record, field),
      button("Upload…", () => chooseFile((file) => uploadTake(record, field, file), accept)),
    ),
    strip(record, field),
    record.type !== "reference" && reviewPanel(record, field),
    record.type !== "reference" && promptPreview(record, field),
  ];
}

function strip(record, field) {
  const slot = () => slotOf(record, field);
  const element = h("div.strip", { role: "group", "aria-label": "Takes", hidden: () => !slot().take });
  const key = () => `${slot().take} ${slot().job?.status === "completed" && slot().job.id}`;
  follow(element, key, async (asked) => {
    const takes = slot().take ? await list(`slots/${slot().id}/takes/?limit=${STRIP}`) : [];
    if (asked !== key()) return;
    const open = (take) => () => openTakes(record, field, take.id);
    fill(
      element,
      takes.map((take) => takeButton(take, { current: () => slot().take === take.id, onclick: open(take) })),
    );
  });
  return element;
}
