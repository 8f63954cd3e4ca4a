// A slot's current take, with the state of its job.

import { thumbnailUrl } from "../core/api.js";
import { h, swap } from "../core/dom.js";
import { isLocked, nameOf } from "../data/kinds.js";
import { cancel, jobToShow, render, retry, stateOf, statusOf } from "../data/renders.js";
import { isLive, slotOf } from "../data/store.js";
import { openRenderOptions } from "../dialogs/render-options.js";
import { openTrouble } from "../dialogs/trouble.js";
import { button, once } from "./controls.js";
import { icon } from "./icons.js";
import { failedWith, trouble } from "./trouble.js";

/** `field` is a function, since a page's card turns from its proof to its final. */
export function picture(record, field, ...overlays) {
  const slot = () => slotOf(record, field());
  return h(
    "div.picture",
    { "data-state": () => stateOf(slot()), "data-record": record.id, "data-field": field },
    h("img", {
      alt: "",
      draggable: "false",
      decoding: "async",
      onerror: loadAgain,
      hidden: () => !slot().take,
      src: () => slot().take && thumbnailUrl(slot().take),
    }),
    h("span.badge.status", { hidden: () => !statusOf(slot()) }, () => statusOf(slot())),
    reason(record, field),
    progress(
      () => slot().job,
      () => `Render of ${nameOf(record)}`,
    ),
    overlays,
  );
}

/** Built only when there is something to say, since a board has thousands of pictures. */
function reason(record, field) {
  const job = () => jobToShow(slotOf(record, field()));
  const explain = () => openTrouble(record, field(), renderButtons(record, field()));
  return swap(
    h("div.reason", { hidden: () => !trouble(job), "data-tone": () => trouble(job)?.tone }),
    () => Boolean(trouble(job)),
    (isShown) =>
      isShown && [
        h("p.text", {}, () => trouble(job)?.text),
        h("p.clipped", { hidden: () => !failedWith(job) }, () => `Options: ${failedWith(job)}`),
        h(
          "p.row",
          {},
          h("button", { "aria-label": () => `Details of the render of ${nameOf(record)}`, onclick: explain }, "Details"),
          plainButton(record, field, "button.edits"),
        ),
      ],
  );
}

/** Offered beside a retry that would repeat some options. */
const plainButton = (record, field, selector) =>
  h(
    selector,
    {
      hidden: () => !failedWith(() => jobToShow(slotOf(record, field()))),
      disabled: () => isLocked(record.type),
      onclick: once(() => render(record, field())),
    },
    "Render without options",
  );

/** Every way of asking for a slot's render. */
export const renderButtons = (record, field) => [
  renderButton(record, () => field, { worded: true }),
  plainButton(record, () => field, "button.button"),
  button("Options…", () => openRenderOptions(record, field), { disabled: () => isLocked(record.type) }),
];

/** A picture that was asked for while the server was away would otherwise stay blank. */
function loadAgain({ target }) {
  const tries = (target.dataset.tries = Number(target.dataset.tries ?? 0) + 1);
  setTimeout(() => target.isConnected && target.setAttribute("src", target.getAttribute("src")), 2 ** tries * 1000);
}

export const progress = (job, label) =>
  h("progress", {
    hidden: () => job()?.status !== "running",
    value: () => job()?.progress ?? 0,
    "aria-label": label,
  });

/** Render, cancel or retry, whichever fits. It is one button, so that it keeps the focus throughout. */
export function renderButton(record, field, { worded = false } = {}) {
  const slot = () => slotOf(record, field());
  const verb = () => (isLive(slot().job) ? "Cancel" : stateOf(slot()) === "failed" ? "Retry" : "Render");
  const used = () => failedWith(() => jobToShow(slot()));
  const name = () =>
    `${verb()} ${verb() === "Render" ? "" : "the render of "}${nameOf(record)}${used() && `, with ${used()}`}`;
  const actions = {
    Cancel: () => cancel(slot().job),
    Retry: () => retry(slot().job),
    Render: () => render(record, field()),
  };
  const element = h(worded ? "button.button.primary.edits" : "button.tool.edits", {
    "aria-label": name,
    title: () => (isLocked(record.type) ? "Locked against renders" : name()),
    disabled: () => isLocked(record.type) && verb() !== "Cancel",
    // The second half of a double click would cancel what the first half asked for.
    onclick: once((event) => event.detail < 2 && actions[verb()]()),
  });
  return swap(element, verb, (word) => [
    icon({ Cancel: "stop", Retry: "retry", Render: "render" }[word]),
    worded && word,
  ]);
}
