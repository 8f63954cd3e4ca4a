// What differs between two versions. It knows nothing of the board's store, so a guest's page can show it.

import { h } from "../core/dom.js";
import { capital, count } from "../core/words.js";
import { marked } from "../dialogs/text-changes.js";

/**
 * @typedef {{ label: string, place: string, text: string, picture: { id: string } | null }} Side
 * @typedef {object} Change
 * @property {string} name
 * @property {any} before
 * @property {any} after
 * @property {boolean} is_take
 * @property {import("../dialogs/text-changes.js").Span[]} spans
 *
 * @typedef {object} Difference
 * @property {string} id
 * @property {string} title
 * @property {Side | null} before
 * @property {Side | null} after
 * @property {Change[]} changes
 * @property {boolean} with_holder
 *
 * @typedef {"changed" | "added" | "removed" | "moved"} Fate
 * @typedef {Record<Fate | "renumbered", Difference[]>} Differences
 * @typedef {Differences & Record<"scenes" | "pages" | "panels" | "covers", Differences> & { issue: Change[] }} Comparison
 *
 * @typedef {object} Options
 * @property {Pick<import("./content.js").PictureUrls, "thumbnail">} urls
 * @property {[string, string]} [names] What the earlier and the later side are called.
 * @property {(difference: Difference, fate: Fate) => any} [actions] Controls to put in an entry's heading.
 */

/** @type {Fate[]} */
const FATES = ["changed", "added", "removed", "moved"];

/** Takes the answer of `versions/{id}/diff/`. Its headings are h2 and h3. @type {(comparison: Comparison, options: Options) => HTMLElement} */
export function comparisonView(comparison, options) {
  const { scenes, pages, panels, covers, issue } = comparison;
  const kinds = Object.entries({
    shot: comparison,
    scene: scenes,
    page: pages,
    panel: panels,
    cover: covers,
  });
  // A scene that moved is told of once, not again for each of its shots.
  const groups = kinds
    .flatMap(([kind, lists]) =>
      FATES.map((fate) => ({ kind, fate, entries: lists[fate].filter((entry) => !entry.with_holder) })),
    )
    .filter(({ entries }) => entries.length);
  const renumbered = [...scenes.renumbered, ...comparison.renumbered];
  if (!groups.length && !renumbered.length && !issue.length)
    return h("div.comparison", {}, h("p.notice", {}, "Nothing has changed."));
  const sections = groups.map(({ kind, fate, entries }) => {
    const title = `${count(entries.length, kind)} ${fate}`;
    const list = h(
      "ul.differences",
      {},
      entries.map((entry) => difference(entry, fate, options)),
    );
    return { title, element: h("section.stack.tight", {}, h("h2", { tabindex: -1 }, title), list) };
  });
  return h(
    "div.comparison",
    {},
    h("ul.row", { "aria-label": "Summary" }, sections.map(shortcut)),
    issue.length > 0 &&
      h("section.stack.tight", {}, h("h2", {}, "The issue"), h("div.difference", {}, words(issue))),
    sections.map(({ element }) => element),
    renumbered.length > 0 && renumbering(renumbered),
  );
}

/** @param {{ title: string, element: HTMLElement }} section */
function shortcut({ title, element }) {
  const onclick = () => {
    element.scrollIntoView();
    element.querySelector("h2")?.focus();
  };
  return h("li", {}, h("button.button.small", { onclick }, title));
}

/** @type {(entry: Difference, fate: Fate, options: Options) => HTMLElement} */
function difference(entry, fate, { urls, names = ["Before", "After"], actions }) {
  const { title, before, after, changes } = entry;
  /** @type {(take: string | null | undefined, caption: string) => HTMLElement} */
  const figure = (take, caption) =>
    h(
      "figure",
      {},
      h(
        "div.still",
        {},
        take ? h("img", { src: urls.thumbnail(take), alt: "", loading: "lazy" }) : "No picture",
      ),
      h("figcaption.caption", {}, h("bdi", {}, caption)),
    );
  const replaced = changes.filter((change) => change.is_take);
  const side = after ?? before;
  const pictures = replaced.length
    ? replaced.map((change) => [
        figure(change.before, `${change.name} · ${names[0]}`),
        figure(change.after, `${change.name} · ${names[1]}`),
      ])
    : side?.picture &&
      figure(side.picture.id, fate === "changed" ? "The same picture" : names[after ? 1 : 0]);
  const reworded = changes.filter((change) => !change.is_take);
  const places = fate === "moved" ? { from: before?.place, to: after?.place } : { where: side?.place };
  return h(
    `li.difference.${fate}`,
    { "data-id": entry.id },
    h(
      "div.row",
      {},
      h("h3", {}, h("bdi", {}, title)),
      before &&
        after &&
        before.label !== after.label &&
        h("span.muted.small", {}, "was ", h("bdi", {}, before.label)),
      h("span.grow"),
      actions?.(entry, fate),
    ),
    pictures && h("div.stills", {}, pictures),
    reworded.length
      ? words(reworded)
      : h(
          "dl",
          {},
          Object.entries({ ...places, text: side?.text }).map(
            ([name, text]) => text && term(capital(name), text),
          ),
        ),
  );
}

/** @type {(name: string, content: any) => HTMLElement[]} */
const term = (name, content) => [h("dt", {}, name), h("dd", { dir: "auto" }, content)];

/** @param {Change[]} changes */
const words = (changes) =>
  h(
    "dl",
    {},
    changes.map(({ name, spans }) => term(name, spans.map(marked))),
  );

/** @param {Difference[]} entries */
const renumbering = (entries) =>
  h(
    "details",
    {},
    h("summary", {}, `${count(entries.length, "label")} changed`),
    h(
      "ul.relabelled",
      {},
      entries.map(({ title, before }) =>
        h("li", {}, h("bdi", {}, title), " was ", h("bdi", {}, before?.label)),
      ),
    ),
  );
