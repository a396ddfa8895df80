/** A thing on screen: what it is in the middle of, and so which frames to draw for it. */

/** @import { Actor } from "../game/playback.js" */
/** @import { Skill } from "../net/protocol.js" */
/** @import { ZoneArt } from "./art.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Style } from "./marks.js" */
/** @import { Screen } from "./pictures.js" */
/** @import { Sprite } from "./sprites.js" */
import { State } from "../game/events.js";
import { clamp, DX, DY } from "../game/grid.js";
import { drawZoomed } from "./effects.js";
import { channels, INK } from "./palette.js";
import { plot } from "./pictures.js";
import { edgesOf, frameAt } from "./sprites.js";

export const STRIKE_MS = 180;
const READIED_MS = 500;
const FLASH_MS = 90;
const FLINCH_MS = 200;
const CORPSE_MS = 1000; // a monster has faded by the time the server removes it
const WALK_PACE_MS = 200; // at which `walk` runs at its own speed
const MIN_PACE_MS = 170;
const JUMP_PX = 11; // this and the next are in the art's pixels
const FLIGHT_PX = 3;
const MARGIN_CELLS = 4; // a large sprite or a speech bubble may reach into the screen from this far outside it
const ATTACKS = new Map([
  ["melee", ["wind_up", "strike"]],
  ["area", ["chant", "cast"]],
  ["self", ["chant", "cast"]],
]);
const SHOT = ["aim", "shoot"];
/** @type {ImageBitmap[]} by width */
const shadows = [];

/** @param {number} state */
export const isCalm = (state) => state === State.IDLE || state === State.PATROL;

/** Its times are those of the view's clock. */
export class Figure {
  /** @type {Skill | null} of the attack under way */
  skill = null;
  attackFacing = 0;
  attackedMs = -Infinity;
  /** Whether that attack's wind-up is over. */
  struck = false;
  /** The player's own weapon is raised at the press, before the server answers. */
  readiedMs = -Infinity;
  hurtMs = -Infinity;
  diedMs = -Infinity;
  alertedMs = -Infinity;
  blows = 0;
  speech = "";
  speechEndsMs = -Infinity;
  /** @type {Record<string, number>} by outcome, such as a miss */
  saidUntil = {};
  /** The hit that is about to be heard of. */
  critical = false;
  /** Where its cell's centre was last drawn. */
  x = 0;
  y = 0;
  depth = 0;
  /** As it stands at rest, so that a label does not bob with the animation. */
  body = { x: 0, y: 0, width: 0, height: 0 };
  /** @type {Sprite[]} its own, and those that it wears and that are here */
  #layers = [];
  /** @type {string[] | undefined} */
  #worn;
  #edges = [0, 0, 0, 0];
  #groundedMs = 0; // when it was last not in a jump

  /** @param {Actor} actor @param {Style} style */
  constructor(actor, style) {
    const { state, details, kind } = actor.thing;
    this.actor = actor;
    this.style = style;
    this.state = state;
    this.level = details.level ?? 1;
    this.category = kind.category;
    this.isCreature = ["player", "monster", "npc"].includes(kind.category);
  }

  /** How far along it is, from 0 to 1. @param {number} nowMs */
  windUp(nowMs) {
    return this.skill && !this.struck
      ? Math.min((nowMs - this.attackedMs) / Math.max(this.skill.windup_ms, 1), 1)
      : null;
  }

