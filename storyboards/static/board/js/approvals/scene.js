// One verdict on several of a scene's pictures. The list stands still, so that it is what the verdict covers.

import { Problem, thumbnailUrl } from "../core/api.js";
import { cameraInWords } from "../core/camera.js";
import { fill, h } from "../core/dom.js";
import { asText, count, joined } from "../core/words.js";
import { look, reviewScene } from "../data/approvals.js";
import { same } from "../data/drafts.js";
import { nameOf, partsOf, sizeOf, titleOf } from "../data/kinds.js";
import { shownField } from "../data/renders.js";
import { reviewOf, slotOf } from "../data/store.js";
import { button, checkbox } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { reviewBadge } from "./badge.js";

/** @import { Sight, Verdict } from "../data/approvals.js" */
/** @import { Row } from "../data/work.js" */

/** @param {Row} scene */
export function openSceneReview(scene) {
  const lookAtAll = () => {
    /** @type {Row[]} */
    const records = partsOf(scene).length ? partsOf(scene) : [scene];
    return records.map((record) => look(record, shownField(record)));
  };
  let sights = lookAtAll();
  const isSentBack = (/** @type {Sight} */ { record, field }) =>
    reviewOf(slotOf(record, field)).state === "retake";
  const ticked = new Set(sights.filter((sight) => !isSentBack(sight)).map(({ record }) => record));
  const entries = h(
    "ul.lines.sights",
    {},
    sights.map((sight) => entry(sight, ticked, false)),
  );
  const refresh = () => {
    const before = sights.map(({ take, texts }) => [take, texts]);
    const isNew = (/** @type {Sight} */ { take, texts }) => !before.some((old) => same(old, [take, texts]));
    sights = lookAtAll();
    fill(
      entries,
      sights.map((sight) => entry(sight, ticked, isNew(sight))),
    );
  };
  /** @param {Verdict} verdict */
  const give = async (verdict) => {
    const named = sights.filter(({ record, take }) => take && ticked.has(record));
    if (!named.length) throw new Problem("Tick at least one picture.");
    try {
      await reviewScene(verdict, scene, named);
    } catch (error) {
      refresh();
      throw error;
    }
    dialog.close();
  };
  const dialog = openDialog(
    {
      title: `Review ${nameOf(scene)}`,
      kind: "roomy",
      submit: ["Approve", () => give("approve")],
      actions: [button("Ask for retakes", () => give("retake"))],
    },
    h("p.muted", {}, "Your verdict covers each ticked picture, with its text and length."),
    entries,
  );
}

/** @type {(sight: Sight, ticked: Set<Row>, isNew: boolean) => HTMLElement} */
function entry({ record, field, take, texts: [text, lender] }, ticked, isNew) {
  const onchange = () => ticked.delete(record) || ticked.add(record);
  const length = text.duration_frames && count(text.duration_frames, "frame");
  return h(
    "li",
    {},
    h("div.thumb", {}, take ? h("img", { src: thumbnailUrl(take), alt: "" }) : "No picture yet"),
    h(
      "div.stack.tight",
      {},
      h(
        "div.row",
        {},
        checkbox(h("b", {}, titleOf(record)), {
          checked: Boolean(take) && ticked.has(record),
          disabled: !take,
          onchange,
        }),
        reviewBadge(() => slotOf(record, field)),
        isNew && h("span.badge.warn", {}, "Just changed"),
      ),
      h(
        "p.muted.small",
        {},
        joined(
          text.slugline,
          length,
          sizeOf(text),
          text.direction,
          cameraInWords(text),
          text.characters.join(", "),
        ),
      ),
      h("p.words", { dir: "auto" }, (lender ?? text).description),
      text.pose && h("p.words.muted", { dir: "auto" }, `Pose: ${text.pose}`),
      text.dialogue?.length > 0 && h("p.words.muted", { dir: "auto" }, asText(text.dialogue)),
      text.sound && h("p.words.muted", { dir: "auto" }, `Sound: ${text.sound}`),
    ),
  );
}
