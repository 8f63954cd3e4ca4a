// The tracks' controls: adding one, its gain, where it starts, and deleting it.

import { Problem, patch, post, remove, upload } from "../core/api.js";
import { config } from "../core/config.js";
import { h, redraw } from "../core/dom.js";
import { clock, joined } from "../core/words.js";
import { allDrafts, draftOf, release } from "../data/drafts.js";
import { frameRate, pathOf } from "../data/kinds.js";
import { uploadTake } from "../data/renders.js";
import { amend, find, slotOf } from "../data/store.js";
import { undoable } from "../data/undo.js";
import { act } from "../data/writes.js";
import { frameAt, indexAt } from "../playing/reel.js";
import { button, labelled, notice } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { bind, choice, line, number } from "../ui/fields.js";
import { checkSize } from "../ui/files.js";
import { toast } from "../ui/toasts.js";

/** @import { Shot as Track } from "../data/picked.js" */
/** @import { Bench } from "./bench.js" */
/** @import { Block } from "./film.js" */

export const AUDIO_FILES = "audio/*,.wav,.mp3,.m4a,.flac,.ogg,.opus";
/** The server's limit. */
const LOUDEST = 4;

/** @param {string} id */
const pathTo = (id) => pathOf({ type: "track", id });
/** @param {string} id */
const takeAway = (id) => act(() => remove(pathTo(id)));
/** @param {string} id */
const bringBack = (id) => act(() => post(`${pathTo(id)}restore/`));

/** It starts at the top. @type {(file: File) => Promise<string>} */
export async function addTrack(file) {
  checkSize(file, config.fileBytes);
  // Not as an action: a long upload would hold up the cuts that are set meanwhile.
  const { id, name } = await upload(`issues/${config.issue}/tracks/`, file);
  await act(() =>
    undoable(
      `adding ${name}`,
      () => takeAway(id),
      () => bringBack(id),
    ),
  );
  return name;
}

/**
 * One on a shot's card is that shot's reading. Any others are tracks.
 * @type {(files: File[], target: Element) => Promise<void>}
 */
export async function takeSounds(files, target) {
  const shot = find(target.closest(".card.shot")?.id);
  if (shot && files.length > 1)
    throw new Problem("A shot has one reading. To add these as tracks, drop them beside the cards.");
  if (shot) return uploadTake(shot, "speech", files[0]);
  const names = [];
  const refusals = [];
  for (const file of files) {
    try {
      names.push(await addTrack(file));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      refusals.push(`${file.name} was not added. ${error.message}`);
    }
  }
  const [tracks, them] = names.length > 1 ? ["tracks", "them"] : ["track", "it"];
  if (names.length) toast(`Added the ${tracks} ${names.join(", ")}. Play shows ${them} under the shots.`);
  if (refusals.length) throw new Problem(refusals.join(" "));
}

/**
 * Start a track at a time. One that is pinned, or is to be, goes with the shot that is on screen then.
 * It is refused if the track has moved since it was `seen`.
 * @type {(track: Track, blocks: Block[], time: number, options: { seen?: Track, pin?: boolean }) => Promise<void>}
 */
export async function placeTrack(track, blocks, time, { seen = track, pin = Boolean(seen.shot) }) {
  const shot = pin ? blocks.slice(0, indexAt(blocks, time) + 1).findLast(({ length }) => length) : undefined;
  let from = { shot: seen.shot, offset_frames: seen.offset_frames };
  let to = { shot: shot?.id ?? null, offset_frames: frameAt(time, frameRate()) - (shot?.first ?? 0) };
  async function turn() {
    if (track.shot !== from.shot || track.offset_frames !== from.offset_frames)
      throw new Problem(`Someone has moved ${track.name} since, so it stays where it is.`);
    amend(track, (await patch(pathOf(track), { ...to, revision: track.revision })).revision, to);
    [from, to] = [to, from];
  }
  const again = () => act(turn);
  await act(async () => {
    await turn();
    undoable(`moving ${track.name}`, again, again);
  });
}

