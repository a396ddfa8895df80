/** Who is the player's friend and who their foe, by the server's rule, and what can be done with a thing. */

/** @import { Scene } from "../net/protocol.js" */
/** @import { Mirror, Thing } from "./mirror.js" */
import { t } from "../language.js";
import { State } from "./events.js";
import { distance } from "./grid.js";

const PLAYERS = "players";
const FIGHT_CELLS = 8;
/** @type {number[]} */
const FIGHTING = [State.CHASE, State.ATTACK, State.HIT];

/** @param {Thing} thing */
const sideOf = (thing) => thing.details.side || thing.kind.side;

/**
 * Where players can hurt each other, their side is its own enemy, but for the player, `party` and their pets.
 * @param {Scene} scene @param {Thing} thing @param {{id: number}[]} party @returns {"friend" | "foe" | "neutral"}
 */
export function stance(scene, thing, party = []) {
  const side = sideOf(thing);
  if (side !== PLAYERS) return (scene.sides[PLAYERS]?.enemies ?? ["monsters"]).includes(side) ? "foe" : "neutral";
  const principal = thing.details.owner ?? thing.id;
  return scene.pvp && principal !== scene.you && !party.some(({ id }) => id === principal) ? "foe" : "friend";
}

/** Whether a foe is at it nearby. A press on a player is then meant for the fight. @param {Mirror} mirror */
export function isFighting({ me, scene, things, companions }) {
  if (!me || !scene || scene.safe) return false;
  return [...things.values()].some(
    (it) =>
      (FIGHTING.includes(it.state) || (scene.pvp && it.kind.category === "player")) &&
      distance(it.cell, me.cell) <= FIGHT_CELLS &&
      stance(scene, it, companions) === "foe",
  );
}

/** Whether it can be picked up, talked to or opened. @param {Thing} thing */
export function isUsable({ kind: { category }, solid }) {
  return category === "item" || (solid && ["npc", "chest", "door"].includes(category));
}

/** The worst of what its effects forbid, in a word. @param {Thing} thing */
export function hindrance(thing) {
  if (thing.isKeptFrom("move")) return thing.isKeptFrom("attack") ? t("Stunned") : t("Rooted");
  return thing.isKeptFrom("attack") ? t("Disarmed") : thing.isKeptFrom("cast") ? t("Silenced") : "";
}
