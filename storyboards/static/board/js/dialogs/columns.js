// How a shot list's columns are read, and correcting that.

import { Problem } from "../core/api.js";
import { config } from "../core/config.js";
import { fill, h } from "../core/dom.js";
import { count } from "../core/words.js";
import { labelled, select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { warnings } from "./reports.js";

/**
 * @typedef {{ sheet: string, letter: string, name: string, field: string, samples: string[] }} Column
 * @typedef {{ columns: Record<string, string | null>, sheet: string, header: string }} Layout
 * @typedef {object} Reading A preview, or as much of one as a refusal carries.
 * @property {Column[]} columns
 * @property {string[]} sheets
 * @property {string} [refusal]
 * @property {{ added: { shots: { added: number } }[] }} [scenes]
 * @property {object[]} [warnings]
 * @typedef {(fields: Record<string, string | boolean>) => Promise<Reading>} Send
 */

/** @type {Layout} */
export const AS_FOUND = { columns: {}, sheet: "", header: "" };

/** @param {File} file */
export const isList = (file) => /\.(csv|tsv|tab|xlsx|xlsm|xls|ods)$/i.test(file.name);

/** As the route takes it. @param {Layout} layout */
export const layoutFields = ({ columns, sheet, header }) => ({
  columns: JSON.stringify(columns),
  sheet,
  header,
});

/**
 * A dry run. A list that is refused for its columns gives them, so that they can be corrected.
 * @param {Send} send
 * @param {Layout} layout
 * @returns {Promise<Reading>}
 */
export async function tryLayout(send, layout) {
  try {
    return await send({ dry_run: true, ...layoutFields(layout) });
  } catch (error) {
    const context = error instanceof Problem && /** @type {any} */ (error).context;
    if (!context?.columns?.length) throw error;
    return { ...context, refusal: /** @type {Error} */ (error).message };
  }
}

/**
 * Nothing unless the file is a list.
 * @param {Reading} reading
 * @param {Layout} layout What it was asked with.
 * @param {(layout: Layout) => Promise<unknown>} reread Shows the new reading, or throws.
 */
export function columnsPanel({ columns, sheets }, layout, reread) {
  if (!columns.length) return null;
  const isExport = columns.some(({ field }) => field === "revision");
  const untouched = JSON.stringify(layout) === JSON.stringify(AS_FOUND);

  /**
   * @param {string} key Finds the control again once it has been redrawn.
   * @param {string} value
   * @param {(value: string) => Layout} changed
   */
  const control = (key, value, changed) => ({
    value,
    "data-layout": key,
    /** @param {{ target: HTMLInputElement }} event */
    async onchange({ target }) {
      const dialog = target.closest("dialog");
      try {
        await reread(changed(target.value));
      } finally {
        target.value = value;
        /** @type {HTMLElement | null | undefined} */ (
          dialog?.querySelector(`[data-layout="${key}"]`)
        )?.focus();
      }
    },
  });

  const several = new Set(columns.map(({ sheet }) => sheet)).size > 1;
  /** A correction holds for every sheet, in which the same letter may be another column. */
  const keyOf = (/** @type {Column} */ { name, letter }) => (several && name) || letter;
  const shown = [...new Map(columns.toReversed().map((column) => [keyOf(column), column])).values()].sort(
    (one, other) => columns.indexOf(one) - columns.indexOf(other),
  );
  const rows = shown.map((column, index) => {
    const { letter, name, field, samples } = column;
    const choice = control(String(index), field, (value) => ({
      ...layout,
      columns: { ...layout.columns, [keyOf(column)]: value || null },
    }));
    return h(
      field ? "li" : "li.unread",
      {},
      h("b.number", {}, letter),
      h("div", {}, h("p", { dir: "auto" }, name), h("p.muted.small", { dir: "auto" }, samples.join(" · "))),
      select({ ...choice, "aria-label": `Read column ${name || letter} as` }, [
        ["", "Not read"],
        ...config.listFields,
      ]),
    );
  });
  const sheet = control("sheet", layout.sheet, (value) => ({ ...AS_FOUND, sheet: value }));
  const header = control("header", layout.header, (value) => ({ ...layout, header: value }));
  return h(
    "details.report",
    { open: !(isExport && untouched), "data-title": "Columns" },
    h("summary", {}, `Columns (${rows.length})`),
    h(
      "div.row",
      {},
      sheets.length > 1 &&
        labelled("Sheet", select(sheet, [["", "All with shots"], ...sheets.map((name) => [name, name])])),
      labelled(
        "Header’s row",
        h("input", { type: "number", min: 0, placeholder: "Find it", ...header }),
        "0 for none",
      ),
    ),
    h("ul.list-columns", {}, rows),
  );
}

/**
 * Asks about the columns alone, where there is no preview of a board to show them in.
 * @param {Send} send
 * @param {Reading} first
 * @returns {Promise<Layout | null>} Null if the user gives up.
 */
export function askLayout(send, first) {
  let shown = { reading: first, layout: AS_FOUND };
  /** @type {Layout | null} */
  let agreed = null;
  /** @type {Promise<unknown>} */
  let asking = Promise.resolve();
  const body = h("div.stack");

  /** @param {Layout} layout */
  async function reread(layout) {
    body.inert = true;
    const turn = tryLayout(send, layout).then((reading) => {
      shown = { reading, layout };
      show();
    });
    asking = turn.catch(() => {});
    await turn.finally(() => {
      body.inert = false;
    });
  }

  function show() {
    const { reading, layout } = shown;
    const scenes = reading.scenes?.added ?? [];
    const shots = scenes.reduce((sum, scene) => sum + scene.shots.added, 0);
    fill(
      body,
      reading.refusal && h("p.notice.warn", { role: "alert" }, reading.refusal),
      shots > 0 &&
        h("p", { role: "status" }, `It adds ${count(shots, "shot")} in ${count(scenes.length, "scene")}.`),
      columnsPanel(reading, layout, reread),
      warnings(reading.warnings ?? []),
    );
  }

  async function agree() {
    await asking;
    if (shown.reading.refusal) throw new Problem("Choose what the columns hold first.");
    agreed = shown.layout;
  }

  show();
  const dialog = openDialog(
    { title: "How this list is read", kind: "roomy", submit: ["Continue", agree] },
    body,
  );
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(agreed)));
}
