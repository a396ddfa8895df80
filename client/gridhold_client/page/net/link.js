/** A player's way into the game and back: joining, remembering, following `moved`, and resuming after any break. */

/** @import { Hello, Ready } from "./protocol.js" */
import { t } from "../language.js";
import { Assets } from "./assets.js";
import { Cache } from "./cache.js";
import { Characters } from "./characters.js";
import { Connection, unreachable } from "./connection.js";
import { Emitter } from "./emitter.js";
import { Inbox } from "./inbox.js";
import { Disconnected, Session, socketAddress } from "./session.js";

/** @typedef {"closed" | "connecting" | "playing" | "moving" | "reconnecting"} Status */

/** @typedef {{status: void, progress: void, ended: void}} Events */

/** @extends {Emitter<Events>} */
export class Link extends Emitter {
  /** @type {Status} */
  status = "closed";
  /** Why it is not playing, if something went wrong. */
  code = "";
  /** The same, as a sentence for the player. */
  reason = "";
  language = "";
  characters = new Characters();
  assets = new Assets(
    (request) => this.send(request),
    new Cache(),
    () => this.emit("progress"),
  );
  /** @type {Session | null} */
  session = null;
  /** @type {Connection | null} */
  connection = null;
  /** @type {Inbox | null} */
  #inbox = null;
  /** @type {(() => void) | null} what to do if the first hello's token is refused */
  #orElse = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;
  #deliver;

  /** @param {string} url of the page @param {(message: Ready) => void} deliver if it throws, the connection ends */
  constructor(url, deliver) {
    super();
    this.address = socketAddress(new URL(".", url).href);
    this.#deliver = deliver;
  }

  /** The next scene's catalogue or chart is being fetched, and the mirror still shows the last one. */
  get betweenScenes() {
    return this.#inbox?.waiting ?? false;
  }

  /** @param {Hello} hello @param {boolean} guest whether its token is only a guest's @param {(() => void) | null} orElse */
  start(hello, guest = false, orElse = null) {
    this.#hangUp();
    this.session = new Session(this.address, hello, guest);
    this.#orElse = orElse;
    this.#setStatus("connecting");
    this.#connect();
  }

  /** @param {Disconnected | null} failure */
  stop(failure = null) {
    this.#hangUp();
    this.#setStatus("closed", failure);
  }

  /** @param {object} request */
  send(request) {
    return this.connection?.send(request) ?? false;
  }

  /** The player has appeared in a scene of this connection. */
  playing() {
    if (this.status === "playing" || !this.connection) return;
    this.session?.playing();
    this.#setStatus("playing");
  }

  /** The page is shown again, or the network is back. */
  wake() {
    if (this.connection) this.connection.doubt();
    else if (this.status !== "closed") this.#connect();
  }

  #connect() {
    const session = this.session;
    clearTimeout(this.#retry);
    if (!session) return;
    // A tab that slept through being replaced would otherwise take the character back from the one in use.
    if (this.status === "reconnecting" && session.welcome && this.characters.isInAnotherTab(session.welcome)) {
      return this.stop(new Disconnected("replaced", t("This character is being played in another tab.")));
    }
    try {
      session.checkPrivacy();
      const inbox = new Inbox(
        this.assets,
        (message) => this.#inbox === inbox && this.#hear(session, message),
        (error) => connection.fail(error),
      );
      const hello = { ...session.hello, language: this.language || undefined };
      /** @type {Connection} */
      const connection = new Connection(
        session.address,
        hello,
        (message, bytes) => {
          const waited = inbox.waiting;
          inbox.take(message, bytes);
          if (inbox.waiting && !waited) this.emit("progress");
        },
        (failure) => this.#recover(session, failure),
      );
      [this.connection, this.#inbox] = [connection, inbox];
      this.assets.reconnected();
    } catch (error) {
      this.#recover(session, error instanceof Disconnected ? error : unreachable(session.address));
    }
  }

  /** @param {Session} session @param {Ready} message */
  #hear(session, message) {
    if (!Array.isArray(message) && message.type === "goodbye") {
      if (message.code !== "moved")
        throw new Disconnected(message.code, message.reason || t("The server ended the connection."));
      session.move(message);
      this.#hangUp();
      this.#setStatus(this.status === "connecting" ? "connecting" : "moving");
      return this.#connect();
    }
    if (!Array.isArray(message) && message.type === "welcome") {
      this.characters.keep(message, session.token, session.hello.name ?? "");
      session.welcomed(message);
    }
    this.#deliver(message);
  }

  /** @param {Session} session @param {Disconnected} failure */
  #recover(session, failure) {
    this.#inbox?.abandon(); // it may hold the welcome of a new account, whose token is the only good one
    this.#hangUp();
    const waitS = session.retryIn(failure);
    if (waitS !== null) {
      this.#retry = setTimeout(() => this.#connect(), waitS * 1000);
      return this.#setStatus(this.status === "connecting" ? "connecting" : "reconnecting", failure);
    }
    if (failure.code === "expired") this.characters.putAway(session.token);
    if (failure.code === "expired" && this.#orElse && !session.welcome) this.#orElse();
    else this.stop(failure);
  }

  #hangUp() {
    clearTimeout(this.#retry);
    this.connection?.close();
    this.connection = this.#inbox = null;
    this.emit("ended");
  }

  /** @param {Status} status @param {Disconnected | null} failure */
  #setStatus(status, failure = null) {
    [this.status, this.code, this.reason] = [status, failure?.code ?? "", failure?.message ?? ""];
    this.emit("status");
  }
}
