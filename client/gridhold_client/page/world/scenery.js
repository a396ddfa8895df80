/** Reads a map's scenery, or makes some up from its terrain. */

/** @import { Grid } from "../game/grid.js" */
/** @import { Scenery, Tile } from "../net/protocol.js" */
import { FLOOR, LOW, STRAIGHT, DX, DY } from "../game/grid.js";
import { inflate } from "../net/bytes.js";
import { Reader } from "../net/msgpack.js";
import { Artwork } from "./artwork.js";
import { decodeImage, paint, recolour } from "./pictures.js";

const MAX_UNPACKED_BYTES = 2 ** 24 + 2 ** 26;
const COLUMNS = 16;
const PLAIN_COLOURS = ["#567d46", "#3e3a46", "#3a68a8"];

/** An image that cannot be decoded is left out. @param {Uint8Array} packed @param {(hash: string) => Promise<Uint8Array>} read */
export async function readScenery(packed, read) {
  const reader = new Reader(await inflate(packed, MAX_UNPACKED_BYTES));
  /** @type {Scenery} */
  const scenery = reader.value();
  for (const layer of scenery.layers) {
    if (reader.take(1)[0])
      layer.cells = new Uint16Array(reader.take(2 * scenery.width * scenery.height).slice().buffer);
  }
  const images = scenery.images.map(async ({ hash, transparent }) => {
    const image = await decodeImage(await read(hash)).catch(() => null);
    return image && transparent ? keyed(image, transparent) : image;
  });
  return new Artwork(scenery, await Promise.all(images));
}

/** @param {ImageBitmap} image @param {number[]} colour which is not drawn */
function keyed(image, [red, green, blue]) {
  return paint(image.width, image.height, (context) => {
    context.drawImage(image, 0, 0);
    recolour(context, (data, at) => {
      if (data[at] === red && data[at + 1] === green && data[at + 2] === blue) data[at + 3] = 0;
    });
  });
}

/**
 * Row 0 of the sheet holds variants of the floor. Rows 1 and 2 hold wall and low ground, where the column is the sum of
 * the sides with the same terrain: north 1, east 2, south 4 and west 8.
 * @param {Grid} grid @param {ImageBitmap | null} sheet
 */
export function autotile(grid, sheet) {
  if (!sheet || sheet.width < COLUMNS || sheet.height < 3 * Math.floor(sheet.width / COLUMNS)) {
    sheet = paint(COLUMNS * 16, 3 * 16, (context) => {
      PLAIN_COLOURS.forEach((colour, row) =>
        Object.assign(context, { fillStyle: colour }).fillRect(0, row * 16, COLUMNS * 16, 16),
      );
    });
  }
  const side = Math.floor(sheet.width / COLUMNS);
  /** @type {Tile[]} */
  const tiles = Array.from({ length: 3 * COLUMNS }, (_, at) => ({
    frames: [{ image: 0, rect: [(at % COLUMNS) * side, Math.floor(at / COLUMNS) * side, side, side] }],
    size: [side, side],
  }));
  const { width, height, cells } = grid;
  const [floor, edged] = [new Uint16Array(cells.length), new Uint16Array(cells.length)];
  for (let at = 0, noise = 1; at < cells.length; at++) {
    noise = Math.imul(noise, 1664525) + 1013904223;
    floor[at] = 1 + (noise >>> 28);
    if (cells[at] === FLOOR || cells[at] > LOW) continue;
    edged[at] = 1 + cells[at] * COLUMNS;
    for (const way of STRAIGHT) {
      const x = (at % width) + DX[way];
      const y = Math.floor(at / width) + DY[way];
      if (!grid.contains(x, y) || grid.terrain(x, y) === cells[at]) edged[at] += 1 << (way / 2);
    }
  }
  const layers = [{ cells: floor }, { cells: edged }];
  return new Artwork({ width, height, cell_width: side, cell_height: side, images: [], tiles, layers }, [sheet]);
}
