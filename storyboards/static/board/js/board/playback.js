// Plays the board, and follows it as it changes.

import { fileUrl, thumbnailUrl } from "../core/api.js";
import { issue } from "../data/store.js";
import { openPlayer } from "../dialogs/player.js";
import { laidOut } from "../playing/reel.js";
import { cutsOnBoard, lanesOf, soundsOf } from "../timing/film.js";
import { addStrip } from "../timing/strip.js";
import { toast } from "../ui/toasts.js";

/** @param {{ id: string }} [from] A scene or a shot. */
export function playBoard(from) {
  const cuts = laidOut(cutsOnBoard());
  if (!cuts.length) return toast("There is no shot to play.");
  const urls = { thumbnail: thumbnailUrl, picture: fileUrl };
  const sounds = soundsOf(cuts, lanesOf(cuts));
  addStrip(openPlayer({ title: issue().title, cuts, sounds, urls, from: from?.id }));
}
