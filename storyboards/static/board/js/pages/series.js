import { config } from "../core/config.js";
import { fill, h } from "../core/dom.js";
import { series } from "../data/store.js";
import { inspector } from "../inspector/inspector.js";
import { followLinks } from "../inspector/linked.js";
import { canonTab } from "../series/canon.js";
import { issuesTab } from "../series/issues.js";
import { membersTab } from "../series/members.js";
import { settingsTab } from "../series/settings.js";
import { notice } from "../ui/controls.js";
import { startLivePage } from "../ui/live-page.js";

const TABS = {
  issues: issuesTab,
  characters: () => canonTab("character"),
  places: () => canonTab("place"),
  props: () => canonTab("prop"),
  members: membersTab,
  settings: settingsTab,
};

await startLivePage();
const content = document.getElementById("content");
content.classList.toggle("narrow", ["members", "settings"].includes(config.tab));
fill(
  content,
  notice("bad", () => series().deleted_at && "This series has been deleted."),
  h("div.stack.loose", {}, TABS[config.tab]()),
);
document.querySelector(".workspace").append(inspector());
followLinks();
