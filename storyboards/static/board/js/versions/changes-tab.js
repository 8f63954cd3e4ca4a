// The choice of what to compare a version with, and the comparison.

import { get, list } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { button, labelled, select } from "../ui/controls.js";
import { comparisonView } from "./comparison.js";

/** @typedef {{ id: string, name: string, issue: string, created_at: string, created_by: string }} Version */

/**
 * The address holds the choice, as ?with=ID. The earlier of the two is always at the left.
 * @param {Version} version
 * @param {import("./content.js").PictureUrls} urls
 * @param {(options: object) => Promise<void>} exportWith
 */
export async function changesTab(version, urls, exportWith) {
  /** @type {Version[]} */
  const others = (await list(`issues/${version.issue}/versions/`)).filter(
    (/** @type {Version} */ { id }) => id !== version.id,
  );
  const asked = others.find(({ id }) => id === new URLSearchParams(location.search).get("with"));
  const choices = [["", "The board now"], ...others.map(({ id, name }) => [id, name])];
  const chooser = select({ value: asked?.id ?? "", onchange: () => show() }, choices);
  const [status, shown] = [h("p.muted.grow", { role: "status" }), h("div")];

  /** @returns {{ version: Version, to: Version | undefined }} */
  function pair() {
    const other = others.find(({ id }) => id === chooser.value);
    const isEarlier = other && Date.parse(other.created_at) < Date.parse(version.created_at);
    return isEarlier ? { version: other, to: version } : { version, to: other };
  }

  async function show() {
    const chosen = chooser.value;
    const { version: from, to } = pair();
    history.replaceState(null, "", chosen ? `?with=${chosen}` : location.pathname);
    fill(shown);
    fill(status);
    const comparison = await get(`versions/${from.id}/diff/${to ? `?to=${to.id}` : ""}`);
    if (chosen !== chooser.value) return;
    fill(status, "From ", h("bdi", {}, from.name), " to ", h("bdi", {}, to?.name ?? "the board now"));
    fill(shown, comparisonView(comparison, { urls, names: [from.name, to?.name ?? "Now"] }));
  }

  await show();
  const pdf = button("Export as a PDF", () => exportWith({ ...pair(), comparison: true }), {
    symbol: "export",
  });
  return [h("div.row.compared", {}, labelled("Compare with", chooser), status, pdf), shown];
}
