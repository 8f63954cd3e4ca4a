// What differs between the kinds of record.

import { config } from "../core/config.js";
import { capital } from "../core/words.js";
import { referenceName } from "./references.js";
import { find, isEmptied, isStale, issue, listOf, parentOf, slotOf } from "./store.js";

/** The kinds that have pictures. `slots` are the fields that hold them, with what people call them. */
export const KINDS = Object.fromEntries(
  Object.entries(config.kinds).filter(([, { slots }]) => Object.keys(slots).length),
);

/** How long a scene with no shots lasts. */
const EMPTY_SCENE_SECONDS = 4;
const NTSC = { 23.976: "24000/1001", 23.98: "24000/1001", 29.97: "30000/1001", 59.94: "60000/1001" };

export const pathOf = ({ type, id }) => `${config.kinds[type].path}/${id}/`;
export const partsOf = (record) => listOf(KINDS[record.type].part, record.id);
export const siblingsOf = (record) => listOf(record.type, parentOf(record));
export const isLocked = (type) => Boolean(issue()?.[KINDS[type].lock]);
export const sizeOf = (record) => config.sizes.find(([value]) => value === record.size)?.[1].replace(/ shot$/, "") ?? "";
export const hasConflicts = (record) => Object.keys(record.conflicts ?? {}).length > 0;

/** 12A, or a page's or panel's number. */
export const labelOf = (record) => record.label ?? String(siblingsOf(record).indexOf(record) + 1 || "");

/** "shot 12A", "panel 2 of page 1", "front cover". */
export function nameOf(record) {
  if (record.type === "cover") return `${record.side} cover`;
  if (record.type === "reference") return referenceName(record);
  if (!KINDS[record.type]) return record.name ?? (record.title || `${record.type} ${record.number}`);
  const name = `${record.type} ${labelOf(record)}`.trim();
  return record.type === "panel" ? `${name} of ${nameOf(find(parentOf(record)))}` : name;
}

export const titleOf = (record) => capital(nameOf(record));
export const headingOf = (record) => record.slugline ?? record.scene_heading ?? "";

export function frameRate() {
  const [frames, seconds = 1] = (NTSC[issue().frame_rate] ?? issue().frame_rate).split("/");
  return frames / seconds;
}

export function secondsOf(record) {
  if (record.type === "shot") return record.duration_frames / frameRate();
  const video = slotOf(record, "video");
  const hasPicture = slotOf(record, "still").take || (video.take && !isStale(video));
  if (isEmptied(record) && !hasPicture && !partsOf(record).length) return 0;
  return partsOf(record).reduce((sum, shot) => sum + secondsOf(shot), 0) || EMPTY_SCENE_SECONDS;
}
