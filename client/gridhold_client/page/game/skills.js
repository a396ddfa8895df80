/**
 * When each of the player's skills may next be sent. The server keeps the real cooldowns. These run from the moment of
 * sending, so an attack sent when one ends arrives as the server's ends. An early one would hold up the steps behind it.
 */

/** @import { Skill } from "../net/protocol.js" */
/** @import { Cell } from "./grid.js" */
/** @import { Mirror, Thing } from "./mirror.js" */
/** @import { Act } from "./prediction.js" */
import { Op, TICK_S } from "./events.js";

const RETRY_S = 0.25; // after a refusal

export class Skills {
  /** When the last melee attack was sent, unless it was refused. */
  swungAt = -Infinity;
  /** @type {Map<string, {began: number, ends: number}>} */
  #cooldowns = new Map();
  /** @type {Map<number, string>} the skills not yet answered, by seq */
  #sent = new Map();
  #busyUntil = -Infinity;
  #mirror;
  #act;
  #clock;

  /** @param {Mirror} mirror @param {Act} act @param {() => number} clock in seconds */
  constructor(mirror, act, clock) {
    this.#mirror = mirror;
    this.#act = act;
    this.#clock = clock;
    mirror.listeners.push((op, thing, fields) => this.#hear(op, thing, fields));
  }

  /** By slot. A slot is null for the moment in a reload when the bar names a skill that the scene lacks. */
  get bar() {
    return this.#mirror.belongings?.skills.map((_, slot) => this.inSlot(slot)) ?? [];
  }

  /** @param {number | null} slot */
  inSlot(slot) {
    const name = slot === null ? undefined : this.#mirror.belongings?.skills[slot];
    return (name && this.#mirror.scene?.skills.find((skill) => skill.name === name)) || null;
  }

  /** The first skill that is for foes, with which a click fights. */
  get weaponSlot() {
    const slot = this.bar.findIndex((skill) => skill && !skill.friendly && skill.shape !== "self");
    return slot < 0 ? null : slot;
  }

  /** @param {number | null} slot */
  affordable(slot) {
    return (this.inSlot(slot)?.cost ?? Infinity) <= this.#mirror.mana;
  }

  /** @param {Skill} skill */
  isForbidden(skill) {
    const me = this.#mirror.me;
    return me !== null && (me.isKeptFrom("attack") || (skill.cost > 0 && me.isKeptFrom("cast")));
  }

  /** The seconds left, and their share of the whole. @param {Skill} skill @returns {[number, number]} */
  cooling(skill) {
    const cooldown = this.#cooldowns.get(skill.name);
    const left = cooldown ? cooldown.ends - this.#clock() : 0;
    return cooldown && left > 0 ? [left, left / (cooldown.ends - cooldown.began)] : [0, 0];
  }

  /** False if it cannot be sent yet. @param {number} slot @param {Cell | null} at */
  use(slot, at) {
    const [skill, now, me] = [this.inSlot(slot), this.#clock(), this.#mirror.me];
    if (!skill || !me || me.dead || now < this.#busyUntil || this.cooling(skill)[0] || this.isForbidden(skill))
      return false;
    const { seq } = this.#act("attack", { slot, x: at?.[0], y: at?.[1] });
    if (!seq) return false;
    this.#sent.set(seq, skill.name);
    this.#start(skill, now);
    this.swungAt = skill.shape === "melee" ? now : -Infinity;
    return true;
  }

  /** For another character. */
  clear() {
    this.#cooldowns.clear();
    this.#sent.clear();
  }

  /** @param {Skill} skill @param {number} began */
  #start(skill, began) {
    this.#cooldowns.set(skill.bar_name, { began, ends: began + skill.cooldown_ms / 1000 });
    this.#busyUntil = began + skill.windup_ms / 1000 + TICK_S;
  }

  /** @param {number} op @param {Thing | null} thing @param {any[]} fields */
  #hear(op, thing, fields) {
    const scene = this.#mirror.scene;
    if (op === Op.APPLIED || op === Op.REFUSED) {
      const name = this.#sent.get(fields[0]);
      this.#sent.delete(fields[0]);
      if (name && op === Op.REFUSED) {
        const began = (this.#busyUntil = this.#clock());
        this.#cooldowns.set(name, { began, ends: began + RETRY_S });
        this.swungAt = -Infinity;
      }
    } else if (op === Op.COOLDOWN && scene) {
      const [skill, ends] = [scene.skills[fields[0]], this.#clock() + fields[1] / 1000];
      this.#cooldowns.set(skill.bar_name, { began: ends - Math.max(skill.cooldown_ms, fields[1], 1) / 1000, ends });
    } else if (op === Op.ATTACK && scene && thing?.id === scene.you) {
      const skill = scene.skills[fields[0]]; // only now is it known which hit of a combo that was
      const cooldown = this.#cooldowns.get(skill.bar_name);
      if (cooldown) this.#start(skill, cooldown.began);
    }
  }
}
