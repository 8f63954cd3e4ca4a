// Going to a record, and staying put while the board changes around the reader.

import { aroundRedraw, redraw } from "../core/dom.js";
import { isTyping } from "../core/lists.js";
import { keepInView } from "../data/filter.js";
import { wake } from "./nearby.js";

const main = document.getElementById("main");

export const elementOf = (record) => document.getElementById(record.id);

/** Scroll to a record, and focus the control in it that `focus` selects. */
export async function reveal(record, { focus, block = "nearest" } = {}) {
  keepInView(record);
  await redraw();
  const element = elementOf(record);
  if (!element) return;
  const own = element.querySelector(":scope > .group-head") ?? element;
  wake(own);
  (block === "start" ? element : own).scrollIntoView({ block });
  if (focus) own.querySelector(focus)?.focus({ preventScroll: true });
}

export function groupsInView() {
  const { top, bottom } = main.getBoundingClientRect();
  return [...main.querySelectorAll(".group")].filter((group) => {
    const box = group.getBoundingClientRect();
    return box.bottom > top + 24 && box.top < bottom;
  });
}

/** Browsers' own scroll anchoring follows a scene that is moved away, and Safari has none. */
export function holdStill() {
  const topOf = (element) => element.getBoundingClientRect().top;
  aroundRedraw(() => {
    const groups = groupsInView();
    const typing = isTyping() && groups.some((group) => group.contains(document.activeElement));
    const anchors = typing ? [document.activeElement] : main.scrollTop ? groups : [];
    const before = anchors.map(topOf);
    return () => {
      const shifts = anchors.flatMap((anchor, index) =>
        anchor.isConnected ? [topOf(anchor) - before[index]] : [],
      );
      const [least] = shifts.sort((a, b) => Math.abs(a) - Math.abs(b));
      if (least) main.scrollTop += least;
    };
  });
}
