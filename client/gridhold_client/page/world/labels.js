/** What floats over heads: health bars, badges, names, signs of effects and alarm, and speech. */

/** @import { Cell } from "../game/grid.js" */
/** @import { Scene } from "../net/protocol.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Figure } from "./figure.js" */
/** @import { Box, Screen } from "./pictures.js" */
import { State } from "../game/events.js";
import { clamp, distance } from "../game/grid.js";
import { hindrance } from "../game/sides.js";
import { isCalm } from "./figure.js";
import { effectMark, FELLOW, FETTERS, mark, STAR } from "./marks.js";
import { DIM, GOLD, GREEN, ICE, INK, mix, ORANGE, PAPER, RED, WELL, WHITE } from "./palette.js";
import { overlap, paint } from "./pictures.js";
import { bubble, label } from "./words.js";

const NAMED_WITHIN_CELLS = 3.5; // of the player; farther monsters and items are named under the pointer
const ALERT_MS = 700;
const BAR_WIDTH = 13; // in the art's pixels: less than a cell, so that neighbours' bars never join into a wall
const MAX_EFFECT_MARKS = 3;
/** @type {Map<string, {zoom: number, scale: number, pictures: ImageBitmap[]}>} by colour; a crowd has one on each head */
const bars = new Map();

/** @typedef {{picture: ImageBitmap, x: number, y: number}} Blit */

/** @param {Box} box @param {Box[]} others */
function meets(box, others) {
  for (const other of others) if (overlap(box, other)) return true;
  return false;
}

/** One frame's labels. */
export class Labels {
  /** @type {Blit[]} */
  #words = [];
  /** @type {Blit[]} */
  #bubbles = [];
  /** @type {Box[]} */
  #players = [];
  /** @type {Box[]} */
  #npcs = [];
  /** @type {Box[]} what no name may cover */
  #taken = [];

  /** @param {Screen} screen @param {Camera} camera @param {Scene} scene @param {number} nowMs */
  constructor(screen, camera, scene, nowMs) {
    this.screen = screen;
    this.camera = camera;
    this.scene = scene;
    this.nowMs = nowMs;
  }

