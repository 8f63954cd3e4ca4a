// The installation's presets, as choices for a select.

import { list } from "../core/api.js";
import { joined } from "../core/words.js";

/**
 * @typedef {object} Preset
 * @property {string} id
 * @property {string} name
 * @property {string} backend
 * @property {string} model
 * @property {string | null} [price] Of one picture. A viewer gets none.
 */

/** @returns {Promise<Preset[]>} */
export const readPresets = () => list("presets/");

/**
 * Such as "Rough · comfyui · 0.02 a picture".
 * @param {Preset} preset
 * @returns {string}
 */
const presetText = ({ name, backend, price }) =>
  joined(name, backend, price != null && (Number(price) ? `${Number(price)} a picture` : "free"));

/**
 * [value, text] pairs. The first, a blank, reads `blank`.
 * @param {Preset[]} presets
 * @param {string} blank
 */
export const presetChoices = (presets, blank) => [
  ["", blank],
  ...presets.map((preset) => [preset.id, presetText(preset)]),
];
