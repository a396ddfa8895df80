/** Which part of the map is on screen, and how large. Pixels are the device's, so that nothing is ever blurred. */

/** @import { Cell, Grid } from "../game/grid.js" */
/** @import { Box } from "./pictures.js" */
import { CHUNK_SIZE } from "../game/events.js";
import { clamp } from "../game/grid.js";

export const ART_PX = 16; // the side of a cell in the engine's own art
const REACH_CELLS = CHUNK_SIZE; // the server shows at least this far each way, so the page shows no farther
const MAX_LEAN = 0.4; // how far from the centre the player may stand beside the map's edge, of half the screen
const CLEARANCE_CELLS = 1.5; // between the player and a window
const SLIDE = 0.25; // of the way that is left, in each frame
const MIN_CELL_CSS_PX = 28;
const MIN_TEXT_SCALE = 1.4;
const MAX_ENLARGEMENT = 1.5; // for the sake of crisp art

export class Camera {
  width = 1;
  height = 1;
  /** Screen pixels in a CSS pixel. */
  ratio = 1;
  cellPx = ART_PX;
  /** Screen pixels in a pixel of the engine's art. */
  zoom = 1;
  /** The same for text and bars. */
  scale = 2;
  /** The screen's top left corner, from the map's. */
  left = 0;
  top = 0;
  /** @type {Box | null} a window beside which play goes on, in screen pixels */
  cover = null;
  #slid = [0, 0];

  /** @param {number} width @param {number} height @param {number} ratio @param {number} cellPixels of the world's art */
  fit(width, height, ratio, cellPixels) {
    const least = Math.max(Math.max(width, height) / (2 * REACH_CELLS), MIN_CELL_CSS_PX * ratio);
    const usual = Math.ceil(least / ART_PX) * ART_PX;
    let crisp = usual;
    while (crisp % cellPixels && crisp <= usual * MAX_ENLARGEMENT) crisp += ART_PX;
    this.cellPx = crisp <= usual * MAX_ENLARGEMENT ? crisp : usual;
    this.zoom = this.cellPx / ART_PX;
    const [across, down] = [width / ratio, height / ratio];
    const roomy = Math.max(
      Math.floor(Math.min(across / 640, down / 360)),
      across >= 960 && down >= 600 ? 2 : MIN_TEXT_SCALE,
    );
    this.scale = Math.max(Math.round(roomy * ratio), 2);
    Object.assign(this, { width, height, ratio });
  }

  /** It leans away from the edges of the map, to show less of the void. @param {Cell} centre @param {Grid} grid */
  lookAt([x, y], grid) {
    this.left = this.#corner(x, this.width, grid.width);
    this.top = this.#corner(y, this.height, grid.height);
    this.#slid = this.#wayOut(this.x(x), this.y(y)).map((to, axis) => to + (this.#slid[axis] - to) * (1 - SLIDE));
    this.left -= Math.round(this.#slid[0]);
    this.top -= Math.round(this.#slid[1]);
  }

  /** The shortest move that brings a point from under the cover, and keeps it in the middle of the screen. @param {number} x @param {number} y */
  #wayOut(x, y) {
    const [{ cover, width, height }, room] = [this, CLEARANCE_CELLS * this.cellPx];
    if (!cover) return [0, 0];
    const [left, right] = [cover.x - room - x, cover.x + cover.width + room - x];
    const [up, down] = [cover.y - room - y, cover.y + cover.height + room - y];
    if (left >= 0 || right <= 0 || up >= 0 || down <= 0) return [0, 0];
    const ways = [...[left, right].map((dx) => [dx, 0]), ...[up, down].map((dy) => [0, dy])]
      .filter(([dx, dy]) =>
        dx ? Math.abs(x + dx - width / 2) < width / 4 : Math.abs(y + dy - height / 2) < height / 4,
      )
      .sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
    return ways.at(0) ?? [0, 0];
  }

  /** @param {number} at @param {number} screenPx @param {number} mapCells */
  #corner(at, screenPx, mapCells) {
    const half = screenPx / 2 / this.cellPx;
    const wanted = mapCells <= 2 * half ? (mapCells - 1) / 2 : clamp(at, half - 0.5, mapCells - 0.5 - half);
    const slack = Math.min(REACH_CELLS - half, half * MAX_LEAN);
    return Math.round((clamp(wanted, at - slack, at + slack) + 0.5) * this.cellPx) - (screenPx >> 1);
  }

  /** On screen. A whole number is a cell's centre. @param {number} x */
  x(x) {
    return Math.round((x + 0.5) * this.cellPx) - this.left;
  }

  /** @param {number} y */
  y(y) {
    return Math.round((y + 0.5) * this.cellPx) - this.top;
  }

  /** @param {Cell} pixel @returns {Cell} */
  cellAt([x, y]) {
    return [Math.floor((x + this.left) / this.cellPx), Math.floor((y + this.top) / this.cellPx)];
  }
}
