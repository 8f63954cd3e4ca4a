// Fit to dialogue, after a preview.

import { Problem, post } from "../core/api.js";
import { config } from "../core/config.js";
import { h, redraw, set, swap } from "../core/dom.js";
import { clock, count } from "../core/words.js";
import { frameRate, nameOf, secondsOf } from "../data/kinds.js";
import { pickedShots } from "../data/picked.js";
import { find, listOf } from "../data/store.js";
import { undo } from "../data/undo.js";
import { act } from "../data/writes.js";
import { section, tallies } from "../dialogs/reports.js";
import { checkbox, labelled, notice, select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { toast } from "../ui/toasts.js";
import { undoableRetiming } from "./lengths.js";

/**
 * @typedef {{ id: string, label: string, timed_by: string, approved: boolean } & Record<"from_frames" | "to_frames" | "seconds", number>} Row
 * @typedef {{ changed: number, shots: Row[], kept: Row[], unspoken: number, preview: string }} Report
 */

/** @type {(text: string, step: object) => void} */
const withUndo = (text, step) => toast(text, { action: ["Undo", () => undo(step)] });

/** `scene` is one that it offers to keep to. @param {{ scene?: string, tell?: (text: string, step: object) => void }} [options] */
export async function openFit({ scene, tell = withUndo } = {}) {
  const picked = pickedShots().map(({ id }) => id);
  /** @type {[string, string[] | undefined][]} */
  const scopes = [["The whole issue", undefined]];
  if (scene) scopes.push([`Only ${nameOf(find(scene))}`, [scene]]);
  if (picked.length) scopes.unshift([`The ${count(picked.length, "selected shot")}`, picked]);
  const asked = { within: scopes[0][1], replace_chosen: false };
  /** @type {(more: object) => Promise<Report>} */
  const send = (more) => post(`issues/${config.issue}/fit/`, { ...asked, ...more });

  /** @type {Report} */
  let report = await act(() => send({ dry_run: true }));
  /** @param {object} changes */
  async function preview(changes) {
    Object.assign(asked, changes);
    report = await act(() => send({ dry_run: true }));
    redraw();
  }

  async function fit() {
    const { shots, changed } = await send({ preview: report.preview });
    const made = shots.map(({ id, from_frames, to_frames, timed_by }) => ({
      shot: find(id),
      from: { duration_frames: from_frames, timed_by },
      to: { duration_frames: to_frames, timed_by: "dialogue" },
    }));
    const what = `${count(changed, "shot")} to the dialogue`;
    tell(`Fitted ${what}.`, undoableRetiming(`fitting ${what}`, made));
  }

  async function apply() {
    if (!report.changed) return;
    try {
      await act(fit);
    } catch (error) {
      if (/** @type {Problem} */ (error).code !== "PIPELINE_PREVIEW_OUTDATED") throw error;
      await preview({});
      throw new Problem("The board has changed since the preview, so nothing was fitted. Here is a new one.");
    }
  }

  const dialog = openDialog(
    { title: "Fit to dialogue", kind: "roomy", submit: ["Fit the lengths", apply] },
    h("p.muted", {}, "Each shot that has a reading gets its length, with a short pause before the cut."),
    scopes.length > 1 &&
      labelled(
        "Shots",
        select(
          { onchange: (/** @type {any} */ { target }) => preview({ within: scopes[target.value][1] }) },
          scopes.map(([text], index) => [index, text]),
        ),
      ),
    checkbox("Also change lengths that were set by hand", {
      onchange: (/** @type {any} */ { target }) => preview({ replace_chosen: target.checked }),
    }),
    swap(h("div.stack"), () => report, shown),
  );
  set(dialog.querySelector("[type=submit]"), { disabled: () => !report.changed });
}

/** @param {Report} report */
function shown({ shots, kept, unspoken }) {
  const seconds = (/** @type {number} */ frames) => `${+(frames / frameRate()).toFixed(2)} s`;
  /** @type {(row: Row, text: string) => unknown} */
  const row = ({ label, seconds: spoken }, text) => [
    h("b.number", {}, label),
    h("span.grow", {}, text),
    h("span.muted.counter", {}, `${spoken.toFixed(1)} s of speech`),
  ];
  const total = listOf("scene").reduce(
    (/** @type {number} */ sum, /** @type {object} */ scene) => sum + secondsOf(scene),
    0,
  );
  const gained = shots.reduce((sum, each) => sum + each.to_frames - each.from_frames, 0) / frameRate();
  const approved = shots.filter((each) => each.approved).length;
  return [
    tallies(
      [shots.filter((each) => each.to_frames > each.from_frames).length, "longer"],
      [shots.filter((each) => each.to_frames < each.from_frames).length, "shorter"],
      [kept.length, "set by hand"],
      [unspoken, "not spoken"],
    ),
    h(
      "p",
      {},
      shots.length
        ? `The issue goes from ${clock(total)} to ${clock(total + gained)}.`
        : "No length would change.",
    ),
    unspoken > 0 &&
      notice("plain", "A shot with no reading, or a stale one, stays as it is. Speak its dialogue first."),
    approved > 0 && notice("warn", `A new length outdates the approval of ${count(approved, "shot")}.`),
    section("New lengths", shots, (/** @type {Row} */ each) =>
      row(each, `From ${seconds(each.from_frames)} to ${seconds(each.to_frames)}`),
    ),
    section("Set by hand, and kept", kept, (/** @type {Row} */ each) =>
      row(each, `Stays ${seconds(each.from_frames)}, and would be ${seconds(each.to_frames)}`),
    ),
  ];
}
