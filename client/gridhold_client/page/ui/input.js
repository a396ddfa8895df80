// The keys, the pointer and the thumb stick. Keys are known by their place, so the layout and input method do not matter.

import { directionOf } from "../game/grid.js";
import { isFighting, stance } from "../game/sides.js";
import { t } from "../language.js";
import { itemLines } from "./describe.js";
import { button, fill, h, hideTip, isComposing, set, showTip, touch, write } from "./dom.js";

/** @import { Game } from "./hud.js" */

/** @type {Record<string, [number, number] | undefined>} */
export const ARROWS = { ArrowUp: [0, -1], ArrowLeft: [-1, 0], ArrowDown: [0, 1], ArrowRight: [1, 0] };
/** @type {typeof ARROWS} */
const WAYS = { ...ARROWS, KeyW: [0, -1], KeyA: [-1, 0], KeyS: [0, 1], KeyD: [1, 0] };
const RIGHT_BUTTON_PLACE = 1;
const DEAD_ZONE = 0.25; // of the stick's radius

/** Keeps an element to the part of the page that a phone's keyboard leaves in view. @param {HTMLElement} element */
export function fitVisibleArea(element) {
  const fit = () => {
    const seen = visualViewport?.scale === 1 ? visualViewport : null; // one who zooms in must be able to pan
    element.style.top = seen ? `${seen.offsetTop}px` : "";
    element.style.height = seen ? `${seen.height}px` : "";
    if (document.activeElement?.matches("input")) document.activeElement.scrollIntoView({ block: "nearest" });
  };
  visualViewport?.addEventListener("resize", fit);
  visualViewport?.addEventListener("scroll", fit);
  fit();
}

/** As the finger lifts, its click would land on the dialogue that the touch has just opened. @param {Event} event */
function makeNoClick(event) {
  if (event.cancelable) event.preventDefault();
}

/** @param {string} code */
function hotkeyOf(code) {
  return /^Digit/.test(code) ? (Number(code.slice(-1)) + 9) % 10 : ["KeyJ", "KeyK"].indexOf(code);
}

/** @param {Game} game @param {(event: KeyboardEvent) => boolean} offer Gives the windows the first say */
export function listenToKeys({ client: { controls }, signal }, offer) {
  /** @type {Set<string>} */
  const held = new Set();
  function steer() {
    const sum = (/** @type {0 | 1} */ axis) => [...held].reduce((all, code) => all + (WAYS[code]?.[axis] ?? 0), 0);
    const [dx, dy] = [Math.sign(sum(0)), Math.sign(sum(1))];
    controls.walk(dx || dy ? directionOf(dx, dy) : null);
  }
  /** @param {KeyboardEvent} event */
  function down(event) {
    const { code } = event;
    // Or a key that is still held would type into a field that has just opened.
    if (event.repeat && held.has(code)) return event.preventDefault();
    if (event.ctrlKey || event.metaKey || event.altKey || offer(event)) return;
    const place = hotkeyOf(code);
    if (place >= 0) controls.hold(place, code.startsWith("Digit"));
    else if (code === "Space") controls.jump();
    else if (code === "KeyE") controls.interact();
    else if (!WAYS[code]) return;
    event.preventDefault();
    held.add(code);
    if (WAYS[code]) steer();
    const focus = document.activeElement;
    if (focus instanceof HTMLElement && !focus.closest(".served:not(.aside)")) focus.blur();
  }
  /** @param {KeyboardEvent} event */
  function up({ code }) {
    if (!held.delete(code)) return;
    if (hotkeyOf(code) >= 0) controls.release(hotkeyOf(code));
    if (WAYS[code]) steer();
  }
  function letGo() {
    held.clear();
    controls.releaseAll();
  }
  // With an input method on, a key outside any field still arrives as 229 in some browsers, and must still walk.
  addEventListener("keydown", (event) => (isComposing(event) && isTyping()) || down(event), { signal });
  addEventListener("keyup", up, { signal });
  addEventListener("blur", letGo, { signal });
  signal.addEventListener("abort", letGo);
}

export function isTyping() {
  return Boolean(document.activeElement?.matches("input, select"));
}

