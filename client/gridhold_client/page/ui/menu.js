// The settings, the list of controls, and a guest's way to an account.

import { facts } from "../facts.js";
import { t } from "../language.js";
import { button, fill, frame, h, labelled, languagePicker, set, touch, write } from "./dom.js";
import { AccountFields } from "./entry.js";

/** @import { Game } from "./hud.js" */

/** @param {Game} game */
export function mayRegister({ client }) {
  return Boolean(client.mirror.welcome?.guest && facts.accounts && client.private);
}

/** @param {Game} game @param {() => void} close @param {() => HTMLElement[]} shortcuts To other windows */
export function menuWindow(game, close, shortcuts) {
  const { client, sound } = game;
  const { element, body } = frame("menu", t("Menu"), close);
  /** @param {string} label @param {"volume" | "musicVolume"} name */
  function slider(label, name) {
    const input = set(h("input"), { type: "range", max: 1, step: 0.05, value: sound[name] });
    input.addEventListener("input", () => (sound[name] = input.valueAsNumber));
    input.addEventListener("change", () => sound.play("click"));
    return labelled(label, input);
  }
  const mute = button("", () => (sound.muted = !sound.muted));
  game.watch(["glance"], () => write(mute, sound.muted ? t("Unmute") : t("Mute")));
  const fullScreen = () =>
    (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(
      () => {},
    );
  function opened() {
    const { guest = false, languages } = client.mirror.welcome ?? {};
    const leave = button(guest ? t("Quit") : t("Log out"), () => client.leave({ forget: true }));
    fill(
      body,
      h("div", "actions", ...shortcuts()),
      slider(t("Sounds"), "volume"),
      slider(t("Music"), "musicVolume"),
      languagePicker(game.changeLanguage, languages),
      h("div", "actions", mute, document.fullscreenEnabled && button(t("Full screen"), fullScreen), leave),
    );
  }
  return { element, opened };
}

/** @param {Game} game @param {() => void} close */
export function registerWindow(game, close) {
  const { client } = game;
  const { element, body } = frame("register", t("Register"), close);
  const fields = new AccountFields();
  const advice = h(
    "p",
    "dim",
    t("A guest is deleted after a while. An account keeps everything that you have earned."),
  );
  const submit = h("button", "lit", t("Create account"));
  const form = h("form", "", advice, ...fields.rows("register"), fields.error, submit);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!fields.check("register")) return;
    submit.disabled = true;
    const refusal = await client.upgrade(fields.name.value.trim(), fields.password.value);
    submit.disabled = false;
    write(fields.error, refusal);
    if (refusal) return;
    fields.password.value = fields.again.value = "";
    close();
    game.notify(t("Registered. From now on, log in as {name}.", { name: client.mirror.welcome?.name ?? "" }), "reward");
  });
  body.append(form);
  function opened() {
    fields.name.value ||= client.mirror.welcome?.name ?? "";
    if (!touch.matches) fields.name.focus();
  }
  return { element, opened };
}

/** @param {Game} game @param {() => void} close */
export function keysWindow(game, close) {
  const { element, body } = frame("keys", touch.matches ? t("Controls") : t("Keys"), close);
  const byKeys = () => [
    [t("WASD, arrows"), t("Walk")],
    [t("Click"), t("Go, fight, use")],
    ...game.client.hotbar.entries.map((_, place) => [
      ["J", t("K, right click")][place] ?? String((place + 1) % 10),
      game.client.hotbar.skill(place)?.title ?? "",
    ]),
    [t("Space"), t("Jump a gap")],
    ["E", t("Talk, pick up")],
    [t("Enter"), t("Chat")],
    ["I, C", t("Bag, hero")],
    ["R", t("Arrange bar")],
    ["P, G", game.client.mirror.scene?.screens?.includes("party") ? t("Party, guild") : ""],
    ["M, H", t("Mute, hide this")],
  ];
  const byTouch = () => [
    [t("Stick"), t("Walk")],
    [t("Tap"), t("Go, fight, use")],
    [t("Jump"), t("Jump a gap")],
    [t("Hold a skill"), t("Repeat it")],
    [t("Tap a player"), t("Whisper, invite, trade")],
  ];
  function opened() {
    const rows = (touch.matches ? byTouch() : byKeys()).filter(([, meaning]) => meaning);
    fill(body, h("dl", "", ...rows.flatMap(([key, meaning]) => [h("dt", "gold", key), h("dd", "", meaning)])));
  }
  game.watch(["hotbar", "belongings"], () => element.hidden || opened());
  return { element, opened };
}
