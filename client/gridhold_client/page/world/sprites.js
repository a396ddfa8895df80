/** The world's sprites. Each is decoded when it is first wanted, and drawn straight from its sheet. */

/** @import { Assets } from "../net/assets.js" */
/** @import { Scene, Sheet, SheetFrame } from "../net/protocol.js" */
/** @import { Easel, Screen } from "./pictures.js" */
import { ART_PX } from "./camera.js";
import { INK, WHITE } from "./palette.js";
import { decodeImage, paint, Pictures, pixelsOf, recolour, visibleBox } from "./pictures.js";

const CLIP_OF_FACING = [3, 2, 2, 2, 0, 1, 1, 1];
const DOWN = 4;

/** @typedef {{frames: SheetFrame[], ms: number}} Clip */

/** The last stays. @param {Clip} clip @param {number} ms */
export function frameAt({ frames }, ms) {
  for (const frame of frames) if ((ms -= frame[6]) < 0) return frame;
  return frames[frames.length - 1];
}

export class Sprite {
  #image;
  #glowing = new Pictures(2 ** 20);
  /** @type {Map<string, Clip[]>} */
  #clips = new Map();
  /** @type {Map<string, Clip[]>} */
  #playersClips = new Map();

  /** @param {Sheet} sheet @param {ImageBitmap} image */
  constructor(sheet, image) {
    this.sheet = sheet;
    this.icon = sheet.animations.icon[0][0];
    this.#image = image;
  }

  /** @param {string} name */
  clip(name, facing = DOWN, ofPlayer = false) {
    const known = ofPlayer ? this.#playersClips : this.#clips;
    let clips = known.get(name);
    if (!clips) known.set(name, (clips = []));
    const way = CLIP_OF_FACING[facing];
    if (clips[way]) return clips[way];
    const { animations } = this.sheet;
    const found = (ofPlayer && animations[`player_${name}`]) || animations[name] || animations.icon;
    const frames = found[way % found.length].map((frame) => this.#trimmed(frame));
    return (clips[way] = { frames, ms: frames.reduce((sum, frame) => sum + frame[6], 0) });
  }

  /**
   * Most of a frame is empty room for weapons, and a crowd is several times cheaper to draw without it.
   * @param {SheetFrame} frame @returns {SheetFrame}
   */
  #trimmed([x, y, width, height, left, top, ms, mirrored, degrees, glow]) {
    const used = visibleBox(pixelsOf(this.#image, [x, y, width, height]));
    left += mirrored ? width - used.x - used.width : used.x;
    return [x + used.x, y + used.y, used.width, used.height, left, top + used.y, ms, mirrored, degrees, glow];
  }

  /**
   * @param {Screen | Easel} screen @param {SheetFrame} frame @param {number} x the cell's centre @param {number} y
   * @param {number} cellPx @param {number} glow 0xRRGGBB, added to its colours @param {number} turn in radians
   */
  draw(screen, frame, x, y, cellPx, glow = 0, turn = 0) {
    if (!frame[2]) return;
    const scale = cellPx / this.sheet.cell_pixels;
    const isPlain = !glow && !frame[9];
    const image = isPlain ? this.#image : this.#glow(frame, glow);
    let left = Math.round(frame[4] * scale);
    const top = Math.round(frame[5] * scale);
    const width = Math.round((frame[4] + frame[2]) * scale) - left;
    const height = Math.round((frame[5] + frame[3]) * scale) - top;
    const angle = turn + (frame[8] * Math.PI) / 180;
    const isUpright = !angle && !frame[7];
    if (!isUpright) {
      const flip = frame[7] ? -1 : 1;
      screen.setTransform(flip * Math.cos(angle), flip * Math.sin(angle), -Math.sin(angle), Math.cos(angle), x, y);
      x = y = 0;
      if (frame[7]) left = -left - width;
    }
    if (scale < 1) screen.imageSmoothingEnabled = true;
    if (isPlain) screen.drawImage(image, frame[0], frame[1], frame[2], frame[3], x + left, y + top, width, height);
    else screen.drawImage(image, x + left, y + top, width, height);
    if (scale < 1) screen.imageSmoothingEnabled = false;
    if (!isUpright) screen.resetTransform();
  }

  /** @param {SheetFrame} frame @param {number} glow */
  #glow([x, y, width, height, , , , , , own], glow) {
    return this.#glowing.get(`${x} ${y} ${width} ${height} ${own} ${glow}`, () => {
      const added = [16, 8, 0].map((shift) => ((own >> shift) & 255) + ((glow >> shift) & 255));
      return paint(width, height, (context) => {
        context.drawImage(this.#image, -x, -y);
        recolour(context, (data, at) => added.forEach((amount, channel) => (data[at + channel] += amount)));
      });
    });
  }
}

