// What the toolbar says of the whole board: renders under way, failures and conflicts.

import { get, post } from "../core/api.js";
import { config } from "../core/config.js";
import { follow, h, redraw } from "../core/dom.js";
import { silenceOf } from "../core/job-words.js";
import { poll } from "../core/polling.js";
import { nowFor, setServerTime } from "../core/time.js";
import { count, joined, roughly } from "../core/words.js";
import { hasConflicts, KINDS, partsOf } from "../data/kinds.js";
import { stateOf } from "../data/renders.js";
import { allSlots, find, isLive, listOf, series } from "../data/store.js";
import { act } from "../data/writes.js";
import { inspect } from "../inspector/selection.js";
import { iconButton } from "../ui/controls.js";
import { toast } from "../ui/toasts.js";
import { reveal } from "./scrolling.js";

const ESTIMATE_SECONDS = 5;

const fieldOf = (slot) => slot.role.split(".")[1];
const isRender = (slot) =>
  slot.role === "shot.speech" || Boolean(KINDS[find(slot.target)?.type]?.slots[fieldOf(slot)]);
const mediumOf = (slot) => ({ video: "video", speech: "audio" })[fieldOf(slot)] ?? "image";

/** `type` is "scene" or "page". */
export function activity(type) {
  const here = (record) => !record.deleted_at && KINDS[record.type].lock === KINDS[type].lock;
  const failed = () =>
    allSlots().filter((slot) => stateOf(slot) === "failed" && isRender(slot) && here(find(slot.target)));
  const flagged = () =>
    listOf(type)
      .flatMap((group) => [group, ...partsOf(group)])
      .filter(hasConflicts);
  return h(
    "div.activity",
    {},
    underWay(),
    tour(
      "bad",
      (number) => `${number} failed`,
      () => failed().map((slot) => [find(slot.target), fieldOf(slot)]),
    ),
    tour(
      "warn",
      (number) => count(number, "conflict"),
      () => flagged().map((record) => [record]),
    ),
  );
}

/** A count that leads, click by click, to each of the things counted. */
function tour(tone, text, stops) {
  let visited = 0;
  const next = () => {
    const [record, field] = stops()[visited++ % stops().length];
    inspect(record, field);
    reveal(record);
  };
  return h(
    `button.badge.${tone}`,
    { hidden: () => !stops().length, title: "Go to the next", onclick: next },
    () => text(stops().length),
  );
}

function underWay() {
  const live = () => allSlots().filter((slot) => isLive(slot.job) && isRender(slot));
  let outlook = "";
  const estimate = poll(async () => {
    const was = outlook;
    outlook = live().length
      ? await get("queue/").then(
          (answer) => outlookOf(answer, live()),
          () => "",
        )
      : "";
    if (outlook !== was) redraw();
    return ESTIMATE_SECONDS;
  });
  const stop = async () => {
    const { canceled } = await act(() => post(`issues/${config.issue}/cancel/`));
    toast(`Canceled ${count(canceled, "job")}.`);
  };
  const element = h(
    "span.under-way",
    { hidden: () => !live().length },
    h("a", { href: "/queue/" }, () => joined(`${live().length.toLocaleString("en")} to render`, outlook)),
    iconButton("stop", "Cancel all of this issue’s jobs", stop, { kind: "edits" }),
  );
  follow(element, () => live().length > 0, estimate);
  return element;
}

function outlookOf({ queues, storage, now }, slots) {
  setServerTime(now);
  const medium = ["image", "video", "audio"].find((each) => slots.some((slot) => mediumOf(slot) === each));
  const queue = queues.find(
    ({ name }) => name === (series()[`${medium}_backend`] || config.defaults[medium]),
  );
  if (!queue) return "";
  if (storage || queue.held) return "results can’t be stored";
  if (queue.outage) return `the generator is ${queue.explanation.cause === "busy" ? "busy" : "down"}`;
  if (queue.workers === 0) return "no worker is running";
  const running = slots.map(({ job }) => job).filter((job) => job.status === "running");
  if (running.length && running.every((job) => job.silent_since && !job.held_since)) {
    const latest = running.reduce((a, b) => (a.silent_since > b.silent_since ? a : b));
    return joined(`silent for ${silenceOf(latest, nowFor(latest))}`, leftIn(queue));
  }
  return leftIn(queue);
}

function leftIn(queue) {
  return queue.seconds_left ? `about ${roughly(queue.seconds_left)}` : "";
}
