// Who is in a scene, shot, panel or cover.

import { fill, follow, h } from "../core/dom.js";
import { draftOf, release, write } from "../data/drafts.js";
import { listOf } from "../data/store.js";
import { iconButton } from "../ui/controls.js";

/** @typedef {{ id: string, type: string, description: string, characters: string[] }} Peopled */
/** @typedef {{ name: string, aliases: string[], description: string }} Character */

/** @param {string} one @param {string} other */
const alike = (one, other) => one.toLowerCase() === other.toLowerCase();

/** @returns {Character[]} */
const characters = () => listOf("character");

/** @param {string} name */
const hasLook = (name) =>
  characters().some(
    (each) => each.description && [each.name, ...each.aliases].some((own) => alike(own, name)),
  );

/** @param {Peopled} record */
export function cast(record) {
  /** @returns {string[]} */
  const listed = () => draftOf(record, "characters")?.value ?? record.characters;
  /** @param {string[]} names */
  function save(names) {
    write(record, "characters", names);
    release();
  }
  /** @param {string} name */
  const without = (name) => listed().filter((other) => other !== name);

  /** @param {string} name @param {number} index */
  function chip(name, index) {
    /** @param {string[]} names */
    const change = (names) => () => {
      adder.focus();
      save(names);
    };
    return h(
      "li.badge",
      { dir: "auto" },
      name,
      h("small.muted", {}, () => !hasLook(name) && "no look"),
      index > 0 &&
        iconButton("back", `Put ${name} first`, change([name, ...without(name)]), { kind: "edits" }),
      iconButton("close", `Remove ${name}`, change(without(name)), { kind: "edits" }),
    );
  }
  const chips = h("ol.cast", { hidden: () => !listed().length });
  follow(
    chips,
    () => JSON.stringify(listed()),
    () => fill(chips, listed().map(chip)),
  );

  const offered = h("datalist", { id: `cast-${record.id}` });
  const others = () =>
    characters()
      .map((each) => each.name)
      .filter((name) => !listed().some((own) => alike(own, name)));
  follow(
    offered,
    () => JSON.stringify(others()),
    () => fill(offered, ...others().map((value) => h("option", { value }))),
  );

  function add() {
    const typed = adder.value.trim();
    adder.value = "";
    if (!typed || listed().some((name) => alike(name, typed))) return;
    save([...listed(), others().find((name) => alike(name, typed)) ?? typed]);
  }
  const adder = h("input.edits", {
    list: offered.id,
    dir: "auto",
    autocomplete: "off",
    "aria-label": "Add a character",
    placeholder: "Add a character…",
    onchange: add,
  });

  const borrows = () => !listed().length && !record.description.trim() && BORROWED[record.type];
  const hint = h("small", {}, () => borrows() || "the most important first");
  return h("fieldset.stack.tight", {}, h("legend", {}, "Characters ", hint), chips, adder, offered);
}

/** @type {Record<string, string>} */
const BORROWED = { shot: "as in its scene", scene: "as in its shots" };
