// The window around a server's panel: a dialogue, a shop, a trade or any other screen.

import { t } from "../language.js";
import { comparison, isAllowed, itemKind } from "./describe.js";
import { button, coins, fill, focusable, frame, h, keyed, lines, set, touch } from "./dom.js";
import { makePart } from "./parts.js";

/** @import { Client } from "../game/client.js" */
/** @import { Choice, Panel, Part } from "../net/protocol.js" */
/** @import { Line } from "./dom.js" */
/** @import { Game } from "./hud.js" */
/** @import { Field } from "./parts.js" */
/** @typedef {Record<string, string | number>} Values */

/** @param {Panel | null} panel */
const choicesOf = (panel) => (panel?.parts ?? []).flatMap((part) => ("choices" in part ? part.choices : []));

/** @param {Choice} choice */
const hasMoreToSay = ({ details, item, price }) => Boolean(details || item) || price !== null;

/** @param {Panel | null} before @param {Panel | null} panel */
const continues = (before, panel) =>
  Boolean(before && panel && panel.name === before.name && (panel.name || panel.number === before.number));

/**
 * The server takes one press for each panel number. One that is made meanwhile waits here, and is sent if the next
 * panel has the same name and offers the same thing at the same price, unless that is to be pressed only once.
 */
class Presses {
  /** @type {Values} Of the last press that was sent */
  values = {};
  /** @type {Panel | null} */
  #panel = null;
  /** @type {[Choice | null, Values][]} */
  #waiting = [];
  /** @type {object | null} Until it is refused, or its panel is replaced */
  #sent = null;
  #client;

  /** @param {Client} client */
  constructor(client) {
    this.#client = client;
  }

  /** @param {Choice | null} choice Null closes the panel @param {Values} values */
  press(choice, values) {
    this.#waiting.push([choice, values]);
    this.#sendNext();
  }

