/** Where a skill goes, given what the player points at and whom they are fighting. */

/** @import { Skill } from "../net/protocol.js" */
/** @import { Cell } from "./grid.js" */
/** @import { Mirror, Thing } from "./mirror.js" */
import { State } from "./events.js";
import { distance } from "./grid.js";
import { stance } from "./sides.js";

/**
 * Null is the way that the player faces.
 * @param {Mirror} mirror @param {Skill} skill @param {Cell} own @param {Cell | null} pointed @param {Thing | null} foe
 */
export function aim(mirror, skill, own, pointed, foe) {
  if (skill.shape === "self") return null;
  if (pointed && skill.shape !== "melee") return pointed;
  return skill.friendly ? neediest(mirror, skill, own) : (foe?.cell ?? null);
}

/** For a thumb, which cannot point. It never picks a fight with a player. @param {Mirror} mirror @param {Skill} skill @param {Cell} own */
export function nearestFoe(mirror, skill, own) {
  const scene = mirror.scene;
  /** @param {Thing} thing */
  const isFair = (thing) =>
    thing.kind.category === "monster" && thing.state !== State.RETURN && thing.details.owner === undefined;
  return inReach(mirror, skill, own).find((thing) => scene && isFair(thing) && stance(scene, thing) === "foe") ?? null;
}

/** @param {Mirror} mirror @param {Skill} skill @param {Cell} own @param {Cell} cell */
export function reaches({ grid }, skill, own, cell) {
  return distance(own, cell) <= skill.range + (skill.shape === "melee" ? 0.5 : 0) && grid.canSee(own, cell);
}

/** The living, the nearest first. @param {Mirror} mirror @param {Skill} skill @param {Cell} own */
function inReach(mirror, skill, own) {
  return [...mirror.things.values()]
    .filter((thing) => thing !== mirror.me && thing.hp > 0 && reaches(mirror, skill, own, thing.cell))
    .sort((a, b) => distance(own, a.cell) - distance(own, b.cell));
}

/** The most hurt friend in reach, or else the nearest. Only an area can meet its own user. @param {Mirror} mirror @param {Skill} skill @param {Cell} own */
function neediest(mirror, skill, own) {
  const { scene, companions } = mirror;
  const friends = inReach(mirror, skill, own).filter((it) => scene && stance(scene, it, companions) === "friend");
  if (mirror.me && skill.shape === "area") friends.unshift(mirror.me);
  const worst = friends.sort((a, b) => a.hp / (a.maxHp || 1) - b.hp / (b.maxHp || 1)).at(0);
  return worst === mirror.me ? own : (worst?.cell ?? null);
}
