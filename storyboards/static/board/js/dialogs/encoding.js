// Naming a script's encoding, for when the server's guess is wrong.

import { labelled, select } from "../ui/controls.js";

const ENCODINGS = [
  "UTF-8",
  "UTF-16",
  ...[0, 1, 2, 3, 4, 5, 6, 7].map((digit) => `Windows-125${digit}`),
  ...["Mac Roman", "ISO-8859-2", "KOI8-R", "Shift-JIS", "GBK", "Big5", "Windows-949"],
];

/** @param {object} [properties] */
export const encodingSelect = (properties) =>
  select({ name: "encoding", ...properties }, [["", "Detect"], ...ENCODINGS.map((name) => [name, name])]);

/** @param {HTMLSelectElement} [control] */
export const encodingField = (control = encodingSelect()) =>
  labelled("Encoding", control, "if letters look wrong");

/** @param {{ warnings: { message: string }[] }} report */
export const wasGuessed = ({ warnings }) =>
  warnings.some(({ message }) => message.startsWith("The file's encoding had to be guessed"));
