// All that is known of why a render has failed or is held up. A card has room for only a little.

import { follow, h } from "../core/dom.js";
import { titleOf } from "../data/kinds.js";
import { jobToShow } from "../data/renders.js";
import { slotOf } from "../data/store.js";
import { openDialog } from "../ui/dialog.js";
import { trouble, troubleNotice } from "../ui/trouble.js";

/**
 * @param {object} record
 * @param {string} field
 * @param {HTMLElement[]} actions
 */
export function openTrouble(record, field, actions) {
  const job = () => jobToShow(slotOf(record, field));
  const { id } = job();
  const notice = troubleNotice(job);
  notice.querySelector("details").open = true;
  const dialog = openDialog({ title: titleOf(record) }, notice, h("p.row.edits", {}, actions));
  follow(
    dialog,
    () => Boolean(trouble(job)) && job().id === id,
    (/** @type {boolean} */ lasts) => lasts || dialog.close(),
  );
}