/** @param {Game} game @param {() => void} pressed */
export function listenToPointer(game, pressed) {
  const { client, view, canvas, signal } = game;
  const { controls, mirror } = client;
  /**
   * @template {keyof HTMLElementEventMap} K
   * @param {K} type
   * @param {(event: HTMLElementEventMap[K]) => void} handle
   */
  const on = (type, handle) => canvas.addEventListener(type, handle, { signal });
  on("pointerdown", (event) => {
    if (event.button) return;
    const { clientX: x, clientY: y } = event;
    const { scene } = mirror;
    const thing = view.thingAt(x, y);
    pressed();
    canvas.setPointerCapture(event.pointerId);
    const isPlayer = thing?.kind.category === "player" && thing.id !== scene?.you;
    const hasMenu = isPlayer && scene?.screens?.includes("player");
    if (
      scene &&
      hasMenu &&
      (event.shiftKey || (stance(scene, thing, mirror.companions) !== "foe" && !isFighting(mirror)))
    )
      client.open("player", thing.name);
    else view.press(x, y, { touch: event.pointerType !== "mouse" });
  });
  on("pointermove", (event) => {
    const { clientX: x, clientY: y } = event;
    view.point(x, y);
    const [thing, { scene, belongings }] = [view.thingAt(x, y), mirror];
    if (event.pointerType !== "mouse" || thing?.details.uid === undefined || !scene || !belongings)
      return hideTip(canvas);
    const words = itemLines(thing.kind, scene, belongings, { count: thing.details.amount });
    showTip(canvas, words, { left: x + 16, top: y - 16, bottom: y + 16 });
  });
  on("lostpointercapture", () => view.lift());
  on("touchend", makeNoClick);
  on("pointerleave", () => {
    view.unpoint();
    hideTip(canvas);
  });
  // A second button makes no pointer event of its own.
  on("mousedown", (event) => event.button === 2 && controls.hold(RIGHT_BUTTON_PLACE, true));
  addEventListener("mouseup", (event) => event.button === 2 && controls.release(RIGHT_BUTTON_PLACE), { signal });
  addEventListener("contextmenu", (event) => isTyping() || event.preventDefault(), { signal });
  controls.assist = touch.matches;
}

/** @param {Game} game */
export function thumbStick({ client: { controls } }) {
  const knob = h("i");
  const element = set(h("div", "stick", knob), { role: "img", "aria-label": t("Stick") });
  /** @param {PointerEvent} event */
  function tilt(event) {
    if (!element.hasPointerCapture(event.pointerId)) return;
    const { left, top, width } = element.getBoundingClientRect();
    const radius = width / 2;
    const [dx, dy] = [event.clientX - left - radius, event.clientY - top - radius];
    const reach = Math.hypot(dx, dy) / radius;
    const shown = Math.min(0.6 / reach, 1);
    knob.style.translate = `${dx * shown}px ${dy * shown}px`;
    controls.walk(reach < DEAD_ZONE ? null : (Math.round(Math.atan2(dx, -dy) / (Math.PI / 4)) + 8) % 8);
  }
  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    tilt(event);
  });
  element.addEventListener("pointermove", tilt);
  element.addEventListener("lostpointercapture", () => {
    knob.style.translate = "";
    controls.walk(null);
  });
  return element;
}

/** Jump, and what E would do. @param {Game} game */
export function actButtons(game) {
  const { controls, mirror } = game.client;
  /** A second finger makes no click, and the first is often on the stick. @param {() => void} action @param {string} classes */
  function instant(action, classes) {
    const element = button("", (event) => event.detail || action(), classes);
    element.addEventListener("pointerdown", action);
    element.addEventListener("touchend", makeNoClick);
    return element;
  }
  const [jump, act, label] = [
    instant(() => controls.jump(), "jump"),
    instant(() => controls.interact(), "act"),
    h("span", "name"),
  ];
  write(jump, t("Jump"));
  fill(act, set(h("kbd", "", "E"), { "aria-hidden": "true" }), label);
  game.watch(["glance"], () => {
    const thing = mirror.me?.dead || (mirror.panel && !mirror.panel.optional) ? null : controls.withinReach();
    act.hidden = !thing;
    if (thing) write(label, verb(thing.kind.category, thing.name));
  });
  return { jump, act };
}

/** @param {string} category @param {string} name */
function verb(category, name) {
  if (category === "item") return t("Pick up: {name}", { name });
  if (category === "npc") return t("Talk: {name}", { name });
  return category === "door" ? t("Open: {name}", { name }) : t("Use: {name}", { name });
}
