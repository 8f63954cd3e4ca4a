// The log's events, as people read them.

import { asText, fieldName } from "../core/words.js";

/**
 * @typedef {object} LoggedEvent
 * @property {number} id
 * @property {string} action
 * @property {string | null} actor
 * @property {string | null} record
 * @property {Record<string, any>} before
 * @property {Record<string, any>} after
 * @property {string} at
 */

/** @type {Record<string, string>} */
const DEEDS = {
  created: "added @",
  resolved: "settled a conflict in @",
  "job.queued": "asked for a # of @",
  "job.completed": "finished a job for @",
  "job.failed": "gave up a job for @",
  "job.canceled": "canceled a job for @",
  "job.dismissed": "cleared away a job for @",
  "job.imported": "imported a job for @",
  "take.landed": "added a take to @",
  "take.uploaded": "uploaded a take to @",
  "take.picked": "picked a take of @",
  "take.imported": "imported a take of @",
  "take.purged": "purged a take of @",
  "member.added": "added a member",
  "member.edited": "changed a member’s role",
  "member.removed": "removed a member",
  "invitation.created": "made an invitation",
  "invitation.accepted": "accepted an invitation",
  "invitation.withdrawn": "withdrew an invitation",
  "log.trimmed": "purged older events",
};

/** These are ids, or bookkeeping. */
const UNSHOWN = new Set(["conflicts", "extra", "stages", "alias"]);
const LINKS = new Set(["scene", "page", "season", "continues"]);

/**
 * Such as "mara edited shot 1A".
 * @param {LoggedEvent} event
 * @param {(id: string | null) => string | undefined} nameOf
 */
export function sentence({ action, actor, record, after }, nameOf) {
  const [kind = "", verb = ""] = action.split(".");
  const deed =
    DEEDS[action] ?? DEEDS[verb] ?? (kind === "refinement" ? `${verb} a refinement of @` : `${verb} @`);
  const job = after.kind === "image" ? "picture" : after.kind === "export" ? "download" : after.kind;
  const subject = nameOf(record) ?? (["job", "take", "refinement"].includes(kind) ? "a record" : `a ${kind}`);
  return `${actor ?? "Shotlock"} ${deed.replace("#", job).replace("@", () => subject)}`;
}

/**
 * The values worth showing under it, each as [name, old text, new text].
 * @param {LoggedEvent} event
 * @param {(id: string | null) => string | undefined} nameOf
 * @returns {[string, string, string][]}
 */
export function differences({ action, before, after }, nameOf) {
  if (action.startsWith("member.")) {
    return [[after.username ?? before.username, before.role ?? "no member", after.role ?? "no member"]];
  }
  if (!/\.(edited|moved)$/.test(action)) return [];
  /** @type {(name: string, value: any) => string} */
  const text = (name, value) => {
    if (name === "position") return String(value + 1);
    if (name === "duration_frames") return `${value} frames`;
    if (typeof value === "boolean") return value ? "yes" : "no";
    return LINKS.has(name) && value ? (nameOf(value) ?? "another") : asText(value);
  };
  return Object.keys(after)
    .filter((name) => !UNSHOWN.has(name))
    .map((name) => [fieldName(name), text(name, before[name]), text(name, after[name])]);
}
