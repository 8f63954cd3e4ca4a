// Approving pictures and asking for retakes, one at a time or for a scene or page.

import { Problem } from "../../board/js/core/api.js";
import { h } from "../../board/js/core/dom.js";
import { count, when } from "../../board/js/core/words.js";
import { button } from "../../board/js/ui/controls.js";
import { openDialog } from "../../board/js/ui/dialog.js";
import { announce } from "../../board/js/ui/toasts.js";
import { cardsOf, isVideo, partsCovered, summaryOf } from "./items.js";
import { giveVerdict, standingOf, urls } from "./link.js";

/** @import { Item, Picture, Version } from "./link.js" */

const BADGES = { none: "", approved: "Approved", retake: "Retake", outdated: "Changed since approval" };

/** @param {Picture | undefined} picture */
export function verdictBadge(picture) {
  const state = () => standingOf(picture).state;
  return h("span.badge.verdict", { "data-state": state }, () => BADGES[state()]);
}

/** @param {Picture} picture */
export function verdictInWords(picture) {
  const { state, by, at, approved_by_studio: byStudio } = standingOf(picture);
  const told = {
    none: "",
    approved: `${by} approved this picture and text on ${when(at)}.`,
    retake: `${by} asked for a retake on ${when(at)}.`,
    outdated: `${by} approved an earlier picture or text on ${when(at)}.`,
  };
  return `${told[state]} ${byStudio ? "The studio has approved it." : ""}`.trim();
}

/** @type {(item: Item, picture: Picture, options?: { kind?: string, onretake?: () => void }) => HTMLElement[]} */
export function verdictButtons(item, picture, { kind = "small", onretake } = {}) {
  const name = item.title.toLowerCase().replace(item.label.toLowerCase(), item.label);
  /** @type {(verdict: "approved" | "retake", text: string, label: string) => HTMLElement} */
  const choice = (verdict, text, label) => {
    async function choose() {
      await (verdict === "approved" ? approve([picture]) : giveVerdict(verdict, [picture]));
      announce(`${item.title}: ${BADGES[verdict]}`);
      if (verdict === "retake") onretake?.();
    }
    const isChosen = () => standingOf(picture).state === verdict;
    return button(text, choose, {
      kind: `${kind}.${verdict}`,
      "aria-label": label,
      "aria-pressed": isChosen,
    });
  };
  return [choice("approved", "Approve", `Approve ${name}`), choice("retake", "Retake", `Retake ${name}`)];
}

/** A video has to be watched, so it gets its verdict by itself. @type {(group: Item, version: Version) => HTMLElement[]} */
export function groupButtons(group, version) {
  const items = cardsOf(group).filter(({ pictures: [first] }) => first && !isVideo(first));
  const pictures = items.map(pictureOf);
  if (pictures.length < 2) return [];
  const name = `${group.kind} ${group.label}`;
  return [
    button("Approve all", () => approveAll(name, items, version), {
      kind: "small",
      "aria-label": `Approve all of ${name}`,
    }),
    button("Retake all", () => retakeAll(name, pictures), {
      kind: "small",
      "aria-label": `Retake all of ${name}`,
    }),
  ];
}

/** @param {Item} item */
const pictureOf = (item) => item.pictures[0];

/** @param {Picture[]} pictures */
async function approve(pictures) {
  if (!pictures.every(hasLoaded)) {
    const which =
      pictures.length > 1 ? "One of these pictures" : `This ${isVideo(pictures[0]) ? "video" : "picture"}`;
    throw new Problem(`${which} has not loaded, so nothing was approved. Wait for it, or reload the page.`);
  }
  await giveVerdict("approved", pictures);
}

/** @param {Picture} picture */
function hasLoaded(picture) {
  if (isVideo(picture)) return Boolean(document.querySelector(".viewing video[src]"));
  const sources = [urls.thumbnail(picture.id), urls.picture(picture.id)];
  return [...document.images].some(
    (image) => sources.includes(image.getAttribute("src") ?? "") && image.complete && image.naturalWidth > 0,
  );
}

/**
 * It shows what it approves, since cards may be filtered out or far below. One click must not undo a retake
 * that was asked for with care.
 * @type {(name: string, items: Item[], version: Version) => void}
 */
function approveAll(name, items, version) {
  const rest = items.filter((item) => standingOf(pictureOf(item)).state !== "retake");
  const chosen = rest.length ? rest : items;
  const kept = items.length - chosen.length;
  const entry = (/** @type {Item} */ item) => {
    const parts = partsCovered(item, pictureOf(item));
    return h(
      "li",
      {},
      h("img", { src: urls.thumbnail(pictureOf(item).id), alt: "" }),
      h(
        "div.stack.tight",
        {},
        [item, ...parts].map((each) => summaryOf(each, version)),
      ),
    );
  };
  openDialog(
    { title: `Approve ${name}?`, submit: ["Approve", () => approve(chosen.map(pictureOf))] },
    h("p", {}, `This approves ${count(chosen.length, "picture")}, with the text as you see it here.`),
    kept > 0 &&
      h("p.muted", {}, `${count(kept, "retake")} that ${kept > 1 ? "were" : "was"} asked for will stand.`),
    h("ul.covered", { tabindex: 0, "aria-label": "What this approves" }, chosen.map(entry)),
  );
}

/** @type {(name: string, pictures: Picture[]) => void} */
function retakeAll(name, pictures) {
  openDialog(
    { title: `Retake ${name}?`, submit: ["Ask for retakes", () => giveVerdict("retake", pictures)] },
    h("p", {}, `This asks for retakes of all ${pictures.length} pictures, even any that were approved.`),
  );
}
