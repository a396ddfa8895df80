// The pieces that every screen is made of. Strings only ever become text nodes.

import { language, languages, t } from "../language.js";
import { ofBrowser } from "../net/storage.js";

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {[text: string, colour: string]} Line */

export const touch = matchMedia("(pointer: coarse)");
/** There is room for one window at a time. The same query is in small.css. */
export const small = matchMedia("(pointer: coarse), (max-width: 1000px), (max-height: 500px)");

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} [classes]
 * @param {Child[]} children
 */
export function h(tag, classes = "", ...children) {
  const element = document.createElement(tag);
  if (classes) element.className = classes;
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/**
 * Sets attributes. False removes one.
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, string | number | false>} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false) element.removeAttribute(name);
    else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
  return element;
}

/** Leaves the page alone if nothing changes. @param {Element} element @param {string} text */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {Child} label @param {(event: MouseEvent) => unknown} action */
export function button(label, action, classes = "") {
  const element = h("button", classes, label);
  element.type = "button";
  element.addEventListener("click", action);
  return element;
}

/** @param {number} number */
export function figure(number) {
  return number.toLocaleString(language(), { maximumFractionDigits: 3 });
}

/** @param {number} gold */
export function coins(gold, classes = "") {
  return set(h("span", `coins ${classes}`, figure(gold)), { role: "img", "aria-label": t("{n} gold", { n: gold }) });
}

/** @param {Line[]} all */
export function lines(all) {
  return all.filter(([text]) => text).map(([text, colour]) => h("p", colour, text));
}

/** A bar that fills from the left. @param {string} colour @param {string} name */
export function meter(colour, name) {
  const level = h("i");
  const label = h("span");
  const element = set(h("div", `meter ${colour}`, level, label), { role: "progressbar", "aria-label": name });
  return {
    element,
    /** @param {number} part @param {number} whole */
    show(part, whole, text = `${figure(part)} / ${figure(whole)}`) {
      const percent = Math.min(Math.max(whole ? (100 * part) / whole : 0, 0), 100);
      level.style.width = `${percent}%`;
      set(element, { "aria-valuenow": Math.round(percent), "aria-valuetext": text || false });
      write(label, text);
    },
  };
}

/** A framed window, hidden at first. @param {string} classes @param {string} name @param {() => void} close */
export function frame(classes, name, close) {
  const title = h("h2");
  const extra = h("div", "extra");
  const body = h("div", "body");
  const cross = set(button("×", close, "cross"), { "aria-label": t("Close") });
  const element = h("section", `window framed ${classes}`, body, h("header", "", title, extra, cross));
  set(element, { role: "dialog", tabindex: -1, hidden: "" });
  /** @param {string} text */
  const rename = (text) => {
    write(title, text);
    set(element, { "aria-label": text || name });
  };
  rename(name);
  return { element, body, extra, rename };
}

/**
 * Keeps one child of `parent` for each key, so that focus, scrolling and a click under way outlast an update.
 * @template T
 * @param {Element} parent
 * @param {(item: T) => {element: Element, update: (item: T) => void}} make
 * @returns {(items: [unknown, T][]) => void}
 */
export function keyed(parent, make) {
  /** @type {Map<unknown, ReturnType<typeof make>>} */
  const rows = new Map();
  return (items) => {
    const wanted = new Map(items);
    for (const [key, row] of rows) {
      if (wanted.has(key)) continue;
      row.element.remove();
      rows.delete(key);
    }
    [...wanted].forEach(([key, item], index) => {
      const row = rows.get(key) ?? make(item);
      rows.set(key, row);
      if (parent.children[index] !== row.element) parent.insertBefore(row.element, parent.children[index] ?? null);
      row.update(item);
    });
  };
}

/** The Enter that ends a syllable of Hangul is the input method's. Safari marks it only by 229. @param {KeyboardEvent} event */
export function isComposing(event) {
  return event.isComposing || event.keyCode === 229;
}

/** What the arrows can reach in a window. @param {Element} within */
export function focusable(within) {
  const all = /** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll(".body :is(button, input, select)"));
  return [...all].filter((it) => it.offsetParent && !it.matches(":disabled, .step"));
}

/** Moves the focus to the nearest control that way. @param {Element} within @param {number} dx @param {number} dy */
export function moveFocus(within, dx, dy) {
  const all = focusable(within);
  const from = all.find((it) => it === document.activeElement)?.getBoundingClientRect();
  if (!from) return all[0]?.focus();
  let [best, least] = [/** @type {HTMLElement | null} */ (null), Infinity];
  for (const each of all) {
    const to = each.getBoundingClientRect();
    const ahead = { 1: to.left - from.right, "-1": from.left - to.right, 2: to.top - from.bottom }[dx + 2 * dy];
    const along = ahead ?? from.top - to.bottom;
    const cost = 4 * along + Math.abs(dx ? 8 * (to.top - from.top) : (to.left - from.left) / 2);
    if (along > -2 && cost < least) [best, least] = [each, cost];
  }
  best?.focus();
}

const tooltip = set(h("div", "tooltip framed"), { role: "tooltip", hidden: "" });
/** @type {Element | null} */
let tipped = null;

/** @param {Element} owner @param {Line[]} all @param {{left: number, top: number, bottom: number}} at */
export function showTip(owner, all, at) {
  tipped = owner;
  fill(tooltip, ...lines(all));
  document.body.append(tooltip);
  tooltip.hidden = !all.length;
  const { offsetWidth: width, offsetHeight: height } = tooltip;
  tooltip.style.left = `${Math.max(Math.min(at.left, innerWidth - width - 4), 4)}px`;
  tooltip.style.top = `${at.top > height + 8 ? at.top - height - 4 : at.bottom + 4}px`;
}

/** Hides the tooltip if it is that element's, or if its own has gone. @param {Element} [owner] */
export function hideTip(owner) {
  if (!tipped || (tipped !== owner && tipped.getClientRects().length)) return;
  tooltip.hidden = true;
  tipped = null;
}

/** Explains an element while it is pointed at, held, or reached by Tab. @param {HTMLElement} element @param {() => Line[]} say */
export function tip(element, say) {
  const show = () => showTip(element, say(), element.getBoundingClientRect());
  element.addEventListener("pointerenter", show);
  element.addEventListener("focus", () => element.matches(":focus-visible") && show());
  for (const type of ["pointerleave", "blur", "dragstart"]) element.addEventListener(type, () => hideTip(element));
  element.addEventListener("pointerup", (event) => event.button === 2 && hideTip(element)); // using it outdates that
}

/** @param {string} label @param {HTMLElement} control */
export function labelled(label, control) {
  return h("label", "field", h("span", "", label), set(control, { "aria-label": label }));
}

/** @param {(tag: string) => unknown} choose @param {Record<string, string>} [offered] By the world, beside the page's */
export function languagePicker(choose, offered = {}) {
  const all = Object.entries({ ...offered, ...languages() });
  const picker = h("select", "", ...all.map(([tag, name]) => set(h("option", "", name), { value: tag, lang: tag })));
  picker.value = all.find(([tag]) => tag === ofBrowser.read("language"))?.[0] ?? language();
  picker.addEventListener("change", () => choose(picker.value));
  return labelled(t("Language"), picker);
}