export class Sprites {
  /** @type {Map<string, Sprite>} */
  #ready = new Map();
  /** @type {Map<string, Promise<Sprite>>} */
  #loading = new Map();
  /** @type {Map<string, Promise<ImageBitmap | null>>} by hash, which several may share */
  #images = new Map();
  #failed = false;
  #scene;
  #assets;

  /** @param {Scene} scene @param {Assets} assets */
  constructor(scene, assets) {
    this.catalogue = scene.catalogue.hash;
    this.#scene = scene;
    this.#assets = assets;
  }

  /** Whether all that were wanted have arrived, so that they will do for another scene. */
  get isWhole() {
    return !this.#failed && this.#ready.size === this.#loading.size;
  }

  /** Null until it is here. @param {string} name */
  get(name) {
    const sprite = this.#ready.get(name);
    if (!sprite) void this.load(name);
    return sprite ?? null;
  }

  /** @param {string} name */
  load(name) {
    const loading =
      this.#loading.get(name) ??
      this.image(name).then((image) => {
        const sheet = this.#scene.sheets[name];
        const sprite = image && sheet?.animations.icon ? new Sprite(sheet, image) : placeholder(name);
        this.#ready.set(name, sprite);
        return sprite;
      });
    this.#loading.set(name, loading);
    return loading;
  }

  /** @param {string} name @returns {Promise<ImageBitmap | null>} */
  async image(name) {
    const hash = this.#scene.sprites[name];
    const giveUp = () => ((this.#failed = true), null);
    if (hash && !this.#images.has(hash))
      this.#images.set(hash, this.#assets.get(hash, this.#scene.assets[hash]).then(decodeImage).catch(giveUp));
    return this.#images.get(hash) ?? null;
  }

  /** Fetches the rest while the player plays. */
  prefetch() {
    for (const hash of new Set(Object.values(this.#scene.sprites))) {
      this.#assets.get(hash, this.#scene.assets[hash], "later").catch(() => undefined); // whoever wants it is told
    }
  }
}

/** A plain tile, in a colour of the name's own. @param {string} name */
function placeholder(name) {
  const hue = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
  const image = paint(ART_PX, ART_PX, (context) => {
    Object.assign(context, { fillStyle: INK }).fillRect(2, 2, 12, 12);
    Object.assign(context, { fillStyle: `hsl(${hue} 60% 62%)` }).fillRect(3, 3, 10, 10);
    Object.assign(context, { fillStyle: WHITE }).fillRect(5, 5, 2, 2);
  });
  /** @type {SheetFrame} */
  const frame = [0, 0, ART_PX, ART_PX, -ART_PX / 2, -ART_PX / 2, 100, false, 0, 0];
  return new Sprite(
    { cell_pixels: ART_PX, frame: [ART_PX, ART_PX], animations: { icon: [[frame]] }, shoots: false },
    image,
  );
}

/**
 * The left, top, right and bottom of what the first frames of an animation cover, in cells from the cell's centre.
 * @param {Sprite[]} layers @param {string} animation
 */
export function edgesOf(layers, animation) {
  const boxes = layers.map((sprite) => {
    const [, , width, height, x, y] = sprite.clip(animation).frames[0];
    return [x, y, x + width, y + height].map((edge) => edge / sprite.sheet.cell_pixels);
  });
  const seen = boxes.filter((box, at) => !at || box[0] < box[2]); // a cape may not show from the front
  return [Math.min, Math.min, Math.max, Math.max].map((most, edge) => most(...seen.map((box) => box[edge])));
}

/** Fills a canvas with an icon, or with a creature and what it wears. @param {HTMLCanvasElement} canvas @param {Sprite[]} layers */
export function drawStill(canvas, layers) {
  const [cellPx, animation] = [layers[0].sheet.cell_pixels, layers.length > 1 ? "idle" : "icon"];
  const [, , width, height, x, y] = layers[0].icon;
  const isTrimmed = layers.length > 1 || Math.max(width, height) > ART_PX;
  const [left, top, right, bottom] = isTrimmed
    ? edgesOf(layers, animation).map((edge) => Math.round(edge * cellPx))
    : [x, y, x + width, y + height];
  [canvas.width, canvas.height] = [Math.max(right - left, 1), Math.max(bottom - top, 1)];
  const context = /** @type {Screen} */ (canvas.getContext("2d", { willReadFrequently: true }));
  context.imageSmoothingEnabled = false;
  for (const sprite of layers) sprite.draw(context, sprite.clip(animation).frames[0], -left, -top, cellPx);
}
