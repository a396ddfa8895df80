/** Plays what the mirror hears a moment late, and so evenly. It does no I/O, and is told the time, in seconds. */

/** @import { Scene } from "../net/protocol.js" */
/** @import { Cell, Grid } from "./grid.js" */
/** @import { Mirror, Thing } from "./mirror.js" */
import { Op, TICK_S, Travel } from "./events.js";
import { Glide } from "./glide.js";
import { clamp, jumpMs, stepMs, WALL } from "./grid.js";
import { zoneId } from "./mirror.js";

const MEMORY_S = 3; // for how long a late frame keeps the buffer deep
const MAX_BUFFER_S = 0.4;
const SHRINK_RATE = 0.05; // seconds of buffer given up per second: playing 5% fast goes unseen
// Steps are announced on whole ticks, and a player's also carry the jitter of that player's own link.
const SLACK_S = TICK_S;
const PLAYER_SLACK_S = 2 * TICK_S;
const MAX_BACKLOG_S = 1; // an actor further behind skips ahead
const MAX_FLIGHT_CELLS = 64;

/** A thing as it is to be drawn. */
export class Actor {
  /** Of a jump, from 0 to 1. */
  height = 0;
  moving = false;
  /** @type {Glide[]} */
  #glides = [];
  #freeAt = -Infinity; // when its last glide ends
  /** @type {[number, number] | null} of a projectile: when it was fired, and when it meets a wall */
  flightSpan = null;

  /** @param {Thing} thing a copy, as of the last event played, so that it agrees with what is on screen */
  constructor(thing) {
    this.thing = thing;
    /** @type {Cell} */
    this.position = thing.cell;
  }

