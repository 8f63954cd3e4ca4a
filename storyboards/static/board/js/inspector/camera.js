// A shot's camera, transitions, sound and crew notes.

import { config } from "../core/config.js";
import { h, set } from "../core/dom.js";
import { frameRate } from "../data/kinds.js";
import { labelled } from "../ui/controls.js";
import { choice, line, number, text } from "../ui/fields.js";

/** @param {any} shot */
export function cameraFields(shot) {
  /** @type {(label: string, field: string, blank: string) => HTMLElement} */
  const chooser = (label, field, blank) =>
    labelled(
      label,
      choice(shot, field, () => [["", blank], ...config.camera[field]]),
    );
  /** @param {string} field */
  const inSeconds = (field) => () =>
    shot[field] && `${shot[field]} f, ${+(shot[field] / frameRate()).toFixed(2)} s`;
  const length = number(shot, "transition_frames", {
    min: 1,
    placeholder: () => `${Math.round(frameRate())} frames`,
  });
  return [
    h(
      "div.pair",
      {},
      labelled("Lens", line(shot, "lens", { placeholder: "35mm" })),
      chooser("Angle", "angle", "Any"),
    ),
    h(
      "div.pair",
      {},
      chooser("Movement", "movement", "None"),
      labelled(
        "Fade in",
        number(shot, "fade_in_frames", { min: 1, placeholder: "Frames, if any" }),
        inSeconds("fade_in_frames"),
      ),
    ),
    h(
      "div.pair",
      {},
      chooser("Ends with", "transition", "Cut"),
      set(labelled("Lasting", length, inSeconds("transition_frames")), {
        hidden: () => !["dissolve", "fade-out"].includes(shot.transition),
      }),
    ),
  ];
}

/** @param {any} shot */
export const soundAndNotes = (shot) => [
  labelled("Sound", text(shot, "sound", { rows: 1 })),
  labelled("Crew notes", text(shot, "notes"), "never in a prompt, never shown to guests"),
];
