// The fields of each kind of record.

import { config } from "../core/config.js";
import { h } from "../core/dom.js";
import { capital } from "../core/words.js";
import { frameRate, nameOf, partsOf, secondsOf } from "../data/kinds.js";
import { find, listOf } from "../data/store.js";
import { costumeFields, referenceFields } from "../series/references.js";
import { labelled } from "../ui/controls.js";
import { dialogue } from "../ui/dialogue-field.js";
import { choice, flag, line, number, text } from "../ui/fields.js";
import { cameraFields, soundAndNotes } from "./camera.js";
import { cast } from "./cast.js";
import { costumes, props } from "./links.js";
import { refinement } from "./refinement.js";

/** How many of the shots before it a shot is offered to continue. */
const EARLIER = 30;

export const details = (record) => FIELDS[record.type](record);

const pair = (...fields) => h("div.pair", {}, fields);
const description = (record) => [
  labelled("Description", text(record, "description", { rows: 4 })),
  record.refinement && refinement(record),
];
const size = (record) =>
  labelled(
    "Size",
    choice(record, "size", () => [["", "Any"], ...config.sizes]),
  );
const label = (record) => labelled("Label", line(record, "label", { lazy: true }));

const FIELDS = {
  scene: (scene) => [
    labelled("Heading", line(scene, "slugline")),
    description(scene),
    cast(scene),
    props(scene),
    costumes(scene),
    label(scene),
  ],

  shot: (shot) => [
    description(shot),
    pair(
      size(shot),
      labelled(
        "Facing",
        choice(shot, "direction", () => [["", "Any"], ...config.directions]),
      ),
    ),
    pair(
      labelled(
        "Frames",
        number(shot, "duration_frames", { min: 1 }),
        () => `${+secondsOf(shot).toFixed(2)} s at ${+frameRate().toFixed(3)} fps`,
      ),
      label(shot),
    ),
    cameraFields(shot),
    cast(shot),
    props(shot),
    labelled("Pose", text(shot, "pose", { rows: 1 }), "how they are placed, and what they hold"),
    flag(shot, "cutaway", "Cutaway: not at the scene’s place"),
    dialogue(shot),
    soundAndNotes(shot),
    labelled(
      "Starts from the frame of",
      choice(shot, "continues", () => earlierShots(shot), { blank: null }),
    ),
  ],

  page: (page) => [
    labelled("Heading", line(page, "scene_heading")),
    labelled("Scene number", number(page, "scene_number", { min: 0 })),
    labelled("Script", text(page, "raw_text", { rows: 4 }), "for reference; the panels are what is drawn"),
  ],

  panel: (panel) => [
    description(panel),
    size(panel),
    cast(panel),
    props(panel),
    labelled("Caption", text(panel, "caption")),
    dialogue(panel),
    labelled("Sound effects", text(panel, "sfx", { rows: 1 })),
  ],

  cover: (cover) => [description(cover), cast(cover)],
  costume: costumeFields,
  reference: referenceFields,

  issue: (issue) => [
    labelled("Title", line(issue, "title", { lazy: true })),
    pair(
      labelled("Number", number(issue, "number", { min: 0 })),
      labelled("Frame rate", line(issue, "frame_rate", { lazy: true })),
    ),
    h("p.muted.small", {}, "A rate such as 24, 25 or 23.976. Changing it keeps each shot’s count of frames."),
    labelled("Season", choice(issue, "season", seasons, { blank: null })),
  ],

  season: (season) => [
    labelled("Title", line(season, "title")),
    labelled("Number", number(season, "number", { min: 0 })),
    labelled("Logline", text(season, "logline")),
    labelled("Synopsis", text(season, "synopsis", { rows: 4 })),
  ],
};

const seasons = () => [
  ["", "None"],
  ...listOf("season").map((season) => [season.id, capital(nameOf(season))]),
];

function earlierShots(shot) {
  const all = listOf("scene").flatMap(partsOf);
  const earlier = all
    .slice(0, Math.max(0, all.indexOf(shot)))
    .slice(-EARLIER)
    .reverse();
  const offered = new Set([...earlier, find(shot.continues)].filter(Boolean));
  return [
    ["", "No other shot"],
    ...[...offered].map((other) => [other.id, `${other.label}  ${other.description.slice(0, 40)}`]),
  ];
}