  /** @param {Cell} cell */
  put(cell) {
    [this.#glides, this.position, this.height, this.moving, this.#freeAt] = [[], cell, 0, false, -Infinity];
  }

  /**
   * Joins the move to the one before, a little faster or slower, so that a walk is unbroken and keeps up.
   * @param {Thing} moved @param {number} at @param {number} durationMs
   */
  glide(moved, at, durationMs, jump = false) {
    if (this.#freeAt - at > MAX_BACKLOG_S) this.put(this.thing.cell);
    const slack = moved.kind.category === "player" ? PLAYER_SLACK_S : SLACK_S;
    const start = Math.max(this.#freeAt, at + Math.min(slack, at - this.#freeAt));
    const usual = Math.max(durationMs, 1) / 1000;
    this.#freeAt = start + clamp(usual + (at + slack - start) / 3, usual / 2, usual * 1.25);
    this.#glides.push(new Glide(this.thing.cell, moved.cell, start, this.#freeAt, jump));
  }

  /** @param {number} now */
  advance(now) {
    const glides = this.#glides;
    const flight = this.flightSpan && this.thing.details.flight;
    if (flight && this.flightSpan) {
      const flown = Math.max(Math.min(now, this.flightSpan[1]) - this.flightSpan[0], 0);
      this.position = [flight[1] + flight[3] * flown, flight[2] + flight[4] * flown];
      this.moving = true;
    } else if (glides.length) {
      while (glides.length > 1 && glides[0].end <= now) glides.shift();
      const glide = glides[0];
      this.position = glide.at(now);
      this.height = glide.height(now);
      this.moving = glide.start <= now && now < glide.end;
      if (glide.end <= now) glides.length = 0;
    }
  }
}

/** Says when to play each tick: as late as the latest of the recent frames came. */
class JitterBuffer {
  /** Local time, less game time. */
  offset = -Infinity;
  /** @type {{came: number, offset: number}[]} */
  #samples = [];
  #now = -Infinity;

  /** @param {number} now @param {number[]} arrivedTicks */
  update(now, arrivedTicks) {
    const samples = this.#samples;
    for (const tick of arrivedTicks) samples.push({ came: now, offset: now - tick * TICK_S });
    // By the newest frame, not by the time: a quiet zone sends none, and that says nothing about the link.
    while (samples.length && samples[0].came < samples[samples.length - 1].came - MEMORY_S) samples.shift();
    if (samples.length) {
      let [promptest, latest] = [Infinity, this.offset - SHRINK_RATE * (now - this.#now)];
      for (const { offset } of samples) {
        promptest = Math.min(promptest, offset);
        latest = Math.max(latest, offset);
      }
      this.offset = Math.min(latest, promptest + MAX_BUFFER_S);
    }
    this.#now = now;
  }

  /** @param {number} tick */
  due(tick) {
    return tick * TICK_S + this.offset;
  }
}

/** @typedef {{op: number, actor: Actor, fields: any[]}} Played after LEAVE the actor is no longer listed */

export class Playback {
  /** @type {Map<number, Actor>} the player is among them; draw that one where the Predictor says */
  actors = new Map();
  /** The game time on screen. */
  tick = 0;
  #buffer = new JitterBuffer();
  #mirror;
  /** @type {Scene | null} */
  #scene = null;
  /** @type {{tick: number, op: number, thing: Thing, fields: any[]}[]} */
  #waiting = [];
  /** @type {number[]} */
  #arrivedTicks = [];
  #now = -Infinity;

  /** @param {Mirror} mirror */
  constructor(mirror) {
    this.#mirror = mirror;
    for (const thing of mirror.things.values()) this.#hear(Op.ENTER, thing, []);
    mirror.listeners.push((op, thing, fields) => this.#hear(op, thing, fields));
  }

  /** Moves every actor to where it is at `now`, and gives the events that have fallen due. @param {number} now */
  update(now) {
    const scene = this.#mirror.scene;
    if (this.#scene && scene !== this.#scene) {
      this.#waiting = [];
      // After a reload the old actors stay until the new ones come.
      if (!scene || zoneId(scene) !== zoneId(this.#scene)) this.#restart();
    }
    const buffer = this.#buffer;
    buffer.update(now, this.#arrivedTicks.splice(0));
    /** @type {Played[]} */
    const played = [];
    for (const { tick, op, thing, fields } of this.#waiting) {
      if (buffer.due(tick) > now + 1e-6) break;
      // A late event begins now, not part of the way through.
      played.push({ op, actor: this.#play(op, thing, fields, Math.max(buffer.due(tick), this.#now)), fields });
    }
    this.#waiting.splice(0, played.length);
    for (const actor of this.actors.values()) actor.advance(now);
    if (buffer.offset > -Infinity) this.tick = Math.max(this.tick, (now - buffer.offset) / TICK_S);
    this.#now = now;
    return played;
  }

  #restart() {
    [this.#scene, this.#buffer, this.tick, this.#waiting, this.#arrivedTicks] = [
      this.#mirror.scene,
      new JitterBuffer(),
      0,
      [],
      [],
    ];
    this.actors.clear();
  }

  /** @param {number} op @param {Thing | null} thing @param {any[]} fields */
  #hear(op, thing, fields) {
    const { scene, tick } = this.#mirror;
    if (scene !== this.#scene) this.#restart();
    if (this.#arrivedTicks.at(-1) !== tick) this.#arrivedTicks.push(tick);
    if (thing) this.#waiting.push({ tick, op, thing: thing.copy(), fields });
  }

  /** @param {number} op @param {Thing} thing @param {any[]} fields @param {number} at */
  #play(op, thing, fields, at) {
    const actor = (op !== Op.ENTER && this.actors.get(thing.id)) || new Actor(thing);
    if (op === Op.ENTER) {
      this.actors.set(thing.id, actor);
      const flight = thing.details.flight;
      const fired = flight && this.#buffer.due(flight[0]);
      if (flight && fired !== undefined) actor.flightSpan = [fired, fired + secondsToWall(this.#mirror.grid, flight)];
    } else if (op === Op.LEAVE) this.actors.delete(thing.id);
    else if (op <= Op.LAST_STEP) actor.glide(thing, at, stepMs(thing.paceMs, op));
    else if (op === Op.PLACE && fields[2] === Travel.JUMP) actor.glide(thing, at, jumpMs(thing.paceMs), true);
    else if (op === Op.PLACE && fields[2] === Travel.SWAP) actor.glide(thing, at, thing.paceMs);
    else if (op === Op.PLACE) actor.put(thing.cell);
    actor.thing = thing;
    return actor;
  }
}

/** A half goes to the even side, as in Python. @param {number} value */
const nearest = (value) => (Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value));

/** So that a projectile whose end is heard late does not fly on through the wall. @param {Grid} grid @param {number[]} flight */
function secondsToWall(grid, [, x, y, speedX, speedY]) {
  const stride = 0.25 / (Math.hypot(speedX, speedY) || 1);
  for (let strides = 1; ; strides++) {
    const seconds = strides * stride;
    const isWall = grid.terrain(nearest(x + speedX * seconds), nearest(y + speedY * seconds)) === WALL;
    if (isWall || strides === 4 * MAX_FLIGHT_CELLS - 1) return seconds;
  }
}
