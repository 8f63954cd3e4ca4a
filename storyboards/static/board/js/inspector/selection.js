// Which record the side panel shows.

import { redraw } from "../core/dom.js";
import { keepInView } from "../data/filter.js";

/** `field` is the slot that is shown, of a record that has several. */
export const selection = { record: null, field: null };
let opener = null;

export const isInspected = (record) => selection.record === record;

export async function inspect(record, field = null) {
  if (!document.activeElement.closest(".inspector")) opener = document.activeElement;
  Object.assign(selection, { record, field });
  keepInView(record);
  await redraw();
  document.querySelector(".inspector").focus({ preventScroll: true });
  opener?.closest(".card")?.scrollIntoView({ block: "nearest" });
}

export async function closeInspector() {
  selection.record = null;
  await redraw();
  (opener?.isConnected ? opener : document.getElementById("main")).focus();
}
