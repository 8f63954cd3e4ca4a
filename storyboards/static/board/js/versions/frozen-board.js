// A version's storyboard and comic, to read.

import { cameraInWords } from "../core/camera.js";
import { h } from "../core/dom.js";
import { asText, clock, joined } from "../core/words.js";
import { arrows } from "../ui/arrows.js";
import { empty } from "../ui/controls.js";
import { pictureOf, secondsOf, titleOf } from "./content.js";

/**
 * @typedef {import("./content.js").Content} Content
 * @typedef {import("./content.js").Frozen} Frozen
 * @typedef {import("./content.js").PictureUrls} PictureUrls
 */

/** @type {(content: Content, urls: PictureUrls, play: (from: string) => void) => HTMLElement | HTMLElement[]} */
export function storyboardView(content, urls, play) {
  const scenes = content.scenes.filter((scene) => !scene.is_left_out);
  if (!scenes.length) return empty("No scenes", "The issue had no storyboard when this version was saved.");
  /** @param {Frozen} record */
  const shot = (record) => {
    const opener = {
      "aria-label": `Play from ${record.kind} ${record.label}`,
      onclick: () => play(record.id),
    };
    const facts = joined(
      record.seen.size?.replaceAll("-", " "),
      `${secondsOf(content, record).toFixed(1)} s`,
    );
    return card(
      record,
      h("button.still", opener, picture(record, urls), arrows(record.seen.movement)),
      facts,
    );
  };
  return scenes.map((scene) => {
    const { video } = scene.takes;
    return group(
      joined(scene.label, scene.seen.slugline),
      [
        h("span.muted", {}, clock(secondsOf(content, scene))),
        video && h("a", { href: urls.picture(video.id) }, "Video"),
      ],
      (scene.parts.length ? scene.parts : [scene]).map(shot),
    );
  });
}

/** @type {(content: Content, urls: PictureUrls) => HTMLElement | HTMLElement[]} */
export function comicView({ pages, covers }, urls) {
  if (!pages.length && !covers.length)
    return empty("No pages", "The issue had no comic when this version was saved.");
  /** @param {Frozen} record */
  const drawn = (record) => {
    const take = pictureOf(record);
    const shape = record.kind === "panel" ? "still" : "still.leaf";
    const link = take && {
      href: urls.picture(take.id),
      "aria-label": `Open the picture of ${titleOf(record).toLowerCase()}`,
    };
    return card(record, h(`${link ? "a" : "div"}.${shape}`, link, picture(record, urls)), "");
  };
  return [
    ...(covers.length ? [group("Covers", [], covers.map(drawn))] : []),
    ...pages.map((page) =>
      group(joined(titleOf(page), page.seen.scene_heading), [], [page, ...page.parts].map(drawn)),
    ),
  ];
}

/** @type {(heading: string, facts: unknown[], cards: HTMLElement[]) => HTMLElement} */
const group = (heading, facts, cards) =>
  h(
    "section.frozen-group",
    {},
    h("div.row", {}, h("h2", { dir: "auto" }, heading), facts),
    h("ul", {}, cards),
  );

/** @type {(record: Frozen, urls: PictureUrls) => HTMLElement | string} */
function picture(record, urls) {
  const take = pictureOf(record);
  return take ? h("img", { src: urls.thumbnail(take.id), alt: "", loading: "lazy" }) : "Not rendered";
}

/** @type {(record: Frozen, still: HTMLElement, facts: string) => HTMLElement} */
function card(record, still, facts) {
  const { description, caption, dialogue, sfx, sound } = record.seen;
  const directions = [
    cameraInWords(record.seen),
    record.seen.pose && `Pose: ${record.seen.pose}`,
    sound && `Sound: ${sound}`,
    record.notes && `Notes: ${record.notes}`,
  ];
  return h(
    "li",
    { "data-id": record.id },
    still,
    h(
      "p.row",
      {},
      h("b", { dir: "auto" }, record.kind === "shot" ? record.label : titleOf(record)),
      h("span.muted.small.grow", {}, facts),
      pictureOf(record)?.stale && h("span.badge.warn", {}, "Stale"),
    ),
    description && h("p", { dir: "auto" }, description),
    [caption, asText(dialogue), sfx, ...directions].map(
      (text) => text && h("p.muted", { dir: "auto" }, text),
    ),
  );
}
