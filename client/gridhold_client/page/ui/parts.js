// The parts that a server's panel is made of. Each is built once, and brought up to date in place.

import { t } from "../language.js";
import { button, coins, figure, fill, h, isComposing, keyed, labelled, meter, set, touch, write } from "./dom.js";

/** @import { Choice, Part } from "../net/protocol.js" */
/** @import { PanelWindow } from "./panel.js" */
/**
 * @template {Part["part"]} N
 * @typedef {Extract<Part, {part: N}>} PartOf
 */

const FEW = 6; // so many tiles are large
const NO_REAL_BOUND = 999_999_999;

/** Null for a part that this page does not know. @param {Part} part @param {PanelWindow} owner */
export function makePart(part, owner) {
  const makers = { text, grid, buttons, table, progress, text_field: field, number_field: field };
  if (!Object.hasOwn(makers, part.part)) return { element: set(h("div"), { hidden: "" }), update() {} };
  return /** @type {{element: Element, update: (part: Part) => void}} */ (makers[part.part](owner));
}

function text() {
  const element = h("p", "words");
  return { element, update: (/** @type {PartOf<"text">} */ part) => write(element, part.text) };
}

function progress() {
  const [label, bar] = [h("span"), meter("brass", "")];
  return {
    element: h("div", "field", label, bar.element),
    /** @param {PartOf<"progress">} part */
    update(part) {
      write(label, part.text);
      set(bar.element, { "aria-label": part.text || part.figure });
      bar.show(part.share, 1, part.figure);
    },
  };
}

function table() {
  const inner = h("table");
  return {
    element: set(h("div", "table", inner), { tabindex: 0 }),
    /** @param {PartOf<"table">} part */
    update({ columns, rows, numeric }) {
      const row = (/** @type {"th" | "td"} */ tag, /** @type {string[]} */ cells) =>
        h("tr", "", ...cells.map((cell, column) => h(tag, numeric[column] ? "numeric" : "", cell)));
      fill(inner, h("thead", "", row("th", columns)), h("tbody", "", ...rows.map((cells) => row("td", cells))));
    },
  };
}

/**
 * A choice that goes leaves a gap, so that a press too many meets nothing. A new order or set starts afresh.
 * @param {Element} parent
 * @param {(choice: Choice) => {element: HTMLButtonElement, update: (choice: Choice) => void}} make
 * @param {boolean} appends Whether new choices go last. If not, all then stand as their author wrote them
 */
function slots(parent, make, appends = false) {
  /** @type {Choice[]} */
  let order = [];
  /** @type {Map<string, Choice>} */
  let offered = new Map();
  const show = keyed(parent, (/** @type {Choice} */ first) => {
    const { element, update } = make(first);
    return {
      element,
      update(choice) {
        const isGap = !offered.has(choice.action);
        update(choice);
        // Not `disabled`, which would lose the focus, and with it the details.
        set(element, { "aria-disabled": (isGap || choice.disabled) && "true", "data-action": choice.action });
        element.classList.toggle("dimmed", choice.dimmed);
        element.classList.toggle("gap", isGap);
      },
    };
  });
  return (/** @type {Choice[]} */ choices) => {
    offered = new Map(choices.map((choice) => [choice.action, choice]));
    const known = new Set(order.map((choice) => choice.action));
    const staying = [...known].filter((action) => offered.has(action));
    const inOrder = choices.filter((it) => known.has(it.action)).every((it, index) => it.action === staying[index]);
    if (choices.length && !(staying.length && inOrder && (appends || staying.length === choices.length)))
      order = choices;
    else order = [...order.map((it) => offered.get(it.action) ?? it), ...choices.filter((it) => !known.has(it.action))];
    show(order.map((choice) => [choice.action, choice]));
  };
}

/** @param {PanelWindow} owner */
function buttons(owner) {
  const element = h("div", "answers");
  const show = slots(element, ({ action, icon }) => {
    const [label, details, price] = [h("span"), h("small", "dim"), h("span")];
    const answer = button(icon && owner.game.view.icon(icon), () => owner.press(action));
    answer.append(h("span", "label", label, details), price);
    return {
      element: answer,
      update(choice) {
        write(label, choice.text);
        write(details, choice.details);
        fill(price, choice.price !== null && coins(choice.price));
      },
    };
  });
  return { element, update: (/** @type {PartOf<"buttons">} */ part) => show(part.choices) };
}

