// The front and back covers of an issue or a season.

import { h } from "../core/dom.js";
import { each } from "../core/lists.js";
import { filtered } from "../data/filter.js";
import { listOf } from "../data/store.js";
import { button } from "../ui/controls.js";
import { card } from "./card.js";
import { addAndShow } from "./item-menu.js";

const SIDES = ["front", "back"];

export function covers(book) {
  const on = (side) => listOf("cover").find((cover) => cover[book.type] === book.id && cover.side === side);
  const adder = (side) =>
    button(`Add a ${side} cover`, () => addAndShow("cover", book, { side }), {
      kind: "small.edits",
      symbol: "add",
      hidden: () => Boolean(on(side)),
    });
  return h(
    "div.covers",
    {},
    each(h("ul.cards"), () => filtered(SIDES.map(on).filter(Boolean)), card),
    h("p.row", {}, SIDES.map(adder)),
  );
}
