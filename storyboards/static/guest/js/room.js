// The version: its title, how far the review has come, and a tab for each thing that there is to see.

import { h, redraw, swap } from "../../board/js/core/dom.js";
import { clock, count, joined, when } from "../../board/js/core/words.js";
import { openPlayer } from "../../board/js/dialogs/player.js";
import { button, select } from "../../board/js/ui/controls.js";
import { openDialog } from "../../board/js/ui/dialog.js";
import { changesTab, newsIn } from "./changes.js";
import { cardsOf, cutsOf, groupsOf, headingOf, openThreads, secondsOf, stateOf } from "./items.js";
import { leave, urls } from "./link.js";
import { sheet } from "./sheet.js";
import { openViewer } from "./viewer.js";

/** @import { Item, Visit } from "./link.js" */
/** @import { Reader } from "./sheet.js" */

/** @type {Record<string, [string, (item: Item) => boolean]>} */
const FILTERS = {
  all: ["Everything", () => true],
  waiting: ["To review", (item) => item.pictures.length > 0 && ["none", "outdated"].includes(stateOf(item))],
  approved: ["Approved", (item) => stateOf(item) === "approved"],
  retake: ["Retakes", (item) => stateOf(item) === "retake"],
  comments: ["With comments", (item) => openThreads(item) > 0],
};

/** @type {(visit: Visit, reopen: () => Promise<void>) => HTMLElement[]} */
export function room(visit, reopen) {
  const { version, changes } = visit;
  const [film, comic] = [groupsOf(version, false), groupsOf(version, true)];
  const [groups, news] = [[...film, ...comic], newsIn(changes)];
  const holders = new Map(groups.flatMap((group) => [group, ...group.parts].map((item) => [item, group])));
  const tabs = {
    "What changed": changes && [],
    Storyboard: film.length ? film : null,
    Comic: comic.length ? comic : null,
  };
  const offered = Object.entries(tabs).flatMap(([name, content]) => (content ? [name] : []));
  let [tab, filter] = [offered[0], "all"];
  const listed = () => Object(tabs)[tab] ?? [];

  /** @param {Item} [from] */
  const play = (from) =>
    openPlayer({ title: version.title, cuts: cutsOf(version), sounds: version.sounds, urls, from: from?.id });
  /** @param {Item} item */
  function titleOf(item) {
    const group = holders.get(item) ?? item;
    return item.kind === "panel"
      ? `${group.title}, panel ${item.label}`
      : joined(item.title, headingOf(group));
  }
  /** @type {Reader} */
  const reader = {
    visit,
    isShown: (item) => FILTERS[filter][1](item),
    newsOf: (item) => news.get(item.id) ?? "",
    open(item, options) {
      const isListed = tab === "What changed" ? reader.newsOf : reader.isShown;
      const items = groups
        .flatMap((group) => (group === item ? [...new Set([group, ...cardsOf(group)])] : cardsOf(group)))
        .filter((each) => each === item || isListed(each));
      openViewer(item, { visit, items, titleOf, play, ...options });
    },
  };

  /** @param {string} name */
  const tabButton = (name) => {
    const onclick = () => {
      tab = name;
      redraw();
    };
    return h("button", { "aria-pressed": () => tab === name, onclick }, name);
  };
  const onchange = (/** @type {{ target: HTMLSelectElement }} */ { target }) => {
    filter = target.value;
    redraw();
  };
  const filters = Object.entries(FILTERS).map(([value, [text]]) => [value, text]);
  const tools = () =>
    listed().length > 0 && [
      select({ "aria-label": "Show", value: filter, onchange }, filters),
      jumper(listed()),
    ];
  function content() {
    if (!tab) return h("p.notice", {}, "This version is empty.");
    return listed().length ? sheet(listed(), reader) : changesTab([...holders.keys()], reader);
  }

  document.documentElement.style.setProperty("--aspect", version.aspect_ratio.replace(":", " / "));
  return [
    masthead(visit, groups.flatMap(cardsOf), { play, reopen }),
    h(
      "nav.bar",
      { "aria-label": "Views" },
      h("div.views", {}, offered.map(tabButton)),
      swap(h("div.row.whole"), () => tab, tools),
    ),
    swap(h("main.work"), () => tab, content),
  ];
}

/** @param {Item[]} groups */
function jumper(groups) {
  const onchange = (/** @type {{ target: HTMLSelectElement }} */ { target }) =>
    document.querySelector(`.group[data-id="${target.value}"]`)?.scrollIntoView();
  const places = groups.map((group) => [group.id, joined(group.title, headingOf(group))]);
  return groups.length > 3 && select({ "aria-label": "Go to", onchange }, [["", "Go to…"], ...places]);
}

/** @type {(visit: Visit, items: Item[], actions: { play: () => void, reopen: () => Promise<void> }) => HTMLElement} */
function masthead({ version, guest, expires_at: expiry, may_approve: mayApprove }, items, { play, reopen }) {
  const { scenes, pages } = version;
  const pictured = items.filter(({ pictures }) => pictures.length);
  const tally = (/** @type {string} */ state) => pictured.filter((item) => stateOf(item) === state).length;
  const shots = items.filter(({ kind }) => kind === "shot").length;
  const facts = joined(
    shots && count(shots, "shot"),
    scenes.length && clock(scenes.reduce((sum, scene) => sum + secondsOf(scene, version), 0)),
    pages.length && count(pages.length, "page"),
    `Open until ${when(expiry)}`,
  );
  const progress = () =>
    joined(
      `${tally("approved").toLocaleString("en")} of ${pictured.length.toLocaleString("en")} approved`,
      tally("retake") && count(tally("retake"), "retake"),
    );
  const account = () =>
    openDialog(
      { title: "Leave this review?", submit: ["Leave", () => leave().then(reopen)] },
      h("p", {}, "What you have said is already with the studio. The link lets you back in, under any name."),
    );
  return h(
    "header.masthead",
    {},
    h(
      "div.row.whole",
      {},
      h("p.eyebrow.grow.clipped", {}, h("bdi", {}, version.series)),
      h("span.clipped", {}, h("bdi", {}, guest)),
      button("Leave", account, { kind: "small" }),
    ),
    h(
      "div.billing",
      {},
      h(
        "div.stack.tight",
        {},
        h("h1", {}, h("bdi", {}, version.title)),
        h("p.row", {}, h("span.badge.round", {}, h("bdi", {}, version.name)), h("span.muted", {}, facts)),
      ),
      h(
        "div.row.whole",
        {},
        mayApprove &&
          pictured.length > 0 &&
          h(
            "label.progress.grow",
            {},
            progress,
            h("progress", { max: pictured.length, value: () => tally("approved") }),
          ),
        scenes.length > 0 && button("Play", () => play(), { kind: "primary.large", symbol: "play" }),
      ),
    ),
  );
}