/** @param {PanelWindow} owner */
function grid(owner) {
  const [title, gold, tiles] = [h("h3", "name"), h("span"), h("div", "tiles")];
  const heading = h("div", "row", title, gold);
  const element = set(h("div", "grid", heading, tiles), { role: "group" });
  /** @param {Choice} first */
  const makeTile = ({ action }) => {
    const [icon, name, price, count] = [h("span", "icon"), h("span", "label"), h("span"), h("b", "corner")];
    // A finger cannot point, so its first tap shows the details.
    const tile = button(
      null,
      (event) => (touch.matches && event.detail ? owner.tap(action) : owner.press(action)),
      "tile",
    );
    fill(tile, icon, name, price, count);
    tile.addEventListener("pointermove", (event) => event.pointerType === "mouse" && owner.select(action));
    tile.addEventListener("focus", () => {
      for (const each of tiles.children) set(each, { tabindex: each === tile ? 0 : -1 }); // Tab goes to the next part
      if (!touch.matches || tile.matches(":focus-visible")) owner.select(action);
    });
    let pictured = "";
    return {
      element: tile,
      /** @param {Choice} choice */
      update(choice) {
        if (choice.icon !== pictured) fill(icon, choice.icon && owner.game.view.icon(choice.icon));
        pictured = choice.icon;
        const isShort = choice.dimmed && (choice.price ?? 0) > (owner.game.client.mirror.belongings?.gold ?? 0);
        write(name, choice.text);
        write(count, choice.count > 999 ? "999+" : String(choice.count || ""));
        fill(price, choice.price !== null && coins(choice.price, isShort ? "salmon" : ""));
        const cost = choice.price !== null && t("{n} gold", { n: choice.price });
        set(tile, { "aria-label": [choice.text, choice.count && `×${choice.count}`, cost].filter(Boolean).join(", ") });
      },
    };
  };
  const show = slots(tiles, makeTile, true);
  return {
    element,
    /** @param {PartOf<"grid">} part */
    update(part) {
      // The size is settled once, so that no tile moves as others come and go.
      if (!tiles.children.length) element.classList.toggle("few", !part.title && part.choices.length <= FEW);
      element.classList.toggle("half", owner.isPaired(part));
      element.classList.toggle("titled", Boolean(part.title));
      element.classList.toggle("ticked", Boolean(part.ticked));
      heading.hidden = !part.title;
      write(title, part.title);
      set(element, { "aria-label": part.ticked ? t("{title}: accepted", { title: part.title }) : part.title || false });
      fill(gold, typeof part.gold === "number" && coins(part.gold));
      show(part.choices);
      if (!tiles.querySelector("[tabindex='0']")) tiles.firstElementChild?.setAttribute("tabindex", "0");
    },
  };
}

/**
 * @typedef {object} Field
 * @property {HTMLInputElement} input
 * @property {() => [string, string | number] | null} read Its name and value, or null once it has said what is wrong
 * @property {(values: Record<string, string | number>) => void} wasSent
 */

/** What the player has typed outlasts the panel's updates. @param {PanelWindow} owner */
function field(owner) {
  /** @type {PartOf<"text_field" | "number_field">} */
  let part;
  /** @type {string | null} The label and the value, as the server last had them */
  let agreed = null;
  const input = set(h("input"), { autocomplete: "off" });
  const [hint, label] = [h("span", "hint dim"), labelled("", input)];
  const number = () =>
    /^-?\d{1,16}$/.test(input.value.normalize("NFKC").trim()) ? Number(input.value.normalize("NFKC")) : null;
  /** @param {number} by */
  const step = (by) => {
    if (part.part !== "number_field") return;
    const next = (number() ?? Math.min(-by, 0)) + by;
    const isCleared = part.if_empty && by < 0 && next < part.least;
    input.value = isCleared ? "" : String(Math.min(Math.max(next, part.least), part.most));
    showHint(false);
  };
  const steps = [
    set(
      button("-", () => step(-1), "step"),
      { "aria-label": t("One less"), tabindex: -1 },
    ),
    set(
      button("+", () => step(1), "step"),
      { "aria-label": t("One more"), tabindex: -1 },
    ),
  ];
  /** @param {boolean} isWrong */
  function showHint(isWrong) {
    set(input, { "aria-invalid": isWrong && "true" });
    hint.classList.toggle("salmon", isWrong);
    if (part.part === "text_field") return write(hint, `${[...input.value].length}/${part.most}`);
    const range = t("{least} to {most}", { least: figure(part.least), most: figure(part.most) });
    write(hint, isWrong || part.most < NO_REAL_BOUND ? range : "");
  }
  input.addEventListener("input", () => showHint(false));
  input.addEventListener("focus", () => part.part === "number_field" && input.select());
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || isComposing(event)) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) owner.finish(input);
  });
  const element = h("div", "row entered", label, ...steps, hint);
  owner.fields.set(element, {
    input,
    read() {
      const value = part.part === "text_field" ? input.value : (number() ?? input.value.trim());
      const isRight =
        part.part === "text_field"
          ? [...input.value.normalize()].length <= part.most
          : typeof value === "number"
            ? value >= part.least && value <= part.most
            : !value && Boolean(part.if_empty);
      showHint(!isRight);
      return isRight ? [part.name, value] : null;
    },
    wasSent(values) {
      if (Object.hasOwn(values, part.name)) agreed = `${part.label}\n${values[part.name]}`;
    },
  });
  return {
    element,
    /** @param {typeof part} latest */
    update(latest) {
      part = latest;
      const theirs = `${part.label}\n${part.value ?? ""}`;
      if (theirs !== agreed) input.value = String(part.value ?? "");
      agreed = theirs;
      write(label.children[0], part.label);
      set(input, { "aria-label": part.label || t("Your answer") });
      if (part.part === "number_field")
        set(input, { placeholder: part.if_empty, inputmode: part.least >= 0 && "numeric" });
      for (const each of steps) each.hidden = part.part !== "number_field";
      showHint(input.hasAttribute("aria-invalid"));
    },
  };
}
