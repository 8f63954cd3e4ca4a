// The logo that a series' PDFs can carry.

import { get, remove, thumbnailUrl, upload } from "../core/api.js";
import { config } from "../core/config.js";
import { h, redraw, swap } from "../core/dom.js";
import { button } from "../ui/controls.js";
import { checkSize, chooseFile, PICTURES } from "../ui/files.js";

/** `take` gives the logo's id, or null, and `element` lets an editor change it. */
export function logoChooser() {
  const path = `series/${config.series}/logo/`;
  /** @type {string | null} */
  let take = null;
  /** @param {{ take: string | null } | null} answer */
  const show = (answer) => {
    take = answer?.take ?? null;
    redraw();
  };
  /** @param {File} file */
  const send = async (file) => {
    checkSize(file, config.logoBytes);
    show(await upload(path, file));
  };
  get(path).then(show);
  const choose = () => chooseFile(send, PICTURES);
  const element = swap(
    h("div.row"),
    () => take,
    () => [
      take
        ? h("img.logo", { src: thumbnailUrl(take), alt: "The series’ logo" })
        : h("span.muted", {}, "The series has no logo."),
      button(take ? "Replace the logo…" : "Upload a logo…", choose, { kind: "small.edits" }),
      take && button("Remove the logo", () => remove(path).then(show), { kind: "small.edits" }),
    ],
  );
  return { element, take: () => take };
}