  /** Works out where it is on screen. False if it is not to be drawn. @param {Camera} camera @param {ZoneArt} art */
  place(camera, art) {
    const { thing, position } = this.actor;
    const margin = MARGIN_CELLS * camera.cellPx;
    const x = (this.x = camera.x(position[0]));
    const y = (this.y = camera.y(position[1]));
    if (this.category === "warning") return false;
    // Even out of sight, so that it is here by then. The last look will do until a new one is.
    const sprite = art.sprites.get(thing.details.look || thing.kind.sprite) ?? this.#layers.at(0);
    if (!sprite || x < -margin || y < -margin || x > camera.width + margin || y > camera.height + margin) return false;
    const worn = thing.details.worn;
    const isMeasured = this.#layers[0] === sprite && this.#worn === worn && this.isCreature;
    if (!isMeasured || this.#layers.length <= (worn?.length ?? 0)) this.#dress(sprite, worn, art);
    const [{ body }, edges] = [this, this.#edges];
    body.x = x + Math.round(edges[0] * camera.cellPx);
    body.y = y + Math.round(edges[1] * camera.cellPx);
    body.width = x + Math.round(edges[2] * camera.cellPx) - body.x;
    body.height = y + Math.round(edges[3] * camera.cellPx) - body.y;
    // What lies on the ground is behind whoever stands on it.
    this.depth = position[1] - 0.49 * Number(thing.dead || thing.state === State.OPEN || this.category === "item");
    return true;
  }

  /** @param {Sprite} sprite @param {string[] | undefined} worn @param {ZoneArt} art */
  #dress(sprite, worn, art) {
    this.#layers = [sprite, ...(worn ?? []).flatMap((name) => art.sprites.get(name) ?? [])];
    this.#worn = worn;
    this.#edges = edgesOf(this.#layers, this.isCreature ? "idle" : this.#resting());
  }

  /** @param {Screen} screen @param {number} zoom */
  drawShadow(screen, zoom) {
    if (this.actor.thing.dead || this.category === "door" || this.category === "chest") return;
    const width = clamp(Math.floor((this.body.width / zoom) * 0.75), 6, 30);
    if (!shadows[width]) {
      const [height, shade] = [Math.max(Math.floor(width * 0.4), 3), [...channels(INK), 85]];
      shadows[width] = plot(width, height, (x, y) => (Math.hypot(x / width, y / height) <= 0.5 ? shade : null));
    }
    drawZoomed(screen, shadows[width], this.x, this.y + 5 * zoom, zoom);
  }

  /** @param {Screen} screen @param {Camera} camera @param {ZoneArt} art @param {number} nowMs */
  draw(screen, camera, art, nowMs) {
    const sprite = this.#layers[0];
    if (this.isCreature) return this.#drawCreature(screen, camera, art, sprite, nowMs);
    const { id, details } = this.actor.thing;
    const lift = this.category === "item" ? 2 + 1.5 * Math.sin(nowMs / 280 + id) : details.flight ? FLIGHT_PX : 0;
    const turn = details.flight ? Math.atan2(details.flight[4], details.flight[3]) : 0;
    const clip = sprite.clip(this.#resting());
    sprite.draw(
      screen,
      frameAt(clip, nowMs % clip.ms),
      this.x,
      this.y - Math.round(lift * camera.zoom),
      camera.cellPx,
      0,
      turn,
    );
  }

  /** The animation of anything but a creature. */
  #resting() {
    if (this.category !== "door" && this.category !== "chest") return "loop";
    return this.actor.thing.state === State.OPEN ? "open" : "closed";
  }

  /** @param {Screen} screen @param {Camera} camera @param {ZoneArt} art @param {Sprite} sprite @param {number} nowMs */
  #drawCreature(screen, { zoom, cellPx }, art, sprite, nowMs) {
    const { thing, height } = this.actor;
    const { skill } = this;
    const facing = skill ? this.attackFacing : thing.facing;
    const lean = skill?.shape === "melee" ? (this.struck ? 3 : -1) * zoom : 0; // it leans back, then lunges
    const shake = nowMs - this.hurtMs < FLINCH_MS ? ((nowMs / 40) & 1 ? zoom : -zoom) : 0;
    const x = this.x + DX[facing] * lean + shake;
    const y = this.y + DY[facing] * lean - Math.round(height * JUMP_PX * zoom);
    const opacity = thing.dead && this.category === "monster" ? (this.diedMs + CORPSE_MS - nowMs) / 320 : 1;
    if (opacity <= 0) return;
    if (!height) this.#groundedMs = nowMs;
    const glow = this.#glow(art, nowMs);
    if (opacity < 1) screen.globalAlpha = opacity;
    const { name, ms, overMs } = this.#moment(nowMs);
    for (const layer of this.#layers) {
      const clip = layer.clip(name, facing, this.category === "player");
      const at = overMs === Infinity ? ms : overMs ? (ms * clip.ms) / overMs : ms % clip.ms;
      layer.draw(screen, frameAt(clip, at), x, y, cellPx, glow);
    }
    if (opacity < 1) screen.globalAlpha = 1;
    const held =
      skill?.icon &&
      skill.shape !== "melee" &&
      this.category === "player" &&
      !sprite.sheet.shoots &&
      art.sprites.get(skill.icon);
    if (!held) return;
    const [left, top, wide, high] = held.icon;
    const size = cellPx * Math.min(held.sheet.cell_pixels / Math.max(wide, high), 1);
    held.draw(
      screen,
      [left, top, wide, high, -wide / 2, -high / 2, 1, false, 0, 0],
      x + DX[facing] * 9 * zoom,
      y + (DY[facing] * 8 - 3) * zoom,
      size,
    );
  }

