// The storyboard or the comic: each scene or page, with its cards.

import { h } from "../../board/js/core/dom.js";
import { count } from "../../board/js/core/words.js";
import { arrows } from "../../board/js/ui/arrows.js";
import { button } from "../../board/js/ui/controls.js";
import { icon } from "../../board/js/ui/icons.js";
import { cardsOf, factsOf, headingOf, isVideo, openThreads, stagingOf, wordsOf } from "./items.js";
import { urls } from "./link.js";
import { groupButtons, verdictBadge, verdictButtons } from "./verdicts.js";

/** @import { Item, Visit } from "./link.js" */

/**
 * @typedef {object} Reader
 * @property {Visit} visit
 * @property {(item: Item) => boolean} isShown Whether it passes the filter.
 * @property {(item: Item) => string} newsOf What has become of it since the last round.
 * @property {(item: Item, options?: { writing?: boolean }) => void} open
 */

/** A feature film has a thousand cards, so those of a scene are built as it comes near the window. */
const NEAR = "150% 0px";
const BUILT_AT_ONCE = 4;

/** @type {(groups: Item[], reader: Reader) => HTMLElement} */
export function sheet(groups, reader) {
  /** @type {Map<Element, () => void>} */
  const unbuilt = new Map();
  const build = (/** @type {Element} */ section) => {
    unbuilt.get(section)?.();
    unbuilt.delete(section);
    observer.unobserve(section);
  };
  const observer = new IntersectionObserver(
    (entries) => {
      for (const { isIntersecting, target } of entries) if (isIntersecting) build(target);
    },
    { rootMargin: NEAR },
  );
  const sections = groups.map((group) => {
    const items = cardsOf(group);
    const cards = h("ul.cards", { "--cards": items.length });
    const isShown = () => [group, ...items].some(reader.isShown);
    const section = h(
      `section.group.${group.kind}`,
      { "data-id": group.id, hidden: () => !isShown(), onfocusin: () => build(section) },
      heading(group, reader),
      cards,
    );
    unbuilt.set(section, () => cards.append(...items.map((item) => card(item, group, reader))));
    observer.observe(section);
    return section;
  });
  sections.slice(0, BUILT_AT_ONCE).forEach(build);
  const isAnyShown = () => groups.some((group) => [group, ...group.parts].some(reader.isShown));
  return h("div.groups", {}, sections, h("p.notice", { hidden: isAnyShown }, "Nothing here matches."));
}

/** @type {(group: Item, reader: Reader) => HTMLElement} */
const heading = (group, reader) =>
  h(
    "div.group-head",
    {},
    h("h2", { tabindex: -1 }, h("span.slate", {}, group.title), " ", h("bdi", {}, headingOf(group))),
    h(
      "p.row",
      {},
      reader.visit.may_approve && groupButtons(group, reader.visit.version),
      !cardsOf(group).includes(group) && commentButton(group, reader),
    ),
  );

/** @type {(item: Item, group: Item, reader: Reader) => HTMLElement} */
function card(item, group, reader) {
  const { visit, newsOf, open } = reader;
  const [picture] = item.pictures;
  // A page is approved with its panels' text, so no filter parts them.
  const isShown = () => reader.isShown(item) || (item.kind === "panel" && reader.isShown(group));
  const isOwnShape = picture && !["shot", "scene"].includes(item.kind);
  const frame = h(
    "button.frame",
    {
      "aria-label": `Open ${item.title}`,
      onclick: () => open(item),
      ...(isOwnShape && { "--aspect": `${picture.width} / ${picture.height}` }),
    },
    picture ? h("img", { loading: "lazy", src: urls.thumbnail(picture.id), alt: "" }) : "No picture yet",
    arrows(item.text.movement),
    picture && isVideo(picture) && h("span.badge.playable", {}, icon("play"), "Video"),
  );
  return h(
    `li.item.${item.kind}`,
    { "data-id": item.id, hidden: () => !isShown() },
    (picture || item.kind !== "panel") && frame,
    h(
      "div.row",
      {},
      h("h3", {}, h("bdi", {}, item.title)),
      h("span.muted.small.grow", {}, factsOf(item, visit.version)),
      newsOf(item) && h("span.badge.news", {}, newsOf(item)),
      verdictBadge(picture),
    ),
    h("div.script", {}, wordsOf(item), stagingOf(item) && h("p.muted.small", {}, stagingOf(item))),
    h(
      "div.row",
      {},
      visit.may_approve &&
        picture &&
        (isVideo(picture)
          ? button("Watch and review", () => open(item), { kind: "small" })
          : verdictButtons(item, picture, { onretake: () => open(item, { writing: true }) })),
      h("span.grow"),
      commentButton(item, reader),
    ),
  );
}

/** @type {(item: Item, reader: Reader) => HTMLElement} */
function commentButton(item, { open }) {
  const text = () => (openThreads(item) ? count(openThreads(item), "comment") : "Comment");
  return button(text, () => open(item, { writing: !openThreads(item) }), {
    kind: "small.talk",
    "data-any": () => openThreads(item) > 0,
    "aria-label": () => `${text()} on ${item.title}`,
  });
}
