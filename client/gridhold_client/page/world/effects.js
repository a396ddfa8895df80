/** Short-lived pictures: numbers, sparks, swings and blasts. Each is a function of its age alone. */

/** @import { Cell } from "../game/grid.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Box, Screen } from "./pictures.js" */
import { ART_PX } from "./camera.js";
import { channels, WHITE } from "./palette.js";
import { overlap, plot, shared } from "./pictures.js";
import { label } from "./words.js";

export const MAX_RADIUS_CELLS = 16; // nothing is drawn larger than the view
export const NUMBER_MS = 950;
const MAX_EFFECTS = 160; // in a large battle the oldest go early
const SWEEPS = [
  [-65, 0],
  [-60, 50],
  [-20, 65],
  [30, 68],
]; // a swing's tail and head in each frame, in degrees
const [SHAPES, WORDS, NUMBERS] = [0, 1, 2]; // in the order of drawing

/** `done` runs from 0 to 1. @typedef {(screen: Screen, camera: Camera, done: number, words: Box[]) => void} Draw */

/** @param {Screen} screen @param {ImageBitmap} picture in the engine's art pixels @param {number} x its centre @param {number} y @param {number} zoom */
export function drawZoomed(screen, picture, x, y, zoom) {
  const width = picture.width * zoom;
  const height = picture.height * zoom;
  screen.drawImage(picture, x - (width >> 1), y - (height >> 1), width, height);
}

export class Effects {
  /** @type {{bornMs: number, lastsMs: number, level: number, draw: Draw}[]} */
  #all = [];
  /** When those that are added now begin. */
  nowMs = 0;

  /** Jumps up from a creature's head, and fades. No other may cover a word. @param {Cell} at @param {string} colour @param {string} text */
  number([x, y], colour, text, { drift = 0, large = false, isWord = false } = {}) {
    this.#add(NUMBER_MS, isWord ? WORDS : NUMBERS, (screen, camera, done, words) => {
      const risen = 1 - (1 - done) ** 3;
      const picture = label(text, colour, large ? Math.round(camera.scale * 1.4) : camera.scale);
      const { width, height } = picture;
      const box = {
        x: camera.x(x + drift * risen) - (width >> 1),
        y: camera.y(y - 0.8 - risen) - (height >> 1),
        width,
        height,
      };
      for (let covered; (covered = words.find((word) => overlap(word, box)));) box.y = covered.y + covered.height;
      if (isWord) words.push(box);
      screen.globalAlpha = Math.min((1 - done) / 0.3, 1);
      screen.drawImage(picture, box.x, box.y);
      screen.globalAlpha = 1;
    });
  }

  /** `reach` and `fall` are in cells; below 0 they rise. @param {Cell} at @param {string} colour */
  sparks(at, colour, { count = 7, reach = 0.8, fall = 0.4 } = {}) {
    const firstAngle = this.nowMs % 7;
    this.#add(420, SHAPES, (screen, camera, done) => {
      const side = camera.zoom * (done < 0.5 ? 2 : 1);
      const flown = reach * (1 - (1 - done) ** 2) * camera.cellPx;
      const [x, y] = [camera.x(at[0]), camera.y(at[1] - 0.2 + fall * done * done)];
      for (let ring = 0; ring < 3; ring++) {
        if (ring < 2) screen.fillStyle = ring ? colour : WHITE;
        for (let spark = ring; spark < count; spark += 3) {
          const angle = firstAngle + spark * 2.4; // the golden angle spreads them evenly
          const far = (0.5 + ring / 4) * flown;
          screen.fillRect(
            Math.round(x + Math.cos(angle) * far),
            Math.round(y + Math.sin(angle) * far * 0.8),
            side,
            side,
          );
        }
      }
    });
  }

  /** @param {Cell} at @param {string} colour @param {number} facing @param {number} reach @param {boolean} backhand */
  swing([x, y], colour, facing, reach, backhand) {
    this.#add(170, SHAPES, (screen, camera, done) => {
      drawZoomed(
        screen,
        crescent(facing, reach, backhand, Math.floor(done * 4), colour),
        camera.x(x),
        camera.y(y - 0.15),
        camera.zoom,
      );
    });
  }

  /** A ring that spreads. @param {Cell} at @param {string} colour @param {number} radius */
  blast([x, y], colour, radius) {
    this.#add(360, SHAPES, (screen, camera, done) => {
      drawZoomed(
        screen,
        ring(Math.min(radius, MAX_RADIUS_CELLS), Math.floor(done * 8), colour),
        camera.x(x),
        camera.y(y),
        camera.zoom,
      );
    });
  }

  /** @param {Screen} screen @param {Camera} camera */
  draw(screen, camera) {
    /** @type {Box[]} */
    const words = [];
    this.#all = this.#all.filter((effect) => this.nowMs - effect.bornMs < effect.lastsMs);
    for (const level of [SHAPES, WORDS, NUMBERS]) {
      for (const effect of this.#all) {
        if (effect.level === level)
          effect.draw(screen, camera, Math.max(this.nowMs - effect.bornMs, 0) / effect.lastsMs, words);
      }
    }
  }

  /** @param {number} lastsMs @param {number} level @param {Draw} draw */
  #add(lastsMs, level, draw) {
    if (this.#all.push({ bornMs: this.nowMs, lastsMs, level, draw }) > MAX_EFFECTS) this.#all.shift();
  }
}

/** @param {number} facing @param {number} reach @param {boolean} backhand @param {number} frame @param {string} colour */
function crescent(facing, reach, backhand, frame, colour) {
  return shared.get(`swing${[facing, reach, backhand, frame, colour]}`, () => {
    const [radius, [tail, head]] = [Math.round(Math.min(reach, 4) * ART_PX), SWEEPS[frame]];
    const [edge, body] = [
      [255, 255, 255, 255 - 35 * frame],
      [...channels(colour), 220 - 35 * frame],
    ];
    return plot(2 * radius + 2, 2 * radius + 2, (x, y) => {
      const degrees = (((Math.atan2(x, -y) * 180) / Math.PI - facing * 45 + 900) % 360) - 180;
      const along = ((backhand ? -degrees : degrees) - tail) / (head - tail);
      const depth = radius + 0.5 - Math.hypot(x, y);
      if (along < 0 || along > 1 || depth < 0) return null;
      return depth < 1
        ? edge
        : depth < 1 + radius * (0.36 - frame * 0.07) * Math.sin(Math.PI * along ** 1.8)
          ? body
          : null;
    });
  });
}

/** @param {number} cells @param {number} frame @param {string} colour */
function ring(cells, frame, colour) {
  return shared.get(`ring${[cells, frame, colour]}`, () => {
    const done = (frame + 1) / 8;
    const radius = Math.max(Math.round(cells * ART_PX * (1 - (1 - done) ** 3 * 0.7)), 1);
    const [edge, band, inside] = [
      [255, 255, 255, 255 - 200 * done],
      [...channels(colour), 255 - 160 * done],
      [...channels(colour), 150 * (1 - done)],
    ];
    return plot(2 * radius, 2 * radius, (x, y) => {
      const depth = radius - Math.sqrt(x * x + y * y);
      return depth < 0 ? null : depth < 2 ? edge : depth < 9 - frame ? band : inside;
    });
  });
}
