// Which props a scene, shot or panel shows, and which costumes are worn in a scene.

import { h } from "../core/dom.js";
import { each } from "../core/lists.js";
import { draftOf, release, write } from "../data/drafts.js";
import { canEdit, find, listOf } from "../data/store.js";
import { button, checkbox } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";

/** @typedef {import("../data/references.js").Row} Row */

/**
 * Ticks one id in a record's list. It is saved as typing is, so two people's ticks merge.
 * @param {Row} record
 * @param {string} field
 * @param {string} id
 * @param {() => string} label
 */
function tick(record, field, id, label) {
  /** @type {() => string[]} */
  const ids = () => draftOf(record, field)?.value ?? record[field];
  /** @param {{ target: HTMLInputElement }} event */
  const onchange = ({ target }) => {
    const others = ids().filter((other) => other !== id);
    write(record, field, target.checked ? [...others, id] : others);
    release();
  };
  return checkbox(label, { checked: () => ids().includes(id), disabled: () => !canEdit(), onchange });
}

/**
 * @param {string} title
 * @param {string} type
 * @param {(row: Row) => Node} build
 */
const group = (title, type, build) =>
  h(
    "div.field",
    { role: "group", "aria-label": title, hidden: () => !listOf(type).length },
    h("span", {}, title),
    each(h("div.ticks"), () => listOf(type), build),
  );

/** @param {Row} record */
export const props = (record) =>
  group("Props", "prop", (prop) => tick(record, "props", prop.id, () => prop.name));

/** @param {Row} scene */
export const costumes = (scene) =>
  group("Costumes", "costume", (costume) => {
    const name = () => `${find(costume.character).name}: ${costume.name}`;
    /** @param {Row} other */
    const line = (other) => tick(costume, "scenes", other.id, () => `${other.label} ${other.slugline}`);
    const choose = () =>
      openDialog(
        { title: `Scenes for ${name()}` },
        each(h("div.stack.tight"), () => listOf("scene"), line),
      );
    return h(
      "div.row",
      {},
      tick(costume, "scenes", scene.id, name),
      button("Scenes…", choose, { kind: "small", "aria-label": () => `Scenes for ${name()}` }),
    );
  });
