// Importing a comic script.

import { upload } from "../core/api.js";
import { config } from "../core/config.js";
import { count } from "../core/words.js";
import { listOf } from "../data/store.js";
import { act } from "../data/writes.js";
import { confirm } from "../ui/dialog.js";
import { frozen } from "../ui/files.js";
import { reportImport } from "./reports.js";

export async function importComic(chosen) {
  const file = await frozen(chosen, config.scriptBytes);
  const existing = listOf("page").length;
  const send = async () => {
    const report = await act(() =>
      upload(`issues/${config.issue}/comic-script/`, file, { replace: existing > 0 }),
    );
    reportImport(
      `Imported ${count(report.pages, "page")} with ${count(report.panels, "panel")}.`,
      report.warnings,
    );
  };
  if (!existing) return send();
  const text = `Comic scripts are not merged. This deletes the issue’s ${count(existing, "page")}, which can be restored with their takes.`;
  confirm(`Replace the pages with ${file.name}?`, text, "Replace the pages", send);
}
