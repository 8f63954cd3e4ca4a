// What has been deleted, or omitted by a draft, and can be restored.

import { thumbnailUrl } from "../core/api.js";
import { h } from "../core/dom.js";
import { each } from "../core/lists.js";
import { joined, when } from "../core/words.js";
import { headingOf, KINDS, nameOf, titleOf } from "../data/kinds.js";
import { shownField } from "../data/renders.js";
import { everything, find, slotOf } from "../data/store.js";
import { restore } from "../data/structure.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";

export function openBin(types) {
  // A shot can come back only once its scene has.
  const restorable = (record) =>
    record.deleted_at && !record.deleted_with && !find(record.scene ?? record.page)?.deleted_at;
  const gone = () =>
    types
      .flatMap(everything)
      .filter(restorable)
      .sort((a, b) => b.deleted_at.localeCompare(a.deleted_at));
  openDialog(
    { title: types.includes("scene") ? "Omitted and deleted" : "Deleted", kind: "roomy" },
    h("p.muted", {}, () =>
      gone().length
        ? "Each comes back in its old place, with all that it held."
        : "There is nothing to restore.",
    ),
    each(h("ul.lines"), gone, row),
  );
}

function row(record) {
  const take = takeOf(record);
  return h(
    "li",
    {},
    record.type in KINDS &&
      h("span.thumb", {}, take && h("img", { src: thumbnailUrl(take), alt: "", loading: "lazy" })),
    h(
      "div.grow",
      {},
      h(
        "p.clipped",
        {},
        h("b", {}, titleOf(record)),
        " ",
        h("bdi", {}, headingOf(record) || record.description),
      ),
      h(
        "p.muted.small",
        {},
        joined(fateOf(record), when(record.deleted_at)),
      ),
    ),
    button("Restore", () => restore(record), {
      kind: "small.edits",
      "aria-label": `Restore ${nameOf(record)}`,
    }),
  );
}

function fateOf({ omitted, merged_into }) {
  if (merged_into) return `Merged into ${nameOf(find(merged_into))}`;
  return omitted ? "Omitted by a draft" : "Deleted";
}

function takeOf(record) {
  const shots =
    record.type === "scene" ? everything("shot").filter((shot) => shot.deleted_with === record.id) : [];
  return [record, ...shots].map((item) => slotOf(item, shownField(item)).take).find(Boolean);
}
