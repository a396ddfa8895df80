/** Turns events, as they fall due, into animations, effects and sounds. */

/** @import { Cell } from "../game/grid.js" */
/** @import { Actor, Played } from "../game/playback.js" */
/** @import { Scene, Skill } from "../net/protocol.js" */
import { Op, State, Travel } from "../game/events.js";
import { t } from "../language.js";
import { Effects, NUMBER_MS } from "./effects.js";
import { Figure, isCalm, STRIKE_MS } from "./figure.js";
import { styleOf } from "./marks.js";
import { DIM, GOLD, GREEN, ICE, ORANGE, PAPER, RED, SALMON, VIOLET, WHITE } from "./palette.js";

const MIN_FLASH_GAP_MS = 340; // so that a creature under a party's blows does not strobe

export class Director {
  /** @type {Map<number, Figure>} */
  figures = new Map();
  effects = new Effects();
  /** @type {{id: number}[]} */
  #party = [];
  #sound;

  /** @param {(name: string, at: Cell) => void} sound */
  constructor(sound) {
    this.#sound = sound;
  }

  /** @param {{id: number}[]} party those on this map @param {Scene} scene */
  knowParty(party, scene) {
    if (party.length === this.#party.length && party.every(({ id }, at) => id === this.#party[at].id)) return;
    this.#party = party;
    for (const figure of this.figures.values()) figure.style = styleOf(scene, figure.actor.thing, party);
  }

  /** @param {Played[]} events @param {Map<number, Actor>} actors @param {Scene} scene @param {number} tick @param {number} nowMs */
  update(events, actors, scene, tick, nowMs) {
    this.effects.nowMs = nowMs;
    for (const event of events) this.#play(event, scene, tick, nowMs);
    for (const [id, figure] of this.figures) {
      const { skill } = figure;
      if (!actors.has(id)) this.figures.delete(id);
      if (!skill) continue;
      const pastMs = nowMs - figure.attackedMs - skill.windup_ms;
      if (pastMs >= STRIKE_MS) figure.skill = null;
      else if (pastMs >= 0 && !figure.struck) this.#strike(figure, skill, scene);
    }
  }

  /** @param {Played} event @param {Scene} scene @param {number} tick @param {number} nowMs */
  #play({ op, actor, fields }, scene, tick, nowMs) {
    if (op <= Op.LAST_STEP) return;
    const [{ thing, position: at }, { effects }] = [actor, this];
    if (op === Op.ENTER) this.figures.set(thing.id, new Figure(actor, styleOf(scene, thing, this.#party)));
    const figure = this.figures.get(thing.id);
    if (!figure) return;
    if (op === Op.ENTER && thing.kind.category === "warning" && !thing.details.harmless) this.#sound("warning", at);
    else if (op === Op.LEAVE) this.#leave(actor, tick);
    else if (op === Op.ATTACK)
      Object.assign(figure, {
        skill: scene.skills[fields[0]],
        attackFacing: thing.facing,
        attackedMs: nowMs,
        struck: false,
      });
    else if (op === Op.INTERRUPT) figure.skill = null;
    // With all its health, it is only that its most health has dropped.
    else if (op === Op.HURT && thing.hp !== thing.maxHp) this.#hurt(figure, fields[0], thing.id === scene.you, nowMs);
    else if (op === Op.OUTCOME) this.#outcome(figure, fields[0], nowMs);
    else if (op === Op.BECOME) effects.sparks(at, GOLD, { count: 18, reach: 1.2, fall: -1.2 });
    else if (op === Op.HEAL && fields[0] * 20 > thing.maxHp && figure.state !== State.DEAD) {
      effects.number(at, GREEN, `+${fields[0]}`); // but not each slow regain
      effects.sparks(at, GREEN, { reach: 0.6, fall: -0.9 });
    } else if (op === Op.STATE) this.#changeState(figure, nowMs);
    else if (op === Op.PLACE && fields[2] === Travel.JUMP && thing.id !== scene.you) this.#sound("jump", at);
    else if (op === Op.PLACE && fields[2] === Travel.TELEPORT)
      effects.sparks(thing.cell, ICE, { count: 12, fall: -0.8 });
    else if (op === Op.SAY)
      [figure.speech, figure.speechEndsMs] = [fields[0], nowMs + Math.min(3000 + 60 * fields[0].length, 15_000)];
    else if (op === Op.DETAILS) {
      const [before, level] = [figure.level, thing.details.level ?? 1];
      [figure.style, figure.level] = [styleOf(scene, thing, this.#party), level];
      if (level <= before) return;
      effects.blast(at, GOLD, 1.6);
      effects.sparks(at, VIOLET, { count: 18, reach: 1.4, fall: -1.5 });
      this.#sound("level", at);
    }
  }

  /** @param {Figure} figure @param {Skill} skill @param {Scene} scene */
  #strike(figure, skill, scene) {
    const at = figure.actor.position;
    figure.struck = true;
    if (skill.shape === "melee") {
      const combo = scene.skills.filter((each) => each.bar_name === skill.bar_name);
      const hit = Math.max(combo.indexOf(skill), 0);
      const isFinisher = hit > 0 && hit === combo.length - 1;
      const colour = isFinisher ? GOLD : figure.style.hostile ? SALMON : ICE;
      this.effects.swing(at, colour, figure.attackFacing, skill.range + (isFinisher ? 0.6 : 0.25), hit % 2 === 1);
    } else if (skill.shape === "self") this.effects.blast(at, ICE, 0.9);
    const usual = skill.shape === "melee" ? "swing" : skill.shape === "self" || skill.shape === "area" ? "" : "shoot";
    if (skill.sound || usual) this.#sound(skill.sound || usual, at);
  }

  /** @param {Figure} figure @param {number} amount @param {boolean} isPlayer @param {number} nowMs */
  #hurt(figure, amount, isPlayer, nowMs) {
    const [{ position: at, thing }, { critical }, { effects }] = [figure.actor, figure, this];
    const isHeavy = amount * 4 >= thing.maxHp;
    const colour = critical ? ORANGE : isPlayer || !figure.style.hostile ? SALMON : isHeavy ? GOLD : WHITE;
    if (nowMs - figure.hurtMs >= MIN_FLASH_GAP_MS) figure.hurtMs = nowMs;
    figure.critical = false;
    effects.sparks(at, isPlayer ? RED : GOLD);
    if (critical) effects.sparks(at, ORANGE, { count: 12, reach: 1.2 });
    const drift = [0.9, -0.7, 0.5, -1][figure.blows++ % 4]; // so that even those of one tick can all be read
    effects.number(at, colour, critical ? `${amount}!` : `${amount}`, {
      drift,
      large: isHeavy || isPlayer || critical,
    });
    this.#sound(isPlayer ? "hurt" : "hit", at);
  }

  /** @param {Figure} figure @param {string} outcome @param {number} nowMs */
  #outcome(figure, outcome, nowMs) {
    const words = new Map([
      ["miss", [t("Miss"), DIM]],
      ["absorbed", [t("Absorbed"), ICE]],
      ["immune", [t("Immune"), VIOLET]],
    ]);
    const [word, [x, y]] = [words.get(outcome), figure.actor.position];
    figure.critical = outcome === "critical";
    if (!word || nowMs < (figure.saidUntil[outcome] ?? 0)) return;
    figure.saidUntil[outcome] = nowMs + NUMBER_MS; // or a crowd's misses bury it
    this.effects.number([x, y - 0.8], word[1], word[0], { isWord: true });
  }

  /** @param {Figure} figure @param {number} nowMs */
  #changeState(figure, nowMs) {
    const [{ thing, position }, before] = [figure.actor, figure.state];
    const state = (figure.state = thing.state);
    if (state === State.DEAD) {
      [figure.diedMs, figure.skill] = [nowMs, null];
      this.effects.sparks(position, DIM, { count: 12, reach: 1.1, fall: -0.3 });
      this.#sound("death", position);
    } else if ((state === State.CHASE || state === State.ATTACK) && isCalm(before) && figure.style.hostile)
      figure.alertedMs = nowMs;
    else if (state === State.OPEN) this.#sound("click", position);
  }

  /** @param {Actor} actor @param {number} tick */
  #leave({ thing: { kind, details }, position }, tick) {
    if (kind.category === "projectile") this.effects.sparks(position, PAPER, { count: 4, reach: 0.4 });
    // A warning that goes before its time was broken off.
    else if (kind.category === "warning" && tick >= (details.ticks?.[1] ?? 0)) {
      const [radius, colour] = [(details.radius ?? 1) + 0.5, details.harmless ? ICE : ORANGE];
      this.effects.blast(position, colour, radius);
      this.effects.sparks(position, colour, { count: 24, reach: radius * 1.2 });
      this.#sound("blast", position);
    }
  }
}
