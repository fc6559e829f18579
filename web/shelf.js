// The game's files. It reads them without waiting, so all are held in memory, and each change goes on to IndexedDB.

/** @typedef {{ name: string, bytes: Uint8Array<ArrayBuffer>, written: number }} Kept */

const STORE = "files";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Shelf {
  /** @type {Map<string, Kept>} */
  files = new Map();
  /** @type {IDBDatabase | undefined} */
  #database;
  #onFailure;
  /** So that two tabs do not give two games one name. */
  #otherTabs = new BroadcastChannel("shiftboss");

  /** @param {(why: unknown) => void} onFailure */
  constructor(onFailure) {
    this.#onFailure = onFailure;
    this.#otherTabs.onmessage = ({ data: file }) => this.files.set(file.name, file);
  }

  async open() {
    try {
      const opening = indexedDB.open("shiftboss", 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "name" });
      this.#database = await answer(opening);
      /** @type {Kept[]} */
      const kept = await answer(this.#database.transaction(STORE).objectStore(STORE).getAll());
      kept.forEach((file) => this.files.set(file.name, file));
    } catch (why) {
      this.#onFailure(why);
    }
  }

  /**
   * Only until the page is closed.
   * @param {string} name
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  hold(name, bytes) {
    const file = { name, bytes, written: Date.now() };
    this.files.set(name, file);
    return file;
  }

  /**
   * @param {string} name
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  keep(name, bytes) {
    const file = this.hold(name, bytes);
    this.#otherTabs.postMessage(file);
    try {
      const change = this.#database?.transaction(STORE, "readwrite");
      change?.objectStore(STORE).put(file);
      change?.addEventListener("abort", () => this.#onFailure(change.error));
    } catch (why) {
      this.#onFailure(why);
    }
  }
}
