// The foot of the board: its review counts and its batches. It is below, so that no card moves when it grows.

import { reviewCounts } from "../approvals/counts.js";
import { batchLines } from "../batches/progress.js";
import { h } from "../core/dom.js";

/** @param {"scene" | "page"} type */
export function statusBar(type) {
  const bar = h("section.status-bar", { "aria-label": "Progress" }, reviewCounts(type), batchLines());
  // Messages float above it.
  new ResizeObserver(() => document.body.style.setProperty("--foot", `${bar.offsetHeight}px`)).observe(bar);
  return bar;
}
