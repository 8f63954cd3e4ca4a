// Asking for renders, and what a slot's state means to a person.

import { post, Problem, upload } from "../core/api.js";
import { config } from "../core/config.js";
import { standing } from "../core/job-words.js";
import { nowFor } from "../core/time.js";
import { checkSize } from "../ui/files.js";
import { toast } from "../ui/toasts.js";
import { allDrafts } from "./drafts.js";
import { nameOf } from "./kinds.js";
import { isLive, isStale, slotOf } from "./store.js";
import { act } from "./writes.js";

export function render(record, field, options = {}) {
  return act(() => {
    if (allDrafts().some((draft) => draft.record === record && draft.trouble)) {
      throw new Problem(`Your edit of ${nameOf(record)} is not saved yet, so nothing was rendered.`);
    }
    return post(`slots/${record[field]}/render/`, options);
  });
}

export const cancel = (job) => act(() => post(`jobs/${job.id}/cancel/`));
export const retry = (job) => act(() => post(`jobs/${job.id}/retry/`));

export async function uploadTake(record, field, file) {
  checkSize(file, config.fileBytes);
  await act(() => upload(`slots/${record[field]}/takes/`, file));
  toast(`${file.name} is now the take of ${nameOf(record)}.`);
}

/** "queued", "running", "failed", "stale", "current" or "empty". */
export function stateOf(slot) {
  if (isLive(slot.job)) return slot.job.status;
  if (slot.job?.status === "failed" && !slot.pinned) return "failed";
  if (!slot.take) return "empty";
  return isStale(slot) ? "stale" : "current";
}

/** A few words for a badge, or none where all is well. */
export function statusOf(slot) {
  const { job } = slot;
  switch (stateOf(slot)) {
    case "queued":
    case "running":
      return standing(job, nowFor(job));
    case "failed":
      return "Failed";
    case "stale":
      return "Stale";
    default:
      return "";
  }
}

/** Its job, if that is under way or its failure still stands. */
export const jobToShow = (slot) => (stateOf(slot) === slot.job?.status ? slot.job : null);

/** The slot that a card shows: a page's or cover's final, once there is one or it has been asked for. */
export function shownField(record) {
  if (record.type === "reference") return "picture";
  if (!record.proof) return record.type === "shot" ? "start_frame" : "still";
  const [proof, final] = [stateOf(slotOf(record, "proof")), stateOf(slotOf(record, "final"))];
  return final === "empty" || proof === "queued" || proof === "running" ? "proof" : "final";
}
