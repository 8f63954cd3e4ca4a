// Who changed what, in a series, an issue or one record.

import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { capital, joined, when } from "../core/words.js";
import { differences, inRuns, sentence } from "../data/events.js";
import { nameOf, pathOf } from "../data/kinds.js";
import { find, series } from "../data/store.js";
import { button, checkbox, versions } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { technical } from "../ui/trouble.js";

const PAGE = 500;
/** Of a longer run of like events, the rest are folded away. */
const SHOWN = 5;

/** @param {{ type: string, id: string }} record */
export async function openHistory(record) {
  const isWhole = record.type === "series" || record.type === "issue";
  const path = `${pathOf(isWhole ? record : series())}events/?limit=${PAGE}`;
  const list = h("ul.lines");
  const nothing = h("p.muted", {}, "No change has been logged.");
  const older = button("Show older", () => load(next, "append"));
  let next = "";
  let latest = "";

  /** @type {(url: string, how: "append" | "replaceChildren") => Promise<void>} */
  async function load(url, how) {
    latest = url;
    const page = await get(url);
    if (url !== latest) return;
    list[how](...inRuns(page.results).flatMap(rows));
    nothing.hidden = list.childElementCount > 0;
    older.hidden = !page.next;
    // Behind a proxy, the link may name another host than the browser's.
    if (page.next) next = new URL(page.next).pathname + new URL(page.next).search;
  }

  /** One batch would bury a day's edits. @param {boolean} withJobs */
  const start = (withJobs) =>
    load(
      `${path}${isWhole ? "" : `&record=${record.id}`}${withJobs ? "" : "&without=job,take.landed,take.purged"}`,
      "replaceChildren",
    );
  /** @param {{ target: HTMLInputElement }} event */
  const onchange = (event) => start(event.target.checked);

  await start(!isWhole);
  openDialog(
    { title: `History of ${nameOf(record)}`, kind: "roomy" },
    checkbox("Show renders and other jobs", { checked: !isWhole, onchange }),
    list,
    nothing,
    h("p", {}, older),
  );
}

/** @param {string | null} id */
const named = (id) => (find(id) ? nameOf(find(id)) : undefined);

/** @param {import("../data/events.js").LoggedEvent[]} run */
function rows(run) {
  const rest = run.slice(SHOWN);
  const unfold = () => fold.replaceWith(...rest.map(row));
  const fold = h("li", {}, button(`Show ${rest.length} more like this`, unfold, { kind: "small" }));
  return [...run.slice(0, SHOWN).map(row), ...(rest.length ? [fold] : [])];
}

/** @param {import("../data/events.js").LoggedEvent} event */
function row(event) {
  const summary = event.explanation?.summary;
  return h(
    "li",
    {},
    h(
      "div.grow",
      {},
      h("p", {}, h("bdi", {}, sentence(event, named))),
      h("p.muted.small", {}, joined(when(event.at), summary)),
      summary && summary !== event.after.error && technical(event.after.error),
      differences(event, named).map(([name, old, now]) =>
        versions([`${capital(name)}, before`, old], ["After", now]),
      ),
    ),
  );
}
