/** Who is the player's friend and who their foe, by the server's rule, and what can be done with a thing. */

/** @import { Scene } from "../net/protocol.js" */
/** @import { Thing } from "./mirror.js" */
import { t } from "../language.js";

export const PLAYERS = "players";

/** @param {Thing} thing */
export const sideOf = (thing) => thing.details.side || thing.kind.side;

/**
 * Where players can hurt each other, their side is its own enemy, but for the player and their own pets.
 * @param {Scene} scene @param {Thing} thing @returns {"friend" | "foe" | "neutral"}
 */
export function stance(scene, thing) {
  const side = sideOf(thing);
  if (side !== PLAYERS) return (scene.sides[PLAYERS]?.enemies ?? ["monsters"]).includes(side) ? "foe" : "neutral";
  return scene.pvp && scene.you !== thing.id && scene.you !== thing.details.owner ? "foe" : "friend";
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