  /** @param {Figure[]} figures @param {Cell} centre @param {number | undefined} hovered */
  draw(figures, centre, hovered) {
    /** @type {Figure[][]} in the order in which they claim room for a name */
    const ranks = [[], [], [], [], []];
    for (const figure of figures) {
      const { category, body } = figure;
      const { id, hp } = figure.actor.thing;
      if (category === "projectile" || (category === "monster" && !hp)) continue;
      (category === "player" ? this.#players : this.#taken).push(body);
      if (category === "npc") this.#npcs.push(body);
      ranks[
        id === hovered ? 0 : category === "npc" ? 1 : id === this.scene.you ? 2 : figure.style === FELLOW ? 3 : 4
      ].push(figure);
    }
    for (const rank of ranks) {
      for (const figure of rank) this.#add(figure, centre, rank === ranks[0]);
    }
    for (const { picture, x, y } of this.#words) this.screen.drawImage(picture, x, y);
  }

  /** After `draw`, and over everything else. */
  drawSpeech() {
    for (const { picture, x, y } of this.#bubbles) this.screen.drawImage(picture, x, y);
  }

  /** @param {Figure} figure @param {Cell} centre @param {boolean} isHovered */
  #add(figure, centre, isHovered) {
    const { screen, camera, nowMs } = this;
    const { scale, zoom } = camera;
    const { category, body, x, style, actor } = figure;
    const { thing } = actor;
    const { details } = thing;
    const isYou = thing.id === this.scene.you;
    const hasBar = category === "player" || (category === "monster" && thing.hp < thing.maxHp);
    let top = body.y - scale;
    let below = body.y + body.height;
    let badge = style.badge ? mark(style.badge, style.name, scale) : null;
    if (hasBar) {
      const bar = healthBar(
        clamp(Math.ceil((BAR_WIDTH * zoom * thing.hp) / (thing.maxHp || 1)), 0, BAR_WIDTH * zoom),
        zoom,
        style.bar,
        scale,
      );
      const room = {
        x: x - (bar.width >> 1),
        y: top - bar.height - scale,
        width: bar.width,
        height: bar.height + 2 * scale,
      };
      // Under its owner, rather than across the feet of an NPC.
      const barTop = meets(room, this.#npcs) ? (below += scale + bar.height) - bar.height : (top -= bar.height);
      screen.drawImage(bar, room.x, barTop);
      // Beside the bar, rather than on the face of who stands behind.
      if (badge && meets(standing(badge, x, top), this.#players)) {
        screen.drawImage(badge, room.x - badge.width, barTop + ((bar.height - badge.height) >> 1));
        badge = null;
      }
    }
    if (badge || details.effects) top = this.#drawMarks(figure, badge, top, isYou);
    if (details.blocks) this.#drawHindrance(figure);
    if (details.uid !== undefined && (details.amount ?? 1) > 1)
      screen.drawImage(label(`${details.amount}`, PAPER, scale), x + zoom, below - 6 * scale);
    const isAtEase = category === "item" || (category === "monster" && !hasBar && isCalm(thing.state));
    const word = isYou && hindrance(thing);
    if (word) top = stack(this.#bubbles, label(word, GOLD, scale), x, top);
    else if (
      category === "player" ||
      category === "npc" ||
      isHovered ||
      (isAtEase && distance(actor.position, centre) < NAMED_WITHIN_CELLS)
    ) {
      top = this.#addName(figure, isYou ? PAPER : style.name, top, below, isHovered || category === "npc");
    }
    const sign = category === "monster" && style.hostile && signOf(figure, scale, nowMs);
    if (sign) top = stack(this.#words, sign, x, top);
    if (nowMs < figure.speechEndsMs) {
      const picture = bubble(figure.speech, scale);
      const blit = { picture, x: x - (picture.width >> 1), y: top - picture.height };
      // A foe's cry may be a cue, and a phone shows less far than an arrow flies.
      if (style.hostile || overlap(body, { x: 0, y: 0, width: camera.width, height: camera.height })) {
        blit.x = clamp(blit.x, 0, camera.width - picture.width);
        blit.y = clamp(blit.y, 0, camera.height - picture.height);
      }
      this.#bubbles.push(blit);
    }
  }

  /**
   * It goes over its owner, or else under, where it hides nothing. Failing that it may cover a player, or is left out.
   * @param {Figure} figure @param {string} colour @param {number} top @param {number} below @param {boolean} mustShow
   */
  #addName({ x, actor: { thing } }, colour, top, below, mustShow) {
    const { amount, guild } = thing.details;
    const name = label(amount ? `${amount} ${thing.name}` : thing.name, colour, this.camera.scale);
    const tag = guild ? label(`<${guild}>`, GREEN, this.camera.scale) : null;
    const width = Math.max(name.width, tag?.width ?? 0);
    const height = name.height + (tag ? tag.height - 2 * this.camera.scale : 0);
    const over = { x: x - (width >> 1), y: top - height, width, height };
    const free = [over, { x: over.x, y: below, width, height }].filter((box) => !meets(box, this.#taken));
    const place = free.find((box) => !meets(box, this.#players)) ?? free.at(0) ?? (mustShow && over);
    if (!place) return top;
    this.#taken.push(place);
    if (tag) stack(this.#words, tag, x, place.y + tag.height);
    stack(this.#words, name, x, place.y + height);
    return Math.min(top, place.y);
  }

  /** A row of its badge and its effects. Gives the row's top. @param {Figure} figure @param {ImageBitmap | null} badge @param {number} bottom @param {boolean} isYou */
  #drawMarks({ x, actor }, badge, bottom, isYou) {
    const { scale } = this.camera;
    const row = badge ? [badge] : [];
    for (const name of isYou ? [] : (actor.thing.details.effects ?? []).slice(0, MAX_EFFECT_MARKS)) {
      if (name in this.scene.effects) row.push(effectMark(this.scene.effects[name], scale));
    }
    let left = x - (row.reduce((sum, picture) => sum + picture.width, 0) >> 1);
    for (const picture of row) {
      this.screen.drawImage(picture, left, bottom - picture.height);
      left += picture.width;
    }
    return bottom - (row.at(0)?.height ?? 0);
  }

  /** Stars circle the head of the stunned, and the rooted stand in fetters. @param {Figure} figure */
  #drawHindrance({ actor: { thing }, body }) {
    const [{ zoom }, x] = [this.camera, body.x + (body.width >> 1)];
    if (!thing.isKeptFrom("move")) return;
    if (!thing.isKeptFrom("attack"))
      return void stack(this.#words, mark(FETTERS, ORANGE, zoom), x, body.y + body.height + zoom);
    for (const third of [0, 1, 2]) {
      const turn = this.nowMs / 200 + (third * 2 * Math.PI) / 3;
      stack(
        this.#words,
        mark(STAR, GOLD, zoom),
        Math.round(x + 6 * zoom * Math.cos(turn)),
        Math.round(body.y + zoom * (4 + 1.5 * Math.sin(turn))),
      );
    }
  }
}

/** @param {ImageBitmap} picture @param {number} x @param {number} bottom @returns {Box} */
const standing = ({ width, height }, x, bottom) => ({ x: x - (width >> 1), y: bottom - height, width, height });

/** Stands a picture on a point, and gives its top. @param {Blit[]} blits @param {ImageBitmap} picture @param {number} x @param {number} bottom */
function stack(blits, picture, x, bottom) {
  blits.push({ picture, x: x - (picture.width >> 1), y: bottom - picture.height });
  return bottom - picture.height;
}

/** @param {Figure} figure @param {number} scale @param {number} nowMs */
function signOf(figure, scale, nowMs) {
  const done = figure.windUp(nowMs);
  if (done !== null) return label("!", done > 0.6 ? RED : GOLD, 2 * scale);
  if (nowMs - figure.alertedMs < ALERT_MS) return label("!", WHITE, scale);
  return figure.state === State.FLEE
    ? label("!!", ICE, scale)
    : figure.state === State.RETURN && label("…", PAPER, scale);
}

/** @param {number} filledPx @param {number} zoom @param {string} colour @param {number} scale */
function healthBar(filledPx, zoom, colour, scale) {
  const lengths = bars.get(colour);
  const known = lengths?.zoom === zoom && lengths.scale === scale ? lengths : { zoom, scale, pictures: [] };
  if (known !== lengths) bars.set(colour, known);
  return (known.pictures[filledPx] ??= paintBar(filledPx, zoom, colour, scale));
}

/** @param {number} filledPx @param {number} zoom @param {string} colour @param {number} scale */
function paintBar(filledPx, zoom, colour, scale) {
  const [width, height, rim] = [BAR_WIDTH * zoom, Math.round(scale * 1.4), (scale + 1) >> 1];
  return paint(width + 2 * rim, height + 2 * rim, (context) => {
    Object.assign(context, { fillStyle: INK }).fillRect(0, 0, width + 2 * rim, height + 2 * rim);
    Object.assign(context, { fillStyle: mix(WELL, DIM, 0.25) }).fillRect(rim, rim, width, height);
    Object.assign(context, { fillStyle: colour }).fillRect(rim, rim, filledPx, height);
    Object.assign(context, { fillStyle: mix(colour, WHITE, 0.35) }).fillRect(rim, rim, filledPx, rim);
  });
}
