// A dry run before each batch, and a question before a large or priced one.

import { Problem } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { count, roughly } from "../core/words.js";
import { act } from "../data/writes.js";
import { openDialog } from "../ui/dialog.js";
import { besides, money } from "./words.js";

/** @import { Answer } from "./words.js" */

/**
 * @typedef {(extra: { dry_run: boolean }) => Promise<Answer>} Send
 * @typedef {object} Question
 * @property {string} title
 * @property {string} [label] Of the button.
 * @property {string} [warning] With one, it asks whatever the size.
 */

const MANY_RENDERS = 25;
const LONG_SECONDS = 300;

/** @param {Answer} answer */
const isWeighty = ({ queued, cost, seconds }) =>
  queued >= MANY_RENDERS || Number(cost) > 0 || (seconds ?? 0) >= LONG_SECONDS;

/**
 * Gives the answer, or the dry run's if there is nothing to do, or null if the person declines.
 * @type {(send: Send, question: Question) => Promise<Answer | null>}
 */
export async function askAndSend(send, question) {
  const foreseen = await act(() => send({ dry_run: true }));
  if (!foreseen.queued && !foreseen.reused) return foreseen;
  if (question.warning || isWeighty(foreseen)) return ask(send, question, foreseen);
  return act(() => send({ dry_run: false }));
}

/** @type {(send: Send, question: Question, foreseen: Answer) => Promise<Answer | null>} */
function ask(send, { title, label = "Render", warning }, foreseen) {
  const forecast = h("div.stack", {}, figures(foreseen));
  /** @type {Answer | null} */
  let answer = null;
  const go = async () => {
    // The question may have been open for a long while.
    const now = await act(() => send({ dry_run: true }));
    if (now.queued > foreseen.queued || Number(now.cost) > Number(foreseen.cost)) {
      foreseen = now;
      fill(forecast, figures(now));
      throw new Problem(
        "The batch has grown since you were asked, so nothing was queued. These are its new figures.",
      );
    }
    if (dialog.open) answer = await act(() => send({ dry_run: false }));
  };
  const dialog = openDialog({ title, submit: [label, go] }, warning && h("p", {}, warning), forecast);
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(answer)));
}

/** @param {Answer} answer */
function figures(answer) {
  const { queued, cost, seconds } = answer;
  /** @type {(name: string, value: string) => HTMLElement} */
  const figure = (name, value) => h("div", {}, h("dt.caption", {}, name), h("dd", {}, value));
  return [
    h(
      "dl.forecast",
      {},
      figure("Count", count(queued, "render")),
      figure("Cost", Number(cost) ? `Up to ${money(cost, answer.currency)}` : "No price"),
      figure("Time", seconds === null ? "Not timed yet" : `About ${roughly(seconds)}`),
    ),
    besides(answer, { reuse: "It reuses", keep: "It keeps", skip: "It skips" }).map((text) =>
      h("p.muted", {}, text),
    ),
  ];
}
