// Keeps a list of elements in step with a list of records, without disturbing whoever is typing in one.

import { aroundRedraw, redraw, watch } from "./dom.js";

export const isTyping = () => document.activeElement.matches("textarea, input:not([type=checkbox])");

/** Lists that share `built` hand their elements over to each other. */
export function each(parent, read, build, built = new Map()) {
  const elementOf = (item) => {
    if (!built.has(item.id)) {
      built.set(item.id, build(item));
      watch(built.get(item.id), Function.prototype, () => built.delete(item.id));
    }
    return built.get(item.id);
  };
  watch(parent, () => arrange(parent, read().map(elementOf)));
  return parent;
}

/** Make `wanted` the children of `parent`. */
export function arrange(parent, wanted) {
  const present = [...parent.children];
  if (present.length === wanted.length && present.every((node, index) => node === wanted[index])) return;
  const kept = new Set(wanted);
  const focused = present.find((node) => node.contains(document.activeElement));
  for (const node of present) {
    if (kept.has(node)) continue;
    // What someone else has deleted stays for as long as it is being typed in.
    if (node === focused && isTyping()) node.addEventListener("focusout", redraw, { once: true });
    else node.remove();
  }
  let next = parent.firstElementChild;
  for (const node of wanted) {
    if (next && !kept.has(next)) next = next.nextElementSibling;
    // Moving an element takes its focus away, so the others move around the focused one.
    if (node === next || node === focused) next = node.nextElementSibling;
    else parent.insertBefore(node, next);
  }
}

// Only a move into another list still costs the focus.
aroundRedraw(() => {
  const focused = document.activeElement;
  return () => {
    if (focused.isConnected && document.activeElement === document.body)
      focused.focus({ preventScroll: true });
  };
});
