// The bag: one slot for each stack and each worn item, and one for all equal spares that do not stack.

import { t } from "../language.js";
import { carry, ITEM } from "./bar.js";
import { itemKind, itemLines } from "./describe.js";
import { button, coins, fill, frame, h, keyed, lines, set, tip, touch, write } from "./dom.js";

/** @import { BagItem, Scene } from "../net/protocol.js" */
/** @import { Game } from "./hud.js" */

const COLUMNS = 6;
const ROWS = 4;

/** Which stack lies in which slot. None of them moves, so a second click meets the same item or an empty slot. */
class Shelf {
  /** @type {{key: string, kind: string, items: BagItem[]}[]} */
  #slots = [];

  /** @param {BagItem[]} bag @param {Scene} scene */
  arrange(bag, scene) {
    /** @type {Map<string, BagItem[]>} */
    const stacks = new Map();
    for (const item of bag) {
      const isApart = item.slot || item.count > 1 || itemKind(item.kind, scene).stack > 1;
      const key = `${item.slot ? 0 : 1} ${item.kind} ${isApart ? item.uid : ""}`; // what is worn sorts first
      stacks.set(key, [...(stacks.get(key) ?? []), item]);
    }
    for (const key of [...stacks.keys()].sort()) {
      if (this.#slots.some((slot) => slot.key === key && slot.items.length)) continue;
      const [{ kind }] = stacks.get(key) ?? [];
      const own = this.#slots.find((slot) => slot.key === key);
      // It was put on or taken off where it lies.
      const left = this.#slots.find(
        (slot) => slot.kind === kind && slot.items.length && !stacks.has(slot.key) && slot.key[0] !== key[0],
      );
      if (left && own) own.key = left.key;
      if (left) left.key = key;
      else if (!own) this.#slots.push({ key, kind, items: [] });
    }
    return this.#slots.map((slot) => (slot.items = stacks.get(slot.key) ?? []));
  }
}

/** @param {Game} game @param {() => void} close */
export function bagWindow(game, close) {
  const { client, view } = game;
  const { mirror, hotbar } = client;
  const { element, body, extra } = frame("bag", t("Bag"), close);
  const [grid, details] = [h("div", "slots"), set(h("div", "details"), { "aria-live": "polite" })];
  let shelf = new Shelf();
  let selected = -1;
  /** @type {BagItem[][]} */
  let stacks = [];

  /** @param {(item: BagItem) => unknown} action */
  const act = (action, classes = "") => button("", () => stacks[selected]?.[0] && action(stacks[selected][0]), classes);
  const use = act((item) => client.use(item.uid), "lit");
  const [dropOne, dropAll] = [
    act((item) => client.drop(item.uid, 1)),
    act((item) => client.drop(item.uid, item.count)),
  ];
  const pin = act(({ kind }) => {
    if (hotbar.entries.includes(ITEM + kind)) hotbar.remove(ITEM + kind);
    else hotbar.put(hotbar.entries.indexOf(""), ITEM + kind);
  });
  body.append(grid, h("div", "about", details, h("div", "actions", use, pin, dropOne, dropAll)));

  /** @param {number} place */
  function describe(place) {
    const { scene, belongings } = mirror;
    const [item] = stacks[place] ?? [];
    if (!item || !scene || !belongings) return [];
    const count = stacks[place].reduce((sum, each) => sum + each.count, 0);
    return itemLines(itemKind(item.kind, scene), scene, belongings, { count, worn: Boolean(item.slot) });
  }

  const showSlots = keyed(grid, (/** @type {number} */ place) => {
    const [icon, corner] = [h("span", "icon"), h("b", "corner")];
    const select = () => {
      selected = place;
      refresh();
    };
    const slot = button(icon, (event) => (!event.detail && selected === place ? use.click() : select()), "slot");
    slot.append(corner);
    slot.addEventListener("focus", () => slot.matches(":focus-visible") && select());
    slot.addEventListener(
      "contextmenu",
      () => !touch.matches && stacks[place]?.[0] && client.use(stacks[place][0].uid),
    );
    carry(slot, () => (stacks[place]?.[0] ? ITEM + stacks[place][0].kind : ""));
    tip(slot, () => (selected === place || touch.matches ? [] : describe(place)));
    let pictured = "";
    return {
      element: slot,
      update() {
        const [item] = stacks[place] ?? [];
        const sprite = item && mirror.scene ? itemKind(item.kind, mirror.scene).sprite : "";
        if (sprite !== pictured) fill(icon, sprite && view.icon(sprite));
        pictured = sprite;
        const count = (stacks[place] ?? []).reduce((sum, each) => sum + each.count, 0);
        write(corner, item?.slot ? "E" : count > 1 ? String(count) : "");
        slot.className = `slot ${!item ? "empty" : place === selected ? "chosen" : ""} ${item?.slot ? "worn" : ""}`;
        slot.disabled = !item;
        set(slot, { "aria-label": describe(place)[0]?.[0] ?? false, "aria-hidden": !item && "true" });
        slot.tabIndex = place === selected || !stacks[selected]?.length ? 0 : -1;
      },
    };
  });

  function refresh() {
    const { scene, belongings: owned } = mirror;
    if (element.hidden || !scene || !owned) return;
    const followed = stacks[selected]?.[0]?.uid;
    stacks = shelf.arrange(owned.bag, scene);
    const moved = stacks.findIndex((stack) => stack.some((item) => item.uid === followed));
    if (moved >= 0) selected = moved;
    const room = h(
      "span",
      owned.bag.length < owned.bag_size ? "dim" : "salmon",
      `${owned.bag.length} / ${owned.bag_size}`,
    );
    fill(extra, room, coins(owned.gold));
    const length = Math.max(Math.ceil(stacks.length / COLUMNS), ROWS) * COLUMNS;
    showSlots(Array.from({ length }, (_, place) => [place, place]));

    const [item] = stacks[selected] ?? [];
    const advice = touch.matches
      ? t("Tap an item to look at it.")
      : t("Click an item to look at it, right-click to use it, or drag it to the bar.");
    fill(details, ...lines(item ? describe(selected) : [[owned.bag.length ? advice : t("Nothing yet."), "dim"]]));
    // Each keeps its place as a stack runs down, so a click too many does the same again, or nothing.
    use.disabled = dropOne.disabled = !item;
    dropAll.disabled = !item || item.count < 2;
    const isPinned = item && hotbar.entries.includes(ITEM + item.kind);
    pin.disabled = !item || !(isPinned || hotbar.entries.includes(""));
    write(use, item?.slot ? t("Unequip") : item && itemKind(item.kind, scene).slot ? t("Equip") : t("Use"));
    write(pin, isPinned ? t("Off the bar") : t("To the bar"));
    write(dropOne, dropAll.disabled ? t("Drop") : t("Drop 1"));
    write(dropAll, t("Drop all"));
  }
  game.watch(["scene"], () => showSlots([])); // the art may be new
  game.watch(["belongings", "scene", "hotbar"], refresh);
  return {
    element,
    opened() {
      [shelf, selected] = [new Shelf(), -1];
      refresh();
    },
  };
}
