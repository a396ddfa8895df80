/** Gets assets by their hash: from memory, from the cache, or else from the server, piece by piece. */

/** @import { Cache } from "./cache.js" */
/** @import { Piece } from "./protocol.js" */
import { t } from "../language.js";
import { joined, sha256 } from "./bytes.js";

const PIECE_BYTES = 32 * 1024;
const MAX_OUTSTANDING = 24; // most sprites are one small piece, so it is round trips that a player waits for
const MAX_OUTSTANDING_IN_BACKGROUND = 2; // frames share the socket
const MAX_ASSET_BYTES = 64 * 2 ** 20;
const MAX_BYTES_IN_MEMORY = 128 * 2 ** 20;

/** Its message is a sentence for the player. */
export class AssetError extends Error {}
/** The world was reloaded, and another scene is on its way. */
export class Gone extends AssetError {}

/**
 * @typedef {object} Download
 * @property {number} size
 * @property {"now" | "later" | "never"} wanted
 * @property {boolean} missing it is not in the cache, and has not all come
 * @property {Map<number, Uint8Array>} pieces by offset
 * @property {number} next no piece before this offset is still to be asked for
 * @property {number} doneBytes
 * @property {Promise<Uint8Array>} promise
 * @property {(data: Uint8Array) => void} resolve
 * @property {(error: Error) => void} reject
 */

export class Assets {
  /** @type {Map<string, Download>} */
  #downloads = new Map();
  /** @type {Map<string, Uint8Array>} the last used last */
  #complete = new Map();
  /** @type {Set<string>} */
  #outstanding = new Set();
  #finishedBytes = 0; // of those that play waits for, since it last waited for none
  #send;
  #cache;
  #onProgress;

  /** @param {(request: object) => boolean} send @param {Pick<Cache, "load" | "save">} cache @param {() => void} onProgress */
  constructor(send, cache, onProgress) {
    this.#send = send;
    this.#cache = cache;
    this.#onProgress = onProgress;
  }

  /** Of what play waits for, in bytes. */
  get progress() {
    let [done, total] = [this.#finishedBytes, this.#finishedBytes];
    for (const download of this.#downloads.values()) {
      if (download.wanted === "now") [done, total] = [done + download.doneBytes, total + download.size];
    }
    return { done, total };
  }

  /**
   * What is wanted `later`, such as music, is fetched slowly, and only while nothing is wanted `now`.
   * @param {string} hash @param {number} size @param {"now" | "later"} wanted
   * @returns {Promise<Uint8Array>} which may be rejected with an AssetError
   */
  get(hash, size, wanted = "now") {
    const data = size ? this.#complete.get(hash) : new Uint8Array();
    if (data) return Promise.resolve(this.#keep(hash, data));
    if (!(size <= MAX_ASSET_BYTES)) return Promise.reject(new AssetError(t("This map's art is too large to fetch.")));
    const download = this.#downloads.get(hash) ?? this.#begin(hash, size);
    if (download.wanted !== "now") download.wanted = wanted;
    if (download.missing) this.#ask();
    return download.promise;
  }

  /** Stops fetching an asset until it is asked for again. What has come of it is kept. @param {string} hash */
  shelve(hash) {
    const download = this.#downloads.get(hash);
    if (download) download.wanted = "never";
  }

  /** The same for all that the last scene waited for. */
  newScene() {
    this.#finishedBytes = 0;
    for (const download of this.#downloads.values()) if (download.wanted === "now") download.wanted = "never";
    this.#ask();
  }

  /** What was asked on the last connection will not be answered. */
  reconnected() {
    this.#outstanding.clear();
    for (const download of this.#downloads.values()) download.next = 0;
  }

  /** @param {Piece} piece */
  take({ hash, offset, data }) {
    const download = this.#outstanding.delete(hash + offset) && this.#downloads.get(hash);
    if (download && download.missing) {
      if (data.length === Math.min(PIECE_BYTES, download.size - offset)) {
        download.pieces.set(offset, data);
        download.doneBytes += data.length;
        if (download.doneBytes === download.size) void this.#check(hash, download);
        if (download.wanted === "now") this.#onProgress();
      } else {
        this.#downloads.delete(hash);
        download.reject(
          new Gone(t("The server no longer has some of this map's art. If it is not reloading, join again.")),
        );
      }
    }
    this.#ask();
  }

  /** @param {string} hash @param {number} size */
  #begin(hash, size) {
    const download = /** @type {Download} */ ({
      size,
      wanted: "never",
      missing: false,
      pieces: new Map(),
      next: 0,
      doneBytes: 0,
    });
    download.promise = new Promise((resolve, reject) => Object.assign(download, { resolve, reject }));
    this.#downloads.set(hash, download);
    void this.#cache.load(hash, size).then((data) => {
      if (data) this.#finish(hash, download, data);
      else download.missing = true;
      this.#ask();
    });
    return download;
  }

  #ask() {
    const all = [...this.#downloads];
    const turn = all.some(([, download]) => download.wanted === "now") ? "now" : "later";
    const limit = turn === "now" ? MAX_OUTSTANDING : MAX_OUTSTANDING_IN_BACKGROUND;
    for (const [hash, download] of all) {
      for (
        ;
        download.wanted === turn && download.missing && download.next < download.size;
        download.next += PIECE_BYTES
      ) {
        const offset = download.next;
        if (download.pieces.has(offset) || this.#outstanding.has(hash + offset)) continue;
        if (this.#outstanding.size >= limit || !this.#send({ type: "fetch", hash, offset })) return;
        this.#outstanding.add(hash + offset);
      }
    }
  }

  /** @param {string} hash @param {Download} download */
  async #check(hash, download) {
    download.missing = false;
    const data = joined([...download.pieces].sort((a, b) => a[0] - b[0]).map((piece) => piece[1]));
    if ((await sha256(data)) === hash) {
      this.#finish(hash, download, data);
      void this.#cache.save(hash, data);
    } else {
      this.#downloads.delete(hash);
      download.reject(new AssetError(t("Some of this map's art arrived damaged. Join again to fetch it anew.")));
    }
    this.#ask();
  }

  /** @param {string} hash @param {Download} download @param {Uint8Array} data */
  #finish(hash, download, data) {
    this.#downloads.delete(hash);
    if (download.wanted === "now") this.#finishedBytes += download.size;
    download.resolve(this.#keep(hash, data));
    let room = MAX_BYTES_IN_MEMORY;
    for (const kept of this.#complete.values()) room -= kept.length;
    for (const [old, kept] of this.#complete) {
      if (room >= 0) break;
      this.#complete.delete(old);
      room += kept.length;
    }
  }

  /** @param {string} hash @param {Uint8Array} data */
  #keep(hash, data) {
    this.#complete.delete(hash);
    this.#complete.set(hash, data);
    return data;
  }
}
