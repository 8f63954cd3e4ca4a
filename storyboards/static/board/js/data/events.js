// The log's events, as people read them.

import { asText, count, fieldName } from "../core/words.js";

/**
 * @typedef {object} LoggedEvent
 * @property {number} id
 * @property {string} action
 * @property {string | null} actor
 * @property {string} target
 * @property {string | null} record
 * @property {string | null} issue
 * @property {string | null} record_title
 * @property {Record<string, any>} before
 * @property {Record<string, any>} after
 * @property {import("../core/job-words.js").Explanation | null} explanation
 * @property {string} at
 * @property {string} transaction
 */

/** @type {Record<string, string>} */
const DEEDS = {
  created: "added @",
  resolved: "settled a conflict in @",
  "issue.fitted": "fitted @ to its dialogue",
  "shot.split": "split @",
  "shot.merged": "merged the next shot into @",
  "shot.unmerged": "undid a merge into @",
  "take.copied": "copied a take to @",
  "take.moved": "moved a take to @",
  "job.queued": "asked for a # of @",
  "job.completed": "finished a job for @",
  "job.failed": "gave up a job for @",
  "job.canceled": "canceled a job for @",
  "job.dismissed": "cleared away a job for @",
  "job.imported": "imported a job for @",
  "batch.created": "asked for a batch of renders in @",
  "batch.canceled": "canceled a batch of renders in @",
  "batch.retried": "retried a batch of renders in @",
  "batch.finished": "finished a batch of renders in @",
  "take.landed": "delivered a result for @",
  "take.uploaded": "uploaded a take to @",
  "take.picked": "picked a take of @",
  "take.approved": "approved @",
  "take.sent_back": "asked for a retake of @",
  "take.review_withdrawn": "withdrew the review of @",
  "take.reused": "brought back an earlier take of @",
  "take.imported": "imported a take of @",
  "take.purged": "purged a take of @",
  "comment.created": "commented on @",
  "comment.edited": "edited a comment on @",
  "comment.resolved": "resolved a comment on @",
  "comment.reopened": "reopened a comment on @",
  "comment.deleted": "deleted a comment on @",
  "logo.removed": "removed the logo of @",
  "version.created": "saved the version % of @",
  "version.deleted": "deleted the version % of @",
  "link.created": "made a guest link to a version of @",
  "link.opened": "opened a guest link to @",
  "link.withdrawn": "withdrew a guest link to @",
  "invitation.created": "made an invitation",
  "invitation.accepted": "accepted an invitation",
  "invitation.withdrawn": "withdrew an invitation",
  "budget.nearly_spent": "warned that this month's budget of @ is nearly spent",
  "log.trimmed": "purged older events",
};

/** @type {Record<string, string>} */
const SOURCES = {
  script: "a script",
  comic: "a comic script",
  timeline: "an edited timeline",
  drawings: "drawings",
  storyboarder: "a Storyboarder project",
};

/** @type {Record<string, string>} */
const JOBS = { image: "picture", audio: "reading", export: "download" };

const RUN_GAP_MS = 1000;

/** These are ids, or bookkeeping. */
const UNSHOWN = new Set(["mentions", "conflicts", "conflict_sources", "extra", "stages", "alias"]);
const LINKS = new Set(["scene", "shot", "page", "season", "continues", "rough_preset", "final_preset"]);

/**
 * Such as "mara edited shot 1A".
 * @param {LoggedEvent} event
 * @param {(id: string | null) => string | undefined} nameOf
 */
export function sentence(event, nameOf) {
  const { action, actor, record, before, after } = event;
  const job = JOBS[after.kind] ?? after.kind;
  const subject = action.startsWith("member.")
    ? (after.username ?? before.username)
    : (nameOf(record) ?? event.record_title ?? "a record");
  const deed = deedOf(event)
    .replace("#", job)
    .replace(/[@%]/g, (mark) => (mark === "@" ? subject : `“${after.name ?? before.name}”`));
  const holder = after.along_with ? `, along with ${nameOf(after.along_with) ?? "what it is in"}` : "";
  return `${actor ?? "Shotlock"} ${deed}${holder}`;
}

/**
 * An import, a batch or a renumbering adds many like events at once. Each such run is one list.
 * @param {LoggedEvent[]} events
 */
export function inRuns(events) {
  /** @type {LoggedEvent[][]} */
  const runs = [];
  for (const event of events) {
    const last = runs.at(-1)?.at(-1);
    const isLike = last?.action === event.action && last.actor === event.actor;
    if (isLike && Date.parse(last.at) - Date.parse(event.at) < RUN_GAP_MS) runs.at(-1)?.push(event);
    else runs.push([event]);
  }
  return runs;
}

/** @param {LoggedEvent} event */
function deedOf({ action, actor, before, after }) {
  const [kind = "", verb = ""] = action.split(".");
  if (action === "issue.imported") return `imported ${SOURCES[after.source]} into @`;
  if (action === "batch.created" && after.jobs)
    return `asked for a batch of ${count(after.jobs, after.surface === "shot.speech" ? "reading" : "render")} in @`;
  if (action === "comment.created" && after.parent) return "replied to a comment on @";
  if (action === "member.added")
    return after.username === actor ? `joined as ${after.role}` : `added @ as ${after.role}`;
  if (action === "member.edited") return `changed the role of @ from ${before.role} to ${after.role}`;
  if (action === "member.removed") return before.username === actor ? "left" : "removed @ from the members";
  if (verb === "resolved" && after.kept)
    return `settled a conflict in @, keeping the ${after.kept === "mine" ? "board" : "script"}’s version`;
  if (verb === "deleted" && after.omitted) return "imported a draft that omits @";
  if (verb === "edited" && Object.keys(after.conflicts ?? {}).some((name) => !(name in before.conflicts)))
    return "imported a file that conflicts with @";
  return DEEDS[action] ?? DEEDS[verb] ?? (kind === "refinement" ? `${verb} a refinement of @` : `${verb} @`);
}

/** @param {LoggedEvent} event */
export function changedFields({ action, after }) {
  if (action.startsWith("member.") || !/\.(edited|moved)$/.test(action)) return [];
  return Object.keys(after).filter((name) => !UNSHOWN.has(name));
}

/**
 * The values worth showing under it, each as [name, old text, new text].
 * @param {LoggedEvent} event
 * @param {(id: string | null) => string | undefined} nameOf
 * @returns {[string, string, string][]}
 */
export function differences(event, nameOf) {
  const { before, after } = event;
  /** @type {(name: string, value: any) => string} */
  const text = (name, value) => {
    if (name === "position") return String(value + 1);
    if (name === "duration_frames") return `${value} frames`;
    if (typeof value === "boolean") return value ? "yes" : "no";
    if (name === "props" || name === "scenes") {
      return value.map((/** @type {string} */ id) => nameOf(id) ?? "another").join("\n");
    }
    return LINKS.has(name) && value ? (nameOf(value) ?? "another") : asText(value);
  };
  return changedFields(event).map((name) => [
    fieldName(name),
    text(name, before[name]),
    text(name, after[name]),
  ]);
}
