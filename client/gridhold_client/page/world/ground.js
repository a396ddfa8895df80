/** Marks on the ground, under the creatures: portals, cursors, and the cells that an attack is about to hit. */

/** @import { Cell, Grid } from "../game/grid.js" */
/** @import { Thing } from "../game/mirror.js" */
/** @import { Portal } from "../net/protocol.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Figure } from "./figure.js" */
/** @import { Screen } from "./pictures.js" */
import { clamp, DX, DY, STRAIGHT, WALL } from "../game/grid.js";
import { ART_PX } from "./camera.js";
import { drawZoomed, MAX_RADIUS_CELLS } from "./effects.js";
import { BLUE, channels, ICE, ORANGE, RED, WHITE } from "./palette.js";
import { plot, shared } from "./pictures.js";
import { label } from "./words.js";

const PORTAL_FRAMES = 16;
const MOTES = new Map([
  [2, 0],
  [6, 9],
  [10, 4],
  [13, 12],
]); // the phase of each, by its column

/** `size` is the share of the cell's side that is covered. @param {Screen} screen @param {Camera} camera @param {Cell} cell @param {number} opacity */
function tintCell(screen, camera, [x, y], opacity, size = 1) {
  const half = Math.max(Math.round((size * ART_PX) / 2), 1) * camera.zoom;
  screen.globalAlpha = opacity;
  screen.fillRect(camera.x(x) - half, camera.y(y) - half, 2 * half, 2 * half);
}

/** Four corners. @param {Screen} screen @param {Camera} camera @param {Cell} at @param {string} colour */
export function drawCursor(screen, camera, [x, y], colour) {
  /** @param {number} dx @param {number} dy */
  const isCorner = (dx, dy) => Math.max(dx, dy) > 7 && Math.min(dx, dy) > 4;
  const make = () =>
    plot(ART_PX, ART_PX, (dx, dy) => (isCorner(Math.abs(dx), Math.abs(dy)) ? [...channels(colour), 210] : null));
  drawZoomed(screen, shared.get(`cursor${colour}`, make), camera.x(x), camera.y(y), camera.zoom);
}

/** The first and last of its cells that are on screen. @param {Camera} camera @param {Portal} portal */
function shownCells(camera, { x, y, width, height }) {
  const [[left, top], [right, bottom]] = [camera.cellAt([0, 0]), camera.cellAt([camera.width - 1, camera.height - 1])];
  return [Math.max(x, left), Math.max(y, top), Math.min(x + width - 1, right), Math.min(y + height - 1, bottom)];
}

/** @param {Screen} screen @param {Camera} camera @param {Portal} portal @param {number} nowMs */
export function drawPortal(screen, camera, portal, nowMs) {
  const [left, top, right, bottom] = shownCells(camera, portal);
  for (let y = top; y <= bottom; y++) {
    for (let x = left; x <= right; x++) {
      drawZoomed(
        screen,
        shimmer((Math.floor(nowMs / 90) + 5 * x + 3 * y) % PORTAL_FRAMES),
        camera.x(x),
        camera.y(y),
        camera.zoom,
      );
    }
  }
}

/** @param {Screen} screen @param {Camera} camera @param {Portal} portal */
export function drawPortalTitle(screen, camera, portal) {
  const [left, top, right, bottom] = shownCells(camera, portal);
  if (left > right || top > bottom) return;
  const title = label(portal.title, ICE, camera.scale);
  const x = clamp(camera.x((left + right) / 2) - (title.width >> 1), 0, camera.width - title.width);
  screen.drawImage(title, x, Math.max(camera.y(top - 0.5) - title.height, 0));
}

/** @param {number} frame */
function shimmer(frame) {
  return shared.get(`portal${frame}`, () => {
    const haze = [...channels(ICE), 85 + 25 * Math.sin((frame / PORTAL_FRAMES) * 2 * Math.PI)];
    return plot(ART_PX, ART_PX, (x, y) => {
      const risen = (frame + (MOTES.get(x + 7.5) ?? NaN)) % PORTAL_FRAMES;
      return Math.abs(y - 8 + risen) < 1 ? [255, 255, 255, 255 - 10 * risen] : haze;
    });
  });
}

/**
 * A punch marks the cells ahead, and an arrow its line. An aimed shot has no line until it flies.
 * @param {Screen} screen @param {Camera} camera @param {Grid} grid @param {Figure} figure @param {number} done
 */
export function drawWindUp(screen, camera, grid, { skill, attackFacing, actor }, done) {
  if (skill?.shape !== "melee" && skill?.shape !== "line") return;
  screen.fillStyle = RED;
  for (let far = 1; far <= clamp(skill.range, 1, MAX_RADIUS_CELLS); far++) {
    /** @type {Cell} */
    const cell = [actor.thing.x + DX[attackFacing] * far, actor.thing.y + DY[attackFacing] * far];
    if (grid.terrain(...cell) === WALL) break;
    tintCell(screen, camera, cell, 0.3, 0.9);
    tintCell(screen, camera, cell, 0.4, 0.9 * done);
  }
  screen.globalAlpha = 1;
}

/**
 * Exactly the cells within the radius. They fill from the centre, and the attack lands when all are full.
 * @param {Screen} screen @param {Camera} camera @param {Grid} grid @param {Thing} warning @param {number} tick
 */
export function drawWarning(screen, camera, grid, { x: centreX, y: centreY, details }, tick) {
  const { harmless, ticks: [first, last] = [0, 1] } = details;
  const radius = Math.min(details.radius ?? 1, MAX_RADIUS_CELLS);
  const front = clamp((tick - first) / Math.max(last - first, 1), 0, 1) * (radius + 1);
  /** @param {number} x @param {number} y */
  const isHit = (x, y) => Math.hypot(x - centreX, y - centreY) <= radius && grid.terrain(x, y) !== WALL;
  /** @type {Cell[]} */
  const cells = [];
  const [span, { cellPx, zoom }] = [Math.floor(radius), camera];
  for (let y = centreY - span; y <= centreY + span; y++) {
    for (let x = centreX - span; x <= centreX + span; x++) if (isHit(x, y)) cells.push([x, y]);
  }
  screen.fillStyle = harmless ? BLUE : RED;
  for (const cell of cells) {
    const filled = front - Math.hypot(cell[0] - centreX, cell[1] - centreY);
    tintCell(screen, camera, cell, harmless ? 0.2 : 0.4);
    if (filled > 0) tintCell(screen, camera, cell, 0.35, Math.min(filled, 1) * 0.9);
  }
  screen.globalAlpha = 1;
  screen.fillStyle = harmless ? ICE : last - tick < 6 && tick % 4 < 2 ? WHITE : ORANGE;
  for (const [x, y] of cells) {
    for (const side of STRAIGHT) {
      if (isHit(x + DX[side], y + DY[side])) continue;
      const left = camera.x(x - 0.5) + (DX[side] > 0 ? cellPx - zoom : 0);
      screen.fillRect(
        left,
        camera.y(y - 0.5) + (DY[side] > 0 ? cellPx - zoom : 0),
        DX[side] ? zoom : cellPx,
        DY[side] ? zoom : cellPx,
      );
    }
  }
}
