// Items, skills and effects in words.

import { t } from "../language.js";
import { figure } from "./dom.js";

/** @import { Belongings, Kind, Scene, Skill } from "../net/protocol.js" */
/** @import { Thing } from "../game/mirror.js" */
/** @import { Line } from "./dom.js" */

const TICKS_PER_SECOND = 20;

/** @param {string} name @param {Scene} scene @returns {Kind} */
export function itemKind(name, scene) {
  const description = t("This world no longer has such an item.");
  const lost = { name, title: name, category: "item", sprite: "item", description, stack: 1 };
  return scene.kinds.find((kind) => kind.name === name && kind.category === "item") ?? /** @type {Kind} */ (lost);
}

/** @param {Scene} scene @param {string} name */
export function slotTitle(scene, name) {
  return scene.slot_titles?.[name] ?? name.replaceAll("_", " ");
}

/** Its title, and its value as the world wants it shown. @param {Scene} scene @param {string} name @param {number} value */
export function statWords(scene, name, value) {
  const info = scene.stats[name];
  return [info?.title ?? name, info?.percent ? `${figure(value * 100)}%` : figure(value)];
}

/** @param {Kind} kind @param {Scene} scene @param {Belongings} owned @returns {Line[]} */
export function itemLines(kind, scene, owned, { count = 1, worn = false } = {}) {
  const needs = { needs: kind.requires };
  const met = worn || isAllowed(kind, owned);
  return [
    [count > 1 ? `${kind.title} ×${figure(count)}` : kind.title, "gold"],
    [kind.description, ""],
    [kind.requires && (met ? t("Requirement met: {needs}", needs) : t("Needs {needs}", needs)), met ? "dim" : "orange"],
    [worn && kind.slot ? t("Worn: {slot}", { slot: slotTitle(scene, kind.slot) }) : "", "dim"],
    ...(worn ? [] : comparison(kind, scene, owned)),
  ];
}

/** @param {Kind} kind @param {Belongings} owned */
export function isAllowed({ needs, requires }, owned) {
  if (!needs) return !requires;
  return (
    owned.level >= needs.level &&
    (!needs.classes.length || needs.classes.includes(owned.class_name)) &&
    needs.stats.every(([name, least]) => (owned.stats[name] ?? 0) >= least)
  );
}

/**
 * With what it would replace: the first item in its slot, if that is full.
 * @param {Kind} kind @param {Scene} scene @param {Belongings} owned @returns {Line[]}
 */
export function comparison(kind, scene, owned) {
  if (!kind.slot) return [];
  const slot = slotTitle(scene, kind.slot);
  const room = owned.slots.filter((it) => it === kind.slot).length;
  if (!room) return [[t("You have no {slot} slot.", { slot }), "salmon"]];
  const worn = owned.bag.filter((item) => item.slot === kind.slot);
  const rival = worn.length >= room ? itemKind(worn[0].kind, scene) : null;
  if (rival?.name === kind.name) return [[t("You are wearing one."), "dim"]];
  const [gained, lost] = [new Map(kind.stats), new Map(rival?.stats)];
  /** @type {Line[]} */
  const changes = [];
  for (const name of new Set([...gained.keys(), ...lost.keys()])) {
    const change = (gained.get(name) ?? 0) - (lost.get(name) ?? 0);
    const [title, value] = statWords(scene, name, change);
    if (change)
      changes.push(change > 0 ? [`▲ ${title} +${value}`, "change green"] : [`▼ ${title} ${value}`, "change salmon"]);
  }
  const item = rival?.title ?? "";
  if (!changes.length)
    return [[rival ? t("The same stats as {item}.", { item }) : t("Your {slot} slot is free.", { slot }), "dim"]];
  const heading = rival ? t("Instead of {item}:", { item }) : t("In your free {slot} slot:", { slot });
  return [[heading, "change dim"], ...changes];
}

/** @param {Skill} skill @returns {Line[]} */
export function skillLines(skill) {
  const aimed = skill.shape !== "self";
  /** @type {Record<string, string>} */
  const shapes = {
    melee: t("Melee"),
    line: t("Straight shot"),
    shot: t("Aimed shot"),
    area: t("Area"),
    self: t("On yourself"),
  };
  const joined = (/** @type {unknown[]} */ ...words) => words.filter(Boolean).join(" · ");
  const range = aimed && skill.range && t("range {range}", { range: figure(skill.range) });
  const cooldown = t("Cooldown {seconds} s", { seconds: figure(skill.cooldown_ms / 1000) });
  return [
    [skill.title, "gold"],
    [skill.description, ""],
    [joined(shapes[skill.shape], aimed && skill.friendly && t("for friends"), range), ""],
    [joined(cooldown, skill.cost && t("{n} mana", { n: skill.cost })), "ice"],
  ];
}

/** @typedef {ReturnType<typeof dosesOn>[number][1]} Dose */

/** The effects on a creature, by name. @param {Thing} thing @param {Scene} scene @param {number} tick */
export function dosesOn({ details }, scene, tick) {
  return (details.effects ?? []).flatMap((name, index) => {
    const info = scene.effects[name];
    if (!info) return [];
    const [ends, stacks] = details.doses?.[index] ?? [tick, 1];
    const title = stacks > 1 ? `${info.title} ×${stacks}` : info.title;
    const dose = { info, stacks, title, time: timeLeft((ends - tick) / TICKS_PER_SECOND) };
    return [/** @type {[string, typeof dose]} */ ([name, dose])];
  });
}

/** @param {Dose} dose @returns {Line[]} */
export function doseLines({ info, title, time }) {
  const sort = info.harmful ? t("Harmful, {time} left", { time }) : t("Helpful, {time} left", { time });
  return [
    [title, "gold"],
    [info.description, ""],
    [sort, "dim"],
  ];
}

/** @param {number} seconds */
function timeLeft(seconds) {
  if (seconds <= 99) return t("{n}s", { n: Math.max(Math.ceil(seconds), 1) });
  return seconds <= 99 * 60 ? t("{n}m", { n: Math.ceil(seconds / 60) }) : t("{n}h", { n: Math.ceil(seconds / 3600) });
}
