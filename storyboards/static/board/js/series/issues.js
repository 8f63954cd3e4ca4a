// A series' issues, by season.

import { thumbnailUrl } from "../core/api.js";
import { config } from "../core/config.js";
import { h } from "../core/dom.js";
import { each } from "../core/lists.js";
import { covers } from "../board/covers.js";
import { nameOf, titleOf } from "../data/kinds.js";
import { canEdit, find, listOf, series } from "../data/store.js";
import { add, destroy } from "../data/structure.js";
import { openBin } from "../dialogs/bin.js";
import { openExports } from "../dialogs/exports.js";
import { openStart } from "../dialogs/start.js";
import { inspect } from "../inspector/selection.js";
import { button, empty } from "../ui/controls.js";
import { onDrop } from "../ui/files.js";
import { menuButton } from "../ui/menu.js";

export function issuesTab() {
  const start = (dropped) => openStart({ series: config.series, dropped });
  const newIssue = () => button("New issue", () => start(), { kind: "primary.edits" });
  const newSeason = async () => inspect(await add("season", series()));
  const inNoSeason = (issue) => !listOf("season").includes(find(issue.season));
  onDrop(start, canEdit);
  return [
    h(
      "div.page-head",
      {},
      h("h1", {}, "Issues"),
      button("Deleted…", () => openBin(["issue", "season", "cover"])),
      button("New season", newSeason, { kind: "edits" }),
      newIssue(),
    ),
    h(
      "div",
      { hidden: () => listOf("issue").length > 0 },
      empty(
        "No issues yet",
        "An issue is a film, an episode or one comic book. Drop a script here to start one.",
      ),
    ),
    tiles(inNoSeason),
    each(h("div.stack"), () => listOf("season"), season),
  ];
}

const tiles = (which) => each(h("ul.tiles"), () => listOf("issue").filter(which), tile);

const menu = (record, ...items) =>
  menuButton({ label: () => `More for ${nameOf(record)}` }, () => [
    ["Details", () => inspect(record)],
    ...items,
    canEdit() && ["Delete", () => destroy(record), { danger: true }],
  ]);

function tile(issue) {
  const poster = config.posters[issue.id];
  return h(
    "li.tile",
    {},
    h(
      "a",
      { href: `/issues/${issue.id}/${config.comics.includes(issue.id) ? "comic/" : ""}` },
      h("span.poster", {}, poster && h("img", { src: thumbnailUrl(poster), alt: "", loading: "lazy" })),
      h("strong", { dir: "auto" }, () => issue.title),
      h("span.muted", {}, () => `Issue ${issue.number}`),
    ),
    menu(issue),
  );
}

function season(record) {
  const isEmpty = () => !listOf("issue").some((issue) => issue.season === record.id);
  return h(
    "div.season.stack",
    {},
    h(
      "div.row",
      {},
      h("h2.grow", { dir: "auto" }, () => titleOf(record)),
      menu(record, ["Export as a comic…", () => openExports(record, { comic: true })]),
    ),
    h("p.muted", { hidden: () => !isEmpty() }, "To put an issue in this season, open the issue’s details."),
    tiles((issue) => issue.season === record.id),
    covers(record),
  );
}
