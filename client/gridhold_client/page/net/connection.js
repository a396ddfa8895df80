/** One WebSocket, kept alive and watched for silence. */

/** @import { Frame, Message } from "./protocol.js" */
import { t } from "../language.js";
import { decode, encode } from "./msgpack.js";
import { Disconnected } from "./session.js";

export const PROTOCOL_VERSION = 2;
export const MAX_REQUEST_BYTES = 2048;
const PING_EVERY_MS = 2000;
// In beats rather than seconds, so that a sleep of our own is not held against the link.
const SILENT_BEATS = 5;
const SILENT_BEATS_BEFORE_WELCOME = 15; // a login may queue for its password hash
const SILENT_BEATS_AFTER_DOUBT = 2;

export class Connection {
  /** @type {number | null} */
  pingMs = null;
  welcomed = false;
  #socket;
  #onEnd;
  #opened = false;
  #ended = false;
  #silentBeats = 0;
  #pingedAt = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {URL} address @param {object} hello
   * @param {(message: Message | Frame, bytes: number) => void} onMessage
   * @param {(failure: Disconnected) => void} onEnd called once, unless it is ended by `close`
   */
  constructor(address, hello, onMessage, onEnd) {
    this.address = address;
    this.#onEnd = onEnd;
    const socket = (this.#socket = new WebSocket(address));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      this.#opened = true;
      socket.send(encode({ type: "hello", version: PROTOCOL_VERSION, ...hello }));
    };
    socket.onerror = socket.onclose = () => this.#lose();
    socket.onmessage = ({ data }) => {
      try {
        const message = decode(new Uint8Array(data));
        this.#hear(message);
        onMessage(message, data.byteLength);
      } catch (error) {
        this.fail(error);
      }
    };
    this.#beatIn(PING_EVERY_MS);
  }

  /** False unless the server has said welcome, and would take it. @param {object} request */
  send(request) {
    const data = encode(request);
    const may = this.welcomed && !this.#ended && data.length <= MAX_REQUEST_BYTES;
    if (may) this.#socket.send(data);
    return may;
  }

  /** After a sleep or a change of network, a socket that looks open may lead nowhere. */
  doubt() {
    if (!this.welcomed) return;
    this.#silentBeats = Math.max(this.#silentBeats, SILENT_BEATS - SILENT_BEATS_AFTER_DOUBT);
    this.#ping();
    this.#beatIn(PING_EVERY_MS);
  }

  /** Ends it at once, without waiting for a peer that may be gone. */
  close() {
    const socket = this.#socket;
    this.#ended = true;
    clearTimeout(this.#timer);
    socket.onopen = socket.onmessage = socket.onerror = socket.onclose = null;
    socket.close();
  }

  /** @param {unknown} error */
  fail(error) {
    if (this.#ended) return;
    this.close();
    if (error instanceof Disconnected) return this.#onEnd(error);
    console.error(error);
    this.#onEnd(
      new Disconnected("protocol", t("The server sent something that this page cannot read. Reload the page.")),
    );
  }

  /** @param {Message | Frame} message */
  #hear(message) {
    const type = Array.isArray(message) ? "" : message.type;
    const now = performance.now();
    this.#silentBeats = 0;
    this.welcomed ||= type === "welcome";
    if (!Array.isArray(message) && message.type === "pong") {
      this.pingMs = now - message.nonce / 1000;
      // In a hidden tab, a timer that timers have set runs once a minute. One that a message sets still runs.
      this.#beatIn(PING_EVERY_MS);
    } else if (type === "welcome" || now - this.#pingedAt > 2 * PING_EVERY_MS) this.#ping();
  }

  /** @param {number} ms */
  #beatIn(ms) {
    clearTimeout(this.#timer);
    if (this.#ended) return;
    this.#timer = setTimeout(() => {
      const limit = this.#opened && !this.welcomed ? SILENT_BEATS_BEFORE_WELCOME : SILENT_BEATS;
      if (++this.#silentBeats >= limit) return this.#lose();
      this.#ping();
      this.#beatIn(PING_EVERY_MS);
    }, ms);
  }

  #ping() {
    this.#pingedAt = performance.now();
    this.send({ type: "ping", nonce: Math.round(this.#pingedAt * 1000) });
  }

  #lose() {
    const place = this.address.host;
    if (globalThis.navigator?.onLine === false)
      this.fail(new Disconnected("unreachable", t("This device is offline.")));
    else if (this.#opened) this.fail(new Disconnected("lost", t("The connection to {place} was lost.", { place })));
    else this.fail(unreachable(this.address));
  }
}

/** A browser does not tell a page why. @param {URL} address */
export function unreachable({ host }) {
  const reason = t(
    "The game at {place} cannot be reached. It may be stopped, or may not take players from this link.",
    { place: host },
  );
  return new Disconnected("unreachable", reason);
}
