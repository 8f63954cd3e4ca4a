import { covers } from "../board/covers.js";
import { filterBar } from "../board/filter-bar.js";
import { group } from "../board/group.js";
import { addAndShow } from "../board/item-menu.js";
import { outline } from "../board/outline.js";
import { pickedBar } from "../board/picking.js";
import { holdStill } from "../board/scrolling.js";
import { listenForShortcuts } from "../board/shortcuts.js";
import { statusBar } from "../board/status-bar.js";
import { tools } from "../board/toolbar.js";
import { Problem } from "../core/api.js";
import { config } from "../core/config.js";
import { fill, h } from "../core/dom.js";
import { each } from "../core/lists.js";
import { filtered } from "../data/filter.js";
import { uploadTake } from "../data/renders.js";
import { canEdit, find, issue, listOf } from "../data/store.js";
import { importComic } from "../dialogs/comic-script.js";
import { importDrawings } from "../dialogs/drawings.js";
import { importScript } from "../dialogs/script.js";
import { importTimeline, isTimeline } from "../dialogs/timeline.js";
import { inspector } from "../inspector/inspector.js";
import { followLinks } from "../inspector/linked.js";
import { takeSounds } from "../timing/tracks.js";
import { button, empty, notice } from "../ui/controls.js";
import { chooseFile, isPicture, onDrop } from "../ui/files.js";
import { startLivePage } from "../ui/live-page.js";
import { isZip, packed } from "../ui/packing.js";

const isComic = config.tab === "comic";
const type = isComic ? "page" : "scene";
const importText = isComic ? importComic : importScript;
const main = document.getElementById("main");

function takeFile(file, target) {
  if (isComic && isZip(file))
    return Promise.reject(new Problem("A comic takes one file at a time: a script, or a picture on its card."));
  if (!isPicture(file) && !file.type.startsWith("video/"))
    return isTimeline(file).then((is) => (is ? importTimeline(file) : importText(file)));
  const picture = target.closest(".picture") ?? target.closest(".card")?.querySelector(".picture");
  if (!picture && !isComic && isPicture(file)) return packed([file]).then(importDrawings);
  if (!picture) return Promise.reject(new Problem("To make it a take, drop it on a card."));
  return uploadTake(find(picture.dataset.record), picture.dataset.field, file);
}

await startLivePage();
const isEmpty = () => !listOf(type).length;
const addGroup = () =>
  button(`Add a ${type}`, () => addAndShow(type, issue()), { kind: "edits", symbol: "add" });
const script = isComic ? "a comic script, in Markdown, Word or plain text," : "a Fountain, Final Draft, PDF or Word script";

fill(document.getElementById("issue-title"), () => issue().title);
fill(document.getElementById("tools"), tools(type));
fill(
  main,
  notice(
    "bad",
    () => issue().deleted_at && "This issue has been deleted. It can be restored from its series’ page.",
  ),
  isComic && covers(issue()),
  h(
    "div",
    { hidden: () => !isEmpty() },
    empty(
      `No ${type}s yet`,
      () => canEdit() && `Drop ${script}${isComic ? "" : ", a shot list or drawings"} here, or start by hand.`,
      button("Choose a script…", () => chooseFile(importText), { kind: "primary.edits", symbol: "import" }),
      addGroup(),
    ),
  ),
  each(h("div.groups"), () => filtered(listOf(type)), group),
  h("p.board-foot", { hidden: isEmpty }, addGroup()),
);
main.parentElement.before(filterBar(type));
main.parentElement.after(statusBar(type));
main.before(outline(type));
main.after(inspector());
if (!isComic) {
  main.parentElement.after(pickedBar());
  listenForShortcuts();
}
holdStill();
onDrop(takeFile, canEdit, isComic ? undefined : takeSounds);
followLinks();
