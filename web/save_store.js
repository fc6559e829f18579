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

export class SaveStore {
  /** @type {Map<string, Kept>} */
  files = new Map();
  /** @type {IDBDatabase | undefined} */
  #database;
  #onFailure;
  #writing = 0;
  #latestRefusal = "";
  /** @type {Set<string>} */
  #unkept = new Set();
  /** Each tab sees what the others write, and so knows which of them is a game's writer. */
  #otherTabs = new BroadcastChannel("shiftboss");

  /** @param {(why: unknown) => void} onFailure */
  constructor(onFailure) {
    this.#onFailure = onFailure;
    this.#otherTabs.onmessage = ({ data: file }) => (file.bytes ? this.files.set(file.name, file) : this.files.delete(file.name));
  }

  async open() {
    try {
      const opening = indexedDB.open("shiftboss", 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "name" });
      this.#database = await answer(opening);
      /** @type {Kept[]} */
      const kept = await answer(this.#database.transaction(STORE).objectStore(STORE).getAll());
      // What another tab has sent meanwhile is newer.
      kept.filter((file) => !this.files.has(file.name)).forEach((file) => this.files.set(file.name, file));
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
    this.#change(name, (store) => store.put(file));
  }

  /** @param {string} name */
  remove(name) {
    this.files.delete(name);
    this.#otherTabs.postMessage({ name });
    this.#change(name, (store) => store.delete(name));
  }

  /** Why the latest change was not kept: no words if it was, and nothing while any is under way. */
  refusal() {
    return this.#writing > 0 ? undefined : this.#latestRefusal;
  }

  /** Whether closing the page now would lose anything. */
  hasUnkeptFiles() {
    return this.#unkept.size > 0;
  }

  /**
   * @param {string} name
   * @param {(store: IDBObjectStore) => void} change
   */
  async #change(name, change) {
    this.#writing += 1;
    try {
      if (!this.#database) throw new Error("its storage is closed to this page");
      const transaction = this.#database.transaction(STORE, "readwrite");
      change(transaction.objectStore(STORE));
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      this.#latestRefusal = "";
      this.#unkept.delete(name);
    } catch (why) {
      this.#latestRefusal = (why instanceof Error && why.message) || String(why);
      this.#unkept.add(name);
      this.#onFailure(this.#latestRefusal);
    }
    this.#writing -= 1;
  }
}
