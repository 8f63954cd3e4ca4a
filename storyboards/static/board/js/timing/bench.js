// What the parts of the strip share: the film as it is shown, and the change that is being made to it.

import { Problem } from "../core/api.js";
import { redraw } from "../core/dom.js";
import { count } from "../core/words.js";
import { isLocked } from "../data/kinds.js";
import { canEdit } from "../data/store.js";
import { laidOut } from "../playing/reel.js";
import { toast } from "../ui/toasts.js";
import { cutsOnBoard, lanesOf, soundsOf } from "./film.js";
import { retime } from "./lengths.js";
import { Recut } from "./recut.js";

/** @import { Block, Lane } from "./film.js" */

/**
 * @typedef {object} Player What `openPlayer` returns.
 * @property {HTMLDialogElement} dialog It hears "shown", "playing", "seeking" and "paused".
 * @property {(name: "keydown", handle: (event: KeyboardEvent) => void) => void} listen
 * @property {(blocks: Block[], sounds: import("../playing/soundtrack.js").Sound[]) => void} load
 * @property {(time: number) => void} seek
 * @property {(playing: boolean) => void} run
 * @property {() => number} time
 * @property {() => boolean} isPlaying
 */

/** It sends "change" whenever there is something new to draw. */
export class Bench extends EventTarget {
  /** @type {Block[]} */
  blocks = [];
  /** @type {Lane[]} */
  lanes = [];
  /** The shot whose cut the keys move. */
  selected = "";
  /** Whether moving a cut rolls it, rather than rippling. */
  rolls = false;
  /** @type {Recut | null} */
  recut = null;
  /** A track that is being dragged, and where it would start. @type {{ id: string, start: number } | null} */
  slide = null;
  /** Toasts lie behind the player, so the strip has a line of its own. @type {{ text: string, isBad?: boolean, retry?: () => unknown }} */
  message = { text: "" };
  #what = "";

  /** @param {Player} player */
  constructor(player) {
    super();
    this.player = player;
    this.refresh();
  }

  get isEditable() {
    return canEdit() && !isLocked("shot");
  }

  get rate() {
    return this.blocks[0].rate;
  }

  get total() {
    return this.blocks[this.blocks.length - 1].end;
  }

  get selectedIndex() {
    return Math.max(
      this.blocks.findIndex(({ id }) => id === this.selected),
      0,
    );
  }

  refresh() {
    const { recut, slide, player } = this;
    const blocks = recut?.blocks ?? laidOut(cutsOnBoard());
    if (!player.dialog.open) return;
    if (!blocks.length) return player.dialog.close();
    this.blocks = blocks;
    this.lanes = lanesOf(blocks).map((lane) => (lane.track.id === slide?.id ? { ...lane, ...slide } : lane));
    const heard = recut?.open ? recut.heard : null;
    player.load(blocks, heard ? soundsOf(heard, lanesOf(heard)) : soundsOf(blocks, this.lanes));
    this.changed();
  }

  changed() {
    this.dispatchEvent(new Event("change"));
  }

  /** @type {(text: string, more?: { isBad?: boolean, retry?: () => unknown }) => void} */
  say(text, more) {
    this.message = { text, ...more };
    this.changed();
  }

  /** Start a change, after saving any that was under way. `what` reads as in "Undo moving a cut". @param {string} what */
  begin(what) {
    this.save();
    this.#what = what;
    this.recut = new Recut(laidOut(cutsOnBoard()));
    this.say("");
    redraw();
    return this.recut;
  }

  cancel() {
    this.recut = null;
    this.refresh();
    redraw();
  }

  save() {
    const { recut } = this;
    if (!recut) return;
    const { changes, isRoll } = recut;
    const what = this.#what;
    const send = async () => {
      if (!this.isEditable) throw new Problem("The timing can no longer be changed, so that was not saved.");
      if (!recut.stillApplies(cutsOnBoard()))
        throw new Problem("Someone has parted those two shots, so the cut stays where it was.");
      const left = await retime(what, changes, { together: isRoll });
      if (left)
        this.say(
          `Someone else changed ${count(left, "shot")} meanwhile. Theirs stayed, and the rest is saved.`,
        );
    };
    if (changes.length) this.attempt(send);
    this.cancel();
  }

  /** Shows a refusal on the strip's line, and offers to try again if that may work. @param {() => Promise<unknown>} action */
  async attempt(action) {
    try {
      await action();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      const retry = () => {
        this.say("");
        return this.attempt(action);
      };
      if (this.player.dialog.open)
        this.say(error.message, { isBad: true, retry: error.passing ? retry : undefined });
      else toast(error.message, { bad: true, action: error.passing && ["Try again", retry] });
    }
  }
}
