// Recording a shot's reading with the microphone.

import { Problem } from "../core/api.js";
import { config } from "../core/config.js";
import { h } from "../core/dom.js";
import { asText } from "../core/words.js";
import { nameOf } from "../data/kinds.js";
import { openDialog } from "../ui/dialog.js";

/** @import { Row } from "../data/work.js" */

/** A background tab's timers are late, and a recording past the limit would be refused. */
const MARGIN_SECONDS = 2;

/** @type {Record<string, string>} */
const REFUSALS = {
  NotAllowedError: "The browser may not use the microphone. Allow it for this site, and try again.",
  NotFoundError: "The browser finds no microphone.",
};

/**
 * It records from the moment that the dialog opens. If `keep` fails, the recording stays for another try.
 * @type {(shot: Row, keep: (file: File) => Promise<void>) => Promise<void>}
 */
export async function openRecorder(shot, keep) {
  const stream = await microphone();
  const recorder = new MediaRecorder(stream);
  /** With no time slice, the whole recording comes at once when it stops. @type {Promise<Blob>} */
  const recording = new Promise((resolve) => {
    recorder.addEventListener("dataavailable", ({ data }) => resolve(data));
  });
  const state = h("span", { role: "status" }, "Recording");
  const clock = h("span", { role: "timer" }, "0 s");
  const began = performance.now();
  const ticking = setInterval(() => {
    const seconds = Math.floor((performance.now() - began) / 1000);
    clock.textContent = `${seconds} s`;
    if (seconds >= config.readingSeconds - MARGIN_SECONDS) stop();
  }, 250);
  const stop = () => {
    clearInterval(ticking);
    if (recorder.state !== "inactive") recorder.stop();
    for (const track of stream.getTracks()) track.stop();
    state.textContent = "Stopped";
    light.classList.remove("bad");
  };
  const save = async () => {
    stop();
    await keep(new File([await recording], "The recording"));
  };
  const light = h("span.badge.bad", {}, state);
  const dialog = openDialog(
    { title: `Record ${nameOf(shot)}`, submit: ["Stop and keep", save] },
    h("p.row", {}, light, clock),
    h(
      "p.quote.prompter",
      { dir: "auto", tabindex: 0 },
      asText(shot.dialogue) || "This shot has no dialogue.",
    ),
  );
  dialog.addEventListener("close", stop);
  dialog.querySelector("[type=submit]").focus();
  recorder.addEventListener("stop", stop); // As when the microphone is unplugged.
  recorder.start();
}

async function microphone() {
  if (!navigator.mediaDevices) {
    throw new Problem("A browser records only over HTTPS, or on localhost. Upload a file instead.");
  }
  try {
    return await navigator.mediaDevices.getUserMedia({ audio: true });
  } catch (error) {
    const name = error instanceof DOMException ? error.name : "";
    throw new Problem(REFUSALS[name] ?? "The microphone can’t be opened. Is another program using it?");
  }
}
