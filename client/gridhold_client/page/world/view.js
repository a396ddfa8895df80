/** The world on a canvas. Its frames also drive the player's controls. */

/** @import { Client } from "../game/client.js" */
/** @import { Cell } from "../game/grid.js" */
/** @import { Thing } from "../game/mirror.js" */
/** @import { Belongings, Scene } from "../net/protocol.js" */
/** @import { Sound } from "../sound/sound.js" */
/** @import { Screen } from "./pictures.js" */
import { zoneId } from "../game/mirror.js";
import { Playback } from "../game/playback.js";
import { t } from "../language.js";
import { Emitter } from "../net/emitter.js";
import { spritesOf, ZoneArt } from "./art.js";
import { Camera } from "./camera.js";
import { Director } from "./director.js";
import { drawFigures } from "./figure.js";
import { drawCursor, drawPortal, drawPortalTitle, drawWarning, drawWindUp } from "./ground.js";
import { Labels } from "./labels.js";
import { drawMinimap } from "./minimap.js";
import { GOLD, INK, PAPER, RED, VIOLET } from "./palette.js";
import { shared } from "./pictures.js";
import { Pointer } from "./pointer.js";
import { drawStill, Sprites } from "./sprites.js";

const UNSEEN_AFTER_S = 0.5; // without a frame, as in a hidden tab
const MINIMAP_CELLS = 92; // across, at most

/** @typedef {{frame: void, art: void}} Events */

/** @extends {Emitter<Events>} */
export class WorldView extends Emitter {
  /** @type {Thing | null} */
  hovered = null;
  fps = 60;
  camera = new Camera();
  /** @type {ZoneArt | null} */
  #art = null;
  /** @type {Sprites | null} */
  #sprites = null;
  #director = this.#newDirector();
  /** @type {Belongings | null} */
  #owned = null;
  /** @type {WeakMap<Element, number[]>} of each canvas, in device pixels, and those in a CSS pixel */
  #sizes = new WeakMap();
  #observer = new ResizeObserver((entries) => entries.forEach((entry) => this.#resized(entry)));
  #drawnAt = -Infinity;
  #client;
  #sound;
  #screen;
  #playback;
  #pointer;

