/** The surroundings from above, with a dot for each thing in view and each member of the party. */

/** @import { Cell } from "../game/grid.js" */
/** @import { ZoneArt } from "./art.js" */
/** @import { Figure } from "./figure.js" */
/** @import { Screen } from "./pictures.js" */
import { clamp, FLOOR } from "../game/grid.js";
import { FELLOW, mark } from "./marks.js";
import { INK, VIOLET, WHITE } from "./palette.js";
import { paint, pixelsOf, recolour } from "./pictures.js";

const SHADE = [125 / 255, 125 / 255, 145 / 255]; // of where nobody can walk
const MIN_BRIGHTNESS = 64; // or a dungeon is all black
/** @type {WeakMap<ZoneArt, ImageBitmap>} */
const overviews = new WeakMap();

/** @param {Screen} screen @param {number} scale @param {ZoneArt} art @param {Cell} centre @param {Iterable<Figure>} figures @param {Cell[]} companions */
export function drawMinimap(screen, scale, art, centre, figures, companions) {
  const [{ width, height }, { grid }] = [screen.canvas, art];
  // Large enough to fill the frame with a small map; a larger one scrolls.
  const cellPx = clamp(Math.floor(Math.min(width / grid.width, height / grid.height)), scale, 4 * scale);
  /** @param {number} at @param {number} frame @param {number} whole */
  const corner = (at, frame, whole) =>
    Math.round(whole < frame ? (frame - whole) / 2 : clamp(frame / 2 - at * cellPx, frame - whole, 0));
  const [left, top] = [corner(centre[0], width, grid.width * cellPx), corner(centre[1], height, grid.height * cellPx)];
  const overview = overviews.get(art) ?? overviewOf(art);
  overviews.set(art, overview);
  screen.imageSmoothingEnabled = false;
  screen.fillStyle = INK;
  screen.fillRect(0, 0, width, height);
  screen.drawImage(overview, left, top, grid.width * cellPx, grid.height * cellPx);
  screen.fillStyle = VIOLET;
  for (const gate of art.scene.portals) {
    screen.fillRect(
      left + gate.x * cellPx - scale,
      top + gate.y * cellPx - scale,
      gate.width * cellPx + 2 * scale,
      gate.height * cellPx + 2 * scale,
    );
  }
  /** @param {ImageBitmap} dot @param {Cell} at @param {boolean} pinned to the frame's edge, if it is beyond */
  const put = (dot, at, pinned = false) => {
    const x = Math.round(left + (at[0] + 0.5) * cellPx - dot.width / 2);
    const y = Math.round(top + (at[1] + 0.5) * cellPx - dot.height / 2);
    screen.drawImage(dot, pinned ? clamp(x, 0, width - dot.width) : x, pinned ? clamp(y, 0, height - dot.height) : y);
  };
  for (const { style, actor } of figures) {
    if (style.dot && !actor.thing.dead)
      put(mark(style.dot, style.dotColour, actor.thing.kind.boss ? 2 * scale : scale), actor.position);
  }
  for (const at of companions) put(mark(FELLOW.dot, FELLOW.dotColour, scale), at, true);
  put(mark("### ### ###", WHITE, scale), centre);
}

/** One pixel a cell, where each tile has its average colour. @param {ZoneArt} art */
function overviewOf({ artwork, grid }) {
  const { width, height, cell_width, cell_height, layers, tiles, background = [0, 0, 0] } = artwork.scenery;
  return paint(width, height, (context) => {
    context.fillStyle = `rgb(${background})`;
    context.fillRect(0, 0, width, height);
    for (const layer of [...layers].sort((a, b) => Number(Boolean(a.above)) - Number(Boolean(b.above)))) {
      const { cells, tint, offset = [0, 0] } = layer;
      if (cells) {
        const image = new ImageData(width, height);
        const pixels = new Uint32Array(image.data.buffer);
        /** @type {number[]} */
        const colours = [0];
        /** @param {number} tile */
        const colourOf = (tile) =>
          tile < tiles.length ? new Uint32Array(average(pixelsOf(artwork.picture({ tile, tint }, 0))).buffer)[0] : 0;
        for (let at = 0; at < cells.length; at++) pixels[at] = colours[cells[at]] ??= colourOf(cells[at] - 1);
        const picture = paint(width, height, (easel) => easel.putImageData(image, 0, 0));
        context.drawImage(picture, Math.round(offset[0] / cell_width), Math.round(offset[1] / cell_height));
      }
      for (const stamp of artwork.stampsOf(layer)) {
        const [x, y] = [Math.floor(stamp.x / cell_width), Math.floor(stamp.y / cell_height)];
        context.drawImage(
          artwork.picture(stamp, 0),
          x,
          y,
          Math.ceil(stamp.width / cell_width),
          Math.ceil(stamp.height / cell_height),
        );
      }
    }
    const lift = Math.max(
      MIN_BRIGHTNESS - Math.max(...average(context.getImageData(0, 0, width, height)).slice(0, 3)),
      0,
    );
    recolour(context, (data, at) => {
      for (let channel = 0; channel < 3; channel++) {
        data[at + channel] = (data[at + channel] + lift) * (grid.cells[at / 4] === FLOOR ? 1 : SHADE[channel]);
      }
    });
  });
}

/** @param {ImageData} image */
function average({ data }) {
  const sums = [0, 0, 0, 0];
  for (let at = 0; at < data.length; at++) sums[at & 3] += (at & 3) === 3 ? data[at] : data[at] * data[at | 3];
  return Uint8ClampedArray.from(sums, (sum, channel) => sum / (channel === 3 ? data.length / 4 : sums[3]));
}
