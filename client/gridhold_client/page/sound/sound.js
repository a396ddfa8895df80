/** The world's sounds and music. A browser allows none before a gesture, and with no audio there are none. */

/** @import { Client } from "../game/client.js" */
import { State } from "../game/events.js";
import { clamp } from "../game/grid.js";
import { plain } from "../net/bytes.js";
import { ofBrowser } from "../net/storage.js";

const EARSHOT_CELLS = 14;
const MIN_GAP_S = 0.07; // between two plays of one sound, so that a crowd is no louder than a duel
const FADE_S = 1.5;
const FIGHT_LINGERS_S = 4;
const MAX_KEPT_S = 30; // a longer sound is large once decoded, and is forgotten when it is heard no more
/** @type {number[]} */
const FIGHTING = [State.CHASE, State.ATTACK, State.FLEE, State.HIT];

export class Sound {
  /** The name of the music that is playing. */
  music = "";
  /** @type {AudioContext | null} */
  #context = null;
  #settings = { muted: false, volume: 0.6, musicVolume: 0.5, ...ofBrowser.read("sound") };
  /** @type {Map<string, Promise<AudioBuffer | null>>} by hash */
  #loading = new Map();
  /** @type {Map<string, AudioBuffer | null>} null if it cannot be played */
  #decoded = new Map();
  /** @type {Map<string, number>} */
  #playedAt = new Map();
  /** @type {{hash: string, source: AudioBufferSourceNode, fader: GainNode, level: GainNode} | null} */
  #deck = null;
  #wanted = "";
  #fight = { music: "", until: 0 };
  #isPrefetched = false;
  #client;

