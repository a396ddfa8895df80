// Everything over the world while playing: where it lies, which windows are open, and which of them gets a key.

import { zoneId } from "../game/mirror.js";
import { t } from "../language.js";
import { ofBrowser } from "../net/storage.js";
import { bagWindow } from "./bag.js";
import { death, invitations, Notices, reconnecting } from "./banners.js";
import { Bar } from "./bar.js";
import { Chat } from "./chat.js";
import { button, fill, focusable, h, hideTip, moveFocus, set, small, touch } from "./dom.js";
import { actButtons, ARROWS, isTyping, listenToKeys, listenToPointer, thumbStick } from "./input.js";
import { keysWindow, mayRegister, menuWindow, registerWindow } from "./menu.js";
import { PanelWindow } from "./panel.js";
import { sheetWindow } from "./sheet.js";
import { bossBar, effects, party, surroundings, vitals } from "./status.js";

/** @import { Client } from "../game/client.js" */
/** @import { Notice, Party } from "../net/protocol.js" */
/** @import { Sound } from "../sound/sound.js" */
/** @import { WorldView } from "../world/view.js" */
/** @typedef {Parameters<Client["on"]>[0]} ClientEvent */
/** @typedef {"bag" | "sheet" | "menu" | "register" | "keys"} WindowName */
/**
 * @typedef {object} Page
 * @property {Client} client
 * @property {WorldView} view
 * @property {Sound} sound
 * @property {HTMLCanvasElement} canvas
 * @property {(tag: string) => unknown} changeLanguage
 */

const GLANCE_MS = 100;
const KEYS_SHOWN_MS = 25_000; // on a first visit

/** What each piece of the screen is given. Whatever it listens to ends with `signal`. */
export class Game {
  /** @type {Record<string, (() => unknown)[]>} */
  #each = { frame: [], glance: [] };
  /** @type {(() => unknown)[]} */
  #watchers = [];

