// What a PDF can carry for a client.

import { h } from "../core/dom.js";
import { logoChooser } from "../series/logo.js";
import { checkbox, labelled } from "../ui/controls.js";

/** Its controls are named as the export's options are. @param {{ states: boolean }} options */
export function letterhead({ states }) {
  const logo = logoChooser();
  const hasLogo = () => Boolean(logo.take());
  const client = h("input", { name: "client", dir: "auto" });
  return h(
    "details",
    {},
    h("summary", {}, "For a client"),
    h(
      "div.stack.tight",
      {},
      labelled("Client’s name", client),
      states && checkbox("Mark what is approved, sent back or stale", { name: "review_states" }),
      checkbox("Show the logo", { name: "logo", disabled: () => !hasLogo() }),
      logo.element,
    ),
  );
}
