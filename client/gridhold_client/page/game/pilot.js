/** Moves the player: by the held direction, or else on the errand that a click gave. */

/** @import { Cell } from "./grid.js" */
/** @import { Mirror, Thing } from "./mirror.js" */
/** @import { Act } from "./prediction.js" */
/** @import { Skills } from "./skills.js" */
import { State } from "./events.js";
import { distance, same, stepsBetween } from "./grid.js";
import { Predictor } from "./prediction.js";
import { Route } from "./route.js";
import { isUsable, stance } from "./sides.js";

export class Pilot {
  /** @type {Route | null} */
  route = null;
  /** @type {number | null} the id of what to fight or use at the route's end */
  target = null;
  #mirror;
  #act;
  #skills;

  /** @param {Mirror} mirror @param {Act} act @param {Skills} skills */
  constructor(mirror, act, skills) {
    this.predictor = new Predictor(mirror, act);
    this.#mirror = mirror;
    this.#act = act;
    this.#skills = skills;
  }

  /** @param {Cell} cell */
  walkTo(cell) {
    if (this.target === null && this.route && same(this.route.goal, cell)) return;
    [this.route, this.target] = [new Route(this.#mirror, cell, this.#mirror.grid.isBlocked(...cell)), null];
  }

  /** @param {Thing} thing */
  approach(thing) {
    [this.route, this.target] = [new Route(this.#mirror, thing.cell, true), thing.id];
  }

  /** Whom the player clicked on to fight. */
  get foe() {
    const { things, scene, companions } = this.#mirror;
    const target = things.get(this.target ?? -1);
    return target && scene && stance(scene, target, companions) === "foe" ? target : null;
  }

  stop() {
    this.route = this.target = null;
  }

  /** What the interact key would use: loot first, then whatever is nearest. */
  withinReach() {
    const [{ things, scene }, { cell }] = [this.#mirror, this.predictor];
    let [best, bestRank] = [/** @type {Thing | null} */ (null), Infinity];
    for (const thing of things.values()) {
      if (
        stepsBetween(cell, thing.cell) > 1 ||
        !isUsable(thing) ||
        thing.details.reserved?.includes(scene?.you ?? -1) === false
      )
        continue;
      const rank = distance(cell, thing.cell) + (thing.kind.category === "item" ? 0 : 2);
      if (rank < bestRank) [best, bestRank] = [thing, rank];
    }
    return best;
  }

  /** @param {number} now @param {number | null} direction @param {boolean} jump */
  update(now, direction, jump) {
    const { predictor } = this;
    if (direction !== null || jump || this.#mirror.me?.dead !== false) this.stop();
    const target = this.#trackTarget();
    const route = this.route;
    if (!route) return predictor.update(now, direction, jump);
    const [foe, slot] = [this.foe, this.#skills.weaponSlot];
    if (foe && slot !== null && this.#canShoot(slot, foe)) {
      predictor.update(now);
      return this.#strike(slot, foe);
    }
    predictor.follow(now, route);
    if (route.failed) return this.stop();
    // One who walks would be off again by the time that our step is over.
    if (!route.arrived(predictor.cell) || (predictor.moving && !target?.kind.walks)) return;
    if (foe && slot !== null) return this.#strike(slot, foe);
    if (target && isUsable(target)) this.#act("interact", { id: target.id });
    this.stop();
  }

  /** It waits for mana, as a held key does. @param {number} slot @param {Thing} foe */
  #strike(slot, foe) {
    if (this.#skills.affordable(slot)) this.#skills.use(slot, foe.cell);
  }

  /** @param {number} slot @param {Thing} foe */
  #canShoot(slot, foe) {
    const [skill, { cell }] = [this.#skills.inSlot(slot), this.predictor];
    return (
      skill?.shape === "shot" && distance(cell, foe.cell) <= skill.range - 1 && this.#mirror.grid.canSee(cell, foe.cell)
    );
  }

  #trackTarget() {
    if (this.target === null || !this.route) return null;
    const target = this.#mirror.things.get(this.target);
    if (!target || target.dead || (target.state === State.RETURN && this.foe)) {
      this.stop();
      return null;
    }
    if (!same(target.cell, this.route.goal)) this.approach(target);
    return target;
  }
}
