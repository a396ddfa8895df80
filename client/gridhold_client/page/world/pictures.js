/** Making small pictures, and keeping those in use. */

import { plain } from "../net/bytes.js";

/** @typedef {OffscreenCanvasRenderingContext2D} Easel */
/** @typedef {CanvasRenderingContext2D} Screen */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */

const SCRATCH_PX = 256;
/** @type {Easel | undefined} */
let scratch;

/** @param {Box} a @param {Box} b */
export const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** In main memory, since a sleeping phone loses what its GPU holds. @param {number} width @param {number} height */
export function easel(width, height) {
  const canvas = new OffscreenCanvas(Math.max(width, 1), Math.max(height, 1));
  const context = /** @type {Easel} */ (canvas.getContext("2d", { willReadFrequently: true }));
  context.imageSmoothingEnabled = false;
  return context;
}

/** @type {Easel[]} Making one costs more than painting a tile on it, and a map has hundreds of tiles. */
const spareEasels = [];

/** @param {number} width @param {number} height @param {(context: Easel) => void} draw */
export function paint(width, height, draw) {
  const context = spareEasels.pop() ?? easel(width, height);
  Object.assign(context.canvas, { width: Math.max(width, 1), height: Math.max(height, 1) });
  context.imageSmoothingEnabled = false;
  context.save(); // in case a browser resets nothing when the size stays the same
  draw(context);
  context.restore();
  spareEasels.push(context);
  return context.canvas.transferToImageBitmap(); // which leaves it blank
}

/** With the hard edges of pixel art. @param {number} width @param {number} height @param {(x: number, y: number) => number[] | null} rgba at a pixel's centre, from the picture's */
export function plot(width, height, rgba) {
  const image = new ImageData(width, height);
  for (let at = 0; at < width * height; at++) {
    const colour = rgba((at % width) + 0.5 - width / 2, Math.floor(at / width) + 0.5 - height / 2);
    if (colour) image.data.set(colour, 4 * at);
  }
  return paint(width, height, (context) => context.putImageData(image, 0, 0));
}

/** @param {Easel} context @param {(data: Uint8ClampedArray, at: number) => void} change given each pixel's red */
export function recolour(context, change) {
  const image = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  for (let at = 0; at < image.data.length; at += 4) change(image.data, at);
  context.putImageData(image, 0, 0);
}

/** @param {ImageBitmap} picture @param {number[]} rectangle */
export function pixelsOf(picture, [x, y, width, height] = [0, 0, picture.width, picture.height]) {
  const context =
    Math.max(width, height) > SCRATCH_PX ? easel(width, height) : (scratch ??= easel(SCRATCH_PX, SCRATCH_PX));
  context.clearRect(0, 0, width, height);
  context.drawImage(picture, x, y, width, height, 0, 0, width, height);
  return context.getImageData(0, 0, width, height);
}

/** The box around what is visible. @param {ImageData} image @returns {Box} */
export function visibleBox({ data, width, height }) {
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let at = 0; at < width * height; at++) {
    if (data[4 * at + 3] < 4) continue; // private browsing adds noise
    bottom = Math.floor(at / width) + 1;
    top = Math.min(top, bottom - 1);
    left = Math.min(left, at % width);
    right = Math.max(right, (at % width) + 1);
  }
  return right ? { x: left, y: top, width: right - left, height: bottom - top } : { x: 0, y: 0, width: 0, height: 0 };
}

/** @param {Uint8Array} file */
export const decodeImage = (file) => createImageBitmap(new Blob([plain(file)]), { colorSpaceConversion: "none" });

/** Keeps those that were used lately: when it is full, all go that were not used since it was last full. */
export class Pictures {
  /** @type {Map<string, ImageBitmap>} */
  #young = new Map();
  /** @type {Map<string, ImageBitmap>} */
  #old = new Map();
  #pixels = 0;
  #mostPixels;

  /** @param {number} mostPixels */
  constructor(mostPixels) {
    this.#mostPixels = mostPixels;
  }

  /** @param {string} key @param {() => ImageBitmap} make */
  get(key, make) {
    let picture = this.#young.get(key);
    if (picture) return picture;
    picture = this.#old.get(key) ?? make();
    if ((this.#pixels += picture.width * picture.height + 256) > this.#mostPixels) {
      [this.#old, this.#young, this.#pixels] = [this.#young, new Map(), 0];
    }
    this.#young.set(key, picture);
    return picture;
  }

  clear() {
    this.#young.clear();
    this.#old.clear();
  }
}

/** For words, bars and shapes, which no map or world owns. */
export const shared = new Pictures(2 ** 23);
