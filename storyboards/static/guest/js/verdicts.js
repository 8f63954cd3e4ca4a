// Approving pictures and asking for retakes, one at a time or for a scene or page.

import { h } from "../../board/js/core/dom.js";
import { count, when } from "../../board/js/core/words.js";
import { button } from "../../board/js/ui/controls.js";
import { openDialog } from "../../board/js/ui/dialog.js";
import { announce } from "../../board/js/ui/toasts.js";
import { cardsOf, isVideo } from "./items.js";
import { giveVerdict, standingOf } from "./link.js";

/** @import { Item, Picture } from "./link.js" */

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
      await giveVerdict(verdict, [picture]);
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

/** A video has to be watched, so it gets its verdict by itself. @param {Item} group */
export function groupButtons(group) {
  const pictures = cardsOf(group).flatMap(({ pictures: [first] }) =>
    first && !isVideo(first) ? [first] : [],
  );
  if (pictures.length < 2) return [];
  const name = `${group.kind} ${group.label}`;
  return [
    button("Approve all", () => approveAll(name, pictures), {
      kind: "small",
      "aria-label": `Approve all of ${name}`,
    }),
    button("Retake all", () => retakeAll(name, pictures), {
      kind: "small",
      "aria-label": `Retake all of ${name}`,
    }),
  ];
}

/** One click must not undo a retake that was asked for with care. @type {(name: string, pictures: Picture[]) => void} */
function approveAll(name, pictures) {
  const rest = pictures.filter((picture) => standingOf(picture).state !== "retake");
  const chosen = rest.length ? rest : pictures;
  const kept = pictures.length - chosen.length;
  openDialog(
    { title: `Approve ${name}?`, submit: ["Approve", () => giveVerdict("approved", chosen)] },
    h("p", {}, `This approves ${count(chosen.length, "picture")}, with the text as you see it here.`),
    kept > 0 &&
      h("p.muted", {}, `${count(kept, "retake")} that ${kept > 1 ? "were" : "was"} asked for will stand.`),
  );
}

/** @type {(name: string, pictures: Picture[]) => void} */
function retakeAll(name, pictures) {
  openDialog(
    { title: `Retake ${name}?`, submit: ["Ask for retakes", () => giveVerdict("retake", pictures)] },
    h("p", {}, `This asks for retakes of all ${pictures.length} pictures, even any that were approved.`),
  );
}
