// A shot's reading, in the details: its lines spoken, uploaded or recorded, and the earlier takes.

import { fileUrl, list, post } from "../core/api.js";
import { fill, follow, h } from "../core/dom.js";
import { joined, when } from "../core/words.js";
import { isLocked, nameOf } from "../data/kinds.js";
import { cancel, jobToShow, render, stateOf, statusOf, uploadTake } from "../data/renders.js";
import { isLive, slotOf } from "../data/store.js";
import { act } from "../data/writes.js";
import { button, notice } from "../ui/controls.js";
import { chooseFile } from "../ui/files.js";
import { progress } from "../ui/picture.js";
import { troubleNotice } from "../ui/trouble.js";
import { openRecorder } from "./recorder.js";

/** @import { Row } from "../data/work.js" */

/**
 * @typedef {object} Take
 * @property {string} id
 * @property {string | null} copy_of
 * @property {string} backend Blank for an upload.
 * @property {string} model
 * @property {string} prompt
 * @property {number} seconds
 * @property {string} created_at
 */

const FIELD = "speech";
const AUDIO = "audio/*,.wav,.mp3,.m4a,.flac,.ogg,.opus,.webm";

/** @param {Row} shot */
export function reading(shot) {
  const slot = () => slotOf(shot, FIELD);
  const isSilent = () => !(/** @type {unknown[]} */ (shot.dialogue).length);
  const busy = () => isLive(slot().job);
  /** The second half of a double click would cancel what the first half asked for. @param {MouseEvent} event */
  const speakOrCancel = (event) => event.detail < 2 && (busy() ? cancel(slot().job) : render(shot, FIELD));
  const upload = (/** @type {File} */ file) => uploadTake(shot, FIELD, file);
  return [
    h("p.muted", { hidden: () => Boolean(slot().take) || busy() }, () =>
      isSilent() ? "This shot has no dialogue." : "Its dialogue has not been spoken yet.",
    ),
    h(
      "p.row.whole",
      { hidden: () => !busy() },
      h("span.badge", {}, () => statusOf(slot())),
      progress(
        () => slot().job,
        () => `Reading of ${nameOf(shot)}`,
      ),
    ),
    troubleNotice(() => jobToShow(slot())),
    notice("warn", () => stateOf(slot()) === "stale" && whyStale(slot().uploaded, isSilent())),
    notice("plain", () => slot().job?.status === "completed" && slot().job.warnings.join(" ")),
    h(
      "p.row.edits",
      {},
      button(() => (busy() ? "Cancel" : "Speak"), speakOrCancel, {
        kind: "primary",
        "aria-label": () => `${busy() ? "Cancel the reading of" : "Speak"} ${nameOf(shot)}`,
        disabled: () => !busy() && (isLocked("shot") || isSilent()),
      }),
      button("Record…", () => openRecorder(shot, upload)),
      button("Upload…", () => chooseFile(upload, AUDIO)),
    ),
    takes(shot),
  ];
}

/** @type {(uploaded: boolean, isSilent: boolean) => string} */
function whyStale(uploaded, isSilent) {
  if (uploaded) return "The dialogue has changed since this reading was added.";
  return isSilent
    ? "The shot has no dialogue now, so this reading doesn’t play."
    : "A line or a voice has changed since this was spoken.";
}

/** @param {Row} shot */
function takes(shot) {
  const slot = () => slotOf(shot, FIELD);
  const element = h("ul.readings", { "aria-label": "Readings", hidden: () => !slot().take });
  const key = () => `${slot().take} ${slot().job?.status === "completed" && slot().job.id}`;
  let shown = "";
  follow(element, key, async (/** @type {string} */ asked) => {
    /** @type {Take[]} */
    const found = slot().take ? await list(`slots/${slot().id}/takes/?limit=1000`) : [];
    const ids = String(found.map((take) => take.id));
    // A pick changes no row, so it stops no take that is playing.
    if (asked !== key() || ids === shown) return;
    shown = ids;
    fill(
      element,
      found.map((take, index) => row(take, `Take ${found.length - index}`, () => slot().take === take.id)),
    );
  });
  return element;
}

/** @type {(take: Take, name: string, isCurrent: () => boolean) => HTMLElement} */
function row(take, name, isCurrent) {
  const source = take.backend ? take.model : take.copy_of ? "From a split, merge or duplicate" : "Uploaded";
  const pick = async () => {
    await act(() => post(`takes/${take.id}/pick/`));
    player.focus(); // The button goes, now that this is the current take.
  };
  const player = h("audio", { src: fileUrl(take.id), controls: true, preload: "none", "aria-label": name });
  return h(
    "li.stack.tight",
    { title: take.prompt || null },
    h(
      "div.row.whole",
      {},
      h("b.grow", {}, `${name} · ${take.seconds.toFixed(1)} s`),
      h("span.badge.good", { hidden: () => !isCurrent() }, "Current"),
      button("Use this take", pick, { kind: "small.edits", hidden: isCurrent }),
    ),
    player,
    h("p.muted.small", {}, joined(when(take.created_at), source)),
  );
}
