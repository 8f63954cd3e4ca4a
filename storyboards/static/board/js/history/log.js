// A stretch of the log, newest first, that grows at either end.

import { get } from "../core/api.js";

/** @import { Line } from "./lines.js" */

/** Behind a proxy, a `next` link may name another host than the browser's. @param {string} url */
const local = (url) => new URL(url).pathname + new URL(url).search;

/** @param {string} path With a query. */
export async function readLog(path) {
  const first = await get(path);
  let { checkpoint, next } = first;
  /** @type {(a: Line, b: Line) => number} */
  const newestFirst = (a, b) => (a.counts ? b.transaction.localeCompare(a.transaction) : 0) || b.id - a.id;
  /** @param {Line[]} lines */
  const add = (lines) => {
    log.lines = [...new Map([...log.lines, ...lines].map((line) => [line.id, line])).values()].sort(
      newestFirst,
    );
  };
  const log = {
    /** @type {Line[]} */
    lines: first.results,
    hasOlder: () => Boolean(next),

    async readOlder() {
      const page = await get(local(next));
      next = page.next;
      add(page.results);
    },

    /** Whether there were any. After more than a page of them, older lines are read afresh. */
    async readNewer() {
      const page = await get(`${path}&since=${checkpoint}`);
      if (page.next) {
        const fresh = await get(path);
        [log.lines, checkpoint, next] = [fresh.results, fresh.checkpoint, fresh.next];
      } else {
        checkpoint = page.checkpoint;
        add(page.results);
      }
      return page.results.length > 0;
    },
  };
  return log;
}
