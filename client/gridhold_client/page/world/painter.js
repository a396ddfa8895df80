/** Draws the visible part of a map from blocks of cells, each painted once at the art's own size. */

/** @import { Artwork, Piece } from "./artwork.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Box, Screen } from "./pictures.js" */
import { clamp } from "../game/grid.js";
import { INK } from "./palette.js";
import { paint, Pictures, pixelsOf } from "./pictures.js";

const BLOCK_PX = 256;
const MAX_BLOCK_CELLS = 16;
const MAX_KNOWN_BLOCKS = 2 ** 14;
const BAND_CELLS = 2;
const SHADE = 0.57;
const DARK = 120; // red, green and blue together

export class Painter {
  #artwork;
  #blocks = new Pictures(2 ** 24);
  /** @type {Map<string, number[] | null>} a tile of each rhythm of animation in a block; null if the block is empty */
  #animated = new Map();
  /** @type {string | null} */
  #margin = null;
  #side;
  #layers;

  /** @param {Artwork} artwork */
  constructor(artwork) {
    const { layers, cell_width, cell_height } = artwork.scenery;
    this.#artwork = artwork;
    this.#side = clamp(Math.floor(BLOCK_PX / Math.max(cell_width, cell_height)), 1, MAX_BLOCK_CELLS);
    this.#layers = {
      below: layers.filter((layer) => !layer.above && !layer.sorted),
      sorted: layers.filter((layer) => layer.sorted),
      above: layers.filter((layer) => layer.above && !layer.sorted),
    };
  }

  /**
   * @param {Screen} screen @param {Camera} camera @param {"below" | "above"} level @param {number} nowMs
   * @param {Box} view in screen pixels from the map's corner. It is drawn at the origin
   */
  draw(screen, { cellPx }, level, nowMs, view) {
    const { width, height, cell_width, cell_height } = this.#artwork.scenery;
    if (level === "above" && !this.#layers.above.length) return;
    const blockPx = this.#side * cellPx;
    const [right, bottom] = [
      Math.min(view.x + view.width, width * cellPx),
      Math.min(view.y + view.height, height * cellPx),
    ];
    const [across, down] = [cell_width / cellPx, cell_height / cellPx];
    screen.imageSmoothingEnabled = across > 1 || down > 1;
    for (let y = Math.max(view.y, 0); y < bottom; y += blockPx - (y % blockPx)) {
      for (let x = Math.max(view.x, 0); x < right; x += blockPx - (x % blockPx)) {
        const block = this.#block(Math.floor(x / blockPx), Math.floor(y / blockPx), level, nowMs);
        const [wide, high] = [
          Math.min(blockPx - (x % blockPx), right - x),
          Math.min(blockPx - (y % blockPx), bottom - y),
        ];
        if (block)
          screen.drawImage(
            block,
            (x % blockPx) * across,
            (y % blockPx) * down,
            wide * across,
            high * down,
            x - view.x,
            y - view.y,
            wide,
            high,
          );
      }
    }
    screen.imageSmoothingEnabled = false;
  }

  /** The tiles that creatures pass behind and before, from north to south. @param {Camera} camera */
  standing({ left, top, width, height, cellPx }) {
    const { cell_width, cell_height } = this.#artwork.scenery;
    const [across, down] = [cell_width / cellPx, cell_height / cellPx];
    const view = { x: left * across, y: top * down, width: width * across, height: height * down };
    return this.#artwork.pieces(this.#layers.sorted, view).sort((a, b) => a.row - b.row);
  }

  /** @param {Screen} screen @param {Camera} camera @param {Piece} piece @param {number} nowMs */
  drawPiece(screen, { left, top, cellPx }, piece, nowMs) {
    const { cell_width, cell_height } = this.#artwork.scenery;
    const [across, down] = [cellPx / cell_width, cellPx / cell_height];
    const [x, y] = [Math.round(piece.x * across), Math.round(piece.y * down)];
    const [right, bottom] = [Math.round((piece.x + piece.width) * across), Math.round((piece.y + piece.height) * down)];
    if (across < 1) screen.imageSmoothingEnabled = true;
    screen.drawImage(this.#artwork.picture(piece, nowMs), x - left, y - top, right - x, bottom - y);
    if (across < 1) screen.imageSmoothingEnabled = false;
  }

  /**
   * Beyond the edge of a large map its outermost cells go on in shadow, since the camera cannot stop at the edge.
   * A map that the screen shows from side to side is a room, and stands in the dark. So does one with a margin
   * round its walls, which must not be repeated.
   * @param {Screen} screen @param {Camera} camera
   */
  drawSurround(screen, camera) {
    const { left, top, cellPx } = camera;
    const [width, height] = [this.#artwork.scenery.width * cellPx, this.#artwork.scenery.height * cellPx];
    if (left >= 0 && top >= 0 && left + camera.width <= width && top + camera.height <= height) return;
    this.#margin ??= this.#marginColour();
    const isRoom = this.#margin || width < camera.width || height < camera.height;
    screen.fillStyle = this.#margin || INK;
    for (const across of spans(left, camera.width, width, BAND_CELLS * cellPx)) {
      for (const down of spans(top, camera.height, height, BAND_CELLS * cellPx)) {
        if (!across.beyond && !down.beyond) continue;
        screen.setTransform(across.sign, 0, 0, down.sign, across.at, down.at);
        if (!isRoom) {
          const view = { x: across.from, y: down.from, width: across.length, height: down.length };
          this.draw(screen, camera, "below", 0, view);
          this.draw(screen, camera, "above", 0, view);
        }
        screen.globalAlpha = isRoom ? 1 : SHADE;
        screen.fillRect(0, 0, across.length, down.length);
        screen.globalAlpha = 1;
      }
    }
    screen.resetTransform();
  }

  /** The first cell's, if that is dark and blank, and otherwise "". */
  #marginColour() {
    const [block, { cell_width, cell_height }] = [this.#block(0, 0, "below", 0), this.#artwork.scenery];
    if (!block) return "";
    const { data } = pixelsOf(block, [0, 0, cell_width, cell_height]);
    const isBlank = data.every((byte, at) => Math.abs(byte - data[at & 3]) < 4); // private browsing adds noise
    return isBlank && data[0] + data[1] + data[2] <= DARK ? `rgb(${data.slice(0, 3)})` : "";
  }

  /** @param {number} column @param {number} row @param {"below" | "above"} level @param {number} nowMs */
  #block(column, row, level, nowMs) {
    const artwork = this.#artwork;
    const { cell_width, cell_height, background = [0, 0, 0], tiles } = artwork.scenery;
    const [width, height] = [this.#side * cell_width, this.#side * cell_height];
    const pieces = () => artwork.pieces(this.#layers[level], { x: column * width, y: row * height, width, height });
    const key = `${column} ${row} ${level}`;
    if (!this.#animated.has(key)) {
      if (this.#animated.size > MAX_KNOWN_BLOCKS) this.#animated.clear();
      const used = [...new Set(pieces().map((piece) => piece.tile))];
      const moving = used.filter((tile) => tiles[tile].frames.length > 1);
      const rhythms = new Map(moving.map((tile) => [`${tiles[tile].frames.map((frame) => frame.duration_ms)}`, tile]));
      this.#animated.set(key, used.length || level === "below" ? [...rhythms.values()] : null);
    }
    const frames = this.#animated.get(key)?.map((tile) => artwork.frameAt(tile, nowMs));
    if (!frames) return null;
    return this.#blocks.get(`${key}${frames}`, () =>
      paint(width, height, (context) => {
        context.fillStyle = `rgb(${background})`;
        if (level === "below") context.fillRect(0, 0, width, height);
        for (const piece of pieces())
          context.drawImage(artwork.picture(piece, nowMs), piece.x - column * width, piece.y - row * height);
      }),
    );
  }
}

/**
 * Along one axis: the part of the map in view, and its edges, mirrored back and forth so that no seam shows.
 * @param {number} first @param {number} screen @param {number} whole @param {number} band
 */
function spans(first, screen, whole, band) {
  const from = Math.max(first, 0);
  const all = [
    { from, length: Math.max(Math.min(first + screen, whole) - from, 0), at: from - first, sign: 1, beyond: false },
  ];
  for (let turn = 0; -first - turn * band > 0; turn++) {
    all.push({ from: 0, length: band, at: -first - (turn + (turn % 2)) * band, sign: turn % 2 ? 1 : -1, beyond: true });
  }
  for (let turn = 0; whole - first + turn * band < screen; turn++) {
    all.push({
      from: whole - band,
      length: band,
      at: whole - first + (turn + 1 - (turn % 2)) * band,
      sign: turn % 2 ? 1 : -1,
      beyond: true,
    });
  }
  return all;
}
