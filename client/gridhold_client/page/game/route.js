/** The way to a cell: round solid things, and through no portal by accident. */

/** @import { Cell } from "./grid.js" */
/** @import { Mirror, Thing } from "./mirror.js" */
import { directionOf, same, stepsBetween } from "./grid.js";
import { search, spot } from "./search.js";
import { stance } from "./sides.js";

const SEARCH_BUDGET = 20_000; // cells; a longer way is walked in stretches
const SIDESTEP_CELLS = 6;
const SIDESTEP_BUDGET = 60;

/** @param {Thing} thing */
const isFighter = ({ kind }) => kind.category === "player" || kind.category === "monster";

/** Whether the player's step into its cell would be refused. Any pet makes way, as do all who walk but foes. @param {Mirror} mirror @param {Thing} thing */
function blocks(mirror, thing) {
  const { scene } = mirror;
  if (!thing.solid || !scene || thing.id === scene.you) return false;
  if (!(isFighter(thing) || thing.kind.walks)) return true;
  return thing.details.owner === undefined && stance(scene, thing, mirror.companions) === "foe";
}

/** @param {Mirror} mirror @param {Cell} cell */
const thingsOn = (mirror, [x, y]) => [...mirror.things.values()].filter((thing) => thing.x === x && thing.y === y);

/** @param {Mirror} mirror @param {Cell} cell */
export const isTaken = (mirror, cell) => thingsOn(mirror, cell).some((thing) => blocks(mirror, thing));

/** @param {Mirror} mirror @param {Cell} cell */
export function portalAt({ scene }, [x, y]) {
  return scene?.portals.find(
    (gate) => x >= gate.x && y >= gate.y && x < gate.x + gate.width && y < gate.y + gate.height,
  );
}

/** It is planned again whenever the player strays, or something gets in the way. */
export class Route {
  /** There is no way, or the player has left the zone. */
  failed = false;
  /** @type {Cell[]} the plan, from the player's cell on */
  #cells = [];
  /** @type {Map<number, number>} remembered, or a closed door would lure us back once out of view */
  #fixtures = new Map();
  #mirror;
  #zone;
  #grid;
  #beside;

  /** @param {Mirror} mirror @param {Cell} goal @param {boolean} beside to end next to it, as for a creature or a chest */
  constructor(mirror, goal, beside) {
    this.goal = goal;
    this.#mirror = mirror;
    this.#zone = mirror.scene?.zone;
    this.#grid = mirror.grid;
    this.#beside = beside;
  }

  /** Beside it is not across the corner of a wall, which nothing reaches past. @param {Cell} cell */
  arrived(cell) {
    const [[x, y], [goalX, goalY], { grid }] = [cell, this.goal, this.#mirror];
    if (!this.#beside || stepsBetween(cell, this.goal) !== 1) return same(cell, this.goal);
    return x === goalX || y === goalY || !(grid.isBlocked(x, goalY) || grid.isBlocked(goalX, y));
  }

  /** Null if it has arrived or failed, or must wait for a creature to move. @param {Cell} cell */
  nextDirection(cell) {
    const mirror = this.#mirror;
    this.failed ||= mirror.scene?.zone !== this.#zone;
    if (this.failed || this.arrived(cell)) return null;
    if (this.#cells.length > 1 && same(this.#cells[1], cell)) this.#cells.shift();
    if (this.#cells.length < 2 || this.#grid !== mirror.grid || stepsBetween(cell, this.#cells[0]) > 1)
      this.#plan(cell);
    if (this.failed) return null;
    // Friends are walked round too, where there is room, as a swap would push them back.
    if (
      !same(this.#cells[0], cell) ||
      thingsOn(mirror, this.#cells[1]).some((thing) => thing.solid && thing !== mirror.me)
    ) {
      this.#sidestep(cell);
      if (!same(this.#cells[0], cell) || isTaken(mirror, this.#cells[1])) this.#plan(cell);
      if (this.failed || isTaken(mirror, this.#cells[1])) return null;
    }
    return directionOf(this.#cells[1][0] - cell[0], this.#cells[1][1] - cell[1]);
  }

  /** Rejoins the plan a few cells on, if it can. In a crowd that saves a whole search at nearly every step. @param {Cell} start */
  #sidestep(start) {
    const avoid = this.#portalsToAvoid();
    for (const thing of this.#mirror.things.values()) if (thing.solid) avoid.add(spot(thing.x, thing.y));
    const last = Math.min(this.#cells.length - 1, SIDESTEP_CELLS - 2);
    let rejoin = Math.min(2, last);
    while (rejoin < last && avoid.has(spot(...this.#cells[rejoin]))) rejoin++;
    const { cells, found } = search(this.#grid, start, this.#cells[rejoin], avoid, SIDESTEP_BUDGET);
    if (found && cells.length > 1 && cells.length <= SIDESTEP_CELLS)
      this.#cells = [...cells, ...this.#cells.slice(rejoin + 1)];
  }

  #portalsToAvoid() {
    const wanted = this.#beside ? undefined : portalAt(this.#mirror, this.goal);
    /** @type {Set<number>} */
    const spots = new Set();
    for (const portal of this.#mirror.scene?.portals ?? []) {
      const count = portal === wanted ? 0 : portal.width * portal.height;
      for (let at = 0; at < count; at++)
        spots.add(spot(portal.x + (at % portal.width), portal.y + Math.floor(at / portal.width)));
    }
    return spots;
  }

  /** @param {Cell} start */
  #plan(start) {
    const mirror = this.#mirror;
    const grid = (this.#grid = mirror.grid);
    const creatures = [];
    for (const thing of mirror.things.values()) {
      this.#fixtures.delete(thing.id);
      if (!blocks(mirror, thing)) continue;
      if (isFighter(thing)) creatures.push(spot(thing.x, thing.y));
      else this.#fixtures.set(thing.id, spot(thing.x, thing.y));
    }
    const fixed = new Set([...this.#portalsToAvoid(), ...this.#fixtures.values()]);
    const canEnd =
      grid.contains(...this.goal) && (this.#beside || !(grid.isBlocked(...this.goal) || fixed.has(spot(...this.goal))));
    // Creatures move, so a way through them is worth waiting for.
    this.#cells =
      (canEnd && (this.#search(start, new Set([...fixed, ...creatures])) ?? this.#search(start, fixed))) || [];
    this.failed = !this.#cells.length;
  }

  /** @param {Cell} start @param {Set<number>} avoid */
  #search(start, avoid) {
    const { cells, exhausted } = search(this.#grid, start, this.goal, avoid, SEARCH_BUDGET);
    return cells.length > 1 && (!exhausted || this.arrived(cells[cells.length - 1])) ? cells : null;
  }
}
