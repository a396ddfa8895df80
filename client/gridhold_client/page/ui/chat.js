// The chat log, and the line being typed.

import { t } from "../language.js";
import { button, fill, h, isComposing, set, touch } from "./dom.js";

/** @import { ChatLine } from "../net/protocol.js" */
/** @import { Game } from "./hud.js" */

const SHOWN_MS = 15_000;
const ANSWER_MS = 2000; // for how long after a command a notice is taken to be its answer
const MOST_LINES = 100;
const MAX_NAME = 16;

export class Chat {
  #input = set(h("input"), { maxlength: 200, autocomplete: "off", enterkeyhint: "send" });
  #channel = h("select");
  #form = h("form", "row");
  #sent = [""]; // the newest first, after the empty line
  #recalled = 0;
  #commandedAt = -Infinity;
  #game;

  /**
   * @param {Game} game
   * @param {(text: string, sort: string) => void} showElsewhere For a line that comes while a window hides the log
   * @param {HTMLElement} [log] Of the chat that this one replaces
   */
  constructor(game, showElsewhere, log = h("div", "log outlined")) {
    this.#game = game;
    this.log = set(log, { role: "log", "aria-label": t("Chat"), tabindex: -1 });
    this.element = h("div", "chat", this.log, this.#form);
    set(this.#input, { "aria-label": t("Message"), placeholder: t("Say, /world, /w NAME or /help") });
    set(this.#channel, { "aria-label": t("Channel") });
    const cross = button("×", () => this.close(), "cross");
    const send = h("button", "lit send", t("Send"));
    fill(this.#form, this.#channel, this.#input, send, set(cross, { "aria-label": t("Close") }));
    this.#channel.addEventListener("change", () => this.#input.focus());
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit();
    });
    this.element.addEventListener("keydown", (event) => this.#key(event));
    const follow = () => this.log.scrollTo(0, this.log.scrollHeight);
    visualViewport?.addEventListener("resize", follow, { signal: game.signal });
    game.on("chat", (line) => {
      // On a line of its own, a part of the text could pass for another speaker's.
      const [text, sort] = [`${speaker(line)}: ${line.text.replace(/\s+/g, " ")}`, `said-${line.channel}`];
      this.add(text, sort);
      if (getComputedStyle(this.element).opacity === "0") showElsewhere(text, sort);
      game.sound.play("chat");
    });
  }

  get typing() {
    return this.element.classList.contains("typing");
  }

  get awaitsAnswer() {
    return performance.now() < this.#commandedAt + ANSWER_MS;
  }

  /** @param {string} text @param {string} sort */
  add(text, sort) {
    const { log } = this;
    const following = !this.typing || log.scrollTop + log.clientHeight >= log.scrollHeight - 8;
    if (sort === "error" && log.lastElementChild?.textContent === text) log.lastElementChild.remove();
    const line = h("p", `fresh ${sort}`, text);
    line.classList.toggle("answer", sort === "info" && this.awaitsAnswer);
    setTimeout(() => line.classList.remove("fresh", "answer"), SHOWN_MS);
    log.append(line);
    if (log.children.length > MOST_LINES) log.firstElementChild?.remove();
    if (following) log.scrollTo(0, log.scrollHeight);
  }

  /** @param {string} [text] In place of what was left typed */
  open(text) {
    const chosen = this.#channel.value;
    const channels = [
      ["nearby", t("Nearby")],
      ["world", t("World")],
      ...(this.#game.party().length ? [["party", t("Party")]] : []),
      ...(this.#game.client.mirror.me?.details.guild ? [["guild", t("Guild")]] : []),
    ];
    fill(this.#channel, ...channels.map(([value, name]) => new Option(name, value, false, value === chosen)));
    this.element.classList.add("typing");
    this.#recalled = 0;
    if (text !== undefined) this.#input.value = text;
    this.#input.focus();
    this.log.scrollTo(0, this.log.scrollHeight);
  }

  close() {
    if (!this.typing) return;
    this.element.classList.remove("typing");
    this.#input.blur();
    this.log.scrollTo(0, this.log.scrollHeight);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    event.stopPropagation();
    if (isComposing(event)) return;
    const way = event.key.endsWith("Up") ? -1 : 1;
    if (event.key === "Escape") {
      this.#input.value = "";
      this.close();
    } else if (event.key === "Enter" && event.repeat) {
      // It is still held from opening the line.
    } else if (event.key === "PageUp" || event.key === "PageDown") {
      this.log.scrollBy(0, way * this.log.clientHeight * 0.8);
    } else if (event.target === this.#input && (event.key === "ArrowUp" || event.key === "ArrowDown")) {
      this.#recalled = Math.min(Math.max(this.#recalled - way, 0), this.#sent.length - 1);
      this.#input.value = this.#sent[this.#recalled];
    } else return;
    event.preventDefault();
  }

  #submit() {
    const typed = this.#input.value.trim();
    const problem = typed && this.#send(typed);
    if (problem) return this.add(problem, "error");
    if (typed) this.#sent = ["", typed, ...this.#sent.slice(1, 30)];
    for (const line of this.log.children) line.classList.remove("answer");
    this.#input.value = "";
    if (touch.matches && this.awaitsAnswer)
      this.#input.focus(); // a phone has room for a long answer only here
    else this.close();
  }

  /** @param {string} typed @returns {string} Why it was not sent */
  #send(typed) {
    const { client } = this.#game;
    const [, word, rest] = /^\/(\S*)\s*(.*)/.exec(typed) ?? [];
    let sent;
    this.#commandedAt = -Infinity;
    if (word === undefined) {
      sent = client.chat(typed, this.#channel.value);
    } else if (/^world$/i.test(word)) {
      if (!rest) return t("To speak to everyone, type /world TEXT");
      sent = client.chat(rest, "world");
    } else if (/^(w|whisper)$/i.test(word)) {
      const [, name, text] = /^(\S+)\s+(.+)/.exec(rest) ?? [];
      if (!text || [...name].length > MAX_NAME) return t("To whisper, type /w NAME TEXT");
      sent = client.chat(text, "whisper", name);
    } else {
      sent = client.command(typed.slice(1).trim() || "help");
      if (!/^[pg]$/i.test(word)) this.#commandedAt = performance.now();
    }
    return sent ? "" : t("That was not sent, because you are not connected.");
  }
}

/** @param {ChatLine} line */
function speaker({ channel, sender: name, to }) {
  if (channel === "nearby") return name;
  if (channel === "whisper") return `${name} > ${to}`;
  if (channel === "party") return t("[Party] {name}", { name });
  return channel === "guild" ? t("[Guild] {name}", { name }) : t("[World] {name}", { name });
}
