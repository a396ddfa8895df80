/** What is on the ten hotkeys. A change shows at once, and is sent to the server, which saves it. */

/** @import { Mirror } from "./mirror.js" */
/** @import { Skills } from "./skills.js" */

export const HOTKEYS = 10;
const UNCONFIRMED_MS = 5000; // after which the server's bar is shown, whatever became of a change

export class Hotbar {
  /** @type {string[] | null} */
  #wanted = null;
  #mirror;
  #skills;
  #arrange;
  #onChange;

  /** @param {Mirror} mirror @param {Skills} skills @param {(hotkeys: string[]) => Promise<boolean>} arrange @param {() => void} onChange */
  constructor(mirror, skills, arrange, onChange) {
    this.#mirror = mirror;
    this.#skills = skills;
    this.#arrange = arrange;
    this.#onChange = onChange;
  }

  /** Each is "skill:NAME", "item:NAME" or empty. */
  get entries() {
    const saved = this.#mirror.belongings?.hotkeys ?? [];
    if (this.#wanted?.every((entry, place) => entry === saved[place])) this.#wanted = null;
    return Array.from({ length: HOTKEYS }, (_, place) => (this.#wanted ?? saved)[place] ?? "");
  }

  /** What an attack calls the skill in that place. @param {number} place */
  skillSlot(place) {
    const entry = this.entries[place];
    const slot = this.#mirror.belongings?.skills.findIndex((name) => `skill:${name}` === entry) ?? -1;
    return slot < 0 ? null : slot;
  }

  /** @param {number} place */
  skill(place) {
    return this.#skills.inSlot(this.skillSlot(place));
  }

  /** Those in the bag of the kind in that place, in the order of use: what is worn, then the smallest stack. @param {number} place */
  items(place) {
    const entry = this.entries[place];
    const found = this.#mirror.belongings?.bag.filter((item) => `item:${item.kind}` === entry) ?? [];
    return found.sort((a, b) => Number(!a.slot) - Number(!b.slot) || a.count - b.count);
  }

  /**
   * One that is on the bar already changes places. A skill that is in the way moves on, as each has a place.
   * @param {number} place @param {string} entry
   */
  put(place, entry) {
    const bar = this.entries;
    const displaced = bar[place];
    if (bar.includes(entry)) bar[bar.indexOf(entry)] = displaced;
    else if (displaced.startsWith("skill:")) {
      const spare = bar.includes("") ? bar.indexOf("") : bar.map((each) => each.startsWith("item:")).lastIndexOf(true);
      if (spare < 0) return;
      bar[spare] = displaced;
    }
    bar[place] = entry;
    this.#save(bar);
  }

  /** Skills stay. @param {string} entry */
  remove(entry) {
    if (entry.startsWith("item:")) this.#save(this.entries.map((each) => (each === entry ? "" : each)));
  }

  /** @param {string[]} bar */
  #save(bar) {
    if (this.entries.every((entry, place) => entry === bar[place])) return;
    const giveUp = () => {
      if (this.#wanted !== bar) return;
      this.#wanted = null;
      this.#onChange();
    };
    this.#wanted = bar;
    this.#onChange();
    setTimeout(giveUp, UNCONFIRMED_MS);
    void this.#arrange(bar).then((applied) => applied || giveUp());
  }
}
