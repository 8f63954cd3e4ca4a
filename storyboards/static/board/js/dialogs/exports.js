// Asking for an export of an issue or a season, and fetching it.

import { list, post, ROOT } from "../core/api.js";
import { follow, h, redraw, swap } from "../core/dom.js";
import { each } from "../core/lists.js";
import { count, joined, when } from "../core/words.js";
import { nameOf, pathOf } from "../data/kinds.js";
import { allSlots, isLive } from "../data/store.js";
import { act } from "../data/writes.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { progress } from "../ui/picture.js";
import { toast } from "../ui/toasts.js";
import { trouble, troubleNotice } from "../ui/trouble.js";
import { exportForm } from "./export-form.js";

const LISTED = 8;

const jobsOf = (book) =>
  allSlots()
    .filter((slot) => slot.role === "export" && slot.target === book.id && slot.job)
    .map((slot) => slot.job);
const urlOf = (id) => `${ROOT}exports/${id}/file/`;

/** `options` are the form's. With a `version`, that is exported, or with `comparison` what has changed since. */
export function openExports(book, options) {
  const form = exportForm(options);
  const { comparison, version } = options;
  const subject = version ? `${comparison ? "the changes since " : ""}${version.name}` : nameOf(book);
  let exports = [];
  const start = async () => {
    const started = await act(() => post(`${pathOf(book)}exports/`, form.read()));
    tellWhenDone(book, started, options);
  };
  const recent = h(
    "div.stack.tight.exports",
    { hidden: () => !exports.length },
    h("h3", {}, "Latest exports"),
    each(
      h("ul.lines"),
      () => exports,
      (entry) => row(book, entry, () => entry.id === exports[0].id),
    ),
  );
  openDialog(
    { title: `Export ${subject}`, kind: "roomy" },
    form.element,
    h("p", {}, button("Start the export", start, { kind: "primary", symbol: "export" })),
    recent,
  );
  // The feed brings each job's state. Only the files' names have to be asked for.
  follow(
    recent,
    () => jobsOf(book).length,
    async (asked) => {
      const found = asked ? await list(`${pathOf(book)}exports/?limit=${LISTED}`) : [];
      if (asked === jobsOf(book).length) exports = found;
      redraw();
    },
  );
}

function row(book, entry, isNewest) {
  const job = () => jobsOf(book).find(({ id }) => id === entry.id) ?? entry;
  const isPurged = entry.status === "completed" && !entry.url;
  const state = () =>
    ({
      queued: "Queued",
      running: `${Math.round(job().progress * 100)}%`,
      canceled: "Canceled",
      failed: "Failed",
    })[job().status];
  const action = () => {
    if (isLive(job()))
      return button("Cancel", () => act(() => post(`exports/${entry.id}/cancel/`)), { kind: "small" });
    if (job().status !== "completed" || isPurged) return null;
    return h(
      "a.button.small",
      { href: urlOf(entry.id), download: true, "aria-label": `Download ${entry.file_name}` },
      "Download",
    );
  };
  const notes = () =>
    h(
      "details.small",
      { open: isNewest() },
      h("summary", {}, count(job().warnings.length, "warning")),
      job().warnings.map((text) => h("p", {}, text)),
    );
  return h(
    "li",
    {},
    h(
      "div.grow",
      {},
      h("p.clipped", {}, h("b", {}, entry.file_name)),
      h("p.muted.small", {}, () =>
        joined(
          entry.format.toUpperCase(),
          when(entry.queued_at),
          state(),
          isPurged && "Purged",
        ),
      ),
      troubleNotice(job, { options: false }),
      progress(job, `Export of ${entry.file_name}`),
      swap(
        h("div"),
        () => job().warnings.length,
        (number) => number > 0 && notes(),
      ),
    ),
    swap(h("div"), () => isLive(job()), action),
  );
}

/** For someone who has closed the dialog meanwhile. */
function tellWhenDone(book, { id, file_name: name }, options) {
  const job = () => jobsOf(book).find((other) => other.id === id);
  follow(
    document.body,
    () => job()?.status,
    (status) => {
      if (document.querySelector("dialog[open] .exports")) return;
      if (status === "failed")
        toast(`The export failed. ${trouble(job).text}`, { bad: true, details: job().error });
      if (status !== "completed") return;
      const { length } = job().warnings;
      if (length)
        toast(`${name} is ready, with ${count(length, "warning")}.`, {
          action: ["Show", () => openExports(book, options)],
        });
      else
        toast(`${name} is ready.`, {
          action: ["Download", () => h("a", { href: urlOf(id), download: true }).click()],
        });
    },
  );
}
