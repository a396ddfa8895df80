// The ten hotkeys: skills with their costs and cooldowns, and items with their counts. They can be rearranged.

import { t } from "../language.js";
import { itemKind, itemLines, skillLines } from "./describe.js";
import { button, fill, h, set, tip, touch, write } from "./dom.js";

/** @import { Line } from "./dom.js" */
/** @import { Game } from "./hud.js" */

export const ITEM = "item:";
const CARGO = "application/x-gridhold-hotkey";

/** Lets the mouse drag an element to the bar. @param {HTMLElement} element @param {() => string} entry */
export function carry(element, entry) {
  element.draggable = !touch.matches;
  element.addEventListener("dragstart", (event) => {
    if (entry()) event.dataTransfer?.setData(CARGO, entry());
    else event.preventDefault();
  });
}

/** @param {HTMLElement} element @param {(entry: string) => void} take @param {AbortSignal} signal */
function acceptDrops(element, take, signal) {
  /** @param {DragEvent} event */
  const handle = (event) => {
    if (!event.dataTransfer?.types.includes(CARGO)) return;
    event.preventDefault();
    if (event.type === "drop") take(event.dataTransfer.getData(CARGO));
  };
  element.addEventListener("dragover", handle, { signal });
  element.addEventListener("drop", handle, { signal });
}

export class Bar {
  element = set(h("div", "bar framed"), { role: "group", "aria-label": t("Skills and items") });
  prompt = h("div", "arranging framed");
  arranging = false;
  /** @type {number | null} */
  #picked = null;
  #game;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.element.append(...Array.from({ length: 10 }, (_, place) => this.#slot(place)));
    acceptDrops(game.canvas, (entry) => game.client.hotbar.remove(entry), game.signal);
    this.arrange(false);
  }

  /** @param {boolean} on @param {number | null} [picked] */
  arrange(on, picked = null) {
    this.arranging = on;
    this.#picked = picked;
    this.prompt.hidden = !on;
    this.element.classList.toggle("open", on);
    [...this.element.children].forEach((slot, place) => slot.classList.toggle("chosen", place === picked));
    const buttons = [
      picked !== null && button(t("Next item"), () => this.key("Tab")),
      picked !== null && button(t("Clear"), () => this.key("Delete")),
      button(t("Done"), () => this.arrange(false), "lit"),
    ];
    const byKeys =
      picked === null ? t("Arranging: press the number of a place") : t("A number swaps · Tab: an item · Del clears");
    const byTouch = picked === null ? t("Tap a place on the bar.") : t("Tap another place to swap them.");
    fill(this.prompt, h("p", "", touch.matches ? byTouch : byKeys), h("div", "row", ...buttons));
  }

  /** Whether the key went to arranging. @param {string} code */
  key(code) {
    if (!this.arranging) return false;
    const { hotbar, mirror } = this.#game.client;
    const picked = this.#picked;
    if (/^Digit/.test(code)) this.#pick((Number(code.slice(-1)) + 9) % 10);
    else if (code === "Escape" || code.endsWith("Enter")) this.arrange(false);
    else if (picked === null) return false;
    else if (code === "Tab") {
      const carried = new Set(mirror.belongings?.bag.map((item) => ITEM + item.kind));
      const spare = [...carried].filter((entry) => !hotbar.entries.includes(entry)).sort();
      if (spare.length) hotbar.put(picked, spare.find((entry) => entry > hotbar.entries[picked]) ?? spare[0]);
    } else if (code === "Delete" || code === "Backspace") {
      hotbar.remove(hotbar.entries[picked]);
      this.arrange(false);
    } else return false;
    return true;
  }

  /** One swap ends the arranging, so that a fight finds the bar working. @param {number} place */
  #pick(place) {
    const { hotbar } = this.#game.client;
    const picked = this.#picked;
    if (picked === null) return this.arrange(true, place);
    if (hotbar.entries[picked]) hotbar.put(place, hotbar.entries[picked]);
    else if (hotbar.entries[place]) hotbar.put(picked, hotbar.entries[place]);
    this.arrange(false);
  }

  /** @param {number} place */
  #slot(place) {
    const game = this.#game;
    const { hotbar, controls, skills, mirror } = game.client;
    const [icon, shade, seconds, corner] = [
      h("span", "icon"),
      h("i", "shade"),
      h("b", "seconds gold"),
      h("b", "corner"),
    ];
    const key = String((place + 1) % 10);
    let isHeld = false; // by a finger, whose click is then not a second press
    const slot = button(
      null,
      () => isHeld || (this.arranging ? this.#pick(place) : controls.want(place, false)),
      "slot",
    );
    fill(set(slot, { "aria-keyshortcuts": key }), icon, shade, h("b", "key", key), seconds, corner);
    slot.addEventListener("pointerdown", (event) => {
      isHeld = event.pointerType !== "mouse" && !this.arranging;
      if (isHeld) controls.hold(place);
    });
    slot.addEventListener("keydown", () => (isHeld = false));
    slot.addEventListener("lostpointercapture", () => controls.release(place));
    carry(slot, () => hotbar.entries[place]);
    acceptDrops(slot, (entry) => hotbar.put(place, entry), game.signal);

    /** @type {Line[]} */
    let words = [];
    let skill = hotbar.skill(place);
    let pictured = "";
    tip(slot, () => (touch.matches && !this.arranging ? [] : words));
    game.watch(["scene"], () => (pictured = "?"));
    game.watch(["hotbar", "belongings", "scene", "vitals"], () => {
      const { scene, belongings: owned, me } = mirror;
      if (!scene || !owned) return;
      const entry = hotbar.entries[place];
      const kind = entry.startsWith(ITEM) ? itemKind(entry.slice(ITEM.length), scene) : null;
      const items = hotbar.items(place);
      const count = items.reduce((sum, item) => sum + item.count, 0);
      const worn = items.some((item) => item.slot);
      skill = hotbar.skill(place);
      words = kind ? itemLines(kind, scene, owned, { count, worn }) : skill ? skillLines(skill) : [];
      const sprite = kind?.sprite ?? (skill ? skill.icon || "skill" : "");
      if (sprite !== pictured) fill(icon, sprite && game.view.icon(sprite));
      pictured = sprite;
      write(corner, kind ? (worn ? "E" : count < 1000 ? String(count) : "1k+") : String(skill?.cost || ""));
      corner.className = `corner ${worn ? "green" : skill ? "ice" : ""}`;
      slot.classList.toggle("empty", !sprite);
      slot.classList.toggle("lacking", kind ? !count : (skill?.cost ?? 0) > mirror.mana);
      slot.classList.toggle("banned", Boolean(kind ? me?.isKeptFrom("use") : skill && skills.isForbidden(skill)));
      set(slot, { "aria-label": words[0]?.[0] ?? t("Empty place {n}", { n: key }), tabindex: sprite ? 0 : -1 });
    });
    let covered = 0;
    game.watch(["frame"], () => {
      const [left, share] = skill ? skills.cooling(skill) : [0, 0];
      if (share === covered) return;
      covered = share;
      shade.style.transform = `scaleY(${share})`;
      write(seconds, left > 1 ? String(Math.ceil(left)) : "");
    });
    return slot;
  }
}
