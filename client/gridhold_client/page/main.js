// Starts the page, and chooses between the first screen and the game.

import { worldTitle } from "./facts.js";
import { Client } from "./game/client.js";
import { language, t, useLanguage } from "./language.js";
import { ofBrowser } from "./net/storage.js";
import { Sound } from "./sound/sound.js";

import { Entry } from "./ui/entry.js";
import { Hud } from "./ui/hud.js";
import { fitVisibleArea } from "./ui/input.js";
import { WorldView } from "./world/view.js";

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("world"));
const screen = /** @type {HTMLElement} */ (document.getElementById("screen"));
const wanted = ofBrowser.read("language") ?? navigator.language;
export const client = new Client({ language: wanted });
export const sound = new Sound(client);
export const view = new WorldView(canvas, client, sound);

/** @param {string} tag */
async function speak(tag) {
  await useLanguage(tag);
  document.documentElement.lang = language();
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", t("The world around you"));
}

/** @param {string} tag */
async function changeLanguage(tag) {
  ofBrowser.write("language", tag);
  client.language = tag;
  await speak(tag);
  entry.build();
  if (!hud) return;
  hud.close();
  hud = new Hud({ client, view, sound, canvas, changeLanguage }, hud);
  screen.append(hud.element);
  hud.begin();
  client.send({ type: "language", language: tag });
}

function show() {
  if (client.status === "closed" || client.status === "connecting") {
    hud?.close();
    hud = null;
  } else if (!hud && client.mirror.welcome) {
    hud = new Hud({ client, view, sound, canvas, changeLanguage }, null);
    screen.append(hud.element);
    hud.begin();
  }
  const name = hud && client.mirror.welcome?.name;
  document.title = name ? `${name} - ${worldTitle()}` : worldTitle();
  entry.show(hud !== null);
}

fitVisibleArea(screen);
await Promise.all([speak(wanted), document.fonts.load('16px "Gridhold Pixels"').catch(() => {})]);
/** @type {Hud | null} */
let hud = null;
const entry = new Entry(client, view, changeLanguage);
screen.append(entry.element);
client.on("status", show);
client.on("welcome", show);
client.resume();
show();