  /** @param {Client} client */
  constructor(client) {
    this.#client = client;
    for (const name of ["pointerup", "touchend", "keydown"])
      addEventListener(name, () => this.#wake(), { capture: true });
    document.addEventListener("visibilitychange", () => this.#context && this.#wake());
    client.on("scene", () => ([this.#fight.until, this.#isPrefetched] = [0, false]));
    client.on("message", ({ type, name }) => type === "sound" && void this.#load(name).then(() => this.play(name)));
    for (const name of /** @type {const} */ (["tick", "loading", "status"])) client.on(name, () => this.#update());
    setInterval(() => this.#update(), 1000); // a quiet zone has no ticks
  }

  /** @returns {boolean} */
  get muted() {
    return this.#settings.muted;
  }

  set muted(muted) {
    this.#choose({ muted });
  }

  /** From 0 to 1. @returns {number} */
  get volume() {
    return this.#settings.volume;
  }

  set volume(volume) {
    this.#choose({ volume });
  }

  /** @returns {number} */
  get musicVolume() {
    return this.#settings.musicVolume;
  }

  set musicVolume(musicVolume) {
    this.#choose({ musicVolume });
  }

  /** From a place that many cells from the listener. One that is not here yet is missed. @param {string} name */
  play(name, dx = 0, dy = 0) {
    const [context, now] = [this.#context, this.#client.clock()];
    const gain = this.muted ? 0 : this.volume * (1 - Math.hypot(dx, dy) / EARSHOT_CELLS);
    if (context?.state !== "running" || !(gain > 0) || now - (this.#playedAt.get(name) ?? -1) < MIN_GAP_S) return;
    const buffer = this.#decoded.get(this.#hashOf(name));
    if (!buffer) return void this.#load(name);
    this.#playedAt.set(name, now);
    const source = new AudioBufferSourceNode(context, { buffer });
    const panner = new StereoPannerNode(context, { pan: clamp(dx / EARSHOT_CELLS, -1, 1) });
    source.connect(new GainNode(context, { gain })).connect(panner).connect(context.destination);
    source.start();
    this.#forgetIfLong(this.#hashOf(name));
  }

  /** @param {object} changes */
  #choose(changes) {
    ofBrowser.write("sound", Object.assign(this.#settings, changes));
    if (this.#deck) this.#deck.level.gain.value = this.muted ? 0 : this.musicVolume;
    this.#update();
  }

  #wake() {
    const context = (this.#context ??= globalThis.AudioContext ? new AudioContext() : null);
    (document.hidden ? context?.suspend() : context?.resume())?.catch(() => undefined); // no device
    this.#update();
  }

  /** @param {string} name */
  #hashOf(name) {
    return this.#client.mirror.scene?.sounds[name]?.hash ?? "";
  }

  /** @param {string} name @returns {Promise<AudioBuffer | null>} */
  async #load(name) {
    const [context, file] = [this.#context, this.#client.mirror.scene?.sounds[name]];
    if (!context || !file || this.muted) return null;
    if (this.#decoded.has(file.hash)) return this.#decoded.get(file.hash) ?? null;
    const fetching = this.#client.assets.get(file.hash, file.size, "later"); // each time, as it may have been shelved
    const decode = async () => {
      const data = await fetching.catch(() => null);
      const failed = () => (console.warn(`This browser cannot play the sound "${name}".`), null);
      const buffer = data && (await context.decodeAudioData(plain(data).slice().buffer).catch(failed));
      this.#decoded.set(file.hash, buffer);
      this.#loading.delete(file.hash);
      return buffer;
    };
    const loading = this.#loading.get(file.hash) ?? decode();
    this.#loading.set(file.hash, loading);
    return loading;
  }

  /** @param {string} hash */
  #forgetIfLong(hash) {
    if ((this.#decoded.get(hash)?.duration ?? 0) > MAX_KEPT_S) this.#decoded.delete(hash);
  }

  /** Other music plays on until the next is here. */
  #update() {
    const { mirror, loading, status } = this.#client;
    if (!this.#context || loading) return;
    if (mirror.scene && !this.#isPrefetched && !this.muted) {
      this.#isPrefetched = true;
      for (const [name, { long }] of Object.entries(mirror.scene.sounds)) if (!long) void this.#load(name);
    }
    const name = status === "closed" || this.muted || !this.musicVolume ? "" : this.#score();
    const hash = this.#hashOf(name);
    if (hash === this.#wanted) return;
    if (this.#wanted) this.#client.assets.shelve(this.#wanted);
    this.#wanted = hash;
    if (hash !== (this.#deck?.hash ?? ""))
      void this.#load(name).then((buffer) => this.#wanted === hash && this.#fadeTo(name, hash, buffer));
  }

  /** That of a boss who is fighting in view, or else the zone's. */
  #score() {
    const [{ things, scene }, now] = [this.#client.mirror, this.#client.clock()];
    for (const { kind, state } of things.values()) {
      if (kind.music && FIGHTING.includes(state)) this.#fight = { music: kind.music, until: now + FIGHT_LINGERS_S };
    }
    return now < this.#fight.until ? this.#fight.music : (scene?.music ?? "");
  }

  /** @param {string} name @param {string} hash @param {AudioBuffer | null} buffer */
  #fadeTo(name, hash, buffer) {
    const [context, old] = [this.#context, this.#deck];
    if (!context || old?.hash === hash) return;
    const now = context.currentTime;
    if (old) {
      const reached = old.fader.gain.value;
      old.fader.gain
        .cancelScheduledValues(0)
        .setValueAtTime(reached, now)
        .linearRampToValueAtTime(0, now + FADE_S);
      old.source.stop(now + FADE_S);
    }
    [this.#deck, this.music] = [null, buffer ? name : ""];
    if (!buffer) return;
    const source = new AudioBufferSourceNode(context, { buffer, loop: true });
    const [fader, level] = [new GainNode(context, { gain: 0 }), new GainNode(context, { gain: this.musicVolume })];
    source.connect(fader).connect(level).connect(context.destination);
    fader.gain.setValueAtTime(0, now).linearRampToValueAtTime(1, now + FADE_S);
    source.start();
    this.#deck = { hash, source, fader, level };
    this.#forgetIfLong(hash);
  }
}
