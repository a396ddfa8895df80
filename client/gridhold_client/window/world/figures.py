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
from gridhold_client.window.world.camera import ART_PX, Camera
from gridhold_client.window.world.sprites import AT_REST, Sprite, Sprites
from gridhold_client.window.world.zone_art import ZoneArt
from gridhold_shared.directions import DX, DY, Direction
from gridhold_shared.events import State

CREATURES: Final = ("player", "monster", "npc")
FLAT: Final = (State.DEAD, State.OPEN)
JUMP_PX: Final = 11  # this and the next are in the art's pixels
FLIGHT_PX: Final = 3
CORPSE_MS: Final = 1000  # a monster has faded by the time the server removes it
MAX_FOOTINGS: Final = 4096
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
    view = Rect((camera.left, camera.top), surface.size)
    tall = art.painter.tall_tiles.in_view(view, (camera.cell_px, camera.cell_px), int(now_ms))[::-1]
    for actor, animation in sorted(cast, key=_depth):
        while tall and tall[-1][0] < actor.position[1] + 0.5:
            bodies.append(tall.pop()[1:])
        x, y = at = camera.to_screen(*actor.position)
        thing = actor.thing
        name, category = thing.kind.sprite, thing.kind.category
        if not stage.collidepoint(at) or category == "warning":
            continue
        if category in CREATURES:
            layers = (thing.details.get("look", name), *thing.details.get("worn", ()))
            body, shadow = art.footings.get((layers, zoom)) or _standing(art, layers, zoom)
            _add_creature(bodies, art, layers, actor, animation, at, zoom, now_ms)
        else:
            sprite, lift = _prop(sprites, actor, zoom, now_ms)
            body, shadow = _footing((sprite,), zoom)
            bodies.append((sprite.picture, (x + sprite.dx, y + sprite.dy - lift)))
        if thing.state != DEAD and category not in ("door", "chest"):
            shadows.append((shadow.picture, (x + shadow.dx, y + shadow.dy)))
        figures.append(Figure(actor, animation, x, y, body.move(at)))
    bodies += [standing[1:] for standing in reversed(tall)]
    surface.fblits(shadows)
    surface.fblits(bodies)
    return figures


def _depth(member: tuple[Actor, Animation]) -> float:
    """What lies on the ground is behind whoever stands on it."""
    actor = member[0]
    return actor.position[1] - 0.49 * (actor.thing.state in FLAT or actor.thing.kind.category == "item")


def _standing(art: ZoneArt, layers: tuple[str, ...], zoom: int) -> tuple[Rect, Sprite]:
    if len(art.footings) > MAX_FOOTINGS:
        art.footings.clear()
    art.footings[layers, zoom] = _footing(art.sprites.figure(layers, AT_REST, Direction.S, zoom * ART_PX), zoom)
    return art.footings[layers, zoom]


def _footing(layers: tuple[Sprite, ...], zoom: int) -> tuple[Rect, Sprite]:
    """Its box and its shadow, from the centre of its cell."""
    box, *worn = (picture.get_rect(topleft=(dx, dy)) for picture, dx, dy in layers)
    shadow = _shadow(min(max(box.width // zoom * 3 // 4, 6), 30), zoom)
    return box.unionall([each for each in worn if each]), Sprite(
        shadow, -shadow.width // 2, 5 * zoom - shadow.height // 2
    )


def _add_creature(
    blits: list[Blit],
    art: ZoneArt,
    layers: tuple[str, ...],
    actor: Actor,
    animation: Animation,
    at: tuple[int, int],
    zoom: int,
    now_ms: float,
) -> None:
    thing, skill, sprites = actor.thing, animation.skill, art.sprites
    facing = animation.attack_facing if skill else thing.facing
    moment, tint = animation.moment(actor, now_ms), animation.tint(actor, now_ms, art.tints)
    is_player = thing.kind.category == "player"
    figure = sprites.figure(layers, moment, facing, zoom * ART_PX, is_player, tint)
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
    if skill and is_player and skill.icon and skill.shape != "melee" and not _shoots(sprites, layers[0]):
        held = sprites.icon(skill.icon, zoom)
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
