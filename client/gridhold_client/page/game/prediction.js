/**
 * Moves the player at once, ahead of the server's answer. It does no I/O, and is told the time, in seconds.
 * The predicted cell is always the mirror's, plus the moves not yet answered, replayed with the server's own rule.
 */

/** @import { Scene } from "../net/protocol.js" */
/** @import { Cell } from "./grid.js" */
/** @import { Mirror, Thing } from "./mirror.js" */
/** @import { Route } from "./route.js" */
import { Op, Travel } from "./events.js";
import { Glide } from "./glide.js";
import { DX, DY, jumpMs, same, stepMs, stepsBetween } from "./grid.js";
import { zoneId } from "./mirror.js";
import { isTaken, portalAt } from "./route.js";

const MAX_AHEAD_MS = 1500; // of unanswered walking; past it the player waits for the server
const MAX_UNANSWERED = 24; // under the server's queue of 32, with room for attacks
const MAX_CARRY_S = 0.25; // of a long frame that is walked afterwards
const CORRECTION_S = 0.06; // in which an error on screen shrinks to a third
const SNAP_CELLS = 4; // a larger error is not glided over
const PORTAL_WAIT_S = 0.5; // for the new scene, after the step into a portal was answered
const INTENTS = ["turn", "step", "jump"];

/** @typedef {{direction: number, cells: number}} Move `cells` is 0 for a turn, 1 for a step and 2 for a jump */
/** @typedef {(type: string, fields: object) => {seq: number}} Act its `seq` is 0 if it could not be sent */

/** @param {Move} move @param {number} paceMs */
const durationMs = ({ direction, cells }, paceMs) => [0, stepMs(paceMs, direction), jumpMs(paceMs)][cells];

/** Its properties are as of the last update, and mean nothing while `mirror.me` is null. */
export class Predictor {
  /** @type {Cell} */
  cell = [0, 0];
  facing = 0;
  /** @type {Cell} */
  position = [0, 0];
  /** Of a jump, from 0 to 1. */
  height = 0;
  moving = false;
  #mirror;
  #act;
  /** @type {Scene | null} */
  #scene = null;
  /** @type {Map<number, Move>} */
  #unanswered = new Map();
  /** @type {Set<number>} steps that were on their way when a stun or a root was heard of */
  #doomed = new Set();
  /** @type {Glide | null} */
  #glide = null;
  /** @type {Cell} what is shown, less what is predicted */
  #error = [0, 0];
  #now = -Infinity;
  #freeAt = -Infinity;
  #portalUntil = -Infinity;
  #paceMs = 0;
  #walking = false;
  #teleported = false;
  #jumpWanted = false;

