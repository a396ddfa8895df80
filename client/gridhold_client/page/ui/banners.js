// Words over the game: a zone's title, notices, invitations, death, and a lost connection.

import { t } from "../language.js";
import { button, h, meter, set, write } from "./dom.js";

/** @import { Invitation } from "../net/protocol.js" */
/** @import { Game } from "./hud.js" */
/** @typedef {{text: string, tone: string, topic?: string}} Notice */

const TITLE_MS = 3200;
const NOTICE_MS = 4000; // at least
const READING_MS = 50; // for each character
const MOST_NOTICES = 3;

/** @param {HTMLElement} element @param {number} ms */
function fadeAfter(element, ms) {
  element.animate([{ opacity: 0 }], { delay: ms - 500, duration: 500, fill: "forwards" });
  setTimeout(() => element.remove(), ms);
}

/** A screen reader hears these from the chat log, which has them all. */
export class Notices {
  element = set(h("div", "notices"), { "aria-hidden": "true" });
  /** @type {[Notice, HTMLElement][]} */
  #shown = [];

  /** @param {Game} game */
  constructor(game) {
    let zone = "";
    game.watch(["glance"], () => {
      const { scene } = game.client.mirror;
      if (!scene || !game.view.ready || zone === game.zone()) return;
      zone = game.zone();
      const rule = scene.safe ? t("Safe zone") : scene.pvp ? t("Players can hurt each other here") : "";
      const title = h("div", "zone outlined", h("h2", "", scene.title), h("p", scene.safe ? "green" : "salmon", rule));
      this.element.querySelector(".zone")?.remove();
      this.element.prepend(title);
      fadeAfter(title, TITLE_MS);
    });
  }

  /** @param {Notice} notice */
  add(notice) {
    const { text, tone, topic } = notice;
    const kept = this.#shown
      .filter(([old]) => old.text !== text && !(topic && old.topic === topic && old.tone !== tone))
      .slice(1 - MOST_NOTICES);
    for (const entry of this.#shown) if (!kept.includes(entry)) entry[1].remove();
    const element = h("p", `notice ${tone}`, text);
    this.#shown = [...kept, [notice, element]];
    this.element.append(element);
    fadeAfter(element, Math.max(NOTICE_MS * (tone === "announcement" ? 2 : 1), READING_MS * text.length));
  }
}

/** They wait beside the game, and never take the focus. @param {Game} game @param {Iterable<Element>} waiting */
export function invitations(game, waiting) {
  const { client } = game;
  const element = set(h("div", "invitations"), { "aria-live": "polite" });
  element.append(...waiting);
  game.on("message", (message) => {
    if (message.type !== "invitation") return;
    const { number, text, seconds, choices } = /** @type {Invitation} */ (message);
    element.querySelector(`[data-number="${Number(number)}"]`)?.remove();
    if (!choices.length) return;
    const answers = choices.map((choice, index) =>
      button(choice.text, () => client.press(number, choice.action, {}), index ? "" : "lit"),
    );
    if (answers.length === 2)
      answers.forEach((it, index) => it.prepend(set(h("kbd", "", "YN"[index]), { "aria-hidden": "true" })));
    const time = set(meter("brass thin", "").element, { "aria-hidden": "true" });
    time.firstElementChild?.animate({ width: ["100%", "0%"] }, seconds * 1000);
    const toast = h("div", "invitation framed", h("p", "", text), h("div", "row", ...answers), time);
    element.append(set(toast, { role: "group", "aria-label": text, "data-number": String(number) }));
    game.sound.play("chat");
    setTimeout(() => toast.remove(), seconds * 1000);
  });
  game.on("status", () => client.status === "reconnecting" && element.replaceChildren());
  return element;
}

/** @param {Game} game */
export function death(game) {
  const words = [h("h2", "", t("You have fallen")), h("p", "", t("You will rise again in a moment."))];
  const element = set(h("div", "death outlined", ...words), { role: "alert" });
  game.watch(["vitals", "scene"], () => (element.hidden = !game.client.mirror.me?.dead));
  return element;
}

/** @param {Game} game */
export function reconnecting(game) {
  const { client } = game;
  const reason = h("p");
  const retry = button(t("Try again"), () => client.retryNow(), "lit");
  const buttons = h(
    "div",
    "row",
    retry,
    button(t("Quit"), () => client.leave({ forget: false })),
  );
  const card = h("div", "card framed", h("h2", "", t("Reconnecting")), reason, buttons);
  const element = set(h("div", "reconnecting", card), { role: "alert" });
  game.watch(["status"], () => {
    element.hidden = client.status !== "reconnecting";
    write(reason, client.reason);
  });
  return element;
}
