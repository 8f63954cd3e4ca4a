// What the issue and series pages share.

import { fill, follow } from "../core/dom.js";
import { isTyping } from "../core/lists.js";
import { recover } from "../data/drafts.js";
import { connection, load } from "../data/feed.js";
import { canEdit, series } from "../data/store.js";
import { followTyping } from "../data/text-undo.js";
import { redo, undo } from "../data/undo.js";
import { showConnection } from "./connection.js";
import { showUnsaved } from "./unsaved.js";

/** Resolves once the store is filled. */
export async function startLivePage() {
  showConnection(() => connection.problem);
  await load();
  showUnsaved();
  followTyping();
  recover();
  fill(document.getElementById("series-name"), () => series().name);
  follow(
    document.body,
    () => series().aspect_ratio,
    (ratio) => document.body.style.setProperty("--aspect", ratio.replace(":", " / ")),
  );
  addEventListener("keydown", (event) => {
    const key = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
    const asked = key === "z" ? (event.shiftKey ? redo : undo) : key === "y" && event.ctrlKey && redo;
    if (!asked || !canEdit() || isTyping() || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    asked();
  });
}
