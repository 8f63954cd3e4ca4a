// Several files, or folders, as one ZIP.

import { Problem } from "../core/api.js";
import { config } from "../core/config.js";
import { zip } from "../core/zip.js";

/** @typedef {[string, File]} Named */

/** @param {File} file */
export const isZip = (file) => /\.zip$/i.test(file.name);

/**
 * What was dropped: the one file, or else a ZIP of everything. Call it while the event lasts.
 * @param {DataTransfer} transfer
 */
export async function dropped(transfer) {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const folders = items.map((item) => item.webkitGetAsEntry()).filter((entry) => entry?.isDirectory);
  const files = items.flatMap((item) =>
    item.webkitGetAsEntry()?.isDirectory ? [] : (item.getAsFile() ?? []),
  );
  if (files.length === 1 && !folders.length) return files[0];
  const named = files.map(withPath);
  await reading(async () => {
    for (const folder of folders) if (folder) await walk(folder, named);
  });
  return pack(named);
}

/** @param {File[]} files from a file input, which may have been given a folder */
export const packed = (files) => pack(files.map(withPath));

/** @type {(file: File) => Named} */
const withPath = (file) => [file.webkitRelativePath || file.name, file];

/** @param {Named[]} files */
async function pack(files) {
  checkCount(files);
  if (files.reduce((size, [, file]) => size + file.size, 0) > config.fileBytes) {
    const limit = Math.round(config.fileBytes / 2 ** 20);
    throw new Problem(`Together the files are larger than the limit of ${limit} MB. Import them in parts.`);
  }
  const [folder, ...others] = new Set(files.map(([path]) => path.slice(0, path.indexOf("/") + 1)));
  const name = folder && !others.length ? folder.slice(0, -1) : "Drawings";
  return new File([await reading(() => zip(files))], `${name}.zip`);
}

/**
 * @param {FileSystemEntry} entry
 * @param {Named[]} found
 */
async function walk(entry, found) {
  if (entry.isFile) {
    const file = await new Promise((...ends) => /** @type {FileSystemFileEntry} */ (entry).file(...ends));
    found.push([entry.fullPath.slice(1), file]);
    return checkCount(found);
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {() => Promise<FileSystemEntry[]>} Each call gives only some of them. */
  const next = () => new Promise((...ends) => reader.readEntries(...ends));
  for (let some = await next(); some.length; some = await next()) {
    for (const each of some) await walk(each, found);
  }
}

/** @param {Named[]} files */
function checkCount(files) {
  if (files.length > config.drawingsFiles)
    throw new Problem(`There are more than the limit of ${config.drawingsFiles.toLocaleString()} files.`);
}

/**
 * @template T
 * @param {() => Promise<T>} read
 */
async function reading(read) {
  try {
    return await read();
  } catch (error) {
    if (error instanceof Problem) throw error;
    throw new Problem("One of the files can’t be read, so nothing was imported. Has it been moved?");
  }
}
