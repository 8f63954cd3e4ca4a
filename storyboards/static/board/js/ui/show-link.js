// A link that the server shows only once.

import { h } from "../core/dom.js";
import { button, labelled } from "./controls.js";
import { openDialog } from "./dialog.js";

/** @type {(title: string, about: string, url: string) => void} */
export function showLink(title, about, url) {
  const box = h("input.mono", { readonly: true, value: url, autofocus: true, onfocus: () => box.select() });
  const copy = async (/** @type {{ currentTarget: Element }} */ { currentTarget }) => {
    box.select();
    // The clipboard API is only for HTTPS and localhost.
    if (navigator.clipboard) await navigator.clipboard.writeText(url);
    else document.execCommand("copy");
    currentTarget.textContent = "Copied";
  };
  openDialog(
    { title, actions: [button("Copy the link", copy, { kind: "primary" })] },
    h("p.muted", {}, `${about} Send it to them yourself: it is shown only now.`),
    labelled("Link", box),
  );
}
