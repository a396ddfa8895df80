/** What the player is holding and pointing at, whether by keys, mouse or thumbs, turned into intents once a frame. */

/** @import { Skill } from "../net/protocol.js" */
/** @import { Cell } from "./grid.js" */
/** @import { Hotbar } from "./hotbar.js" */
/** @import { Mirror, Thing } from "./mirror.js" */
/** @import { Act } from "./prediction.js" */
/** @import { Skills } from "./skills.js" */
import { t } from "../language.js";
import { aim, nearestFoe, reaches } from "./aiming.js";
import { Pilot } from "./pilot.js";

const REMEMBERED_S = 0.4; // a press that comes this early is used when the skill is ready

export class Controls {
  /** With neither pointer nor target, a skill goes at the nearest foe. */
  assist = false;
  /** @type {number | null} the id of whom friendly skills go to, while in view */
  friend = null;
  /** @type {(friendsFirst: boolean) => Cell | null} what is under the pointer, which the view knows */
  pointed = () => null;
  /** @type {(text: string) => void} */
  complain = () => {};
  /** @type {number | null} */
  #direction = null;
  /** @type {number | null} since the last frame, so that the quickest tap still counts */
  #tapped = null;
  #jumping = false;
  /** @type {Map<number, boolean>} for each hotkey that is down, whether the pointer aims it */
  #held = new Map();
  /** @type {{place: number, aimed: boolean, until: number} | null} */
  #wanted = null;
  #mirror;
  #act;
  #skills;
  #hotbar;
  #clock;

  /** @param {Mirror} mirror @param {Act} act @param {Skills} skills @param {Hotbar} hotbar @param {() => number} clock */
  constructor(mirror, act, skills, hotbar, clock) {
    this.pilot = new Pilot(mirror, act, skills);
    this.#mirror = mirror;
    this.#act = act;
    this.#skills = skills;
    this.#hotbar = hotbar;
    this.#clock = clock;
  }

  /** @returns {Thing | null} */
  get foe() {
    return this.pilot.foe;
  }

  withinReach() {
    return this.#mirror.me?.dead === false ? this.pilot.withinReach() : null;
  }

  /** Until it is called again. @param {number | null} direction */
  walk(direction) {
    this.#direction = direction;
    this.#tapped = direction ?? this.#tapped;
  }

  jump() {
    this.#jumping = true;
  }

  interact() {
    const thing = this.withinReach();
    if (thing) this.#act("interact", { id: thing.id });
  }

  /** One press of a hotkey. @param {number} place */
  want(place, aimed = false) {
    const item = this.#hotbar.items(place).at(0);
    if (item) this.#act("use", { uid: item.uid });
    else this.#wanted = { place, aimed, until: this.#clock() + REMEMBERED_S };
  }

  /** A skill repeats until `release`. An item is used once. @param {number} place */
  hold(place, aimed = false) {
    if (!this.#held.has(place)) this.want(place, aimed);
    this.#held.set(place, aimed);
  }

  /** @param {number} place */
  release(place) {
    this.#held.delete(place);
  }

  releaseAll() {
    this.#direction = this.#tapped = this.#wanted = null;
    this.#held.clear();
  }

  /** @param {number} now */
  update(now) {
    this.pilot.update(now, this.#direction ?? this.#tapped, this.#jumping);
    [this.#tapped, this.#jumping] = [null, false];
    // A held key waits for mana. A fresh press is sent anyway, for the server to say what is lacking.
    const fresh = this.#wanted && now < this.#wanted.until ? this.#wanted : null;
    for (const [place, aimed] of fresh ? new Map([[fresh.place, fresh.aimed]]) : this.#held) {
      const slot = this.#hotbar.skillSlot(place);
      const skill = this.#skills.inSlot(slot);
      if (slot === null || !skill || this.#skills.cooling(skill)[0] || !(fresh || this.#skills.affordable(slot)))
        continue;
      const friend = this.#friendFor(skill);
      if (friend && !reaches(this.#mirror, skill, this.pilot.predictor.cell, friend.cell)) {
        // Once for a press, while a held key waits for them to come nearer.
        if (fresh) this.complain(t("{name} is out of reach.", { name: friend.name }));
        this.#wanted = null;
      } else if (this.#skills.use(slot, friend?.cell ?? this.#aim(skill, aimed))) {
        this.#wanted = null;
        return;
      }
    }
  }

  /** The chosen friend, if the skill can be aimed at one. @param {Skill} skill */
  #friendFor(skill) {
    const friend = this.#mirror.things.get(this.friend ?? -1);
    return friend && !friend.dead && skill.friendly && skill.shape !== "self" && skill.range ? friend : null;
  }

  /** @param {Skill} skill @param {boolean} aimed */
  #aim(skill, aimed) {
    const own = this.pilot.predictor.cell;
    const foe = this.foe ?? (this.assist ? nearestFoe(this.#mirror, skill, own) : null);
    return aim(this.#mirror, skill, own, aimed ? this.pointed(skill.friendly) : null, foe);
  }
}
