// The pool's servers, on the Queue page.

import { post, remove } from "../core/api.js";
import { h } from "../core/dom.js";
import { each } from "../core/lists.js";
import { capital, joined, when } from "../core/words.js";
import { button } from "../ui/controls.js";
import { confirm } from "../ui/dialog.js";
import { technical } from "../ui/trouble.js";

/**
 * @typedef {{ issue: string | null, series: string, role: string, target: string, title: string,
 *   series_name: string }} Job
 * @typedef {object} Server
 * @property {string} id
 * @property {string} name
 * @property {"ready" | "down" | "draining"} state
 * @property {string} fault
 * @property {string} reason
 * @property {string | null} down_since
 * @property {string} model
 * @property {boolean} busy
 * @property {Job | null} job
 * @property {number} waiting
 * @property {number} rendering
 * @property {number} loading
 * @property {string} [url]
 * @property {string} [host]
 * @typedef {{ isAdmin: boolean, addressOf: (job: Job) => string, refresh: () => unknown }} Page
 */

const TONES = { ready: "good", down: "bad", draining: "warn" };
/** @type {Record<string, string>} */
const FAULTS = {
  no_worker: "Its worker isn't running.",
  unreachable: "It can't be reached.",
  stuck: "It has stopped making progress.",
  refusing: "It turns jobs away.",
  failing: "It fails job after job.",
};
/** Those that an admin can overrule. The others end when the server works again. */
const FORGIVABLE = ["refusing", "failing"];

/** @param {number} share */
const percent = (share) => `${Math.round(share * 100)}%`;

/**
 * It is hidden where no server has joined.
 * @param {() => Server[]} servers
 * @param {Page} page
 */
export function serverList(servers, page) {
  const card = (/** @type {Server} */ first) => {
    let latest = first;
    const server = () => {
      latest = servers().find(({ id }) => id === first.id) ?? latest;
      return latest;
    };
    return serverCard(server, page);
  };
  return h(
    "div.stack.tight",
    { hidden: () => !servers().length },
    h("h2", {}, "Servers"),
    each(h("ul.servers"), servers, card),
  );
}

/**
 * @param {() => Server} server
 * @param {Page} page
 */
function serverCard(server, page) {
  const isDrained = () => server().state === "draining" && !server().busy && !server().waiting;
  const link = () => {
    const { job } = server();
    return job && page.addressOf(job);
  };
  const trouble = () => {
    const { fault, down_since: since } = server();
    return fault && `${FAULTS[fault]}${since ? ` Since ${when(since)}.` : ""}`;
  };
  return h(
    "li.sheet.stack.tight",
    {},
    h(
      "div.row",
      {},
      h("h3.grow.clipped", {}, () => server().name),
      h("span", { class: () => `badge ${TONES[server().state]}` }, () =>
        isDrained() ? "Drained" : capital(server().state),
      ),
    ),
    h(
      "p.clipped",
      {},
      h("a", { href: link, hidden: () => !link() }, () => server().job?.title),
      " ",
      h(
        "span.muted",
        {},
        () => server().job?.series_name ?? (server().busy ? "Another series’ job" : "No job"),
      ),
    ),
    h(
      "p.muted.small.clipped",
      { title: () => server().model },
      () => server().model || "No model loaded yet",
    ),
    h("div.shares", {
      "--rendering": () => percent(server().rendering),
      "--loading": () => percent(server().loading),
    }),
    h(
      "p.muted.small",
      {},
      () => `Last hour: ${percent(server().rendering)} rendering, ${percent(server().loading)} loading`,
    ),
    h(
      "div.notice.bad.trouble",
      { hidden: () => !trouble() },
      h("p", {}, trouble),
      technical(() => server().reason),
    ),
    page.isAdmin && controls(server, page.refresh),
  );
}

/**
 * @param {() => Server} server
 * @param {() => unknown} refresh
 */
function controls(server, refresh) {
  const path = `servers/${server().id}/`;
  /** @type {(verb: string, action: () => unknown, isOffered: () => boolean) => HTMLElement} */
  const offer = (verb, action, isOffered) =>
    button(verb, action, {
      kind: "small",
      hidden: () => !isOffered(),
      "aria-label": () => `${verb} ${server().name}`,
    });
  const send = (/** @type {string} */ verb) => () => post(`${path}${verb}/`).finally(refresh);
  const forget = () =>
    confirm(
      `Remove ${server().name}?`,
      "Past jobs no longer say that they ran on it. If its worker starts again, it joins as a new server.",
      "Remove",
      () => remove(path).finally(refresh),
    );
  return [
    h("p.muted.small.address", {}, () => joined(server().url, server().host)),
    h(
      "p.row",
      {},
      offer("Drain", send("drain"), () => server().state !== "draining"),
      offer(
        "Resume",
        send("resume"),
        () => server().state === "draining" || FORGIVABLE.includes(server().fault),
      ),
      offer("Remove", forget, () => server().fault === "no_worker"),
    ),
  ];
}