  /** @param {Panel | null} panel */
  show(panel) {
    const isNew = panel?.number !== this.#panel?.number;
    if (!continues(this.#panel, panel) || (isNew && choicesOf(panel).some((it) => it.once))) this.#waiting = [];
    if (isNew) [this.#sent, this.values] = [null, {}];
    this.#panel = panel;
    this.#sendNext();
  }

  #sendNext() {
    for (let next; this.#panel && !this.#sent && (next = this.#waiting.shift());) {
      const [choice, values] = next;
      if (choice && !choicesOf(this.#panel).some((it) => it.action === choice.action && it.price === choice.price))
        continue;
      const sent = this.#client.press(this.#panel.number, choice?.action ?? null, values);
      [this.#sent, this.values] = [sent, values];
      void sent.applied.then((applied) => {
        if (applied || this.#sent !== sent) return;
        this.#sent = null;
        this.#sendNext();
      });
    }
  }
}

export class PanelWindow {
  /** @type {Panel | null} */
  panel = null;
  /** @type {WeakMap<Element, Field>} */
  fields = new WeakMap();
  #frame = frame("served", t("Panel"), () => this.close());
  element = this.#frame.element;
  #details = set(h("div", "details"), { "aria-live": "polite" });
  #purse = h("span");
  #unfold = button(t("Show"), () => this.element.classList.remove("folded"), "unfold");
  #showParts = keyed(this.#frame.body, (/** @type {Part} */ part) => makePart(part, this));
  /** @type {string | null} */
  #selected = null;
  #presses;
  #openChat;

  /** @param {Game} game @param {(text: string) => void} openChat @param {() => void} makeRoom */
  constructor(game, openChat, makeRoom) {
    this.game = game;
    this.#openChat = openChat;
    this.#presses = new Presses(game.client);
    this.#frame.extra.append(this.#purse, this.#unfold);
    this.#frame.body.after(this.#details);
    game.watch(["panel"], () => {
      const { panel } = game.client.mirror;
      if (panel && !continues(this.panel, panel)) makeRoom();
      this.#show(panel);
    });
    game.watch(["belongings"], () => this.#refresh());
  }

  /** Whether it lies in the middle and takes the keys. Play goes on around an optional one. */
  get isInTheWay() {
    return this.panel !== null && !this.panel.optional;
  }

  close() {
    this.#presses.press(null, {});
  }

  /** @param {string} action */
  press(action) {
    const choice = this.#choice(action);
    if (!choice || choice.disabled) return;
    /** @type {Values} */
    const values = {};
    for (const field of this.#fields()) {
      const entered = field.read();
      if (!entered) return field.input.focus();
      values[entered[0]] = entered[1];
    }
    this.#presses.press(choice, values);
    if (choice.chat) this.#openChat(choice.chat);
  }

  /** @param {string} action */
  tap(action) {
    if (this.#selected === action || this.#details.hidden) this.press(action);
    else this.select(action);
  }

  /** @param {string} action */
  select(action) {
    if (this.#selected === action) return;
    this.#selected = action;
    this.#details.scrollTop = 0;
    this.#refresh();
  }

  /** Enter goes on; and in the last field of a form that has only buttons, it presses the first. @param {HTMLElement} input */
  finish(input) {
    const first = choicesOf(this.panel).find((choice) => !choice.disabled);
    const hasTiles = this.panel?.parts.some((part) => part.part === "grid" && part.choices.some((it) => !it.disabled));
    if (first && !hasTiles && input === this.#fields().at(-1)?.input) return this.press(first.action);
    const all = focusable(this.element);
    const tile = all.find((it) => it.matches(".chosen")) ?? all.find((it) => it.matches(".tile"));
    (tile ?? all[(all.indexOf(input) + 1) % all.length]).focus();
  }

  /** A digit gives that answer, or else goes into the field for a number. Whether it was used up. @param {number} digit */
  digit(digit) {
    const [part] = this.panel?.parts.filter((it) => it.part === "buttons") ?? [];
    if (this.element.matches(".numbered") && part?.choices[digit - 1]) {
      const answers = this.element.querySelectorAll(".answers button");
      this.press(answers[digit - 1].getAttribute("data-action") ?? "");
      return true;
    }
    const field = this.#fields().find((it) => it.input.inputMode === "numeric");
    field?.input.focus();
    return !field;
  }

  /** Two grids in a row that have titles lie side by side. @param {Part} grid */
  isPaired(grid) {
    const parts = this.panel?.parts ?? [];
    const isTitled = (/** @type {Part | undefined} */ part) => part?.part === "grid" && Boolean(part.title);
    for (let at = 0; at < parts.length; at++) {
      if (!isTitled(parts[at]) || !isTitled(parts[at + 1])) continue;
      if (grid === parts[at] || grid === parts[++at]) return true;
    }
    return false;
  }

  /** @param {string | null} action */
  #choice(action) {
    return choicesOf(this.panel).find((choice) => choice.action === action);
  }

  #fields() {
    return [...this.#frame.body.children].flatMap((part) => this.fields.get(part) ?? []);
  }

  /** @param {Panel | null} panel */
  #show(panel) {
    const [before, { element }] = [this.panel, this];
    const isSame = continues(before, panel);
    const hadFocus = element.contains(document.activeElement);
    this.panel = panel;
    if (!isSame) {
      this.#showParts([]);
      this.#selected = null;
    } else if (before?.number !== panel?.number)
      for (const field of this.#fields()) field.wasSent(this.#presses.values);
    element.hidden = !panel;
    const parts = panel?.parts ?? [];
    const count = (/** @type {string} */ name, among = parts) => among.filter((it) => it.part === name).length;
    this.#showParts(parts.map((part, at) => [`${part.part} ${count(part.part, parts.slice(0, at))}`, part]));
    this.#frame.rename(panel?.title ?? "");
    element.classList.toggle("aside", Boolean(panel?.optional));
    element.classList.toggle("numbered", this.isInTheWay && count("buttons") === 1 && !this.#fields().length);
    // One that steps aside for a fight leaves the screen clear until it is asked for.
    if (!isSame || before?.optional !== panel?.optional) element.classList.toggle("folded", isSame && !this.isInTheWay);
    this.#details.hidden = !parts.some((it) => it.part === "grid" && (it.title || it.choices.some(hasMoreToSay)));
    if (!isSame) this.#fitDetails();
    this.#refresh();
    this.#presses.show(panel);
    const isFocusLost = hadFocus && !element.contains(document.activeElement);
    const isChatting = document.activeElement?.closest(".chat");
    if (isFocusLost || (this.isInTheWay && !isSame && !isChatting))
      ((!touch.matches && focusable(element)[0]) || element).focus({ preventScroll: true });
    if (!isSame) this.#frame.body.scrollTop = 0;
  }

  /** Once, to the longest, so that nothing moves as the selection does. */
  #fitDetails() {
    const length = (/** @type {Line[]} */ all) => all.reduce((sum, [text]) => sum + text.length, 0);
    const all = choicesOf(this.panel).map((choice) => this.#describe(choice));
    const details = this.#details;
    details.style.removeProperty("--tallest");
    const heights = all
      .sort((a, b) => length(b) - length(a))
      .slice(0, 3)
      .map((each) => {
        fill(details, ...lines(each));
        return details.scrollHeight;
      });
    details.style.setProperty("--tallest", `${Math.max(0, ...heights)}px`);
  }

  #refresh() {
    const owned = this.game.client.mirror.belongings;
    const isPriced = choicesOf(this.panel).some((choice) => choice.price !== null);
    fill(this.#purse, owned && isPriced && coins(owned.gold));
    for (const tile of this.element.querySelectorAll(".tile"))
      tile.classList.toggle("chosen", tile.getAttribute("data-action") === this.#selected);
    const choice = this.#choice(this.#selected);
    const advice = touch.matches
      ? t("Tap a tile for its details, and again to choose it.")
      : t("Point at a tile for its details.");
    fill(this.#details, ...lines(choice ? this.#describe(choice) : [[advice, "dim"]]));
  }

  /** For an item, also what the player lacks for it, and how it compares. @param {Choice} choice @returns {Line[]} */
  #describe({ text, details, item, dimmed, price }) {
    const { scene, belongings: owned } = this.game.client.mirror;
    /** @type {Line[]} */
    const own = [
      [text, "gold"],
      [details, ""],
    ];
    if (!item || !scene || !owned) return own;
    const kind = itemKind(item, scene);
    const isLacking = !isAllowed(kind, owned) && !details.includes(kind.requires);
    own.push([isLacking ? t("Needs {needs}", { needs: kind.requires }) : "", "orange"]);
    return dimmed && price === null ? own : [...own, ...comparison(kind, scene, owned)];
  }
}
