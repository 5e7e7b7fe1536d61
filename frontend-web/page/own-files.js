// Songs, levels and replays that the player drops on the page, or picks.

import { alive } from "./crash.js";
import { element } from "./dom.js";
import { BYTES_MAX, TOO_LARGE } from "./fetch.js";
import { write } from "./files.js";
import { showError, tell } from "./messages.js";

/** @import { Player } from "./game.js" */
/** @typedef {[path: string, file: File]} Named */

const FILES_MAX = 2000;
const TOO_MANY = `that is more than the limit of ${FILES_MAX} files`;

const picker = element("picker", HTMLInputElement);

export function pickFiles() {
  picker.click();
}

/** @param {Player} player */
export function listenForFiles(player) {
  const options = { signal: alive };
  picker.addEventListener(
    "change",
    () => {
      open(
        [...(picker.files ?? [])].map((file) => [file.name, file]),
        player,
      ).catch(showError);
      // Otherwise the same file could not be picked again.
      picker.value = "";
    },
    options,
  );
  addEventListener("dragover", (event) => event.preventDefault(), options);
  addEventListener(
    "drop",
    (event) => {
      event.preventDefault();
      dropped([...(event.dataTransfer?.items ?? [])])
        .then((files) => open(files, player))
        .catch(showError);
    },
    options,
  );
}

/**
 * All of the files are kept, since the one that is opened may name the others.
 * @param {Named[]} files
 * @param {Player} player
 */
async function open(files, player) {
  const [first] = files;
  if (first === undefined) {
    return;
  }
  if (files.length > FILES_MAX) {
    throw new Error(TOO_MANY);
  }
  if (files.reduce((sum, [, file]) => sum + file.size, 0) > BYTES_MAX) {
    throw new Error(`${first[0]}: ${files.length > 1 ? "with the other files, " : ""}${TOO_LARGE}`);
  }
  for (const [path, file] of files) {
    const bytes = await file
      .arrayBuffer()
      .catch(() => Promise.reject(new Error(`${path}: it cannot be read`)));
    write(path, new Uint8Array(bytes));
  }
  if (!alive.aborted && !player.openFiles(files.map(([path]) => path))) {
    tell(`${first[0]}: no game here plays a file of this kind. It is kept, for any level that names it.`);
  }
}

/** @param {DataTransferItem[]} items */
async function dropped(items) {
  /** @type {Named[]} */
  const files = [];
  // The items can be read only until the event has been handled.
  for (const { entry, file } of items.map((item) => ({
    entry: item.webkitGetAsEntry(),
    file: item.getAsFile(),
  }))) {
    if (entry?.isDirectory) {
      await collect(entry, files);
    } else if (file !== null) {
      files.push([file.name, file]);
    }
  }
  return files;
}

/**
 * Adds a file, or all that is in a folder. What is hidden is left out, and so the profile cannot be named.
 * @param {FileSystemEntry} entry
 * @param {Named[]} files
 */
async function collect(entry, files) {
  if (entry.name.startsWith(".")) {
    return;
  }
  if (files.length > FILES_MAX) {
    throw new Error(TOO_MANY);
  }
  if (entry.isFile) {
    /** @type {File} */
    const file = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    files.push([entry.fullPath.slice(1), file]);
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @returns {Promise<FileSystemEntry[]>} */
  const readSome = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let some = await readSome(); some.length > 0; some = await readSome()) {
    for (const inner of some) {
      await collect(inner, files);
    }
  }
}
