/** The game without its picture: what the panels and the canvas read, hear of and act through. */

/** @import { Belongings, ChatLine, Hello, Notice, Panel, Ready, Scene, Uid, Welcome } from "../net/protocol.js" */
/** @import { Thing } from "./mirror.js" */
import { t } from "../language.js";
import { MAX_REQUEST_BYTES } from "../net/connection.js";
import { Emitter } from "../net/emitter.js";
import { Link } from "../net/link.js";
import { encode } from "../net/msgpack.js";
import { Disconnected, isPrivate, notEncrypted } from "../net/session.js";
import { reloadIfUpgraded } from "../net/upgrade.js";
import { Controls } from "./controls.js";
import { Op } from "./events.js";
import { Hotbar } from "./hotbar.js";
import { Mirror, zoneId } from "./mirror.js";
import { Skills } from "./skills.js";

const MAX_WORD = 64;
const MAX_LINE = 200;
const MAX_SECRET = 128;
/** @type {number[]} */
const VITAL_OPS = [Op.ENTER, Op.HURT, Op.HEAL, Op.STATE, Op.DETAILS, Op.BECOME];

/** What will become of an intent. Its `seq` is 0 if it was not sent. @typedef {{seq: number, applied: Promise<boolean>}} Answer */
/**
 * @typedef {{
 *   status: void, loading: void, vitals: void, hotbar: void, tick: void, welcome: Welcome, scene: Scene, belongings: Belongings,
 *   chat: ChatLine, notice: Notice, panel: Panel | null, message: {type: string} & Record<string, any>,
 * }} Events
 */

/** In characters, as the server counts them. @param {unknown} text @param {number} most */
const isLonger = (text, most) => typeof text === "string" && [...text].length > most;

/** @extends {Emitter<Events>} */
export class Client extends Emitter {
  mirror = new Mirror();
  /** In seconds. */
  clock = () => performance.now() / 1000;
  /** Why the map's art cannot be had. */
  artError = "";
  invite = "";
  #link = new Link(location.href, (message) => this.#hear(message));
  #seq = 0;
  /** @type {Map<number, (applied: boolean) => void>} */
  #unanswered = new Map();
  #inScene = false; // on this connection: the mirror may still hold the last one's
  #vitalsChanged = false;
  #awaitsArt = false;
  /** @type {Hello | null} from the link that `gridhold play --browser` opens */
  #local = null;
  /** @type {((refusal: string) => void) | null} */
  #registered = null;

