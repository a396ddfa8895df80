/** Directions, the terrain of one map, and the server's rules of movement and sight. */

/** @typedef {readonly [number, number]} Cell also a position between cells, where whole numbers are their centres */

export const [FLOOR, WALL, LOW] = [0, 1, 2];
export const DX = [0, 1, 1, 1, 0, -1, -1, -1];
export const DY = [-1, -1, 0, 1, 1, 1, 0, -1];
export const STRAIGHT = [0, 2, 4, 6];

/** From 0 to 7, clockwise from north. @param {number} dx @param {number} dy */
export const directionOf = (dx, dy) => Math.round(Math.atan2(dx, 0 - dy) / (Math.PI / 4)) & 7;
/** @param {Cell} a @param {Cell} b */
export const same = (a, b) => a[0] === b[0] && a[1] === b[1];
/** @param {Cell} a @param {Cell} b */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
/** On open ground, in eight directions. @param {Cell} a @param {Cell} b */
export const stepsBetween = (a, b) => Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]));
/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
/** @param {number} paceMs @param {number} direction */
export const stepMs = (paceMs, direction) => (direction & 1 ? Math.round(paceMs * Math.SQRT2) : paceMs);
/** @param {number} paceMs */
export const jumpMs = (paceMs) => 2 * paceMs;

export class Grid {
  /** @param {number} width @param {number} height @param {Uint8Array} cells row by row */
  constructor(width, height, cells) {
    if (cells.length !== width * height) throw new RangeError("terrain that is not the size of its map");
    this.width = width;
    this.height = height;
    this.cells = cells;
  }

  /** @param {number} x @param {number} y */
  contains(x, y) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  /** Everything outside the map is wall. @param {number} x @param {number} y */
  terrain(x, y) {
    return this.contains(x, y) ? this.cells[y * this.width + x] : WALL;
  }

  /** @param {number} x @param {number} y */
  isBlocked(x, y) {
    return this.terrain(x, y) !== FLOOR;
  }

  /** A diagonal needs floor on both sides. @param {number} x @param {number} y @param {number} direction */
  canStep(x, y, direction) {
    const toX = x + DX[direction];
    const toY = y + DY[direction];
    return !this.isBlocked(toX, toY) && !(direction & 1 && (this.isBlocked(toX, y) || this.isBlocked(x, toY)));
  }

  /** Onto floor, straight across exactly one low cell. @param {number} x @param {number} y @param {number} direction */
  canJump(x, y, direction) {
    const [dx, dy] = [DX[direction], DY[direction]];
    return !(direction & 1) && this.terrain(x + dx, y + dy) === LOW && !this.isBlocked(x + 2 * dx, y + 2 * dy);
  }

  /** A line that meets a corner exactly passes, unless both cells beside it are walls. @param {Cell} from @param {Cell} to */
  canSee([x, y], [toX, toY]) {
    const [run, rise, east, south] = [Math.abs(toX - x), Math.abs(toY - y), Math.sign(toX - x), Math.sign(toY - y)];
    for (let lean = run - rise; x !== toX || y !== toY;) {
      const [sideways, upright] = [lean >= 0, lean <= 0];
      if (sideways && upright && this.terrain(x + east, y) === WALL && this.terrain(x, y + south) === WALL)
        return false;
      if (sideways) [x, lean] = [x + east, lean - 2 * rise];
      if (upright) [y, lean] = [y + south, lean + 2 * run];
      if (this.terrain(x, y) === WALL) return false;
    }
    return true;
  }
}
