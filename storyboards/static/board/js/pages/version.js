// One version of an issue: its storyboard, its comic, and what has changed.

import { fileUrl, get, thumbnailUrl } from "../core/api.js";
import { config } from "../core/config.js";
import { fill, h } from "../core/dom.js";
import { joined, when } from "../core/words.js";
import { issue } from "../data/store.js";
import { openExports } from "../dialogs/exports.js";
import { openGuestLinks } from "../dialogs/guest-links.js";
import { openPlayer } from "../dialogs/player.js";
import { button } from "../ui/controls.js";
import { startLivePage } from "../ui/live-page.js";
import { changesTab } from "../versions/changes-tab.js";
import { cutsOf } from "../versions/content.js";
import { comicView, storyboardView } from "../versions/frozen-board.js";

const { version, tab } = config;
const main = /** @type {HTMLElement} */ (document.getElementById("main"));
const urls = { thumbnail: thumbnailUrl, picture: fileUrl };

/** @type {[import("../versions/content.js").Content, { sounds: import("../playing/soundtrack.js").Sound[] }]} */
const [content, { sounds }] = await Promise.all([
  get(`versions/${version.id}/content/`),
  tab === "storyboard" ? get(`versions/${version.id}/sounds/`) : { sounds: [] },
]);
const cuts = cutsOf(content);
document.body.style.setProperty("--aspect", content.aspect_ratio.replace(":", " / "));

/** @param {string} [from] */
const play = (from) => openPlayer({ title: joined(content.title, version.name), cuts, sounds, urls, from });

/** Only an export needs the feed, which tells how it is getting on. @type {Promise<void> | undefined} */
let live;

/** @param {object} options */
async function exportWith(options) {
  live ??= startLivePage();
  await live;
  openExports(issue(), options);
}

const comic = tab === "comic";
const scenes = content.scenes.map(({ id, label, seen }) => ({ id, label, slugline: seen.slugline ?? "" }));
const isEmpty = comic ? !content.pages.length && !content.covers.length : !cuts.length;
const saved = `saved ${when(version.created_at)}${version.created_by && ` by ${version.created_by}`}`;

fill(
  document.getElementById("tools"),
  tab === "storyboard" && button("Play", () => play(), { symbol: "play", disabled: isEmpty }),
  tab !== "changes" &&
    button("Export", () => exportWith({ comic, version, scenes }), { symbol: "export", disabled: isEmpty }),
  button("Guest links", () => openGuestLinks(version)),
);
if (tab === "changes") fill(main, await changesTab(version, urls, exportWith));
else
  fill(
    main,
    h("p.muted", {}, h("b", { dir: "auto" }, version.name), `, ${saved}. Later edits don’t show here.`),
    comic ? comicView(content, urls) : storyboardView(content, urls, play),
  );
