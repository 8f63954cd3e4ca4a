// Making a series or an issue, empty or from a script.

import { post, remove, upload } from "../core/api.js";
import { config } from "../core/config.js";
import { h } from "../core/dom.js";
import { labelled } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { frozen, isPicture } from "../ui/files.js";
import { isZip, packed } from "../ui/packing.js";
import { AS_FOUND, askLayout, isList, layoutFields, tryLayout } from "./columns.js";
import { encodingField } from "./encoding.js";
import { reportImport } from "./reports.js";

/** With no `series`, it makes one. `dropped` is a script that has been chosen already. */
export function openStart({ series, dropped }) {
  const title = h("input", {
    name: "title",
    required: true,
    autofocus: true,
    autocomplete: "off",
    maxlength: 500,
  });
  const script = h("input", { type: "file", onchange: suggest });
  /** What a try that failed on its script has made. The next try uses it, and giving up deletes it. */
  const made = {};
  let finished = false;

  function suggest() {
    const stem = script.files[0]?.name.replace(/\.[^.]*$/, "").replace(/[-_]+/g, " ") ?? "";
    title.value ||= stem.replace(/(^| )\p{L}/gu, (start) => start.toUpperCase());
  }

  async function create({ encoding }) {
    const [chosen] = script.files;
    const given = chosen && isPicture(chosen) ? await packed([chosen]) : chosen;
    const file = given && (await frozen(given, isZip(given) ? config.fileBytes : config.scriptBytes));
    if (made.title !== title.value) await abandon();
    made.title = title.value;
    made.series ??= series ?? (await post("series/", { name: title.value })).id;
    if (!series && !file) return go(`/series/${made.series}/issues/`);
    made.issue ??= (await post("issues/", { series: made.series, title: title.value })).id;
    const send = (route, fields) => upload(`issues/${made.issue}/${route}/`, file, { encoding, ...fields });
    const comic = file && !isZip(file) && (await send("script-kind")).kind === "comic";
    if (file && !comic && isList(file)) {
      const sendList = (fields) => send("script", fields);
      const layout = await askLayout(sendList, await tryLayout(sendList, AS_FOUND));
      if (!layout) return false;
      await sendList(layoutFields(layout));
    } else if (file) {
      const { warnings } = await send(comic ? "comic-script" : "script");
      finished = true;
      if (warnings.length) await reportImport(`${file.name} has been imported.`, warnings);
    }
    return go(`/issues/${made.issue}/${comic ? "comic/" : ""}`);
  }

  function go(address) {
    finished = true;
    location.assign(address);
  }

  async function abandon() {
    const path = series ? made.issue && `issues/${made.issue}/` : made.series && `series/${made.series}/`;
    if (path) await remove(path);
    made.series = made.issue = null;
  }

  const dialog = openDialog(
    { title: series ? "New issue" : "New series", submit: ["Create", create] },
    labelled(series ? "Title" : "Name", title),
    labelled("Script", script, "optional"),
    h("p.muted.small", {}, "A screenplay in Fountain, Final Draft, PDF or Word, a shot list in CSV or Excel, or a comic script in Markdown, Word or plain text. Or a ZIP of drawings or of a Storyboarder project."),
    encodingField(),
  );
  dialog.addEventListener("close", () => finished || abandon());
  if (dropped) {
    const transfer = new DataTransfer();
    transfer.items.add(dropped);
    script.files = transfer.files;
    suggest();
  }
}