  /** @param {Page} page @param {AbortSignal} signal @param {(text: string, tone: Notice["tone"]) => void} notify */
  constructor({ client, view, sound, canvas, changeLanguage }, signal, notify) {
    this.client = client;
    this.view = view;
    this.sound = sound;
    this.canvas = canvas;
    this.changeLanguage = changeLanguage;
    this.signal = signal;
    this.notify = notify;
    /** @type {Client["on"]} */
    this.on = (name, handle) => {
      const stop = client.on(name, handle);
      signal.addEventListener("abort", stop);
      return stop;
    };
    let glancedAt = 0;
    const stop = view.on("frame", () => {
      for (const show of this.#each.frame) show();
      if (performance.now() < glancedAt + GLANCE_MS) return;
      glancedAt = performance.now();
      for (const show of this.#each.glance) show();
    });
    signal.addEventListener("abort", stop);
  }

  /**
   * Calls `show` at first, and on each of those events. A glance comes ten times a second.
   * @param {(ClientEvent | "frame" | "glance")[]} events
   * @param {() => unknown} show
   */
  watch(events, show) {
    for (const name of events) {
      if (name === "frame" || name === "glance") this.#each[name].push(show);
      else this.on(name, show);
    }
    this.#watchers.push(show);
  }

  showAll() {
    for (const show of this.#watchers) show();
  }

  zone() {
    const { scene } = this.client.mirror;
    return scene ? zoneId(scene) : "";
  }

  party() {
    return /** @type {Party | undefined} */ (this.client.mirror.latest.get("party"))?.members ?? [];
  }
}

export class Hud {
  #life = new AbortController();
  #dock = h("nav", "dock");
  #game;
  #chat;
  #notices;
  /** @type {HTMLElement} */
  #invitations;
  #bar;
  #served;
  /** @type {Record<WindowName, {element: HTMLElement, opened: () => void}>} */
  #windows;
  #reopen;
  #hideKeys = 0;

  /** @param {Page} page @param {Hud | null} before The same game's, in another language */
  constructor(page, before) {
    const notify = (/** @type {string} */ text, /** @type {Notice["tone"]} */ tone) =>
      this.#notify(/** @type {Notice} */ ({ text, tone }));
    const game = (this.#game = new Game(page, this.#life.signal, notify));
    this.#reopen = before !== null;
    this.#notices = new Notices(game);
    const show = (/** @type {string} */ text, /** @type {string} */ tone) => this.#notices.add({ text, tone });
    this.#chat = new Chat(game, show, before ? before.#chat.log : undefined);
    this.#bar = new Bar(game);
    this.#served = new PanelWindow(
      game,
      (text) => this.#chat.open(text),
      () => this.#makeRoom(),
    );
    const closer = (/** @type {WindowName} */ name) => () => this.#toggle(name, false);
    this.#windows = {
      sheet: sheetWindow(game, closer("sheet")),
      register: registerWindow(game, closer("register")),
      menu: menuWindow(game, closer("menu"), () => this.#shortcuts()),
      bag: bagWindow(game, closer("bag")),
      keys: keysWindow(game, closer("keys")),
    };
    const [sheet, ...others] = Object.values(this.#windows).map((it) => it.element);
    const { jump, act } = actButtons(game);
    const own = h("div", "own", vitals(game), party(game), effects(game));
    this.#invitations = invitations(game, before ? before.#invitations.children : []);
    const middle = h("div", "middle", bossBar(game), this.#invitations, this.#notices.element);
    this.element = h(
      "div",
      "hud",
      death(game),
      h("div", "top", own, surroundings(game), middle),
      thumbStick(game),
      h("div", "hands", this.#bar.prompt, h("div", "row", act, jump), this.#bar.element),
      this.#dock,
      h("div", "windows", sheet, this.#served.element, ...others),
      this.#chat.element,
      reconnecting(game),
    );
    this.element.addEventListener("click", (event) => this.#clicked(event));
    game.client.controls.complain = (text) => notify(text, "error");
    game.on("notice", (notice) => notice.answers !== "register" && this.#notify(notice));
    game.watch(["welcome", "scene"], () => this.#fillDock());
    game.watch(["glance"], () => hideTip());
    game.watch(["glance"], () => {
      const aside = this.#served.panel?.optional ? this.#served.element : undefined;
      game.view.keepClearOf(sheet.hidden ? aside : sheet);
    });
    listenToKeys(game, (event) => this.#key(event));
    listenToPointer(game, () => {
      this.#chat.close();
      if (this.#served.panel?.name === "player") this.#served.close();
    });
  }

  /** Once it is on the page. */
  begin() {
    this.#game.showAll();
    if (this.#game.client.mirror.welcome?.guest && !ofBrowser.isLasting)
      this.#game.notify(
        t("This browser does not let the page remember a guest, so yours ends with this tab."),
        "error",
      );
    if (this.#reopen) this.#toggle("menu", true);
    else if (!small.matches && !ofBrowser.read("keys-seen")) {
      this.#toggle("keys", true);
      ofBrowser.write("keys-seen", true);
      this.#hideKeys = setTimeout(() => this.#toggle("keys", false), KEYS_SHOWN_MS);
    }
  }

  close() {
    this.#life.abort();
    this.element.remove();
    hideTip();
  }

  /** @param {Notice} notice */
  #notify(notice) {
    if (notice.tone !== "info" || !this.#chat.awaitsAnswer) this.#notices.add(notice); // /help's list is for the log
    this.#chat.add(notice.text, notice.tone);
  }

  /** @param {WindowName} name */
  #toggle(name, open = Boolean(this.#windows[name].element.hidden)) {
    if (name === "register" && open && !mayRegister(this.#game)) return;
    if (name === "keys") clearTimeout(this.#hideKeys);
    for (const [other, { element }] of Object.entries(this.#windows)) {
      if (other === name) element.hidden = !open;
      else if (open && (small.matches || (name !== "sheet" && other !== "sheet"))) element.hidden = true;
    }
    if (open) this.#windows[name].opened();
  }

  #makeRoom() {
    for (const [name, { element }] of Object.entries(this.#windows)) {
      const isBeside =
        name === "bag" || name === "register" || (name === "keys" && this.#game.client.mirror.panel?.optional);
      if (small.matches || !isBeside) element.hidden = true;
    }
  }

  /** Opens one of the server's screens, or closes it. @param {string} screen */
  #screen(screen) {
    const { client } = this.#game;
    if (this.#served.panel?.name === screen && this.#served.element.offsetParent) this.#served.close();
    else if (client.mirror.scene?.screens?.includes(screen)) {
      this.#makeRoom();
      client.open(screen);
    }
  }

  #screenButtons() {
    const titles = { party: t("Party"), guild: t("Guild"), players: t("Players") };
    return Object.entries(titles)
      .filter(([screen]) => this.#game.client.mirror.scene?.screens?.includes(screen))
      .map(([screen, title]) => button(title, () => this.#screen(screen)));
  }

  #shortcuts() {
    const arrange = () => [this.#toggle("menu", false), this.#bar.arrange(true)];
    return [
      ...this.#screenButtons(),
      button(touch.matches ? t("Controls") : t("Keys"), () => this.#toggle("keys")),
      button(t("Arrange bar"), arrange),
      ...(mayRegister(this.#game) ? [button(t("Register"), () => this.#toggle("register"), "lit")] : []),
    ];
  }

  #fillDock() {
    const opener = (/** @type {string} */ label, /** @type {WindowName} */ name) =>
      button(label, () => this.#toggle(name), `opens-${name}`);
    fill(
      set(this.#dock, { "aria-label": t("Menu") }),
      h("div", "row more", mayRegister(this.#game) && opener(t("Register"), "register"), ...this.#screenButtons()),
      h(
        "div",
        "row",
        button(t("Chat"), () => this.#chat.open()),
        opener(t("Bag"), "bag"),
        opener(t("Hero"), "sheet"),
        opener(t("Menu"), "menu"),
      ),
    );
  }

  /** A button that kept the focus after a click would take Space and Enter from the game. @param {MouseEvent} event */
  #clicked({ target, detail }) {
    const pressed = target instanceof Element ? target.closest("button") : null;
    if (!pressed) return;
    if (!pressed.closest(".hands")) this.#game.sound.play("click");
    if (detail && !pressed.closest(".served:not(.aside)")) pressed.blur();
  }

  /** The window that Tab enters and Esc closes. */
  #foremost() {
    const open = Object.entries(this.#windows).filter(([, { element }]) => !element.hidden);
    const [name, { element }] = open.find(([name]) => name !== "keys") ?? ["", this.#served];
    return element.hidden && open.length ? { name: "keys", element: open[0][1].element } : { name, element };
  }

  /** Whether the key is for a window, and not for the world. @param {KeyboardEvent} event */
  #key(event) {
    const { code } = event;
    const served = this.#served;
    const focus = document.activeElement instanceof HTMLElement ? document.activeElement : document.body;
    const within = focus.closest(".window") ?? (served.isInTheWay ? served.element : null);
    const arrow = ARROWS[code];
    /** @param {() => unknown} action */
    const take = (action) => {
      event.preventDefault();
      if (!event.repeat || arrow) action();
      return true;
    };
    if (!isTyping() && !event.repeat && this.#bar.key(code)) return take(() => {});
    if (code === "Escape") return take(() => this.#escape());
    if (within && arrow && !(isTyping() && (arrow[0] || focus.matches("select"))))
      return take(() => moveFocus(within, ...arrow));
    if (isTyping()) return true;
    if (code === "Tab") {
      const invited = /** @type {HTMLElement | null} */ (this.element.querySelector(".invitation button"));
      const first = focus === document.body && (invited ?? focusable(this.#foremost().element)[0]);
      return first ? take(() => first.focus()) : true;
    }
    const isPress = code.endsWith("Enter") || (code === "KeyE" && within) || (code === "Space" && !served.isInTheWay);
    if (isPress && focus.matches("button")) return take(() => focus.click());
    if (served.isInTheWay) {
      if (code.endsWith("Enter") || code === "KeyE") return take(() => focusable(served.element)[0]?.focus());
      if (code === "Home" || code === "End")
        return take(() =>
          focusable(served.element)
            .at(code === "End" ? -1 : 0)
            ?.focus(),
        );
      const digit = /^(?:Digit|Numpad)(\d)$/.exec(code);
      if (digit) return event.repeat || served.digit(Number(digit[1])) ? take(() => {}) : true;
    }
    const action = this.#shortcut(code);
    return action ? take(action) : false;
  }

  #escape() {
    const { name, element } = this.#foremost();
    if (this.#chat.typing) this.#chat.close();
    else if (element.hidden) this.#toggle("menu", true);
    else if (name) this.#toggle(/** @type {WindowName} */ (name), false);
    else this.#served.close();
  }

  /** @param {string} code @returns {(() => unknown) | undefined} */
  #shortcut(code) {
    const { sound } = this.#game;
    /** @type {Record<string, WindowName>} */
    const windows = { KeyI: "bag", KeyB: "bag", KeyC: "sheet", KeyH: "keys", F1: "keys", F2: "register", KeyO: "menu" };
    /** @type {Record<string, string>} */
    const screens = { KeyP: "party", KeyG: "guild", KeyU: "players" };
    if (code in windows) return () => this.#toggle(windows[code]);
    if (code in screens) return () => this.#screen(screens[code]);
    if (code.endsWith("Enter")) return () => this.#chat.open();
    const answer = this.element.querySelector(`.invitation button:${code === "KeyY" ? "first" : "last"}-child`);
    if ((code === "KeyY" || code === "KeyN") && answer instanceof HTMLElement) return () => answer.click();
    if (code === "Slash") return () => this.#chat.open("/");
    if (code === "KeyR") return () => this.#bar.arrange(!this.#bar.arranging);
    return code === "KeyM" ? () => (sound.muted = !sound.muted) : undefined;
  }
}
