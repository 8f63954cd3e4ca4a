// Asks before an undo, a redo or an earlier text replaces a change that was made since.

import { h } from "../core/dom.js";
import { asText } from "../core/words.js";
import { button, versions } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";

/**
 * @param {string} subject Such as "the heading of scene 2".
 * @param {unknown} now
 * @param {unknown} wanted
 * @returns {Promise<"replace" | "skip" | "cancel">}
 */
export function askToReplace(subject, now, wanted) {
  return new Promise((resolve) => {
    const keep = () => {
      resolve("skip");
      dialog.close();
    };
    const dialog = openDialog(
      {
        title: "Replace a later change?",
        submit: ["Replace", () => resolve("replace")],
        actions: [button("Keep it", keep)],
        danger: true,
      },
      h("p", {}, `Someone has changed ${subject} since. If you replace that, it stays in the history.`),
      versions(["Now", asText(now)], ["Would become", asText(wanted)]),
    );
    dialog.addEventListener("close", () => resolve("cancel"));
  });
}
