// Numbers, times and values as people read them.

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
export const joined = (...parts) => parts.filter(Boolean).join(" · ");
export const when = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** How a batch's jobs ended: "58 done, 2 failed". */
export const batchOutcome = ({ completed, failed, canceled }) =>
  [`${completed} done`, failed && `${failed} failed`, canceled && `${canceled} canceled`].filter(Boolean).join(", ");

/** 1:05, or 1:02:05. */
export function clock(seconds) {
  const whole = Math.floor(seconds + 1e-6);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const two = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(whole % 60)}`;
}

export function roughly(seconds) {
  if (seconds < 55) return `${Math.max(1, Math.round(seconds))} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export const speech = ({ character, manner, line }) =>
  `${character ?? ""}${manner ? ` (${manner})` : ""}${character || manner ? ": " : ""}${line}`;

/** Any field's value. */
export function asText(value) {
  if (!Array.isArray(value)) return String(value ?? "");
  return value.map((entry) => (typeof entry === "string" ? entry : speech(entry))).join("\n");
}

const FIELDS = {
  slugline: "heading",
  scene_heading: "heading",
  duration_frames: "length",
  fade_in_frames: "fade in",
  transition_frames: "length of the transition",
  notes: "crew notes",
  raw_text: "script",
  sfx: "sound effects",
};

/** One side of a conflict. */
export function fieldText(name, value) {
  if (name.endsWith("_frames") && value) return count(value, "frame");
  const isChoice = ["size", "angle", "movement", "direction", "transition"].includes(name);
  return isChoice ? capital(asText(value).replaceAll("-", " ")) : asText(value);
}

export const fieldName = (name) => FIELDS[name] ?? name.replaceAll("_", " ");
