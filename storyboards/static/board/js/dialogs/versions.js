// An issue's versions: saving one, and the ways to each.

import { list, post, remove } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { each } from "../core/lists.js";
import { joined, when } from "../core/words.js";
import { pathOf } from "../data/kinds.js";
import { canEdit, isOwner, issue } from "../data/store.js";
import { act } from "../data/writes.js";
import { button, iconButton, labelled } from "../ui/controls.js";
import { confirm, openDialog } from "../ui/dialog.js";
import { announce } from "../ui/toasts.js";
import { openGuestLinks } from "./guest-links.js";

/** @typedef {import("../versions/changes-tab.js").Version} Version */

/** @param {{ comic: boolean }} options */
export async function openVersions({ comic }) {
  const path = `${pathOf(issue())}versions/`;
  /** @type {Version[]} */
  let versions = await list(path);
  const name = h("input", {
    name: "name",
    value: nextName(versions),
    required: true,
    autofocus: true,
    dir: "auto",
  });
  const reload = async () => {
    versions = await list(path);
    redraw();
  };
  // `act` first sends what has just been typed on the board, so that the version has it.
  const save = async () => {
    const saved = await act(() => post(path, { name: name.value }));
    await reload();
    name.value = "";
    announce(`Saved ${saved.name}.`);
    return false;
  };
  openDialog(
    { title: "Versions", kind: "roomy", submit: canEdit() && ["Save a version", save] },
    h(
      "p.muted",
      {},
      "A version keeps the issue’s order, text, timing and takes as they are now, to show, compare and share.",
    ),
    each(
      h("ul.lines"),
      () => versions,
      (/** @type {Version} */ version) => row(version, comic, reload),
    ),
    h("p", { hidden: () => versions.length > 0 }, "This issue has no version yet."),
    canEdit() && labelled("Name of a new version", name),
  );
}

/** @param {Version[]} versions */
function nextName(versions) {
  const numbers = versions.map(({ name }) => Number(/^round (\d+)$/i.exec(name)?.[1] ?? 0));
  return `Round ${Math.max(0, ...numbers) + 1}`;
}

/** @type {(version: Version, comic: boolean, reload: () => Promise<void>) => HTMLElement} */
function row(version, comic, reload) {
  const page = `/versions/${version.id}/`;
  const destroy = () =>
    confirm(
      `Delete ${version.name}?`,
      "Its guest links stop working, and a purge may then remove takes that only it keeps. This can’t be undone.",
      "Delete",
      () => remove(`versions/${version.id}/`).finally(reload),
    );
  return h(
    "li",
    {},
    h(
      "div.grow",
      {},
      h("p", {}, h("a", { href: comic ? `${page}comic/` : page }, h("b", { dir: "auto" }, version.name))),
      h("p.muted.small", {}, joined(when(version.created_at), version.created_by)),
    ),
    h(
      "a.button.small",
      { href: `${page}changes/`, "aria-label": `Changes since ${version.name}` },
      "Changes",
    ),
    button("Guest links", () => openGuestLinks(version), {
      kind: "small",
      "aria-label": `Guest links to ${version.name}`,
    }),
    isOwner() && iconButton("trash", `Delete ${version.name}`, destroy),
  );
}