/** @param {Track} track */
function gainInWords(track) {
  const gain = draftOf(track, "gain")?.value ?? track.gain;
  const decibels = +(20 * Math.log10(gain)).toFixed(1);
  return gain ? `${decibels > 0 ? "+" : decibels < 0 ? "−" : ""}${Math.abs(decibels)} dB` : "Off";
}

/** It moves as the root of the gain, which puts 0 dB in the middle. @type {(track: Track, bench: Bench) => HTMLElement} */
function fader(track, bench) {
  const control = h("input", {
    type: "range",
    max: Math.sqrt(LOUDEST),
    step: 0.05,
    "aria-label": () => `Gain of ${track.name}`,
    "aria-valuetext": () => gainInWords(track),
    disabled: () => !bench.isEditable,
    // The player would take the arrows, to skip shots.
    onkeydown: (/** @type {KeyboardEvent} */ event) =>
      event.key.startsWith("Arrow") && event.stopPropagation(),
  });
  bind(control, track, "gain", {
    read: () => +(control.value ** 2).toFixed(4),
    show: (/** @type {number} */ gain) => Object.assign(control, { value: Math.sqrt(gain) }),
  });
  control.addEventListener("input", redraw);
  return control;
}

/** @type {(track: Track, bench: Bench) => HTMLElement} */
export const trackHead = (track, bench) =>
  h(
    "li",
    {},
    h(
      "button.clipped",
      {
        dir: "auto",
        title: () => track.name,
        "aria-label": () => `Settings of ${track.name}`,
        disabled: () => !bench.isEditable,
        onclick: () => openTrack(track, bench),
      },
      () => track.name,
    ),
    fader(track, bench),
    h("small.counter", { "aria-hidden": true }, () => gainInWords(track)),
  );

/** What the page says of unsaved values lies behind the player. @param {Track} track */
export function troubleWith(track) {
  const draft = allDrafts().find((/** @type {any} */ { record, trouble }) => record === track && trouble);
  if (draft?.trouble !== "conflict") return draft?.reason;
  return `Someone else has changed ${track.name} too. Close the player to choose between the two.`;
}

/** @type {(track: Track, bench: Bench) => void} */
function openTrack(track, bench) {
  const starts = () => {
    const shots = bench.blocks.filter(({ length }) => length);
    const isLost = track.shot && !shots.some(({ id }) => id === track.shot);
    return [
      ["", "The top"],
      ...(isLost ? [[track.shot, `Shot ${find(track.shot)?.label ?? ""}, which has gone`]] : []),
      ...shots.map(({ id, title, heading }) => [id, joined(title, heading)]),
    ];
  };
  async function toPlayhead() {
    await release();
    await placeTrack(track, bench.blocks, bench.player.time(), { pin: true });
  }
  async function erase() {
    await takeAway(track.id);
    undoable(
      `deleting ${track.name}`,
      () => bringBack(track.id),
      () => takeAway(track.id),
    );
    bench.say(`Deleted ${track.name}. Undo brings it back.`);
    dialog.close();
  }
  const dialog = openDialog(
    {
      title: "Track",
      actions: [
        button("Delete", erase, { kind: "danger" }),
        button("Done", () => dialog.close(), { kind: "primary" }),
      ],
    },
    labelled(
      "Name",
      line(track, "name", { lazy: true }),
      `${clock(slotOf(track, "audio").seconds ?? 0)} long`,
    ),
    labelled(
      "Starts with",
      choice(track, "shot", starts, { blank: null }),
      "pinned to a shot, it moves with that",
    ),
    h(
      "div.pair",
      {},
      labelled(
        "Frames after that",
        number(track, "offset_frames", { min: 0 }),
        () => `${+(track.offset_frames / frameRate()).toFixed(2)} s`,
      ),
      button("Pin it at the playhead", toPlayhead),
    ),
    notice("bad", () => troubleWith(track)),
  );
  dialog.addEventListener("close", release);
}
