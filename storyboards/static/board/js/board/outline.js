// The list of scenes or pages beside the board: for finding one, going to it, and dropping things on it.

import { h, redraw } from "../core/dom.js";
import { each } from "../core/lists.js";
import { asText } from "../core/words.js";
import { filtered } from "../data/filter.js";
import { headingOf, labelOf, partsOf } from "../data/kinds.js";
import { listOf } from "../data/store.js";
import { groupsInView, reveal } from "./scrolling.js";

export function outline(type) {
  const search = h("input", {
    type: "search",
    "aria-label": `Find a ${type}`,
    placeholder: `Find a ${type}`,
    oninput: redraw,
    onkeydown(event) {
      if (event.key === "Enter") list.querySelector("a")?.click();
    },
  });
  const found = () => {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    return words.length ? listOf(type).filter((record) => mentions(record, words)) : filtered(listOf(type));
  };
  const list = each(h("ol"), found, entry);
  const nav = h(
    "nav.outline",
    { "aria-label": `All ${type}s`, hidden: () => !listOf(type).length, onkeydown: walk },
    search,
    list,
    h("p.muted.small", { hidden: () => found().length > 0 || !search.value }, `No ${type} has those words.`),
  );

  // The list is one stop for Tab, at the scene in view. The arrow keys move within it.
  function walk(event) {
    const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    const stops = [search, ...list.querySelectorAll("a")];
    stops[stops.indexOf(event.target) + direction]?.focus();
  }

  function markCurrent() {
    const [was, now] = [
      list.querySelector("[aria-current]"),
      list.querySelector(`[href="#${groupsInView()[0]?.id}"]`),
    ];
    if (!now || now === was) return;
    was?.removeAttribute("aria-current");
    was?.setAttribute("tabindex", -1);
    now.setAttribute("aria-current", "true");
    now.setAttribute("tabindex", 0);
    if (!nav.matches(":hover")) now.scrollIntoView({ block: "nearest" });
  }

  document.getElementById("main").addEventListener("scroll", markCurrent, { passive: true });
  new ResizeObserver(markCurrent).observe(list);
  return nav;
}

function entry(record) {
  const go = (event) => {
    event.preventDefault();
    history.replaceState(null, "", `#${record.id}`);
    reveal(record, { block: "start", focus: !event.detail && "[aria-haspopup]:not(.edits)" });
  };
  return h(
    "li",
    { [`data-${record.type}`]: record.id },
    h(
      "a",
      { href: `#${record.id}`, tabindex: -1, onclick: go },
      h("b", {}, () => labelOf(record)),
      h("bdi", {}, () => headingOf(record)),
    ),
  );
}

function mentions(record, words) {
  const texts = [record, ...partsOf(record)].flatMap((item) => [
    item.label,
    item.description,
    asText(item.dialogue),
  ]);
  const whole = [headingOf(record), ...texts].join(" ").toLowerCase();
  return words.every((word) => whole.includes(word));
}
