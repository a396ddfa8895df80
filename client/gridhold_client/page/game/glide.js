/** @import { Cell } from "./grid.js" */
import { clamp } from "./grid.js";

/** One move from cell to cell, as it is drawn. */
export class Glide {
  /** @param {Cell} origin @param {Cell} landing @param {number} start @param {number} end */
  constructor(origin, landing, start, end, jump = false) {
    this.origin = origin;
    this.landing = landing;
    this.start = start;
    this.end = end;
    this.jump = jump;
  }

  /** @param {number} now @returns {Cell} */
  at(now) {
    const { origin, landing } = this;
    const done = this.#progress(now);
    return [origin[0] + (landing[0] - origin[0]) * done, origin[1] + (landing[1] - origin[1]) * done];
  }

  /** An arc that peaks at 1. @param {number} now */
  height(now) {
    const done = this.jump ? this.#progress(now) : 0;
    return 4 * done * (1 - done);
  }

  /** @param {number} now */
  #progress(now) {
    return clamp((now - this.start) / (this.end - this.start), 0, 1);
  }
}
