/** A* in eight directions. */

/** @import { Cell, Grid } from "./grid.js" */
import { DX, DY } from "./grid.js";

const STRAIGHT = 1000;
const DIAGONAL = 1414;

/** @typedef {{x: number, y: number, cost: number, left: number, from: Reached | null}} Reached */

/** A cell as one number. @param {number} x @param {number} y */
export const spot = (x, y) => y * 4096 + x;

/**
 * A shortest walk that keeps off the spots in `avoid`, other than the goal. Failing that, one to the nearest cell that
 * was reached; `exhausted` then says that there is no way, rather than that the budget of cells ran out.
 * @param {Grid} grid @param {Cell} start @param {Cell} goal @param {Set<number>} avoid @param {number} budget
 */
export function search(grid, start, [goalX, goalY], avoid, budget) {
  /** @type {Map<number, Reached>} */
  const best = new Map();
  const frontier = new Heap();
  /** @param {number} x @param {number} y @param {number} cost @param {Reached | null} from */
  const reach = (x, y, cost, from) => {
    const across = Math.abs(goalX - x);
    const down = Math.abs(goalY - y);
    const left = STRAIGHT * Math.abs(across - down) + DIAGONAL * Math.min(across, down);
    const reached = { x, y, cost, left, from };
    best.set(spot(x, y), reached);
    frontier.push(reached);
    return reached;
  };
  let nearest = reach(start[0], start[1], 0, null);
  let here;
  while ((here = frontier.pop())) {
    if (best.get(spot(here.x, here.y)) !== here) continue; // reached more cheaply since
    if (here.left < nearest.left) nearest = here;
    if (!here.left || budget-- <= 0) break;
    for (let direction = 0; direction < 8; direction++) {
      const x = here.x + DX[direction];
      const y = here.y + DY[direction];
      const cost = here.cost + (direction & 1 ? DIAGONAL : STRAIGHT);
      const isOpen =
        grid.canStep(here.x, here.y, direction) && (!avoid.has(spot(x, y)) || (x === goalX && y === goalY));
      if (isOpen && cost < (best.get(spot(x, y))?.cost ?? Infinity)) reach(x, y, cost, here);
    }
  }
  /** @type {Cell[]} */
  const cells = [];
  for (let /** @type {Reached | null} */ each = nearest; each; each = each.from) cells.push([each.x, each.y]);
  return { cells: cells.reverse(), found: !nearest.left, exhausted: !here };
}

/** @param {Reached} a @param {Reached} b */
const isBefore = (a, b) => (a.cost + a.left - b.cost - b.left || a.left - b.left) < 0;

class Heap {
  /** @type {Reached[]} */
  #items = [];

  /** @param {Reached} item */
  push(item) {
    const items = this.#items;
    let at = items.length;
    for (; at && isBefore(item, items[(at - 1) >> 1]); at = (at - 1) >> 1) items[at] = items[(at - 1) >> 1];
    items[at] = item;
  }

  pop() {
    const items = this.#items;
    const first = items.at(0);
    const last = items.pop();
    if (!last || !items.length) return first;
    let at = 0;
    for (let child = 1; child < items.length; at = child, child = 2 * at + 1) {
      if (child + 1 < items.length && isBefore(items[child + 1], items[child])) child++;
      if (!isBefore(items[child], last)) break;
      items[at] = items[child];
    }
    items[at] = last;
    return first;
  }
}
