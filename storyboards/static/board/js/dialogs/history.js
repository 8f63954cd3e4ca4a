// Who changed what, in a series, an issue or one record. It keeps up while it is open.

import { Problem } from "../core/api.js";
import { fill, h, redraw } from "../core/dom.js";
import { each } from "../core/lists.js";
import { count } from "../core/words.js";
import { inRuns } from "../data/events.js";
import { nameOf, pathOf } from "../data/kinds.js";
import { series } from "../data/store.js";
import { inSittings, sizeOf } from "../history/lines.js";
import { readLog } from "../history/log.js";
import { row } from "../history/row.js";
import { button, checkbox } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";

/** @import { Line } from "../history/lines.js" */
/** @import { Surroundings } from "../history/row.js" */
/** @typedef {Awaited<ReturnType<typeof readLog>>} Log */

const EVENTS_PER_PAGE = 500;
const LINES_PER_PAGE = 50;
const POLL_MS = 1500;
/** Of a longer run of like events, the rest are folded away. */
const SHOWN = 5;
const WITHOUT_JOBS = "&without=job,take.landed";

/** @param {{ type: string, id: string }} record */
export async function openHistory(record) {
  const isIssue = record.type === "issue";
  const isWhole = isIssue || record.type === "series";
  const events = `${pathOf(isWhole ? record : series())}events/?limit=${EVENTS_PER_PAGE}`;
  /** @param {boolean} withJobs */
  const pathFor = (withJobs) =>
    isIssue && !withJobs
      ? `${pathOf(record)}activity/?limit=${LINES_PER_PAGE}`
      : `${events}${isWhole ? "" : `&record=${record.id}`}${withJobs ? "" : WITHOUT_JOBS}`;

  let log = await readLog(pathFor(!isWhole));
  /** @type {Surroundings} */
  const around = {
    about: record.id,
    close: () => dialog.close(),
    isDeletedVersion: (id) =>
      log.lines.some((line) => line.action === "version.deleted" && line.target === id),
  };
  /** @param {Line} line */
  const partsOf = (line) =>
    readLog(`${events}${WITHOUT_JOBS}&transaction=${encodeURIComponent(line.transaction)}`);
  const shown = h("div.stack.tight", {}, listOf(log, around, partsOf));

  /** @param {{ target: HTMLInputElement }} event */
  async function onchange({ target }) {
    const { checked } = target;
    const other = await readLog(pathFor(checked));
    if (checked !== target.checked) return;
    log = other;
    fill(shown, listOf(log, around, partsOf));
  }

  const dialog = openDialog(
    { title: `${isIssue ? "Activity in" : "History of"} ${nameOf(record)}`, kind: "roomy" },
    checkbox("Show renders and other jobs", { checked: !isWhole, onchange }),
    shown,
  );

  async function keepUp() {
    if (!dialog.open) return;
    try {
      if (!document.hidden && (await log.readNewer())) redraw();
    } catch (error) {
      if (!(error instanceof Problem)) throw error; // The page itself says when the server is away.
    }
    setTimeout(keepUp, POLL_MS);
  }
  setTimeout(keepUp, POLL_MS);
}

/** @type {(log: Log, around: Surroundings, partsOf: (line: Line) => Promise<Log>) => HTMLElement[]} */
function listOf(log, around, partsOf) {
  /** The events that have been asked for one by one. */
  const unfolded = new Set();
  /** @type {(text: string, lines: Line[]) => HTMLElement} */
  const unfolder = (text, lines) => {
    const unfold = async () => {
      for (const line of lines) unfolded.add(line.id);
      await redraw();
    };
    return h("p", {}, button(text, unfold, { kind: "small" }));
  };

  /** @param {Line} line */
  function opener(line) {
    if (line.saves) return unfolder(`Show each of ${line.saves.length} saves`, line.saves);
    if (sizeOf(line) === 1) return null;
    const parts = h("div.stack.tight.parts");
    const open = async () => fill(parts, listOf(await partsOf(line), around, partsOf));
    fill(parts, h("p", {}, button(`Show all ${count(sizeOf(line), "change")}`, open, { kind: "small" })));
    return parts;
  }

  /** @param {Line} line */
  const entry = (line) => ({
    id: `${line.id} ${line.saves?.length}`,
    build: () => row(line, around, opener(line)),
  });

  function entries() {
    const lines = inSittings(log.lines).flatMap((line) =>
      line.saves?.some(({ id }) => unfolded.has(id)) ? line.saves : [line],
    );
    return inRuns(lines).flatMap((run) => {
      const rest = run.slice(SHOWN);
      if (!rest.length || rest.some(({ id }) => unfolded.has(id))) return run.map(entry);
      const build = () => h("li", {}, unfolder(`Show ${rest.length} more like this`, rest));
      return [...run.slice(0, SHOWN).map(entry), { id: `${rest[0]?.id} and ${rest.length}`, build }];
    });
  }

  const older = () => log.readOlder().then(redraw);
  return [
    each(h("ul.lines"), entries, (/** @type {ReturnType<typeof entry>} */ { build }) => build()),
    h("p.muted", { hidden: () => log.lines.length > 0 }, "No change has been logged."),
    h("p", { hidden: () => !log.hasOlder() }, button("Show older", older)),
  ];
}
