// Choosing and dropping files.

import { Problem } from "../core/api.js";
import { h } from "../core/dom.js";
import { dropped } from "./packing.js";

/** By their endings, since a browser often knows no type for a HEIC or a PSD. */
export const PICTURES = ".png,.jpg,.jpeg,.jfif,.webp,.heic,.heif,.tif,.tiff,.psd";

export const isPicture = (file) =>
  file.type.startsWith("image/") || PICTURES.split(",").some((ending) => file.name.toLowerCase().endsWith(ending));

const isSound = (file) => file.type.startsWith("audio/") || /\.(wav|mp3|m4a|flac|ogg|opus)$/i.test(file.name);

/** Calls `use` with the file, if one is chosen. */
export function chooseFile(use, accept) {
  const input = h("input", { type: "file", accept, onchange: () => input.files[0] && use(input.files[0]) });
  input.click();
}

export function checkSize(file, limit) {
  if (file.size > limit)
    throw new Problem(`${file.name} is larger than the limit of ${Math.round(limit / 2 ** 20)} MB.`);
}

/** A copy in memory, so that what is applied is what was previewed, even if the file is saved again. */
export async function frozen(file, limit) {
  checkSize(file, limit);
  try {
    return new File([await file.arrayBuffer()], file.name);
  } catch {
    throw new Problem(`${file.name} can’t be read. Is it a folder?`);
  }
}

/**
 * Calls `use` with what is dropped on the page, and the element under it. Several files come as a ZIP,
 * unless they are all sounds and there is a `useSounds`.
 */
export function onDrop(use, allowed = () => true, useSounds = undefined) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  const welcome = () => allowed() && !document.querySelector("dialog[open]");
  const mark = (on) => document.body.classList.toggle("dropping", on);
  const isForInput = (event) => event.target.matches?.("input[type=file]");
  addEventListener("dragover", (event) => {
    if (!hasFiles(event) || isForInput(event)) return;
    event.preventDefault(); // Or else the browser would leave the page, to show the file.
    event.dataTransfer.dropEffect = welcome() ? "copy" : "none";
    mark(welcome());
  });
  addEventListener("dragleave", (event) => event.relatedTarget || mark(false));
  addEventListener("drop", (event) => {
    if (!hasFiles(event) || isForInput(event)) return;
    event.preventDefault();
    mark(false);
    if (!welcome()) return;
    const files = [...event.dataTransfer.files];
    if (useSounds && files.length && files.every(isSound)) useSounds(files, event.target);
    else dropped(event.dataTransfer).then((file) => use(file, event.target));
  });
}
