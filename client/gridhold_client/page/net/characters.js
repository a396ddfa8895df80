/** The characters that this browser has played here. A guest has no password, so its token is the only way back. */

/** @import { Welcome } from "./protocol.js" */
import { ofBrowser, ofTab } from "./storage.js";

/**
 * @typedef {object} Character
 * @property {string} name
 * @property {string} askedFor the server gives a guest another name if that one is taken
 * @property {string} token
 * @property {boolean} guest
 * @property {number} tab the one that played it last
 * @property {boolean} resting it is resumed only by name
 */

const MAX_KEPT = 20;
/** @param {string} name */
const folded = (name) => name.normalize("NFKC").trim().toLowerCase();

export class Characters {
  #tab = Math.random();

  /** The last played first. @returns {Character[]} */
  get all() {
    const kept = ofBrowser.read("characters");
    return Array.isArray(kept) ? kept.filter((each) => typeof each?.token === "string") : [];
  }

  /** The one to resume unasked: this tab's own, or in a new tab the last played. */
  get usual() {
    const own = ofTab.read("character");
    return this.all.find((each) => !each.resting && (own === null || each.name === own)) ?? null;
  }

  /** @param {string} name */
  guestNamed(name) {
    const guests = name.trim() ? this.all.filter((each) => each.guest) : [];
    const named = guests.find((each) => folded(each.name) === folded(name));
    return named ?? guests.find((each) => folded(each.askedFor) === folded(name)) ?? null;
  }

  /** @param {Welcome} welcome */
  isInAnotherTab({ name }) {
    return this.all.some((each) => each.name === name && each.tab !== this.#tab);
  }

  /** @param {Welcome} welcome @param {string} oldToken which it replaces @param {string} askedFor */
  keep({ name, token, guest }, oldToken, askedFor) {
    /** @param {Character} each */
    const isSame = (each) => each.token === oldToken || each.token === token || each.name === name;
    askedFor = this.all.find(isSame)?.askedFor ?? askedFor;
    const others = this.all.filter((each) => !isSame(each));
    const character = { name, askedFor, token, guest, tab: this.#tab, resting: false };
    ofBrowser.write("characters", [character, ...others].slice(0, MAX_KEPT));
    ofTab.write("character", name);
  }

  /**
   * An account is forgotten. A guest only rests, even when its token is refused: the game may have been started for
   * a while on another database.
   * @param {string} token
   */
  putAway(token) {
    const kept = this.all.filter((each) => each.guest || each.token !== token);
    ofBrowser.write(
      "characters",
      kept.map((each) => (each.token === token ? { ...each, resting: true } : each)),
    );
  }
}
