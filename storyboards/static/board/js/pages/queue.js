import { get, post, Problem } from "../core/api.js";
import { h, redraw, swap } from "../core/dom.js";
import { each } from "../core/lists.js";
import { poll } from "../core/polling.js";
import { capital, count, joined, roughly } from "../core/words.js";
import { showConnection } from "../ui/connection.js";
import { button, notice } from "../ui/controls.js";
import { config } from "../core/config.js";
import { progress } from "../ui/picture.js";
import "../ui/toasts.js";

const BUSY_SECONDS = 2;
const IDLE_SECONDS = 10;

let overview, jobs;
let problem = null;
const isBusy = (queue) => queue.queued + queue.running > 0;

const refresh = poll(async () => {
  try {
    [overview, jobs] = await Promise.all([get("queue/"), get("queue/jobs/")]);
    problem = null;
    if (!document.querySelector(".queues")) build();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    problem = error;
  }
  redraw();
  return overview?.queues.some(isBusy) ? BUSY_SECONDS : IDLE_SECONDS;
});

showConnection(() => problem);
refresh();

function build() {
  const inUse = (queue) =>
    isBusy(queue) || queue.outage || Object.values(config.defaults).includes(queue.name);
  const changing = (element, read, row) =>
    swap(
      element,
      () => JSON.stringify(read()),
      () => read().map(row),
    );
  const content = h(
    "div.stack.loose",
    {},
    notice(
      "bad",
      () => !overview.workers && "The broker is not answering. Jobs are kept, and start when it is back.",
    ),
    notice(
      "bad",
      () => overview.storage && `${overview.storage} Jobs are kept, and go on once storage works again.`,
    ),
    changing(h("ul.queues"), () => overview.queues.filter(inUse), queueCard),
    jobList("Running", "running", "Nothing of yours is running."),
    jobList("Next", "next", "Nothing of yours is waiting."),
    jobList("Failed in the last day", "failed", "Nothing has failed."),
    section(
      "Workers",
      changing(h("ul.lines"), () => overview.workers ?? [], workerRow),
      () => !overview.workers?.length,
      "No worker has answered.",
    ),
  );
  document.getElementById("main").append(content);
}

function section(title, list, isEmpty, fallback) {
  return h(
    "div.stack.tight",
    {},
    h("h2", {}, title),
    h("div.sheet", {}, list, h("p.muted", { hidden: () => !isEmpty() }, fallback)),
  );
}

function queueCard(queue) {
  const outlook = queue.seconds_left === null ? "Working" : `About ${roughly(queue.seconds_left)} left`;
  const stalled = queue.outage ? "Paused" : queue.workers === 0 && "No worker";
  return h(
    "li.sheet.stack.tight",
    {},
    h("h2.caption", {}, queue.name),
    h("p.figure", {}, stalled || (isBusy(queue) ? outlook : "Idle")),
    h("p", {}, `${queue.running} running, ${queue.queued.toLocaleString("en")} waiting`),
    h(
      "p.muted.small",
      {},
      joined(
        queue.workers !== null && count(queue.workers, "worker"),
        queue.seconds_each && `${roughly(queue.seconds_each)} each`,
      ),
    ),
    queue.outage && notice("bad", queue.outage),
  );
}

function workerRow({ name, queues }) {
  return h("li", {}, h("b.grow", {}, name), h("span.muted", {}, queues.join(", ")));
}

function jobList(title, name, fallback) {
  const row = (first) => {
    const job = () => jobs[name].find(({ id }) => id === first.id) ?? first;
    const verb = name === "failed" ? "retry" : "cancel";
    const send = () => post(`jobs/${first.id}/${verb}/`).finally(refresh);
    return h(
      "li",
      {},
      h(
        "div.grow",
        {},
        h(
          "p.clipped",
          {},
          h("a", { href: addressOf(first) }, first.title),
          " ",
          h("span.muted", {}, first.issue_title),
        ),
        h("p.muted.small", {}, () =>
          joined(capital(first.kind), first.backend, name === "running" && job().worker, job().error),
        ),
        progress(job, `Progress of ${first.title}`),
      ),
      config.editable.includes(first.series) &&
        button(capital(verb), send, { kind: "small", "aria-label": `${capital(verb)} ${first.title}` }),
    );
  };
  return section(
    title,
    each(h("ul.lines"), () => jobs[name], row),
    () => !jobs[name].length,
    fallback,
  );
}

function addressOf({ issue, series, role, target }) {
  if (!issue) return `/series/${series}/issues/`;
  return `/issues/${issue}/${/^(page|panel|cover)/.test(role) ? "comic/" : ""}#${target}`;
}
