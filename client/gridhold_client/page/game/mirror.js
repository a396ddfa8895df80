/** The client's copy of what the server shows it. It does no I/O: feed it messages with `apply`. */

/** @import { Belongings, Details, Frame, Kind, Panel, PartyMember, Ready, Scene, Welcome } from "../net/protocol.js" */
/** @import { Cell } from "./grid.js" */
import { CHUNK_SIZE, isPrivate, Op, readEvents, State, Travel } from "./events.js";
import { directionOf, DX, DY, Grid } from "./grid.js";

/** @type {Details} */
const NO_DETAILS = Object.freeze({});
const SOLID = ["player", "monster", "npc", "chest"];

/** What an intent's `zone` names. @param {Scene} scene */
export const zoneId = (scene) => (scene.copy_number ? `${scene.zone}#${scene.copy_number}` : scene.zone);
/** @param {number} state */
const known = (state) => (state >= 0 && state <= State.OPEN ? state : State.IDLE);

/** An object in view. */
export class Thing {
  /**
   * @param {number} id @param {Kind} kind @param {number} x @param {number} y @param {number} facing
   * @param {number} state @param {number} hp @param {number} paceMs @param {Details} details
   */
  constructor(id, kind, x, y, facing, state, hp, paceMs, details) {
    this.id = id;
    this.kind = kind;
    this.x = x;
    this.y = y;
    this.facing = facing;
    this.state = state;
    this.hp = hp;
    this.paceMs = paceMs;
    this.details = details;
  }

  /** @returns {Cell} */
  get cell() {
    return [this.x, this.y];
  }

  get name() {
    return this.details.name ?? this.kind.title;
  }

  get maxHp() {
    return this.details.max_hp ?? this.kind.max_hp;
  }

  get dead() {
    return this.state === State.DEAD;
  }

  /** Whether it takes up its cell. The dead and open doors do not. */
  get solid() {
    return this.kind.category === "door" ? this.state !== State.OPEN : SOLID.includes(this.kind.category) && !this.dead;
  }

  /** Whether an effect forbids it. @param {"move" | "attack" | "cast" | "use"} action */
  isKeptFrom(action) {
    return this.details.blocks?.includes(action) ?? false;
  }

  copy() {
    return new Thing(this.id, this.kind, this.x, this.y, this.facing, this.state, this.hp, this.paceMs, this.details);
  }
}

/**
 * Called after each event is applied, with the object (null for a private event) and the other fields.
 * An object that passes out of view is reported as LEAVE.
 * @typedef {(op: number, thing: Thing | null, fields: any[]) => void} Listener
 */

export class Mirror {
  /** @type {Welcome | null} */
  welcome = null;
  /** @type {Scene | null} */
  scene = null;
  grid = new Grid(0, 0, new Uint8Array());
  /** @type {Map<number, Thing>} */
  things = new Map();
  tick = 0;
  /** @type {Cell | null} the centre chunk */
  view = null;
  mana = 0;
  maxMana = 0;
  /** @type {Belongings | null} */
  belongings = null;
  /** @type {Panel | null} */
  panel = null;
  /** @type {Map<string, any>} the last message of each other type */
  latest = new Map();
  /** @type {Listener[]} */
  listeners = [];

  /** The player, from the first frame of a scene on. */
  get me() {
    return (this.scene && this.things.get(this.scene.you)) ?? null;
  }

  /** The other members who are on this map. @returns {PartyMember[]} */
  get companions() {
    const { scene } = this;
    /** @type {PartyMember[]} */
    const members = this.latest.get("party")?.members ?? [];
    return members.filter((member) => scene && member.id && member.zone === zoneId(scene) && member.id !== scene.you);
  }

  /** Forgets the last character. */
  clear() {
    Object.assign(this, new Mirror(), { listeners: this.listeners });
  }

  /** @param {Ready} message */
  apply(message) {
    if (Array.isArray(message)) this.#applyFrame(message);
    else if (message.type === "scene") {
      this.grid = new Grid(message.width, message.height, message.terrain);
      [this.scene, this.things, this.panel] = [message, new Map(), null];
    } else if (message.type === "welcome") this.welcome = message;
    else if (message.type === "belongings") {
      const { changed_stats, ...changed } = message;
      this.belongings = { ...this.belongings, ...changed };
      if (changed_stats) this.belongings.stats = { ...this.belongings.stats, ...changed_stats };
    } else if (message.type === "panel") this.panel = message.parts.length ? message : null;
    else this.latest.set(message.type, message);
  }

  /** @param {Frame} frame */
  #applyFrame(frame) {
    const oldView = this.view;
    /** @type {Thing[]} */
    const moved = [];
    this.tick = frame[0];
    readEvents(frame, (op, fields) => {
      if (isPrivate(op)) {
        if (op === Op.VIEW) this.view = [fields[0], fields[1]];
        else if (op === Op.MANA) [this.mana, this.maxMana] = fields;
        return this.#tell(op, null, fields);
      }
      const id = fields.shift();
      if (op === Op.ENTER && this.things.has(id)) return;
      const thing = op === Op.ENTER ? this.#enter(id, fields) : this.things.get(id);
      if (!thing) throw new RangeError("an event of an object that is not in view");
      if (op === Op.SWAP) [op, fields] = [Op.PLACE, [thing.x + DX[fields[0]], thing.y + DY[fields[0]], Travel.SWAP]];
      this.#change(thing, op, fields);
      if (op <= Op.PLACE) moved.push(thing);
      this.#tell(op, thing, fields);
    });
    const view = this.view;
    if (!view) return;
    for (const thing of view === oldView ? moved : [...this.things.values()]) {
      const far =
        Math.abs(Math.floor(thing.x / CHUNK_SIZE) - view[0]) > 1 ||
        Math.abs(Math.floor(thing.y / CHUNK_SIZE) - view[1]) > 1;
      if (far && this.things.delete(thing.id)) this.#tell(Op.LEAVE, thing, []);
    }
  }

  /** @type {Listener} */
  #tell(op, thing, fields) {
    for (const listener of this.listeners) listener(op, thing, fields);
  }

  /** @param {number} index */
  #kind(index) {
    const kind = this.scene?.kinds[index];
    if (!kind) throw new RangeError("a kind that is not in the catalogue");
    return kind;
  }

  /** @param {number} id @param {any[]} fields */
  #enter(id, [kind, x, y, facing, state, hp, paceMs, details]) {
    const thing = new Thing(id, this.#kind(kind), x, y, facing, known(state), hp, paceMs, details ?? NO_DETAILS);
    this.things.set(id, thing);
    return thing;
  }

  /** @param {Thing} thing @param {number} op @param {any[]} fields */
  #change(thing, op, fields) {
    const first = fields[0];
    if (op <= Op.LAST_STEP) {
      thing.x += DX[op];
      thing.y += DY[op];
      thing.facing = op;
    } else if (op === Op.STATE) thing.state = fields[0] = known(first);
    else if (op === Op.HURT) thing.hp -= first;
    else if (op === Op.HEAL) thing.hp += first;
    else if (op === Op.FACE) thing.facing = first;
    else if (op === Op.PLACE) {
      if (fields[2] === Travel.JUMP) thing.facing = directionOf(first - thing.x, fields[1] - thing.y);
      [thing.x, thing.y] = fields;
    } else if (op === Op.PACE) thing.paceMs = first;
    else if (op === Op.BECOME) thing.kind = this.#kind(first);
    else if (op === Op.DETAILS) thing.details = first ?? NO_DETAILS;
    else if (op === Op.LEAVE) this.things.delete(thing.id);
  }
}
