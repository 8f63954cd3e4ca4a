// A character's voice.

import { get } from "../core/api.js";
import { fill, h, redraw } from "../core/dom.js";
import { labelled, options } from "../ui/controls.js";
import { line } from "../ui/fields.js";

/** @import { Row } from "../data/work.js" */

const LIST = "voices";
/** @type {string[]} */
let defaults = [];

/** The names that every voice field suggests. A page needs one. */
export function voiceList() {
  const list = h("datalist", { id: LIST });
  get("voices/").then((/** @type {{ voices: string[], defaults: string[] }} */ answer) => {
    defaults = answer.defaults;
    fill(list, options(answer.voices.map((voice) => [voice, voice])));
    redraw();
  });
  return list;
}

/** @param {Row} character */
export function voiceField(character) {
  const placeholder = () => {
    const number = character.voice_number;
    return typeof number === "number" && defaults.length
      ? `Default: ${defaults[number % defaults.length]}`
      : "A default, given when they first speak";
  };
  return labelled(
    "Voice",
    line(character, "voice", {
      list: LIST,
      lazy: true,
      spellcheck: "false",
      placeholder,
      "aria-label": () => `Voice of ${character.name}`,
    }),
  );
}
