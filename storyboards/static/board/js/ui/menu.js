// Menus that drop from a button.

import { h } from "../core/dom.js";
import { icon } from "./icons.js";

/** `items` is called on opening. Each is [text, action, { disabled, danger }], "-", or false for none. */
export function menuButton({ text, symbol = "more", label, kind }, items) {
  const selector = `button.${text ? "button" : "tool"}${kind ? `.${kind}` : ""}`;
  let menu = null;
  let wasOpen = false;
  const opener = h(
    selector,
    {
      "aria-haspopup": "menu",
      "aria-expanded": false,
      "aria-label": label,
      // The browser closes an open menu between the press and the click.
      onpointerdown: () => (wasOpen = Boolean(menu?.isConnected)),
      onclick: (event) => (wasOpen && event.detail ? null : (menu = open(opener, items().filter(Boolean)))),
    },
    icon(symbol),
    text && [h("span", {}, text), icon("down")],
  );
  return opener;
}

function open(opener, items) {
  const close = () => {
    opener.focus({ preventScroll: true });
    menu.hidePopover();
  };
  const entry = ([text, action, { disabled, danger } = {}]) =>
    h(
      danger ? "button.danger" : "button",
      { role: "menuitem", disabled, onclick: () => (close(), action()) },
      text,
    );
  const menu = h(
    "div.menu",
    {
      role: "menu",
      popover: "auto",
      onbeforetoggle: (event) => opener.setAttribute("aria-expanded", event.newState === "open"),
      ontoggle: (event) => event.newState === "closed" && menu.remove(),
      onkeydown(event) {
        if (event.key === "Tab" || event.key === "Escape") close();
        if (event.key === "Escape") event.stopPropagation();
        const at = enabled.indexOf(document.activeElement);
        const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
        if (to === undefined) return;
        event.preventDefault();
        enabled.at(to % enabled.length)?.focus();
      },
    },
    items.map((item) => (item === "-" ? h("hr") : entry(item))),
  );
  const enabled = [...menu.querySelectorAll("button:enabled")];
  document.querySelector(".corner").append(menu);
  menu.showPopover();
  const [box, own] = [opener.getBoundingClientRect(), menu.getBoundingClientRect()];
  const fitsBelow = box.bottom + own.height + 8 < innerHeight;
  menu.style.left = `${Math.max(8, box.right - own.width)}px`;
  menu.style.top = `${fitsBelow ? box.bottom + 4 : Math.max(8, box.top - own.height - 4)}px`;
  enabled[0]?.focus();
  return menu;
}
