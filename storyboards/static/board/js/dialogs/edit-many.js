// Giving several shots the same values. A field that is left alone stays as each shot has it.

import { Problem } from "../core/api.js";
import { config } from "../core/config.js";
import { h } from "../core/dom.js";
import { count } from "../core/words.js";
import { editShots } from "../data/many.js";
import { labelled, select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";

/** @import { Shot } from "../data/picked.js" */

const MIXED = "mixed";

/** @param {Shot[]} shots */
export function openEditMany(shots) {
  /** @type {Record<string, unknown>} */
  const changes = {};
  /** @param {string} name */
  const isMixed = (name) => shots.some((shot) => shot[name] !== shots[0][name]);

  /** @type {(label: string, name: string, blank: string, choices: string[][]) => HTMLElement} */
  function choice(label, name, blank, choices) {
    const control = select({ value: isMixed(name) ? MIXED : shots[0][name] }, [
      ...(isMixed(name) ? [[MIXED, "As each has it"]] : []),
      ["", blank],
      ...choices,
    ]);
    control.addEventListener("input", () => {
      changes[name] = control.value;
      if (control.value === MIXED) delete changes[name];
    });
    return labelled(label, control);
  }

  /** @type {(label: string, name: string, tag?: string, properties?: object) => HTMLElement} */
  function typed(label, name, tag = "input", properties = {}) {
    const shown = isMixed(name) ? { placeholder: "As each has it" } : { value: shots[0][name] };
    const control = h(tag, { dir: "auto", ...shown, ...properties });
    control.addEventListener("input", () => {
      changes[name] = control.type === "number" ? Number(control.value) : control.value;
      if (!control.value && (isMixed(name) || control.type === "number")) delete changes[name];
    });
    return labelled(label, control);
  }

  const send = () => {
    if (!Object.keys(changes).length) throw new Problem("Change at least one field.");
    return editShots(shots, { ...changes });
  };
  /** @param {HTMLElement[]} fields */
  const pair = (...fields) => h("div.pair", {}, fields);
  const { angle, movement, transition } = config.camera;
  openDialog(
    { title: `Edit ${count(shots.length, "shot")}`, submit: ["Apply to all", send] },
    pair(
      choice("Size", "size", "Any", config.sizes),
      choice("Facing", "direction", "Any", config.directions),
    ),
    pair(typed("Lens", "lens"), choice("Angle", "angle", "Any", angle)),
    pair(
      choice("Movement", "movement", "None", movement),
      choice("Ends with", "transition", "Cut", transition),
    ),
    typed("Frames", "duration_frames", "input", { type: "number", min: 1 }),
    typed("Sound", "sound", "textarea", { rows: 1 }),
    typed("Crew notes", "notes", "textarea", { rows: 2 }),
  );
}
