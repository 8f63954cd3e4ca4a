import { post } from "../core/api.js";
import { fill } from "../core/dom.js";
import { openStart } from "../dialogs/start.js";
import { news } from "../history/news.js";
import { empty } from "../ui/controls.js";
import { onDrop } from "../ui/files.js";

document.querySelector(".tiles")?.before(news());

const newSeries = document.getElementById("new-series");
if (newSeries) {
  newSeries.addEventListener("click", () => openStart({}));
  onDrop((dropped) => openStart({ dropped }));
}

if (!document.querySelector(".tile") && !newSeries) {
  const text = "Ask a series’ owner for an invitation, or an admin to let you start your own.";
  fill(document.getElementById("start"), empty("No series yet", text));
} else if (!document.querySelector(".tile")) {
  const text =
    "Drop a screenplay, a comic script or a folder of drawings here, or choose New series. To join a colleague’s, ask them for an invitation.";
  fill(document.getElementById("start"), empty("Start with a script", text));
}

for (const button of document.querySelectorAll("[data-restore]")) {
  button.addEventListener("click", async () => {
    await post(`series/${button.dataset.restore}/restore/`);
    location.reload();
  });
}
