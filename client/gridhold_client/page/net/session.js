/** Which server to try next, with which hello, and when to give up. It does no I/O. */

/** @import { Goodbye, Hello, Welcome } from "./protocol.js" */
import { t } from "../language.js";

const FIRST_WAIT_S = 0.2;
const LONGEST_WAIT_S = 3;
const EAGER_TRIES = 100; // after these it goes on for good, but slowly: a phone may be without a network for hours
const IDLE_WAIT_S = 20;
const MAX_MOVES = 5; // from server to server, without play in between
const PASSING = ["lost", "unreachable", "shutdown", "busy", "full", "too_slow"];

/** A connection was refused or has ended. Its message is a sentence for the player. */
export class Disconnected extends Error {
  /** @param {string} code a goodbye's, or unreachable, lost, insecure, protocol or left @param {string} reason */
  constructor(code, reason) {
    super(reason);
    this.code = code;
  }
}

/** @param {string} url of a page or a socket */
export function socketAddress(url) {
  const address = new URL(url.replace(/^http/, "ws"));
  if (!/^wss?:$/.test(address.protocol) || address.username || address.password) throw new TypeError("not an address");
  address.hash = ""; // a page cannot check a certificate's fingerprint
  return address;
}

/** Whether nobody on the network can read what is sent there. @param {URL} address */
export function isPrivate(address) {
  return address.protocol === "wss:" || /^(localhost|127(\.\d+){3}|\[::1\])$/.test(address.hostname);
}

export function notEncrypted() {
  return t(
    "This link is not encrypted, so no password or account is sent over it. Play as a guest, or ask for an https:// link.",
  );
}

/** One stay in a game, over as many connections as it takes. `address` and `hello` are for the next one. */
export class Session {
  /** @type {Welcome | null} */
  welcome = null;
  #guest;
  /** @type {Hello} */
  #usualHello; // as against a ticket, which is good for one try
  #servers; // those that took us in; any of them can send us on to the right one
  #moves = 0;
  #failures = 0;

  /** @param {URL} address @param {Hello} hello @param {boolean} guest whether its token is only a guest's */
  constructor(address, hello, guest) {
    this.address = address;
    this.#usualHello = hello;
    /** @type {Hello} */
    this.hello = hello;
    this.#guest = guest;
    this.#servers = [address];
    this.home = address;
  }

  /** The one that resumes the character. */
  get token() {
    return this.#usualHello.token ?? "";
  }

  /** Throws unless `hello` may be sent to `address`. */
  checkPrivacy() {
    const isSecret = this.hello.password || (this.hello.token && !this.#guest);
    if (isSecret && !this.isPrivate) throw new Disconnected("insecure", notEncrypted());
  }

  /** A page that came over plain HTTP may have been altered, wherever it connects. */
  get isPrivate() {
    return isPrivate(this.home) && isPrivate(this.address);
  }

  /** @param {Welcome} welcome */
  welcomed(welcome) {
    this.welcome = welcome;
    this.hello = this.#usualHello = { mode: "resume", token: welcome.token };
    this.#guest = welcome.guest;
    if (!this.#servers.some((known) => known.href === this.address.href)) this.#servers.push(this.address);
  }

  playing() {
    this.#moves = this.#failures = 0;
  }

  /** Follows a goodbye `moved`, or throws if that is not safe. @param {Goodbye} goodbye */
  move(goodbye) {
    let address;
    try {
      address = socketAddress(goodbye.url);
    } catch {
      throw new Disconnected("protocol", t("The server sent you on to a bad address. Tell its operator."));
    }
    // A browser refuses a certificate that only a fingerprint vouches for, but such a port answers plain HTTP too.
    if (this.home.protocol === "ws:" && goodbye.url.includes("#sha256=")) address.protocol = "ws:";
    if (this.address.protocol === "wss:" && address.protocol !== "wss:") {
      const reason = t("The server sent you on to {place} without TLS. Its operator must advertise a wss:// URL.", {
        place: address.host,
      });
      throw new Disconnected("insecure", reason);
    }
    if (++this.#moves > MAX_MOVES) {
      throw new Disconnected("unreachable", t("The servers keep sending you on to each other. Try again shortly."));
    }
    this.address = address;
    if (goodbye.token) this.hello = { mode: "resume", token: goodbye.token };
  }

  /** The seconds to wait before the next try, or null to give up. @param {Disconnected} failure */
  retryIn({ code }) {
    const staleTicket = code === "expired" && this.hello !== this.#usualHello;
    if (!(this.welcome ? PASSING.includes(code) || staleTicket : code === "busy")) return null;
    if (this.welcome) {
      this.hello = this.#usualHello;
      this.address = this.#servers[this.#servers.length - 1 - (this.#failures % this.#servers.length)];
    }
    this.#moves = 0;
    const wait =
      this.#failures < EAGER_TRIES ? Math.min(FIRST_WAIT_S * 2 ** this.#failures, LONGEST_WAIT_S) : IDLE_WAIT_S;
    this.#failures++;
    return wait * (0.5 + Math.random() / 2); // so that a restarted server is not met by all of its players at once
  }
}