  /** @param {Mirror} mirror @param {Act} act */
  constructor(mirror, act) {
    this.#mirror = mirror;
    this.#act = act;
    mirror.listeners.push((op, thing, fields) => this.#hear(op, thing, fields));
  }

  /**
   * Walks in the held direction, sliding along walls. `jump` is remembered until the present step ends.
   * @param {number} now @param {number | null} direction
   */
  update(now, direction = null, jump = false) {
    this.#jumpWanted ||= jump;
    this.#advance(now, () => this.#steer(direction));
  }

  /** In place of `update`, for click-to-move. @param {number} now @param {Route} route */
  follow(now, route) {
    this.#advance(now, () => {
      const direction = route.nextDirection(this.cell);
      return direction === null ? null : { direction, cells: 1 };
    });
  }

  /** @param {number} op @param {Thing | null} thing @param {any[]} fields */
  #hear(op, thing, fields) {
    if (op === Op.APPLIED || op === Op.REFUSED) {
      this.#unanswered.delete(fields[0]);
      this.#doomed.delete(fields[0]);
    } else if (op === Op.DETAILS && thing === this.#mirror.me && thing?.isKeptFrom("move")) {
      // They stay given up once it ends. One that comes late enough to be applied then moves us on, never back.
      for (const [seq, move] of this.#unanswered) if (move.cells) this.#doomed.add(seq);
    } else if (op === Op.PLACE && fields[2] === Travel.TELEPORT && thing === this.#mirror.me) this.#teleported = true;
  }

  /** @param {number} now @param {() => Move | null} choose */
  #advance(now, choose) {
    const me = this.#mirror.me;
    if (!me) return;
    const fade = Math.exp(Math.min(this.#now - now, 0) / CORRECTION_S);
    this.#error = Math.hypot(...this.#error) > 0.01 ? [this.#error[0] * fade, this.#error[1] * fade] : [0, 0];
    this.#now = now;
    this.#reconcile(me);
    while (this.#freeAt <= now) {
      let move = this.#mayMove(me) ? choose() : null;
      if (move?.cells && (this.#doomed.size || me.isKeptFrom("move"))) {
        const mayTurn = move.direction !== this.facing && !me.isKeptFrom("attack"); // the rooted still aim
        move = mayTurn ? { direction: move.direction, cells: 0 } : null;
      }
      // A step that follows another begins when that one ended, so speed does not depend on the frame rate.
      const start = this.#walking ? Math.max(this.#freeAt, now - MAX_CARRY_S) : now;
      this.#walking = move !== null && this.#begin(move, start);
      this.#jumpWanted = false;
      if (!this.#walking) break;
    }
    if (this.#glide && now >= this.#glide.end) this.#glide = null;
    const [x, y] = this.#glide?.at(now) ?? this.cell;
    this.position = [x + this.#error[0], y + this.#error[1]];
    this.height = this.#glide?.height(now) ?? 0;
    this.moving = this.#glide !== null;
  }

  /** @param {Thing} me */
  #reconcile(me) {
    const scene = this.#mirror.scene;
    const now = this.#now;
    if (scene !== this.#scene) {
      this.#teleported ||= !(scene && this.#scene && zoneId(scene) === zoneId(this.#scene));
      [this.#scene, this.#portalUntil] = [scene, -Infinity];
      this.#unanswered.clear();
      this.#doomed.clear();
    }
    const latest = now + Math.max(1000, jumpMs(me.paceMs)) / 1000;
    if (me.paceMs > this.#paceMs) {
      // Slowed: the server takes longer over the moves on their way, and we would stay that far ahead.
      this.#freeAt += (this.#aheadMs(me.paceMs) - this.#aheadMs(this.#paceMs)) / 1000;
    } else if (me.paceMs < this.#paceMs && latest < this.#freeAt) {
      this.#freeAt = latest; // the server cuts a crawling step short too
      this.#glide &&= new Glide(this.#glide.at(now), this.cell, now, latest);
    }
    this.#paceMs = me.paceMs;
    let cell = me.cell;
    this.facing = me.facing;
    for (const [seq, move] of me.dead ? [] : this.#unanswered) {
      if (!this.#doomed.has(seq)) [cell, this.facing] = [this.#landing(cell, move) ?? cell, move.direction];
    }
    if (this.#teleported || stepsBetween(cell, this.cell) > SNAP_CELLS) {
      [this.#glide, this.#error, this.#teleported] = [null, [0, 0], false];
    } else if (!same(cell, this.cell)) {
      const [x, y] = this.#glide?.at(now) ?? this.cell;
      [this.#glide, this.#error] = [null, [x + this.#error[0] - cell[0], y + this.#error[1] - cell[1]]];
    }
    this.cell = cell;
  }

  /** @param {Thing} me */
  #mayMove(me) {
    // A step sent after the one into a portal would be taken in the next zone.
    if (this.#unanswered.size && this.#portalUntil > -Infinity) this.#portalUntil = this.#now + PORTAL_WAIT_S;
    if (this.#now < this.#portalUntil) return false;
    this.#portalUntil = -Infinity;
    return this.#unanswered.size < MAX_UNANSWERED && this.#aheadMs(me.paceMs) < MAX_AHEAD_MS && !me.dead;
  }

  /** @param {number} paceMs */
  #aheadMs(paceMs) {
    return [...this.#unanswered.values()].reduce((sum, move) => sum + durationMs(move, paceMs), 0);
  }

  /** @param {number | null} direction @returns {Move | null} */
  #steer(direction) {
    const choices = this.#jumpWanted ? [{ direction: direction ?? this.facing, cells: 2 }] : [];
    if (direction !== null) {
      const ways = direction & 1 ? [direction, direction - 1, (direction + 1) & 7] : [direction];
      choices.push(...ways.map((way) => ({ direction: way, cells: 1 })));
    }
    for (const move of choices) {
      const landing = this.#landing(this.cell, move);
      if (landing && !isTaken(this.#mirror, landing)) return move;
    }
    return direction === null || direction === this.facing ? null : { direction, cells: 0 };
  }

  /** @param {Cell} cell @param {Move} move @returns {Cell | null} */
  #landing([x, y], { direction, cells }) {
    const grid = this.#mirror.grid;
    const may = cells === 1 ? grid.canStep(x, y, direction) : cells === 2 && grid.canJump(x, y, direction);
    return may ? [x + cells * DX[direction], y + cells * DY[direction]] : null;
  }

  /** Sends a move, and says whether the player is now on the way. @param {Move} move @param {number} start */
  #begin(move, start) {
    const { seq } = this.#act(INTENTS[move.cells], { direction: move.direction });
    if (!seq) return false;
    this.#unanswered.set(seq, move);
    this.facing = move.direction;
    const landing = this.#landing(this.cell, move);
    if (!landing) return false;
    this.#freeAt = start + Math.max(durationMs(move, this.#paceMs), 1) / 1000;
    this.#glide = new Glide(this.cell, landing, start, this.#freeAt, move.cells === 2);
    this.cell = landing;
    if (portalAt(this.#mirror, landing)) this.#portalUntil = this.#now + PORTAL_WAIT_S;
    return true;
  }
}
