// Importing a comic script.

import { upload } from "../core/api.js";
import { config } from "../core/config.js";
import { h } from "../core/dom.js";
import { count } from "../core/words.js";
import { listOf } from "../data/store.js";
import { act } from "../data/writes.js";
import { openDialog } from "../ui/dialog.js";
import { frozen } from "../ui/files.js";
import { encodingField } from "./encoding.js";
import { reportImport } from "./reports.js";

export async function importComic(chosen) {
  const file = await frozen(chosen, config.scriptBytes);
  const existing = listOf("page").length;
  const send = async (fields) => {
    const report = await act(() =>
      upload(`issues/${config.issue}/comic-script/`, file, { ...fields, replace: existing > 0 }),
    );
    reportImport(
      `Imported ${count(report.pages, "page")} with ${count(report.panels, "panel")}.`,
      report.warnings,
    );
  };
  if (!existing) return send();
  const text = `Comic scripts are not merged. This deletes the issue’s ${count(existing, "page")}, which can be restored with their takes.`;
  openDialog(
    { title: `Replace the pages with ${file.name}?`, submit: ["Replace the pages", send], danger: true },
    h("p", {}, text),
    encodingField(),
  );
}
