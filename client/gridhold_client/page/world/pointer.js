/** What a mouse or a finger points at, and the errands that a press gives. */

/** @import { Client } from "../game/client.js" */
/** @import { Cell } from "../game/grid.js" */
/** @import { Thing } from "../game/mirror.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Figure } from "./figure.js" */
import { clamp } from "../game/grid.js";
import { isUsable, stance } from "../game/sides.js";

const AIMS_FOR_S = 5; // after it last moved or aimed; someone who plays by keys alone aims by facing
const DRAG_AFTER_S = 0.25;
const FINGER_CSS_PX = 22; // from the middle of a thing, however small that is drawn

export class Pointer {
  /** @type {Cell | null} in screen pixels */
  at = null;
  /** @type {Figure[]} as last drawn, from the back to the front */
  figures = [];
  #usedAt = -Infinity;
  #draggingFrom = Infinity;
  #isFinger = false;
  #client;
  #camera;

  /** @param {Client} client @param {Camera} camera */
  constructor(client, camera) {
    this.#client = client;
    this.#camera = camera;
    client.controls.pointed = (friendsFirst) => this.#aimedCell(friendsFirst);
  }

  /** @param {Cell} pixel */
  move(pixel) {
    [this.at, this.#usedAt] = [pixel, this.#client.clock()];
  }

  /** @param {Cell} pixel @param {boolean} isFinger */
  press(pixel, isFinger) {
    const { pilot } = this.#client.controls;
    const [under, near] = [this.thingAt(pixel), isFinger ? this.#nearest(pixel) : null];
    const errand = under && this.#isErrand(under) ? under : near;
    this.move(pixel);
    this.#isFinger = isFinger;
    if (errand) return pilot.approach(this.#client.mirror.things.get(errand.id) ?? errand);
    pilot.walkTo(this.#camera.cellAt(pixel));
    this.#draggingFrom = this.#usedAt + DRAG_AFTER_S;
  }

  lift() {
    this.#draggingFrom = Infinity;
    if (this.#isFinger) this.at = null;
    this.#isFinger = false;
  }

  /** @param {number} now */
  update(now) {
    if (!this.at || now < this.#draggingFrom) return;
    this.#client.controls.pilot.walkTo(this.#camera.cellAt(this.at));
    this.#draggingFrom = now + DRAG_AFTER_S / 2; // a path is not planned anew for each frame
  }

  /**
   * The frontmost living thing other than the player whose picture or cell is there. A friend comes last, so that a pet
   * does not take the click that was meant for whom it fights.
   * @param {Cell} pixel
   */
  thingAt([x, y], friendsFirst = false) {
    const [{ scene, companions }, half] = [this.#client.mirror, this.#camera.cellPx / 2];
    /** @param {Figure} figure */
    const isThere = ({ body, x: centreX, y: centreY }) =>
      (x >= body.x && y >= body.y && x < body.x + body.width && y < body.y + body.height) ||
      (Math.abs(x - centreX) < half && Math.abs(y - centreY) < half);
    const things = this.#living(this.figures.filter(isThere).reverse());
    return (
      things.find((thing) => scene && (stance(scene, thing, companions) === "friend") === friendsFirst) ??
      things.at(0) ??
      null
    );
  }

  /** @param {Figure[]} figures */
  #living(figures) {
    const you = this.#client.mirror.scene?.you;
    return figures
      .map((figure) => figure.actor.thing)
      .filter((thing) => thing.id !== you && !thing.dead && thing.kind.category !== "projectile");
  }

  /** @param {Cell} pixel */
  #nearest([x, y]) {
    /** @param {Figure} figure */
    const gap = ({ body }) => Math.max(Math.abs(x - body.x - body.width / 2), Math.abs(y - body.y - body.height / 2));
    const near = this.figures
      .filter((figure) => gap(figure) <= FINGER_CSS_PX * this.#camera.ratio)
      .sort((a, b) => gap(a) - gap(b));
    return this.#living(near).find((thing) => this.#isErrand(thing)) ?? null;
  }

  /** @param {Thing} thing */
  #isErrand(thing) {
    const { scene, companions } = this.#client.mirror;
    return isUsable(thing) || (scene !== null && stance(scene, thing, companions) === "foe");
  }

  /** @param {boolean} friendsFirst @returns {Cell | null} */
  #aimedCell(friendsFirst) {
    if (!this.at || this.#client.clock() - this.#usedAt > AIMS_FOR_S) return null;
    this.#usedAt = this.#client.clock();
    const [[x, y], { grid }] = [
      this.thingAt(this.at, friendsFirst)?.cell ?? this.#camera.cellAt(this.at),
      this.#client.mirror,
    ];
    return [clamp(x, 0, grid.width - 1), clamp(y, 0, grid.height - 1)];
  }
}
