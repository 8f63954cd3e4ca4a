// Asks before an undo or a redo deletes what someone has worked on.

import { h } from "../core/dom.js";
import { count } from "../core/words.js";
import { headingOf, nameOf, titleOf } from "../data/kinds.js";
import { contentsOf } from "../data/work.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";

/** @import { Row } from "../data/work.js" */

/**
 * @param {Row} record
 * @returns {Promise<"delete" | "skip" | "cancel">}
 */
export function askToDelete(record) {
  const contents = contentsOf(record);
  const holding = contents.length ? `, and holds ${count(contents.length, contents[0].type)}` : "";
  const text = [headingOf(record), record.description].filter(Boolean).join("\n");
  return new Promise((resolve) => {
    const skip = () => {
      resolve("skip");
      dialog.close();
    };
    const dialog = openDialog(
      {
        title: `Delete ${nameOf(record)}?`,
        submit: ["Delete", () => resolve("delete")],
        actions: [button("Skip this step", skip)],
        danger: true,
      },
      h("p", {}, `${titleOf(record)} has been worked on since that step${holding}.`),
      text && h("p.quote", { dir: "auto", tabindex: 0 }, text),
    );
    dialog.addEventListener("close", () => resolve("cancel"));
  });
}
