/** A map's tiles: the picture of each, and which of them show in a rectangle. Lengths are in the map's own pixels. */

/** @import { Layer, Scenery, Tile } from "../net/protocol.js" */
/** @import { Box } from "./pictures.js" */
import { overlap, paint, Pictures, recolour } from "./pictures.js";

const MAX_REACH_CELLS = 256; // how far from its own cell a tile still shows
const MAX_PIECES = 2 ** 14; // far more than a real map piles in one place

/** A tile in its place. Its `row` sorts it among creatures. @typedef {Box & {tile: number, tint?: number[], row: number}} Piece */

/** What it covers, from the corner of its cell or stamp. @param {Tile} tile @returns {Box} */
function boxOf({ size, transpose, degrees = 0, offset: [x, y] = [0, 0] }) {
  const [width, height] = transpose ? [size[1], size[0]] : size;
  const [cos, sin] = [Math.cos, Math.sin].map((ratio) => Math.abs(ratio((degrees * Math.PI) / 180)));
  return { x, y, width: Math.round(width * cos + height * sin), height: Math.round(width * sin + height * cos) };
}

export class Artwork {
  #images;
  #pictures = new Pictures(2 ** 24);
  #boxes;
  /** @type {Map<Layer, {reach: number[], stamps: Piece[]}>} how far its tiles stand out left, up, right and down */
  #indexes = new Map();

  /** @param {Scenery} scenery @param {(ImageBitmap | null)[]} images */
  constructor(scenery, images) {
    this.scenery = scenery;
    this.#images = images;
    this.#boxes = scenery.tiles.map(boxOf);
    for (const layer of scenery.layers) this.#indexes.set(layer, this.#index(layer));
  }

  /** @param {number} tile @param {number} nowMs */
  frameAt(tile, nowMs) {
    const { frames } = this.scenery.tiles[tile];
    if (frames.length === 1) return 0;
    let left = nowMs % frames.reduce((sum, frame) => sum + (frame.duration_ms ?? 1), 0);
    return Math.max(
      frames.findIndex((frame) => (left -= frame.duration_ms ?? 1) < 0),
      0,
    );
  }

  /** Flipped, turned and tinted. @param {{tile: number, tint?: number[]}} piece @param {number} nowMs */
  picture({ tile: index, tint }, nowMs) {
    const frame = this.frameAt(index, nowMs);
    return this.#pictures.get(`${index} ${frame} ${tint}`, () => {
      const [tile, { width, height }] = [this.scenery.tiles[index], this.#boxes[index]];
      const { image, rect } = tile.frames[frame];
      return paint(width, height, (context) => {
        const source = this.#images[image];
        context.translate(width / 2, height / 2);
        context.rotate(((tile.degrees ?? 0) * Math.PI) / 180);
        context.scale(tile.flip_x ? -1 : 1, tile.flip_y ? -1 : 1);
        if (tile.transpose) context.transform(0, 1, 1, 0, 0, 0);
        if (source) context.drawImage(source, ...rect, -tile.size[0] / 2, -tile.size[1] / 2, ...tile.size);
        if (tint)
          recolour(context, (data, at) => tint.forEach((share, channel) => (data[at + channel] *= share / 255)));
      });
    });
  }

  /** In drawing order. @param {Layer[]} layers @param {Box} view */
  pieces(layers, view) {
    /** @type {Piece[]} */
    const found = [];
    for (const layer of layers) {
      const { reach, stamps } = this.#indexes.get(layer) ?? this.#index(layer);
      if (layer.cells) this.#addCells(found, layer, layer.cells, reach, view);
      if (stamps.length && (layer.repeat_x || layer.repeat_y)) addRepeated(found, layer, stamps[0], view);
      else for (const stamp of stamps) if (overlap(stamp, view)) found.push(stamp);
    }
    return found.slice(0, MAX_PIECES);
  }

  /** @param {Layer} layer */
  stampsOf(layer) {
    return this.#indexes.get(layer)?.stamps ?? [];
  }

  /** @param {Layer} layer */
  #index({ cells, stamps = [], tint, offset = [0, 0] }) {
    const { cell_width: width, cell_height: height } = this.scenery;
    const used = new Uint8Array(this.#boxes.length + 1);
    for (let at = 0; cells && at < cells.length; at++) used[cells[at]] = 1;
    let reach = [0, 0, 0, 0];
    this.#boxes.forEach((box, tile) => {
      if (!used[tile + 1]) return;
      const out = [-box.x / width, -box.y / height, (box.x + box.width) / width - 1, (box.y + box.height) / height - 1];
      reach = reach.map((most, side) => Math.max(most, Math.min(Math.ceil(out[side]), MAX_REACH_CELLS)));
    });
    const placed = stamps.map(([tile, left, top]) => {
      const box = this.#boxes[tile];
      const [x, y] = [box.x + left + offset[0], box.y + top + offset[1]];
      return { x, y, width: box.width, height: box.height, tile, tint, row: Math.floor((y + box.height - 1) / height) };
    });
    return { reach, stamps: placed };
  }

  /** @param {Piece[]} found @param {Layer} layer @param {Uint16Array} cells @param {number[]} reach @param {Box} view */
  #addCells(found, { tint, offset = [0, 0] }, cells, reach, view) {
    const { width, height, cell_width: cellWidth, cell_height: cellHeight, leftwards, upwards } = this.scenery;
    const left = Math.max(Math.floor((view.x - offset[0]) / cellWidth) - reach[2], 0);
    const top = Math.max(Math.floor((view.y - offset[1]) / cellHeight) - reach[3], 0);
    const right = Math.min(Math.floor((view.x + view.width - offset[0]) / cellWidth) + reach[0], width - 1);
    const bottom = Math.min(Math.floor((view.y + view.height - offset[1]) / cellHeight) + reach[1], height - 1);
    for (let down = 0; down <= bottom - top; down++) {
      const row = upwards ? bottom - down : top + down;
      for (let across = 0; across <= right - left; across++) {
        const column = leftwards ? right - across : left + across;
        const tile = cells[row * width + column] - 1;
        if (tile < 0 || tile >= this.#boxes.length) continue;
        const box = this.#boxes[tile];
        const x = box.x + column * cellWidth + offset[0];
        const y = box.y + row * cellHeight + offset[1];
        const piece = { x, y, width: box.width, height: box.height, tile, tint, row };
        if (overlap(piece, view)) found.push(piece);
      }
    }
  }
}

/** @param {Piece[]} found @param {Layer} layer @param {Piece} stamp @param {Box} view */
function addRepeated(found, layer, stamp, view) {
  /** @param {boolean | undefined} repeats @param {number} at @param {number} step @param {number} from @param {number} length */
  const places = (repeats, at, step, from, length) => {
    const first = at + Math.floor((from - at) / step) * step;
    return repeats
      ? Array.from({ length: Math.ceil((from + length - first) / step) }, (_, count) => first + count * step)
      : [at];
  };
  for (const y of places(layer.repeat_y, stamp.y, stamp.height, view.y, view.height)) {
    for (const x of places(layer.repeat_x, stamp.x, stamp.width, view.x, view.width)) found.push({ ...stamp, x, y });
  }
}
