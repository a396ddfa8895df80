"""Draws the things themselves, from the back to the front."""

import math
from functools import lru_cache
from typing import Final, NamedTuple

import pygame
from pygame import Rect, Surface

from gridhold_client.interpolation import Actor
from gridhold_client.window.ui.blitting import quick_to_blit
from gridhold_client.window.ui.palette import INK
from gridhold_client.window.world.animation import DEAD, FLINCH_MS, Animation
from gridhold_client.window.world.camera import Camera
from gridhold_client.window.world.sprites import Pose, Sprite, Sprites
from gridhold_client.window.world.zone_art import ZoneArt
from gridhold_shared.directions import DX, DY, Direction
from gridhold_shared.events import State

CREATURES: Final = ("player", "monster", "npc")
FLAT: Final = (State.DEAD, State.OPEN)
JUMP_PX: Final = 11  # this and the next are in the art's pixels
FLIGHT_PX: Final = 3
CORPSE_MS: Final = 1000  # a monster has faded by the time the server removes it
MARGIN_CELLS: Final = 4  # a large sprite or a speech bubble may reach into the window from this far outside it

Blit = tuple[Surface, tuple[int, int]]


class Figure(NamedTuple):
    """Where an actor was drawn, in screen pixels."""

    actor: Actor
    animation: Animation
    x: int  # the centre of its cell
    y: int
    body: Rect  # as it stands at rest, so that a label does not bob with the animation


def draw_figures(
    surface: Surface, camera: Camera, art: ZoneArt, cast: list[tuple[Actor, Animation]], now_ms: float
) -> list[Figure]:
    zoom, sprites = camera.zoom, art.sprites
    stage = surface.get_rect().inflate(2 * MARGIN_CELLS * camera.cell_px, 2 * MARGIN_CELLS * camera.cell_px)
    shadows: list[Blit] = []
    bodies: list[Blit] = []
    figures = []
    footings: dict[str, tuple[Rect, Sprite]] = {}  # by sprite, as a crowd has few kinds
    for actor, animation in sorted(cast, key=_depth):
        x, y = at = camera.to_screen(*actor.position)
        thing = actor.thing
        name, category = thing.kind.sprite, thing.kind.category
        if not stage.collidepoint(at) or category == "warning":
            continue
        if category in CREATURES:
            if name not in footings:
                footings[name] = _footing(sprites.creature(name, Direction.S, Pose.IDLE, zoom), zoom)
            body, shadow = footings[name]
            _add_creature(bodies, art, actor, animation, at, zoom, now_ms)
        else:
            sprite, lift = _prop(sprites, actor, zoom, now_ms)
            body, shadow = _footing(sprite, zoom)
            bodies.append((sprite.picture, (x + sprite.dx, y + sprite.dy - lift)))
        if thing.state != DEAD and category not in ("door", "chest"):
            shadows.append((shadow.picture, (x + shadow.dx, y + shadow.dy)))
        figures.append(Figure(actor, animation, x, y, body.move(at)))
    surface.fblits(shadows)
    surface.fblits(bodies)
    return figures


def _depth(member: tuple[Actor, Animation]) -> float:
    """What lies on the ground is behind whoever stands on it."""
    actor = member[0]
    return actor.position[1] - (actor.thing.state in FLAT or actor.thing.kind.category == "item")


def _footing(sprite: Sprite, zoom: int) -> tuple[Rect, Sprite]:
    """Its box and its shadow, from the centre of its cell."""
    box = sprite.picture.get_rect(topleft=(sprite.dx, sprite.dy))
    shadow = _shadow(min(max(box.width // zoom * 3 // 4, 6), 30), zoom)
    return box, Sprite(shadow, -shadow.width // 2, 5 * zoom - shadow.height // 2)


def _add_creature(
    blits: list[Blit],
    art: ZoneArt,
    actor: Actor,
    animation: Animation,
    at: tuple[int, int],
    zoom: int,
    now_ms: float,
) -> None:
    thing, skill, sprites = actor.thing, animation.skill, art.sprites
    facing = animation.attack_facing if skill else thing.facing
    column, tint = animation.column(actor, now_ms), animation.tint(actor, now_ms, art.tints)
    picture, dx, dy = sprites.creature(thing.kind.sprite, facing, column, zoom, tint)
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
        picture = picture.copy()
        picture.set_alpha(round(min(left_ms * 0.8, 255)))
    blits.append((picture, (x + dx, y + dy)))
    if skill and skill.icon and skill.shape != "melee" and thing.kind.category == "player":
        held = sprites.icon(skill.icon, zoom)
        place = held.get_rect(center=(x + DX[facing] * 9 * zoom, y + (DY[facing] * 8 - 3) * zoom))
        blits.append((held, place.topleft))


def _prop(sprites: Sprites, actor: Actor, zoom: int, now_ms: float) -> tuple[Sprite, int]:
    """The picture of anything but a creature, and how far above the ground it floats."""
    thing = actor.thing
    if thing.kind.category == "item":
        bob = 2 + 1.5 * math.sin(now_ms / 280 + thing.id)
        return sprites.strip(thing.kind.sprite, int(now_ms / 120), zoom), round(bob * zoom)
    if flight := thing.details.get("flight"):
        degrees = round(math.degrees(math.atan2(flight[4], flight[3])) / 5) * 5
        return sprites.strip(thing.kind.sprite, int(now_ms / 70), zoom, degrees), FLIGHT_PX * zoom
    return sprites.strip(thing.kind.sprite, int(thing.state == State.OPEN), zoom), 0


@lru_cache(maxsize=64)
def _shadow(width: int, zoom: int) -> Surface:
    picture = Surface((width, max(width * 2 // 5, 3)), pygame.SRCALPHA)
    pygame.draw.ellipse(picture, (*INK, 85), picture.get_rect())
    return quick_to_blit(pygame.transform.scale_by(picture, zoom))
