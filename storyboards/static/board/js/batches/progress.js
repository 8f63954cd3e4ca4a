// A line for each batch that is under way or has just ended.

import { post } from "../core/api.js";
import { follow, h } from "../core/dom.js";
import { each } from "../core/lists.js";
import { capital, joined, roughly } from "../core/words.js";
import { batchOf, dismiss, followBatches, isRunning, shownBatches } from "../data/batches.js";
import { isLocked } from "../data/kinds.js";
import { act } from "../data/writes.js";
import { button, iconButton } from "../ui/controls.js";
import { announce } from "../ui/toasts.js";
import { retryBatch } from "./starting.js";
import { money, nounOf } from "./words.js";

/** @import { Batch } from "../data/batches.js" */

export function batchLines() {
  followBatches();
  return each(
    h("ul.batches", { "aria-label": "Batches", hidden: () => !shownBatches().length }),
    shownBatches,
    line,
  );
}

/** @param {Batch} batch */
function line({ id, surface, final, requested_by }) {
  const state = () => batchOf(id).state;
  const tally = () => batchOf(id).tally;
  const name = capital(`${final ? "final " : ""}${nounOf(surface)}s`);
  const what = `the batch of ${name.toLowerCase()}`;
  // Each button goes once it has done its work, so the line takes the focus.
  const cancel = async () => {
    element.focus();
    await act(() => post(`batches/${id}/cancel/`));
    await followBatches();
  };
  const retry = () => {
    element.focus();
    return retryBatch(id);
  };
  const close = () => {
    document.getElementById("main")?.focus({ preventScroll: true });
    dismiss(id);
  };
  const element = h(
    "li",
    { tabindex: -1 },
    h("span.batch-name.clipped", {}, h("b", {}, name), requested_by && [" for ", h("bdi", {}, requested_by)]),
    h("progress", {
      "aria-label": `Progress of ${what}`,
      hidden: () => !isRunning(state()),
      max: () => state().total,
      value: () => state().total - state().queued - state().running,
    }),
    h("span.batch-facts", {}, () => facts(state())),
    h(
      "span.row.whole",
      {},
      button(() => (tally().canceled ? "Retry the rest" : "Retry the failures"), retry, {
        kind: "small.edits",
        hidden: () => !(tally().failed || tally().canceled),
        disabled: () => isLocked(surface.split(".")[0]),
      }),
      button("Cancel", cancel, {
        kind: "small.edits",
        "aria-label": `Cancel ${what}`,
        hidden: () => !isRunning(state()),
      }),
      iconButton("close", `Close the line of ${what}`, close, { hidden: () => isRunning(state()) }),
    ),
  );
  let wasRunning = false;
  follow(
    element,
    () => isRunning(state()),
    (/** @type {boolean} */ running) => {
      if (wasRunning) announce(`${capital(what)} has ended: ${facts(state())}`);
      wasRunning = running;
    },
  );
  return element;
}

/** @param {Batch} batch */
function facts(batch) {
  const { total, completed, failed, canceled, seconds_left, cost, spent, currency } = batch;
  const number = (/** @type {number} */ value) => value.toLocaleString("en");
  return joined(
    `${number(completed)} of ${number(total)} done`,
    failed && `${number(failed)} failed`,
    canceled && `${number(canceled)} canceled`,
    isRunning(batch) && seconds_left && `about ${roughly(seconds_left)} left`,
    Number(cost) &&
      (isRunning(batch)
        ? `${money(spent, currency)} of up to ${money(cost, currency)}`
        : money(cost, currency)),
  );
}
