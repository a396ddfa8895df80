"""Draws the things themselves, from the back to the front."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Final

import pygame
from pygame import Rect, Surface

from gridhold_client.interpolation import Actor
from gridhold_client.window.ui.blitting import quick_to_blit
from gridhold_client.window.ui.palette import INK, Colour
from gridhold_client.window.world.animation import DEAD, FLINCH_MS, Animation, Guise
from gridhold_client.window.world.camera import ART_PX, Camera
from gridhold_client.window.world.sprites import Moment, Sprite, Sprites
from gridhold_client.window.world.zone_art import ZoneArt
from gridhold_shared.directions import DX, DY
from gridhold_shared.events import State

CREATURES: Final = ("player", "monster", "npc")
FLAT: Final = (State.DEAD, State.OPEN)
JUMP_PX: Final = 11  # this and the next are in the art's pixels
FLIGHT_PX: Final = 3
CORPSE_MS: Final = 1000  # a monster has faded by the time the server removes it
MAX_WORN: Final = 16
MARGIN_CELLS: Final = 4  # a large sprite or a speech bubble may reach into the window from this far outside it

Blit = tuple[Surface, tuple[int, int]]


@dataclass(slots=True)
class Figure:
    """Where an actor was drawn, in screen pixels."""

    actor: Actor
    animation: Animation
    x: int  # the centre of its cell
    y: int
    body: Rect  # as it stands at rest, so that a label does not bob with the animation


def draw_figures(
    surface: Surface, camera: Camera, art: ZoneArt, cast: list[tuple[Actor, Animation]], now_ms: float
) -> list[Figure]:
    """With the tall tiles among them. The loop is written for a crowd: what most creatures need is done in it."""
    zoom, cell_px, sprites, tints = camera.zoom, camera.cell_px, art.sprites, art.tints
    is_on_stage = surface.get_rect().inflate(2 * MARGIN_CELLS * cell_px, 2 * MARGIN_CELLS * cell_px).collidepoint
    shadows: list[Blit] = []
    bodies: list[Blit] = []
    figures = []
    view = Rect((camera.left, camera.top), surface.size)
    tall = art.painter.tall_tiles.in_view(view, (cell_px, cell_px), int(now_ms))[::-1]
    left, top = camera.to_screen(0, 0)
    for actor, animation in sorted(cast, key=_depth):
        (column, row), thing, guise = actor.position, actor.thing, animation.guise
        while tall and tall[-1][0] < row + 0.5:
            bodies.append(tall.pop()[1:])
        x, y = left + round(column * cell_px), top + round(row * cell_px)
        if not is_on_stage(x, y):
            continue
        if not guise and thing.kind.category not in CREATURES:
            if thing.kind.category != "warning":
                body = _add_prop(bodies, shadows, sprites, actor, (x, y), zoom, now_ms)
                figures.append(Figure(actor, animation, x, y, body))
            continue
        if not (
            guise
            and guise.details is thing.details
            and guise.kind is thing.kind
            and guise.sprites is sprites
            and guise.outfit.cell_px == cell_px
            and not guise.outfit.is_stale
        ):
            guise = animation.guise = _guise(sprites, actor, zoom)
        outfit, moment, tint = guise.outfit, animation.moment(actor, now_ms), animation.tint(actor, now_ms, tints)
        if moment[2]:  # it does not loop
            _add_action(bodies, guise, actor, animation, moment, tint, (x, y), now_ms)
        else:
            for picture, dx, dy in outfit.at(moment, thing.facing, tint):
                bodies.append((picture, (x + dx, y + dy)))
        if thing.state != DEAD:
            picture, dx, dy = guise.shadow
            shadows.append((picture, (x + dx, y + dy)))
        figures.append(Figure(actor, animation, x, y, outfit.box.move(x, y)))
    bodies += [standing[1:] for standing in reversed(tall)]
    surface.fblits(shadows)
    surface.fblits(bodies)
    return figures


def _depth(member: tuple[Actor, Animation]) -> float:
    """What lies on the ground is behind whoever stands on it, but before a tall tile of its cell."""
    actor, animation = member
    is_flat = actor.thing.state in FLAT or (not animation.guise and actor.thing.kind.category == "item")
    return actor.position[1] - 0.49 if is_flat else actor.position[1]


def _guise(sprites: Sprites, actor: Actor, zoom: int) -> Guise:
    kind, details = actor.thing.kind, actor.thing.details
    layers, is_player = (details.get("look", kind.sprite), *details.get("worn", ())), kind.category == "player"
    outfit = sprites.outfit(layers[: 1 + MAX_WORN], zoom * ART_PX, of_player=is_player)
    return Guise(kind, details, sprites, outfit, _shadow_of(outfit.body, zoom), is_player)


def _shadow_of(box: Rect, zoom: int) -> Sprite:
    shadow = _shadow(min(max(box.width // zoom * 3 // 4, 6), 30), zoom)
    return Sprite(shadow, -shadow.width // 2, 5 * zoom - shadow.height // 2)


def _add_prop(
    bodies: list[Blit],
    shadows: list[Blit],
    sprites: Sprites,
    actor: Actor,
    at: tuple[int, int],
    zoom: int,
    now_ms: float,
) -> Rect:
    (picture, dx, dy), lift = _prop(sprites, actor, zoom, now_ms)
    body = picture.get_rect(topleft=(dx, dy)).move(at)
    bodies.append((picture, (body.x, body.y - lift)))
    if actor.thing.kind.category not in ("door", "chest"):
        shadow, dx, dy = _shadow_of(body, zoom)
        shadows.append((shadow, (at[0] + dx, at[1] + dy)))
    return body


def _add_action(
    blits: list[Blit],
    guise: Guise,
    actor: Actor,
    animation: Animation,
    moment: Moment,
    tint: Colour | None,
    at: tuple[int, int],
    now_ms: float,
) -> None:
    """A creature that jumps, attacks, is hit or dies."""
    thing, skill, outfit = actor.thing, animation.skill, guise.outfit
    facing, zoom = animation.attack_facing if skill else thing.facing, outfit.cell_px // ART_PX
    figure = outfit.at(moment, facing, tint)
    x, y = at
    if actor.height:
        y -= round(actor.height * JUMP_PX * zoom)
    if now_ms - animation.hurt_ms < FLINCH_MS:
        x += zoom if int(now_ms / 40) % 2 else -zoom
    if skill and skill.shape == "melee":  # it leans back, then lunges
        lean = (3 if animation.struck else -1) * zoom
        x, y = x + DX[facing] * lean, y + DY[facing] * lean
    if thing.state == DEAD and thing.kind.category == "monster":
        left_ms = animation.died_ms + CORPSE_MS - now_ms
        if left_ms <= 0:
            return
        figure = tuple(_faded(sprite, round(min(left_ms * 0.8, 255))) for sprite in figure)
    for picture, dx, dy in figure:
        blits.append((picture, (x + dx, y + dy)))
    holds_icon = skill and guise.is_player and skill.icon and skill.shape != "melee"
    if skill and holds_icon and not _shoots(guise.sprites, outfit.layers[0]):
        held = guise.sprites.icon(skill.icon, zoom)
        place = held.get_rect(center=(x + DX[facing] * 9 * zoom, y + (DY[facing] * 8 - 3) * zoom))
        blits.append((held, place.topleft))


def _shoots(sprites: Sprites, name: str) -> bool:
    return name in sprites.sheets and sprites.sheets[name].shoots


def _faded(sprite: Sprite, alpha: int) -> Sprite:
    picture = sprite.picture.copy()
    picture.set_alpha(alpha)
    return sprite._replace(picture=picture)


def _prop(sprites: Sprites, actor: Actor, zoom: int, now_ms: float) -> tuple[Sprite, int]:
    """The picture of anything but a creature, and how far above the ground it floats."""
    thing, cell_px = actor.thing, zoom * ART_PX
    if thing.kind.category == "item":
        bob = 2 + 1.5 * math.sin(now_ms / 280 + thing.id)
        return sprites.prop(thing.kind.sprite, "loop", now_ms, cell_px), round(bob * zoom)
    if flight := thing.details.get("flight"):
        degrees = round(math.degrees(math.atan2(flight[4], flight[3])) / 5) * 5
        return sprites.prop(thing.kind.sprite, "loop", now_ms, cell_px, degrees), FLIGHT_PX * zoom
    return sprites.prop(thing.kind.sprite, "open" if thing.state == State.OPEN else "closed", now_ms, cell_px), 0


@lru_cache(maxsize=64)
def _shadow(width: int, zoom: int) -> Surface:
    picture = Surface((width, max(width * 2 // 5, 3)), pygame.SRCALPHA)
    pygame.draw.ellipse(picture, (*INK, 85), picture.get_rect())
    return quick_to_blit(pygame.transform.scale_by(picture, zoom))