  /**
   * An animation, the time since it began, and how long it is stretched to last before it stays on its last frame.
   * With 0 it loops, and with infinity it keeps its own time.
   * @param {number} nowMs
   */
  #moment(nowMs) {
    const { thing, height, moving } = this.actor;
    const { skill } = this;
    if (thing.dead) return { name: "death", ms: nowMs - this.diedMs, overMs: Infinity };
    if (height) return { name: "jump", ms: nowMs - this.#groundedMs, overMs: 2 * thing.paceMs + 1 };
    if (skill) {
      const [windUp, strike] = ATTACKS.get(skill.shape) ?? SHOT;
      const ms = nowMs - this.attackedMs;
      if (ms < skill.windup_ms) return { name: windUp, ms, overMs: skill.windup_ms };
      return { name: strike, ms: ms - skill.windup_ms, overMs: STRIKE_MS };
    }
    const isReadied = this.attackedMs < this.readiedMs && nowMs - this.readiedMs < READIED_MS;
    if (isReadied) return { name: "wind_up", ms: 0, overMs: 0 };
    const ms = nowMs - this.hurtMs;
    if (thing.state === State.HIT || ms < FLINCH_MS) return { name: "hit", ms, overMs: FLINCH_MS };
    if (moving) return { name: "walk", ms: (nowMs * WALK_PACE_MS) / Math.max(thing.paceMs, MIN_PACE_MS), overMs: 0 };
    return { name: "idle", ms: nowMs + thing.id * 167, overMs: 0 };
  }

  /** @param {ZoneArt} art @param {number} nowMs */
  #glow(art, nowMs) {
    const { state, details } = this.actor.thing;
    if (nowMs - this.hurtMs < FLASH_MS) return 0xaaaaaa;
    if (state === State.RETURN) return 0x46465a; // it cannot be hurt on its way home
    return (details.effects && art.glows.get(details.effects[Math.floor(nowMs / 400) % details.effects.length])) ?? 0;
  }
}

/**
 * Draws them from the back to the front, among the tiles that stand up, and gives them in that order.
 * @param {Screen} screen @param {Camera} camera @param {ZoneArt} art @param {Iterable<Figure>} all @param {number} nowMs
 */
export function drawFigures(screen, camera, art, all, nowMs) {
  const figures = [...all].filter((figure) => figure.place(camera, art)).sort((a, b) => a.depth - b.depth);
  const tiles = art.painter.standing(camera);
  let next = 0;
  for (const figure of figures) figure.drawShadow(screen, camera.zoom);
  for (const figure of figures) {
    while (next < tiles.length && tiles[next].row < figure.depth + 0.5)
      art.painter.drawPiece(screen, camera, tiles[next++], nowMs);
    figure.draw(screen, camera, art, nowMs);
  }
  while (next < tiles.length) art.painter.drawPiece(screen, camera, tiles[next++], nowMs);
  return figures;
}
