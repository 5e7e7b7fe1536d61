// The player's files. The game cannot wait for a read, so all of them are in memory. Each change goes on to
// the database, and from there to the game's other tabs.

import { Database } from "./database.js";
import { tell } from "./messages.js";

/** @import { StoredFile } from "./database.js" */

/** The folder of the settings, replays and scores. All else is a copy of a file that the player has. */
export const PROFILE = ".profile/";
/** Each visit loads the copies, so the oldest are forgotten once they come to more than this. */
const COPIES_BYTES_MAX = 100 << 20;

/** @type {Map<string, StoredFile>} */
let files = new Map();
/** @type {Database | undefined} */
let database;
/** @type {BroadcastChannel | undefined} */
let otherTabs;
let hasWarned = false;

/** @param {string} program */
export async function loadFiles(program) {
  const name = `dacapo/${program}`;
  try {
    const opened = await Database.open(name);
    files = await opened.read();
    database = opened;
    otherTabs = new BroadcastChannel(name);
    otherTabs.onmessage = (/** @type {MessageEvent<string>} */ { data: path }) =>
      reload(path).catch(warnOnce);
    forgetOldCopies();
  } catch (error) {
    warnOnce(error);
  }
}

/** @param {string} path */
export function read(path) {
  const pieces = files.get(path)?.pieces;
  if (pieces === undefined || pieces.length === 1) {
    return pieces?.[0];
  }
  const whole = new Uint8Array(lengthOf(path) ?? 0);
  let offset = 0;
  for (const piece of pieces) {
    whole.set(piece, offset);
    offset += piece.length;
  }
  return whole;
}

/** @param {string} path */
export function lengthOf(path) {
  return files.get(path)?.pieces.reduce((sum, piece) => sum + piece.length, 0);
}

/** @param {string} path */
export function changedAt(path) {
  return files.get(path)?.changedAt;
}

/**
 * The paths of the files and folders that are directly in a folder.
 * @param {string} folder
 */
export function list(folder) {
  const prefix = folder === "" ? "" : `${folder}/`;
  const below = [...files.keys()].filter((path) => path.startsWith(prefix));
  return [...new Set(below.map((path) => prefix + path.slice(prefix.length).split("/")[0]))];
}

/**
 * @param {string} path
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function write(path, bytes) {
  const changedAt = Date.now();
  files.set(path, { pieces: [bytes], changedAt });
  if (isKept(path, bytes.length)) {
    const stored = database?.put({ path, index: 0, bytes, changedAt });
    stored?.then(() => otherTabs?.postMessage(path), warnOnce);
  }
}

/**
 * @param {string} path
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function append(path, bytes) {
  const file = files.get(path) ?? { pieces: [], changedAt: 0 };
  const index = file.pieces.push(bytes) - 1;
  file.changedAt = Date.now();
  files.set(path, file);
  database?.put({ path, index, bytes, changedAt: file.changedAt }).catch(warnOnce);
}

/**
 * Makes one piece of a file to which nothing more will be appended.
 * @param {string} path
 */
export function join(path) {
  const bytes = read(path);
  if (bytes !== undefined) {
    write(path, bytes);
  }
}

/**
 * Returns whether there was such a file.
 * @param {string} path
 */
export function remove(path) {
  database?.remove(path).then(() => otherTabs?.postMessage(path), warnOnce);
  return files.delete(path);
}

/** @param {string} path */
export function download(path) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(files.get(path)?.pieces, { type: "application/octet-stream" }));
  link.download = path.slice(path.lastIndexOf("/") + 1);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * A replay from elsewhere lasts only for this visit, so that a stranger's link cannot fill the storage.
 * @param {string} path
 * @param {number} length
 */
function isKept(path, length) {
  return path.startsWith(PROFILE) || (length <= COPIES_BYTES_MAX && !path.toLowerCase().endsWith(".replay"));
}

function forgetOldCopies() {
  const copies = [...files].filter(([path]) => !path.startsWith(PROFILE));
  let bytes = 0;
  for (const [path] of copies.sort(([, a], [, b]) => b.changedAt - a.changedAt)) {
    bytes += lengthOf(path) ?? 0;
    if (bytes > COPIES_BYTES_MAX) {
      remove(path);
    }
  }
}

/**
 * Another tab has changed a file. Without this, a worse score here could replace a better one from there.
 * @param {string} path
 */
async function reload(path) {
  const file = (await database?.read(path))?.get(path);
  if (file !== undefined) {
    files.set(path, file);
  } else if (path.startsWith(PROFILE)) {
    files.delete(path);
  }
}

/** @param {unknown} error */
function warnOnce(error) {
  if (!hasWarned) {
    hasWarned = true;
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    const cause = isFull ? "This browser's storage is full" : "This browser refuses to store anything";
    tell(`${cause}, so new scores, settings and replays last only until the page is closed.`);
  }
}
