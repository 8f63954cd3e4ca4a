// Says in plain words why a job has failed or is held up, with the technical text a click away.

import { h } from "../core/dom.js";
import { optionsText, silenceNote, troubleOf } from "../core/job-words.js";
import { nowFor } from "../core/time.js";

/** @typedef {() => import("../core/job-words.js").Job | null | undefined} JobNow */

/** @param {string | (() => string | undefined)} text */
export const technical = (text) =>
  h(
    "details.technical",
    // A dialog clears its problem at any other click.
    { onclick: (/** @type {Event} */ event) => event.stopPropagation() },
    h("summary", {}, "Technical details"),
    h("p.quote", { tabindex: 0 }, text),
  );

/** @param {JobNow} job */
export const trouble = (job) => troubleOf(job(), nowFor(job()));

/**
 * The options of a job that has failed, in words.
 * @param {JobNow} job
 */
export const failedWith = (job) => (job()?.status === "failed" ? optionsText(job()?.options) : "");

/**
 * It is hidden while all is well.
 * @param {JobNow} job
 * @param {{ options?: boolean }} [show]
 */
export function troubleNotice(job, { options = true } = {}) {
  const silence = () => silenceNote(job(), nowFor(job()));
  const used = () => options && failedWith(job);
  return h(
    "div.notice.trouble",
    { hidden: () => !trouble(job) && !silence(), "data-tone": () => trouble(job)?.tone },
    h("p", { hidden: () => !silence() }, silence),
    h("p", { hidden: () => !trouble(job) }, () => trouble(job)?.text),
    h("p", { hidden: () => !used() }, () => used() && `Options: ${used()}.`),
    h(
      "div",
      { hidden: () => !trouble(job) || trouble(job)?.text.includes(trouble(job)?.technical ?? "") },
      technical(() => trouble(job)?.technical),
    ),
  );
}