  /** @param {HTMLCanvasElement} canvas @param {Client} client @param {Pick<Sound, "play">} sound */
  constructor(canvas, client, sound) {
    super();
    this.#client = client;
    this.#sound = sound;
    this.#screen = /** @type {Screen} */ (canvas.getContext("2d", { alpha: false }));
    this.#playback = new Playback(client.mirror);
    this.#pointer = new Pointer(client, this.camera);
    client.on("scene", (scene) => void this.#load(scene));
    client.on("belongings", (owned) => this.#gained(owned));
    client.on("status", () => client.mirror.scene || (this.#art = this.#owned = null));
    // With no frames, what is heard must not pile up until the player is back.
    client.on("tick", () => client.clock() - this.#drawnAt > UNSEEN_AFTER_S && this.#advance(client.clock()));
    document.fonts.addEventListener("loadingdone", () => shared.clear());
    /** @param {number} nowMs */
    const frame = (nowMs) => {
      requestAnimationFrame(frame);
      if (client.status !== "closed") this.#frame(nowMs / 1000);
    };
    requestAnimationFrame(frame);
  }

  /** Whether the player is on screen. */
  get ready() {
    return this.#art !== null && this.#playback.actors.has(this.#art.scene.you);
  }

  /** The game time on screen. */
  get tick() {
    return this.#playback.tick;
  }

  /** With a pointer event's clientX and clientY, as in those below. @param {number} x @param {number} y */
  point(x, y) {
    this.#pointer.move(this.#pixel(x, y));
  }

  unpoint() {
    this.#pointer.at = null;
  }

  /** Walks, fights, talks or picks up. Until `lift`, a walk follows the pointer. @param {number} x @param {number} y */
  press(x, y, { touch = false } = {}) {
    if (this.ready) this.#pointer.press(this.#pixel(x, y), touch);
  }

  lift() {
    this.#pointer.lift();
  }

  /** @param {number} x @param {number} y */
  thingAt(x, y) {
    return this.#pointer.thingAt(this.#pixel(x, y));
  }

  /** The picture slides, to keep the player from under this window. @param {Element | undefined} element */
  keepClearOf(element) {
    const [box, { ratio }] = [element?.getBoundingClientRect(), this.camera];
    this.camera.cover = box
      ? { x: box.x * ratio, y: box.y * ratio, width: box.width * ratio, height: box.height * ratio }
      : null;
  }

  /** The top of its head, in CSS pixels from the canvas's corner. @param {{id: number}} thing */
  locate({ id }) {
    const [figure, { ratio }] = [this.#director.figures.get(id), this.camera];
    return figure && this.#pointer.figures.includes(figure) ? { x: figure.x / ratio, y: figure.body.y / ratio } : null;
  }

  /** What its bubble now says, or "". @param {{id: number}} thing */
  speechOf({ id }) {
    const figure = this.#director.figures.get(id);
    return figure && this.#drawnAt * 1000 < figure.speechEndsMs ? figure.speech : "";
  }

  /** A new canvas, at the art's own size, which fills itself in once the art is here. @param {...string} names a sprite, and any worn over it */
  icon(...names) {
    const [canvas, sprites] = [Object.assign(document.createElement("canvas"), { width: 1, height: 1 }), this.#sprites];
    if (sprites && names[0])
      void Promise.all(names.map((name) => sprites.load(name))).then((layers) => drawStill(canvas, layers));
    return canvas;
  }

  /** @param {Thing} thing */
  portrait(thing) {
    return this.icon(...spritesOf(thing));
  }

  /** @param {HTMLCanvasElement} canvas */
  drawMinimap(canvas) {
    const [{ mirror, controls }, screen] = [this.#client, canvas.getContext("2d")];
    if (!this.#art || !screen || !this.#fit(canvas)) return;
    const companions = mirror.companions.map(
      ({ id, x, y }) => this.#playback.actors.get(id)?.position ?? /** @type {Cell} */ ([x, y]),
    );
    const scale = Math.max(Math.round(canvas.width / MINIMAP_CELLS), 1);
    drawMinimap(
      screen,
      scale,
      this.#art,
      controls.pilot.predictor.position,
      this.#director.figures.values(),
      companions,
    );
  }

  /** @param {number} x @param {number} y @returns {Cell} */
  #pixel(x, y) {
    const { left, top } = this.#screen.canvas.getBoundingClientRect();
    return [(x - left) * this.camera.ratio, (y - top) * this.camera.ratio];
  }

  /** Gives a canvas one pixel for each of the device's. False while it has no size. @param {HTMLCanvasElement} canvas */
  #fit(canvas) {
    const [width, height, ratio] = this.#sizes.get(canvas) ?? [];
    if (ratio !== devicePixelRatio) {
      this.#sizes.set(canvas, [
        Math.round(canvas.clientWidth * devicePixelRatio),
        Math.round(canvas.clientHeight * devicePixelRatio),
        devicePixelRatio,
      ]);
      this.#observer.unobserve(canvas);
      this.#observer.observe(canvas);
    }
    if (width && height && (canvas.width !== width || canvas.height !== height))
      Object.assign(canvas, { width, height });
    return Boolean(width && height);
  }

  /** @param {ResizeObserverEntry} entry */
  #resized({ target, contentRect, devicePixelContentBoxSize }) {
    const about = [contentRect.width, contentRect.height].map((side) => Math.round(side * devicePixelRatio));
    const exact = devicePixelContentBoxSize?.[0]; // Safari has none, and an emulated device has its host's
    const isTrue = exact && Math.abs(exact.inlineSize - about[0]) <= 1;
    this.#sizes.set(target, [...(isTrue ? [exact.inlineSize, exact.blockSize] : about), devicePixelRatio]);
  }

  #newDirector() {
    return new Director((name, [x, y]) => {
      const [ownX, ownY] = this.#client.controls.pilot.predictor.position;
      this.#sound.play(name, x - ownX, y - ownY);
    });
  }

  /** @param {Scene} scene */
  async #load(scene) {
    const client = this.#client;
    const { mirror, assets } = client;
    // The old art will do through a reload.
    if (!this.#art || zoneId(this.#art.scene) !== zoneId(scene)) {
      if (this.#art) this.#sound.play("portal");
      [this.#art, this.#director, this.#pointer.figures] = [null, this.#newDirector(), []];
      client.controls.pilot.stop();
    }
    const isKept = this.#sprites?.catalogue === scene.catalogue.hash && this.#sprites.isWhole;
    const sprites = (this.#sprites = (isKept && this.#sprites) || new Sprites(scene, assets));
    client.reportArt(!this.#art);
    await Promise.resolve(); // for the frames that were held with the scene
    const art = await ZoneArt.load(scene, mirror.grid, [...mirror.things.values()], sprites, assets);
    if (mirror.scene !== scene) return;
    this.#art = art;
    client.reportArt(false, art.error);
    sprites.prefetch(); // after the sounds, since a sprite that is wanted goes first anyway
    this.emit("art");
  }

  /** @param {Belongings} owned */
  #gained(owned) {
    const [before, { effects }] = [this.#owned ?? owned, this.#director];
    const [x, y] = this.#client.controls.pilot.predictor.position;
    /** @param {Belongings} belongings */
    const contents = ({ bag }) => bag.map((item) => [item.uid, item.slot, item.count]).join();
    this.#owned = owned;
    if (owned.xp > before.xp) effects.number([x, y - 0.9], VIOLET, t("+{n} xp", { n: owned.xp - before.xp }));
    if (owned.gold > before.gold) effects.number([x, y - 0.5], GOLD, t("+{n} gold", { n: owned.gold - before.gold }));
    if (owned.gold !== before.gold) this.#sound.play("coin");
    else if (contents(owned) !== contents(before)) this.#sound.play("pickup");
  }

  /** @param {number} now */
  #advance(now) {
    const [playback, { scene, companions }] = [this.#playback, this.#client.mirror];
    const events = playback.update(now);
    if (!scene) return;
    this.#director.knowParty(companions, scene);
    this.#director.update(events, playback.actors, scene, playback.tick, now * 1000);
  }

  /** @param {number} now */
  #frame(now) {
    const [{ controls, mirror, skills }, screen, art] = [this.#client, this.#screen, this.#art];
    const { predictor } = controls.pilot;
    if (now > this.#drawnAt) this.fps = 1 / (0.95 / this.fps + 0.05 * Math.min(now - this.#drawnAt, UNSEEN_AFTER_S));
    this.#drawnAt = now;
    if (art) {
      const wasOnTheGround = !predictor.height;
      this.#pointer.update(now);
      controls.update(now);
      if (wasOnTheGround && predictor.height) this.#sound.play("jump");
    }
    this.#advance(now);
    const own = this.#director.figures.get(mirror.scene?.you ?? -1);
    if (own && mirror.me) {
      Object.assign(own.actor, { position: predictor.position, height: predictor.height, moving: predictor.moving });
      own.actor.thing.facing = predictor.facing;
      own.readiedMs = skills.swungAt * 1000;
    }
    if (!this.#fit(screen.canvas)) return;
    // Through a reload the last picture stays until the player is back in it.
    if (!art) Object.assign(screen, { fillStyle: INK }).fillRect(0, 0, screen.canvas.width, screen.canvas.height);
    if (!art || !own) return;
    this.#draw(art, predictor.position, now * 1000);
    this.emit("frame");
  }

  /** @param {ZoneArt} art @param {Cell} centre @param {number} nowMs */
  #draw(art, centre, nowMs) {
    const [screen, { camera }, { figures, effects }, pointer] = [this.#screen, this, this.#director, this.#pointer];
    const { painter, scene } = art;
    camera.fit(screen.canvas.width, screen.canvas.height, devicePixelRatio, scene.cell_pixels);
    camera.lookAt(centre, art.grid);
    const view = { x: camera.left, y: camera.top, width: camera.width, height: camera.height };
    this.hovered = pointer.at && pointer.thingAt(pointer.at);
    painter.drawSurround(screen, camera);
    painter.draw(screen, camera, "below", nowMs, view);
    this.#drawGround(art, nowMs);
    pointer.figures = drawFigures(screen, camera, art, figures.values(), nowMs);
    painter.draw(screen, camera, "above", nowMs, view);
    for (const portal of scene.portals) drawPortalTitle(screen, camera, portal);
    const labels = new Labels(screen, camera, scene, nowMs);
    labels.draw(pointer.figures, centre, this.hovered?.id);
    effects.draw(screen, camera);
    labels.drawSpeech();
  }

  /** @param {ZoneArt} art @param {number} nowMs */
  #drawGround({ scene, grid }, nowMs) {
    const [screen, { camera }, { figures }, { pilot }] = [this.#screen, this, this.#director, this.#client.controls];
    for (const portal of scene.portals) drawPortal(screen, camera, portal, nowMs);
    for (const figure of figures.values()) {
      const done = figure.category === "monster" && figure.style.hostile ? figure.windUp(nowMs) : null;
      if (done !== null) drawWindUp(screen, camera, grid, figure, done);
      else if (figure.category === "warning") drawWarning(screen, camera, grid, figure.actor.thing, this.tick);
    }
    for (const id of [this.hovered?.id, pilot.target]) {
      const figure = figures.get(id ?? -1);
      if (figure) drawCursor(screen, camera, figure.actor.position, figure.style.hostile ? RED : GOLD);
    }
    if (pilot.route && pilot.target === null) drawCursor(screen, camera, pilot.route.goal, PAPER);
  }
}
