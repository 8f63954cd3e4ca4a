// A version's scenes, shots, pages, panels and covers, as people read and play them.

import { cameraInWords } from "../../board/js/core/camera.js";
import { h } from "../../board/js/core/dom.js";
import { capital, joined } from "../../board/js/core/words.js";
import { commentsOn, standingOf } from "./link.js";

/** @import { Item, Picture, Version } from "./link.js" */

/** How long a scene with no shots lasts. */
const EMPTY_SCENE_SECONDS = 4;

/** @param {Picture} picture */
export const isVideo = (picture) => picture.content_type.startsWith("video/");

/** The scenes, or the covers and pages, in reading order. @type {(version: Version, isComic: boolean) => Item[]} */
export function groupsOf({ scenes, pages, covers }, isComic) {
  const side = (/** @type {string} */ name) => covers.filter(({ label }) => label === name);
  return isComic ? [...side("front"), ...pages, ...side("back")] : scenes;
}

/** What has a card in a scene or page. A scene has its own only for a picture, or for want of shots. @param {Item} group */
export function cardsOf(group) {
  if (group.kind !== "scene") return [group, ...group.parts];
  return group.pictures.length || !group.parts.length ? [...group.parts, group] : group.parts;
}

/** @param {Item} item */
export const stateOf = (item) => standingOf(item.pictures[0]).state;

/** @param {Item} item */
export const openThreads = (item) =>
  commentsOn(item)?.filter(({ parent, resolved }) => !parent && !resolved).length ?? 0;

/** @type {(item: Item, version: Version) => number} */
export function secondsOf(item, version) {
  if (item.kind === "shot") return item.text.duration_frames / version.frame_rate;
  return item.parts.reduce((sum, shot) => sum + secondsOf(shot, version), 0) || EMPTY_SCENE_SECONDS;
}

/** @param {Item} group */
export const headingOf = ({ text }) => text.slugline ?? text.scene_heading ?? "";

/** Such as "Wide shot · 2.5 s". @type {(item: Item, version: Version) => string} */
export const factsOf = (item, version) =>
  joined(item.text.size, item.kind === "shot" && `${Number(secondsOf(item, version).toFixed(2))} s`);

/** Such as "Left screen direction · ADA, TOM". @param {Item} item */
export const stagingOf = ({ text: { direction, characters } }) =>
  joined(direction && `${capital(direction)} screen direction`, characters?.join(", "));

/** With its name, for a list of what one verdict covers. @type {(item: Item, version: Version) => HTMLElement} */
export const summaryOf = (item, version) =>
  h(
    "div.script",
    {},
    h(
      "p",
      {},
      h("b", {}, h("bdi", {}, item.title)),
      " ",
      h("span.muted.small", {}, joined(factsOf(item, version), stagingOf(item))),
    ),
    wordsOf(item),
  );

/** A verdict on a page, or on a scene's video, covers its parts' text too. @type {(item: Item, picture: Picture | undefined) => Item[]} */
export const partsCovered = (item, picture) =>
  item.kind === "page" || (picture && isVideo(picture)) ? item.parts : [];

/** @param {Item} item */
export function wordsOf({ text }) {
  /** @type {(words: string | undefined, name?: string) => unknown} */
  const line = (words, name) =>
    words && h(name ? "p.spoken" : "p.action", { dir: "auto" }, name && [h("b", {}, name), " "], words);
  return [
    line(text.description),
    line(text.caption, "Caption"),
    text.dialogue?.map((/** @type {Record<string, string>} */ { character, manner, line: words }) =>
      line(words, `${character}${manner ? ` (${manner})` : ""}`.trim() || "Voice"),
    ),
    line(text.pose, "Pose"),
    line(cameraInWords(text), "Camera"),
    line(text.sfx ?? text.sound, "Sound"),
  ];
}

/** For the player. @param {Version} version */
export const cutsOf = (version) =>
  version.scenes.flatMap((scene) =>
    (scene.parts.length ? scene.parts : [scene]).map((item) => ({
      id: item.id,
      scene: scene.id,
      title: item.title,
      heading: headingOf(scene),
      description: item.text.description ?? "",
      dialogue: item.text.dialogue,
      seconds: secondsOf(item, version),
      rate: version.frame_rate,
      shot: item.text,
      video: item.kind === "shot" ? item.pictures.find(isVideo)?.id : undefined,
      take: item.pictures[0]?.id,
    })),
  );
