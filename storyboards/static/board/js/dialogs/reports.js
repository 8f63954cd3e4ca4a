// The parts that import reports have in common.

import { h } from "../core/dom.js";
import { openDialog } from "../ui/dialog.js";
import { toast } from "../ui/toasts.js";

/** Each is [number, caption]. */
export const tallies = (...pairs) =>
  h(
    "ul.tallies",
    {},
    pairs.map(([number, caption]) =>
      h(number ? "li" : "li.none", {}, h("b", {}, String(number)), " ", caption),
    ),
  );

/** A list under a heading, or nothing if it has no entries. A closed one is built when it is opened. */
export function section(title, entries, row, { open = true, note } = {}) {
  if (!entries.length) return null;
  const rows = h("ul.lines");
  const build = () => rows.children.length || rows.append(...entries.map((entry) => h("li", {}, row(entry))));
  if (open) build();
  const summary = h("summary", {}, `${title} (${entries.length})`);
  return h(
    "details.report",
    { open, "data-title": title, ontoggle: build },
    summary,
    note && h("p.muted.small", {}, note),
    rows,
  );
}

/** @param {{line?: number, place?: string, message: string}} warning */
function located({ line, place, message }) {
  if (place) return `${place[0].toUpperCase()}${place.slice(1)}: ${message}`;
  return line ? `Line ${line}: ${message}` : message;
}

export const warnings = (entries) =>
  section("Warnings", entries, (entry) => (entry.message ? located(entry) : entry));

/** Resolves once any warnings have been read. */
export function reportImport(summary, entries) {
  if (!entries.length) return void toast(summary);
  const dialog = openDialog(
    { title: "Imported, with warnings", kind: "roomy" },
    h("p", {}, summary),
    warnings(entries),
  );
  return new Promise((resolve) => dialog.addEventListener("close", resolve));
}
