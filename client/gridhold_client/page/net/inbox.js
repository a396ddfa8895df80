/** From one connection's messages to what a mirror takes: a scene's head waits for its assets, and the rest for it. */

/** @import { Assets } from "./assets.js" */
/** @import { AssetRef, Frame, Message, Ready, Scene, SceneHead } from "./protocol.js" */
import { AssetError, Gone } from "./assets.js";
import { inflate } from "./bytes.js";
import { decode } from "./msgpack.js";
import { Disconnected } from "./session.js";

const MAX_UNPACKED_BYTES = 16 * 2 ** 20;
const MAX_HELD_BYTES = 32 * 2 ** 20;

export class Inbox {
  /** @type {SceneHead | null} */
  #head = null;
  /** @type {Ready[]} */
  #held = [];
  #heldBytes = 0;
  #assets;
  #deliver;
  #fail;

  /** @param {Assets} assets @param {(message: Ready) => void} deliver @param {(error: unknown) => void} fail */
  constructor(assets, deliver, fail) {
    this.#assets = assets;
    this.#deliver = deliver;
    this.#fail = fail;
  }

  /** The server has begun a scene that has not been given out yet. */
  get waiting() {
    return this.#head !== null;
  }

  /** @param {Message | Frame} message @param {number} bytes */
  take(message, bytes) {
    if (!Array.isArray(message)) {
      if (message.type === "piece") return this.#assets.take(message);
      if (message.type === "pong") return;
      if (message.type === "scene" || message.type === "goodbye") this.abandon();
      if (message.type === "scene") return void this.#open(message);
    }
    if (!this.#head) return this.#deliver(message);
    this.#held.push(message);
    if ((this.#heldBytes += bytes) > MAX_HELD_BYTES) throw new Error("the scene's catalogue or chart did not arrive");
  }

  /** Gives up the scene that it waits for, and gives out what was held and does not depend on that. */
  abandon() {
    for (const message of this.#release())
      if (!Array.isArray(message) && message.type !== "panel") this.#deliver(message);
  }

  /** @param {SceneHead} head */
  async #open(head) {
    this.#head = head;
    this.#assets.newScene();
    /** @param {AssetRef} part */
    const read = async ({ hash, size }) =>
      decode(await inflate(await this.#assets.get(hash, size), MAX_UNPACKED_BYTES));
    try {
      const [catalogue, chart] = await Promise.all([read(head.catalogue), read(head.chart)]);
      const terrain = await inflate(chart.terrain, chart.width * chart.height);
      if (this.#head !== head) return;
      /** @type {Scene} */
      const scene = { ...catalogue, ...chart, ...head, terrain, assets: { ...catalogue.assets, ...chart.assets } };
      for (const message of [scene, ...this.#release()]) this.#deliver(message);
    } catch (error) {
      if (error instanceof Gone || (this.#head && this.#head !== head)) return;
      this.#fail(error instanceof AssetError ? new Disconnected("protocol", error.message) : error);
    }
  }

  #release() {
    this.#head = null;
    this.#heldBytes = 0;
    return this.#held.splice(0);
  }
}
