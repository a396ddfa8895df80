/** The colours of the pygame window. */

export const INK = "#120f1c";
export const WELL = "#1b182a";
export const DIM = "#a6a0c0";
export const PAPER = "#f4ecda";
export const WHITE = "#ffffff";
export const GOLD = "#ffd060";
export const ORANGE = "#ff9840";
export const RED = "#de3e4a";
export const SALMON = "#ff8c80";
export const GREEN = "#74d060";
export const BLUE = "#4684e8";
export const ICE = "#90dcff";
export const SKY = "#80a8ff";
export const VIOLET = "#ce9cff";

/** @param {string} colour #rrggbb */
export const channels = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

/** `share` of the way from the first colour to the second. @param {string} first @param {string} second @param {number} share */
export function mix(first, second, share) {
  const to = channels(second);
  return `rgb(${channels(first).map((from, at) => Math.round(from + (to[at] - from) * share))})`;
}
