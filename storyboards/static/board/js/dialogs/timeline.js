// Importing an editor's timeline, after a preview.

import { upload } from "../core/api.js";
import { config } from "../core/config.js";
import { h } from "../core/dom.js";
import { count } from "../core/words.js";
import { issue } from "../data/store.js";
import { act } from "../data/writes.js";
import { notice } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { frozen } from "../ui/files.js";
import { toast } from "../ui/toasts.js";
import { section, tallies, warnings } from "./reports.js";

/** A Final Draft script may end in .xml too. */
export const isTimeline = async (file) =>
  /\.(otio|edl|fcpxml)$/i.test(file.name) ||
  (/\.xml$/i.test(file.name) && !(await file.slice(0, 4096).text()).includes("<FinalDraft"));

export async function importTimeline(chosen) {
  const file = await frozen(chosen, config.timelineBytes);
  const send = (fields) => act(() => upload(`issues/${config.issue}/timeline/`, file, fields));
  await preview(send, { isEdl: /\.edl$/i.test(chosen.name) });
}

async function preview(send, { isEdl, again = false }) {
  const moves = (report) => report.moved_scenes.length + report.moved_shots.length;
  const apply = async () => {
    let done;
    try {
      done = await send({ preview: report.preview });
    } catch (error) {
      if (error.code !== "PIPELINE_PREVIEW_OUTDATED") throw error;
      return preview(send, { isEdl, again: true });
    }
    toast(
      `Applied the timeline: ${count(moves(done), "move")} and ${count(done.retimed.length, "new length")}.` +
        (done.transitions.length ? ` Changed the fades or dissolves of ${count(done.transitions.length, "shot")}.` : ""),
    );
  };
  const report = await send({ dry_run: true });
  const changes = moves(report) + report.retimed.length + report.transitions.length;
  const row = (text) => (entry) => [h("b.number", {}, entry.label), text(entry)];
  const journey = (shot) =>
    shot.from_scene === shot.to_scene
      ? `Within scene ${shot.to_scene}`
      : `From scene ${shot.from_scene} to ${shot.to_scene}`;
  openDialog(
    {
      title: "What this timeline changes",
      kind: "roomy",
      submit: changes > 0 && ["Apply the timeline", apply],
    },
    again &&
      notice("warn", "The board has changed since the last preview, so nothing was applied. Here is a new one."),
    h(
      "p.muted",
      {},
      changes
        ? "The board takes the editor’s order and lengths. Every shot keeps its takes."
        : "It would change nothing on the board.",
    ),
    isEdl &&
      h("p.muted", {}, `An EDL doesn’t state its frame rate, so it was read at the issue’s: ${issue().frame_rate}.`),
    tallies(
      [report.matched, "matched"],
      [moves(report), "moved"],
      [report.retimed.length, "retimed"],
      [report.absent.length, "not in it"],
      [report.unknown.length, "unknown"],
    ),
    section(
      "Moved scenes",
      report.moved_scenes,
      row(() => "Has a new place in the order"),
    ),
    section("Moved shots", report.moved_shots, row(journey)),
    section(
      "New lengths",
      report.retimed,
      row((shot) => `From ${shot.from_frames} to ${count(shot.to_frames, "frame")}`),
    ),
    section(
      "Fades and dissolves",
      report.transitions,
      row((shot) => shot.text),
    ),
    section("Clips that are no shot of this board", report.unknown, (clip) => [
      h("span.counter", {}, clip.at),
      h("bdi", {}, clip.name),
    ]),
    section(
      "Shots that are not in the timeline",
      report.absent,
      row(() => "Stays as it is"),
      { open: false },
    ),
    warnings(report.warnings),
  );
}
