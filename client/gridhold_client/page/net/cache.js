/** Assets between visits, in IndexedDB, which plain HTTP has too. It only saves time, so no failure is an error. */

const PATIENCE_MS = 1500; // some browsers never answer
const MAX_CACHE_BYTES = 256 * 2 ** 20;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function answerOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
    setTimeout(reject, PATIENCE_MS);
  });
}

async function open() {
  const request = indexedDB.open("gridhold-assets", 1);
  request.onupgradeneeded = () => ["data", "ages"].forEach((name) => request.result.createObjectStore(name));
  const database = await answerOf(request);
  database.onversionchange = () => database.close();
  return database;
}

export class Cache {
  #database = open().catch(() => null);
  #trimmed = false;

  /** @param {string} hash @param {number} size @returns {Promise<Uint8Array | null>} */
  async load(hash, size) {
    try {
      const store = (await this.#database)?.transaction("data").objectStore("data");
      const data = store && (await answerOf(store.get(hash)));
      return data instanceof Uint8Array && data.length === size ? data : null;
    } catch {
      return null;
    }
  }

  /** Only what has been checked against its hash. @param {string} hash @param {Uint8Array} data */
  async save(hash, data) {
    try {
      const change = (await this.#database)?.transaction(["data", "ages"], "readwrite", { durability: "relaxed" });
      if (!change) return;
      change.objectStore("data").put(data, hash);
      change.objectStore("ages").put({ hash, size: data.length, saved: Date.now() }, hash);
      if (!this.#trimmed) {
        this.#trimmed = true;
        await trim(change);
      }
    } catch {
      // full, or refused
    }
  }
}

/** Deletes the oldest past a total size. @param {IDBTransaction} change */
async function trim(change) {
  const ages = await answerOf(change.objectStore("ages").getAll());
  let room = MAX_CACHE_BYTES;
  for (const { hash, size } of ages.sort((a, b) => b.saved - a.saved)) {
    if ((room -= size) < 0) for (const name of ["data", "ages"]) change.objectStore(name).delete(hash);
  }
}
