// Choosing where to split a shot.

import { Problem } from "../core/api.js";
import { h } from "../core/dom.js";
import { speech } from "../core/words.js";
import { split } from "../data/cutting.js";
import { frameRate, nameOf } from "../data/kinds.js";
import { caughtUp } from "../data/writes.js";
import { openDialog } from "../ui/dialog.js";

/** @import { Shot } from "../data/picked.js" */

/** `then` gets the second half. @type {(shot: Shot, then: (half: Shot) => unknown) => Promise<void>} */
export async function openSplit(shot, then) {
  await caughtUp();
  const frames = shot.duration_frames;
  /** @type {object[]} */
  const lines = shot.dialogue;
  if (frames < 2) throw new Problem("A shot of one frame can’t be split.");
  const usual = lines.length > 1 ? String(Math.floor(lines.length / 2)) : "frame";
  /** @type {(value: string, ...label: unknown[]) => HTMLElement} */
  const option = (value, ...label) =>
    h(
      "label.check",
      {},
      h("input", { type: "radio", name: "at", value, checked: value === usual, autofocus: value === usual }),
      label,
    );
  const atFrame = option("frame", "Frame");
  const frame = h("input", {
    type: "number",
    name: "frame",
    min: 1,
    max: frames - 1,
    value: Math.floor(frames / 2),
    required: true,
    "aria-label": "Frames that the first half keeps",
    oninput: () => Object.assign(atFrame.children[0], { checked: true }),
  });
  /** @param {{ at: string, frame: string }} values */
  const send = async (values) => {
    const at = values.at === "frame" ? { frame: Number(values.frame) } : { line: Number(values.at) };
    const half = await split(shot, at, { dialogue: lines, duration_frames: frames });
    dialog.close(); // So that the focus can go to the new shot.
    await then(half);
  };
  const dialog = openDialog(
    { title: `Split ${nameOf(shot)}`, submit: ["Split", send] },
    h(
      "fieldset.stack.tight.split-points",
      {},
      h("legend", {}, "The new shot starts at"),
      lines.map((line, index) => option(String(index), h("bdi", {}, speech(line)))),
      h(
        "div.row",
        {},
        atFrame,
        frame,
        h("span.muted", {}, `of ${frames}, at ${+frameRate().toFixed(3)} fps`),
      ),
    ),
  );
}
