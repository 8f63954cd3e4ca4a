import { get, list, post, Problem } from "../core/api.js";
import { h, redraw, swap } from "../core/dom.js";
import { nextTry, standing } from "../core/job-words.js";
import { each } from "../core/lists.js";
import { poll } from "../core/polling.js";
import { nowFor, setServerTime } from "../core/time.js";
import { capital, count, joined, roughly, when } from "../core/words.js";
import { serverList } from "../queue/servers.js";
import { showConnection } from "../ui/connection.js";
import { button, notice } from "../ui/controls.js";
import { config } from "../core/config.js";
import { progress } from "../ui/picture.js";
import "../ui/toasts.js";
import { failedWith, technical, troubleNotice } from "../ui/trouble.js";

const BUSY_SECONDS = 2;
const IDLE_SECONDS = 10;
const MORE = 100;
const MOST = 1000;

let overview, jobs, servers;
let problem = null;
const shown = { running: 20, next: 20, failed: 20 };
const isBusy = (queue) => queue.queued + queue.running > 0;

const refresh = poll(async () => {
  try {
    const limit = Math.max(...Object.values(shown));
    const answers = [get("queue/"), get(`queue/jobs/?limit=${limit}`), list("servers/")];
    [overview, jobs, servers] = await Promise.all(answers);
    setServerTime(overview.now);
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
  const queuesInUse = () => overview.queues.filter(inUse).map(({ name }) => ({ id: name }));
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
    h(
      "div.notice.bad.trouble",
      { hidden: () => !overview.storage },
      h("p", {}, "Shotlock's storage is full or not working. Jobs are kept, and go on once it works again."),
      technical(() => overview.storage),
    ),
    each(h("ul.queues"), queuesInUse, queueCard),
    serverList(() => servers, { isAdmin: config.admin, addressOf, refresh }),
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

function section(title, list, isEmpty, fallback, footer) {
  return h(
    "div.stack.tight",
    {},
    h("h2", {}, title),
    h("div.sheet", {}, list, h("p.muted", { hidden: () => !isEmpty() }, fallback)),
    footer,
  );
}

function queueCard({ id }) {
  let latest;
  const queue = () => (latest = overview.queues.find(({ name }) => name === id) ?? latest);
  const figure = () => {
    const { outage, workers, seconds_left: left } = queue();
    if (outage || workers === 0) return outage ? "Paused" : "No worker";
    if (!isBusy(queue())) return "Idle";
    return left === null ? "Working" : `About ${roughly(left)} left`;
  };
  const pause = () => {
    const { explanation: why, next_try_at: time } = queue();
    return why && [why.summary, nextTry(time, nowFor(queue())), why.advice].join(" ");
  };
  return h(
    "li.sheet.stack.tight",
    {},
    h("h2.caption", {}, id),
    h("p.figure", {}, figure),
    h("p", {}, () => `${queue().running} running, ${queue().queued.toLocaleString("en")} waiting`),
    h("p.muted.small", {}, () =>
      joined(
        queue().workers !== null && count(queue().workers, "worker"),
        queue().seconds_each && `${roughly(queue().seconds_each)} each`,
      ),
    ),
    h(
      "div.notice.bad.trouble",
      { hidden: () => !pause() },
      h("p", {}, pause),
      technical(() => queue().outage),
    ),
  );
}

function workerRow({ name, queues }) {
  const named = (queue) => servers.find(({ id }) => queue.endsWith(id))?.name ?? queue;
  return h("li", {}, h("b.grow", {}, name), h("span.muted", {}, queues.map(named).join(", ")));
}

function jobList(title, name, fallback) {
  const listed = () => jobs[name].slice(0, shown[name]);
  const total = () => Math.max(overview.totals[name], jobs[name].length);
  const more = () => ((shown[name] = Math.min(shown[name] + MORE, MOST)), refresh());
  return section(
    () => (total() ? `${title} (${total().toLocaleString("en")})` : title),
    each(h("ul.lines"), listed, (job) => jobRow(name, job)),
    () => !jobs[name].length,
    fallback,
    h(
      "p.row",
      { hidden: () => total() <= shown[name] },
      h("span.muted", {}, () => `Showing ${listed().length.toLocaleString("en")} of ${total().toLocaleString("en")}.`),
      button("Show more", more, { kind: "small", hidden: () => shown[name] === MOST }),
    ),
  );
}

function jobRow(name, first) {
  let latest = first;
  const job = () => (latest = jobs[name].find(({ id }) => id === first.id) ?? latest);
  const verb = name === "failed" ? "retry" : "cancel";
  const send = (body) => () => post(`jobs/${first.id}/${verb}/`, body).finally(refresh);
  const hasOptions = first.kind !== "export";
  const state = {
    running: () =>
      job().server && !job().gpu_started_at && !job().held_since
        ? `Waiting on ${job().server}`
        : joined(standing(job(), nowFor(job())), job().server ?? job().worker),
    next: () => job().waiting_on && standing(job(), nowFor(job())),
    failed: () => when(first.finished_at),
  }[name];
  return h(
    "li",
    {},
    h(
      "div.grow",
      {},
      h(
        "p.clipped",
        {},
        h("a", { href: addressOf(first) }, () => job().title),
        " ",
        h("span.muted", {}, joined(first.series_name, first.issue_title !== first.title && first.issue_title)),
      ),
      h("p.muted.small", {}, () => joined(first.result, first.backend, state())),
      troubleNotice(job, { options: hasOptions }),
      progress(job, `Progress of ${first.title}`),
    ),
    config.editable.includes(first.series) && [
      hasOptions &&
        failedWith(job) &&
        button("Retry without options", send({ plain: true }), {
          kind: "small",
          "aria-label": `Retry without options: ${first.title}`,
        }),
      button(capital(verb), send(), { kind: "small", "aria-label": `${capital(verb)} ${first.title}` }),
    ],
  );
}

function addressOf({ issue, series, role, target }) {
  if (!issue) return `/series/${series}/issues/`;
  return `/issues/${issue}/${/^(page|panel|cover)/.test(role) ? "comic/" : ""}#${target}`;
}
