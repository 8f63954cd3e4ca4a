// The guest's page: the door, then the version for as long as the link works.

import { allUnsent } from "../../board/js/comments/unsent.js";
import { Problem } from "../../board/js/core/api.js";
import { fill, h, redraw } from "../../board/js/core/dom.js";
import { poll } from "../../board/js/core/polling.js";
import { button } from "../../board/js/ui/controls.js";
import { door, notice } from "./door.js";
import { API, fetchVisit, knock, refresh } from "./link.js";
import { room } from "./room.js";

const POLL_SECONDS = 10;
let isInside = false;

/** @param {HTMLElement | HTMLElement[]} content */
function show(content) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  fill(document.getElementById("page"), content);
  document.querySelector("input")?.focus();
  redraw();
}

async function open() {
  try {
    const visit = await fetchVisit();
    document.title = `${visit.version.title} · ${visit.version.name}`;
    show(room(visit, open));
    isInside = true;
    check();
  } catch (error) {
    await turnedAway(error);
  }
}

/** @type {(error: any) => Promise<void>} */
async function turnedAway(error) {
  if (!(error instanceof Problem)) throw error;
  isInside = false;
  document.title = "For your review";
  if (error.status === 401) return knock().then((answer) => show(door(answer, open)), turnedAway);
  if (error.code !== "GUEST_LINK_CLOSED")
    return show(notice("This can’t be opened just now", error.message, button("Try again", open)));
  const unsent = allUnsent().filter(({ place, text }) => place.startsWith(API) && text);
  const rescued = unsent.map(({ text }) => h("p.quote", { dir: "auto", tabindex: 0 }, text));
  const kept = rescued.length > 0 && [h("p", {}, "This was not sent. Copy it if you need it."), rescued];
  show(notice("This link is closed", error.message, kept));
}

/** Any other trouble passes, and is no reason to take the page away. @param {any} error */
function leaveIfShutOut(error) {
  if (!(error instanceof Problem)) throw error;
  if (isInside && (error.status === 401 || error.code === "GUEST_LINK_CLOSED")) return turnedAway(error);
}

const check = poll(async () => {
  if (isInside) await refresh().catch(leaveIfShutOut);
  return POLL_SECONDS;
});

addEventListener("refused", (event) => leaveIfShutOut(/** @type {CustomEvent} */ (event).detail));
// A picture that fails is often the first sign that the link has been withdrawn.
addEventListener("error", ({ target }) => target instanceof HTMLImageElement && check(), { capture: true });
addEventListener("hashchange", () => isInside || open());
open();
