// Keeps files in IndexedDB. Each is a row of pieces, so that to append to one is a small write.

/**
 * @typedef {object} StoredFile
 * @property {Uint8Array<ArrayBuffer>[]} pieces
 * @property {number} changedAt is in milliseconds since 1970.
 *
 * @typedef {object} Piece
 * @property {string} path
 * @property {number} index
 * @property {Uint8Array<ArrayBuffer>} bytes
 * @property {number} changedAt
 */

const STORE = "pieces";

export class Database {
  #connection;

  /** @param {IDBDatabase} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  /** @param {string} name */
  static async open(name) {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: ["path", "index"] });
    return new Database(await resultOf(request));
  }

  /**
   * Every file, or the one at a path. A file ends before any piece that has been lost.
   * @param {string} [only]
   */
  async read(only) {
    const store = this.#connection.transaction(STORE).objectStore(STORE);
    /** @type {Piece[]} */
    const pieces = await resultOf(store.getAll(only === undefined ? null : piecesOf(only)));
    /** @type {Map<string, StoredFile>} */
    const files = new Map();
    for (const { path, index, bytes, changedAt } of pieces) {
      const file = files.get(path) ?? { pieces: [], changedAt };
      if (index === file.pieces.length) {
        file.pieces.push(bytes);
        file.changedAt = changedAt;
        files.set(path, file);
      }
    }
    return files;
  }

  /**
   * Stores a piece. The first piece of a file replaces all that it had, or else nothing changes.
   * @param {Piece} piece
   */
  put(piece) {
    return this.#change((store) => {
      if (piece.index === 0) {
        store.delete(piecesOf(piece.path));
      }
      store.put(piece);
    });
  }

  /** @param {string} path */
  remove(path) {
    return this.#change((store) => store.delete(piecesOf(path)));
  }

  /**
   * @param {(store: IDBObjectStore) => void} change
   * @returns {Promise<void>}
   */
  #change(change) {
    return new Promise((resolve, reject) => {
      const transaction = this.#connection.transaction(STORE, "readwrite");
      transaction.oncomplete = () => resolve();
      transaction.onabort = () => reject(transaction.error);
      change(transaction.objectStore(STORE));
      // Otherwise it would wait for this page's next task, which a closed tab never runs.
      transaction.commit();
    });
  }
}

/** @param {string} path */
function piecesOf(path) {
  return IDBKeyRange.bound([path, 0], [path, Infinity]);
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