  /** @param {{language?: string}} options */
  constructor({ language = "" } = {}) {
    super();
    const act = this.act.bind(this);
    this.language = language;
    this.assets = this.#link.assets;
    this.skills = new Skills(this.mirror, act, this.clock);
    this.hotbar = new Hotbar(
      this.mirror,
      this.skills,
      (hotkeys) => act("arrange", { hotkeys }).applied,
      () => this.emit("hotbar"),
    );
    this.controls = new Controls(this.mirror, act, this.skills, this.hotbar, this.clock);
    this.mirror.listeners.push((op, thing, fields) => this.#hearEvent(op, thing, fields));
    this.#link.on("status", () => this.#statusChanged());
    this.#link.on("progress", () => this.emit("loading"));
    this.#link.on("ended", () => this.#connectionEnded());
    this.#readFragment();
    addEventListener("hashchange", () => this.#readFragment());
    for (const name of ["online", "offline", "pageshow"]) addEventListener(name, () => this.retryNow());
    document.addEventListener("visibilitychange", () =>
      document.hidden ? this.controls.releaseAll() : this.retryNow(),
    );
  }

  get status() {
    return this.#link.status;
  }

  /** Why it is not playing, if something went wrong: a goodbye's code, or unreachable, lost, insecure or protocol. */
  get code() {
    return this.#link.code;
  }

  /** The same, as a sentence for the player. */
  get reason() {
    return this.#link.reason;
  }

  get pingMs() {
    return this.#link.connection?.pingMs ?? null;
  }

  /** For the next hello. */
  get language() {
    return this.#link.language;
  }

  set language(language) {
    this.#link.language = language;
  }

  /** Whether a password may be sent. */
  get private() {
    return this.status === "closed" ? isPrivate(this.#link.address) : Boolean(this.#link.session?.isPrivate);
  }

  /** Whom `resume` would play. */
  get remembered() {
    const character = this.#link.characters.usual;
    return character && { name: character.name, guest: character.guest };
  }

  /** The names of the guests that this browser can play again, the last played first. */
  get guests() {
    return this.#link.characters.all.filter((each) => each.guest).map((each) => each.name);
  }

  /** Bytes, while play waits for a map or its art. */
  get loading() {
    return this.status !== "closed" && (this.#link.betweenScenes || this.#awaitsArt) ? this.assets.progress : null;
  }

  /** The view says here how the art stands. @param {boolean} awaited */
  reportArt(awaited, error = "") {
    [this.#awaitsArt, this.artError] = [awaited, error];
    this.emit("loading");
  }

  /** A guest that this browser has played under that name comes back. @param {string} name */
  joinAsGuest(name = "") {
    const anew = () => this.#join({ mode: "guest", name, invite: this.invite });
    const known = this.#link.characters.guestNamed(name);
    if (known) this.#join({ mode: "resume", token: known.token }, true, anew);
    else anew();
  }

  /** @param {string} name @param {string} password */
  login(name, password) {
    this.#join({ mode: "login", name, password });
  }

  /** @param {string} name @param {string} password */
  register(name, password) {
    this.#join({ mode: "register", name, password, invite: this.invite });
  }

  /** False if there is nobody to resume. */
  resume() {
    const [local, usual] = [this.#local, this.#link.characters.usual];
    if (local) this.#join(local);
    else if (usual) this.#join({ mode: "resume", token: usual.token }, usual.guest);
    return Boolean(local ?? usual);
  }

  /** With `forget`, the next visit begins at the first screen. A guest can still be played again, by name. */
  leave({ forget = false } = {}) {
    if (forget) {
      this.#link.characters.putAway(this.#link.session?.token || (this.#link.characters.usual?.token ?? ""));
      this.#local = null;
    }
    this.#link.stop();
  }

  retryNow() {
    this.#link.wake();
  }

  /** Turns the guest into an account. @param {string} name @param {string} password @returns {Promise<string>} why not, or "" */
  async upgrade(name, password) {
    const refusal = this.private ? tooLong({ name, password }) : notEncrypted();
    if (refusal) return refusal;
    if (!this.#link.send({ type: "register", name, password }))
      return t("You are not connected. Register once the game is back.");
    const earlier = this.#registered;
    return new Promise((resolve) => {
      this.#registered = (answer) => {
        this.#registered = null;
        earlier?.(answer);
        resolve(answer);
      };
    });
  }

  /** False if it was not sent. What the server would hang up on is refused here, with a notice. @param {Record<string, any>} request */
  send(request) {
    const lines = [request.text, ...Object.values(request.values ?? {})];
    if (
      isLonger(request.to, MAX_WORD) ||
      lines.some((line) => isLonger(line, MAX_LINE)) ||
      encode(request).length > MAX_REQUEST_BYTES
    ) {
      this.emit("notice", {
        type: "notice",
        tone: "error",
        answers: null,
        topic: "",
        text: t("That is too long to send."),
      });
      return false;
    }
    return (!request.password || this.private) && this.#link.send(request);
  }

  /** @param {string} text */
  chat(text, channel = "nearby", to = "") {
    return this.send({ type: "chat", text: text.normalize(), channel, to });
  }

  /** With or without its slash. @param {string} text */
  command(text) {
    return this.send({ type: "command", text: text.normalize().replace(/^\//, "") });
  }

  /** Sends any intent. @param {string} type @param {object} fields @returns {Answer} */
  act(type, fields) {
    const [scene, seq] = [this.mirror.scene, ++this.#seq];
    // One that is made for a scene that has ended is held back, and the coming scene voids it.
    const sent =
      scene &&
      this.status === "playing" &&
      (this.#link.betweenScenes || this.send({ type, seq, zone: zoneId(scene), ...fields }));
    if (!sent) return { seq: 0, applied: Promise.resolve(false) };
    return { seq, applied: new Promise((resolve) => this.#unanswered.set(seq, resolve)) };
  }

  /** @param {number} id */
  interact(id) {
    return this.act("interact", { id });
  }

  /** @param {Uid} uid */
  use(uid) {
    return this.act("use", { uid });
  }

  /** @param {Uid} uid */
  drop(uid, count = 1) {
    return this.act("drop", { uid, count });
  }

  /** @param {string} screen @param {string} [about] a player's name */
  open(screen, about) {
    return this.act("open", { screen, about });
  }

  /** @param {number} id of a pet */
  dismiss(id) {
    return this.act("dismiss", { id });
  }

  /** @param {number} panel @param {string | null} action null closes it @param {Record<string, string | number> | null} [values] */
  press(panel, action, values) {
    return this.act("press", { panel, action, values });
  }

  /** @param {Hello} hello @param {(() => void) | null} orElse */
  #join(hello, guest = hello.mode === "guest", orElse = null) {
    // Of all that the page uses, browsers got this last.
    const isOld = !globalThis.DecompressionStream;
    const refusal = isOld ? t("This browser is too old for the game. Update it, or use another.") : tooLong(hello);
    if (refusal) return this.#link.stop(new Disconnected("denied", refusal));
    this.mirror.clear();
    this.skills.clear();
    this.#link.start(hello, guest, orElse);
  }

  /** An invite stays in the address, so that the link can be passed on. A key does not. */
  #readFragment() {
    const fragment = new URLSearchParams(location.hash.slice(1));
    const token = fragment.get("key");
    this.invite = fragment.get("invite") ?? this.invite;
    if (!token) return;
    this.#local = { mode: "local", token, name: fragment.get("name") ?? "" };
    history.replaceState(null, "", location.pathname + location.search);
  }

  #statusChanged() {
    if (this.status === "closed") this.controls.releaseAll();
    if (this.code === "version" || this.code === "protocol") void reloadIfUpgraded();
    this.emit("status");
    this.emit("loading");
  }

  #connectionEnded() {
    this.#inScene = false;
    this.mirror.latest.clear();
    this.controls.pilot.stop(); // after a restart, its target's id is another's
    this.#voidUnanswered();
    this.#registered?.(t("The connection was lost before the account was made. Try again."));
  }

  #voidUnanswered() {
    for (const settle of this.#unanswered.values()) settle(false);
    this.#unanswered.clear();
  }

  /** @param {Ready} message */
  #hear(message) {
    const { mirror } = this;
    const hadPanel = mirror.panel !== null;
    mirror.apply(message);
    if (Array.isArray(message)) {
      if (this.#inScene && mirror.me) this.#link.playing();
      if (this.#vitalsChanged) this.emit("vitals");
      this.#vitalsChanged = false;
      return this.emit("tick");
    }
    if (message.type === "scene") {
      this.#inScene = true;
      this.#voidUnanswered();
      this.emit("scene", message);
      this.emit("loading");
      if (hadPanel) this.emit("panel", null);
    } else if (message.type === "belongings" && mirror.belongings) {
      this.emit("belongings", mirror.belongings);
      if ("hotkeys" in message) this.emit("hotbar");
    } else if (message.type === "welcome") {
      this.#local = null; // its pass works once
      if (!message.guest) this.#registered?.("");
      // Only now, since the page that comes must find the newest token.
      void reloadIfUpgraded();
      this.emit("welcome", message);
    } else if (message.type === "notice") {
      if (message.answers === "register") this.#registered?.(message.text);
      this.emit("notice", message);
    } else if (message.type === "panel") this.emit("panel", mirror.panel);
    else if (message.type === "chat") this.emit("chat", message);
    this.emit("message", message);
  }

  /** @param {number} op @param {Thing | null} thing @param {any[]} fields */
  #hearEvent(op, thing, fields) {
    if (op === Op.APPLIED || op === Op.REFUSED) {
      this.#unanswered.get(fields[0])?.(op === Op.APPLIED);
      this.#unanswered.delete(fields[0]);
    } else if (op === Op.MANA || (thing?.id === this.mirror.scene?.you && VITAL_OPS.includes(op)))
      this.#vitalsChanged = true;
  }
}

/** A sentence, or "". @param {Partial<Hello>} typed */
function tooLong({ name, password, invite }) {
  if (isLonger(name, MAX_WORD)) return t("That name is too long.");
  return isLonger(password, MAX_SECRET) || isLonger(invite, MAX_SECRET)
    ? t("That password or invite is too long.")
    : "";
}
