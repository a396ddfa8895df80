/** Small signs of whose side a creature is on, and what ails it. Each differs in shape, not in colour alone. */

/** @import { Thing } from "../game/mirror.js" */
/** @import { Effect, Scene } from "../net/protocol.js" */
import { stance } from "../game/sides.js";
import { DIM, GOLD, GREEN, ICE, INK, ORANGE, PAPER, RED, SALMON, SKY, VIOLET } from "./palette.js";
import { paint, shared } from "./pictures.js";

const SQUARE = "## ##";
const PEAK = "..#.. .###. #####";
const DIAMOND = "..#.. .###. ##### .###. ..#..";
export const STAR = ".#. ### .#.";
export const FETTERS = "#...........# ##..#...#..## .###########.";

/** The colours of its name and bar, its badge overhead, and its dot on the minimap. @typedef {ReturnType<typeof style>} Style */
/** @param {string} name @param {string} bar @param {string} badge @param {string} dot @param {string} dotColour */
const style = (name, bar, badge, dot, dotColour, hostile = false) => ({ name, bar, badge, dot, dotColour, hostile });
const FOE = style(SALMON, RED, "", PEAK, RED, true);
const RIVAL = style(SALMON, RED, "#...# .#.#. ..#.. .#.#. #...#", PEAK, ORANGE, true); // who elsewhere would be a friend
const PLAYER = style(ICE, GREEN, "", SQUARE, ICE);
export const FELLOW = style(SKY, GREEN, DIAMOND, DIAMOND, SKY); // of the party
const GUARD = style(ICE, ICE, "##### ##### ##### .###. ..#..", STAR, ICE);
const OWN_PET = style(GREEN, GREEN, "##.## ##### ##### .###. ..#..", STAR, GREEN);
const PET = style(ICE, ICE, "##.## #.#.# #...# .#.#. ..#..", STAR, ICE);
const NEUTRAL = style(PAPER, DIM, ".###. #...# #...# #...# .###.", "### #.# ###", PAPER);
const FIXTURE = style(PAPER, DIM, "", SQUARE, ORANGE);
const OTHER = style(PAPER, DIM, "", "", PAPER);
const OF_CATEGORY = new Map([
  ["npc", style(GOLD, GOLD, "", SQUARE, GOLD)],
  ["chest", FIXTURE],
  ["door", FIXTURE],
  ["item", style(PAPER, DIM, "", "#", PAPER)],
]);

/** By what it is to the player. @param {Scene} scene @param {Thing} thing @param {{id: number}[]} party */
export function styleOf(scene, thing, party) {
  const [{ category }, { owner }] = [thing.kind, thing.details];
  if (category !== "player" && category !== "monster") return OF_CATEGORY.get(category) ?? OTHER;
  const attitude = stance(scene, thing, party);
  if (attitude === "foe") return category === "player" || owner !== undefined ? RIVAL : FOE;
  if (attitude === "neutral") return NEUTRAL;
  if (category === "player") return party.some(({ id }) => id === thing.id) ? FELLOW : PLAYER;
  return owner === undefined ? GUARD : owner === scene.you ? OWN_PET : PET;
}

/** It points down if it is harmful, and otherwise up. @param {Effect} effect @param {number} scale */
export const effectMark = ({ harmful, tint }, scale) =>
  mark(harmful ? "##### .###. ..#.." : PEAK, tint || VIOLET, scale);

/** Rows of # and dots, with a thin dark outline. @param {string} pattern @param {string} colour @param {number} scale */
export function mark(pattern, colour, scale) {
  return shared.get(`${pattern}${colour}${scale}`, () => {
    const [rows, rim] = [pattern.split(" "), (scale + 1) >> 1];
    return paint(rows[0].length * scale + 2 * rim, rows.length * scale + 2 * rim, (context) => {
      for (const inset of [0, rim]) {
        const side = scale + 2 * (rim - inset);
        context.fillStyle = inset ? colour : INK;
        rows.forEach((row, y) =>
          [...row].forEach(
            (sign, x) => sign === "#" && context.fillRect(x * scale + inset, y * scale + inset, side, side),
          ),
        );
      }
    });
  });
}
