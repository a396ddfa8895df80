/** Small values that outlast the page. Where the browser refuses storage, they last until it is closed. */

import { facts } from "../facts.js";

class Notes {
  /** @type {Map<string, unknown>} */
  #unsaved = new Map();
  #storage;

  /** @param {() => Storage} storage even to name it may throw */
  constructor(storage) {
    this.#storage = storage;
  }

  /** @param {string} name @returns {any} null if there is none */
  read(name) {
    if (this.#unsaved.has(name)) return this.#unsaved.get(name);
    try {
      return JSON.parse(this.#storage().getItem(keyOf(name)) ?? "null");
    } catch {
      return null;
    }
  }

  /** @param {string} name @param {unknown} value */
  write(name, value) {
    try {
      this.#storage().setItem(keyOf(name), JSON.stringify(value));
      this.#unsaved.delete(name);
    } catch {
      this.#unsaved.set(name, value);
    }
  }

  /** Whether what was written will outlast the page. */
  get isLasting() {
    return !this.#unsaved.size;
  }
}

/** Many worlds take turns on one port. @param {string} name */
const keyOf = (name) => `gridhold/${facts.world}/${name}`;

export const ofBrowser = new Notes(() => localStorage);
export const ofTab = new Notes(() => sessionStorage);
