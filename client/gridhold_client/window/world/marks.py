"""Small signs of whose side a creature is on, and what ails it. Each differs in shape, not in colour alone."""

from collections.abc import Container
from enum import Enum
from functools import lru_cache
from typing import Final, NamedTuple

import pygame
from pygame import Surface

from gridhold_client.mirror import Thing
from gridhold_client.sides import Stance, stance
from gridhold_client.window.ui.blitting import quick_to_blit
from gridhold_client.window.ui.palette import (
    DIM,
    GOLD,
    GREEN,
    ICE,
    INK,
    ORANGE,
    PAPER,
    RED,
    SALMON,
    SKY,
    VIOLET,
    Colour,
)
from gridhold_shared.language import Text
from gridhold_shared.messages import EffectInfo, Scene

_SHIELD: Final = "##### ##### ##### .###. ..#.."
_HEART: Final = "##.## ##### ##### .###. ..#.."
_HOLLOW_HEART: Final = "##.## #.#.# #...# .#.#. ..#.."
_RING: Final = ".###. #...# #...# #...# .###."
_CROSS: Final = "#...# .#.#. ..#.. .#.#. #...#"
_DIAMOND: Final = "..#.. .###. ##### .###. ..#.."
CROWN: Final = "#.#.# ##### #####"
_SQUARE: Final = "## ##"
_PEAK: Final = "..#.. .###. #####"
STAR: Final = ".#. ### .#."
FETTERS: Final = "#...........# ##..#...#..## .###########."


class Style(NamedTuple):
    name: Colour
    bar: Colour
    badge: str  # over its head
    dot: str  # on the minimap
    dot_colour: Colour
    hostile: bool = False


class Role(Enum):
    """What a thing is to the player."""

    FOE = Style(SALMON, RED, "", _PEAK, RED, hostile=True)
    RIVAL = Style(SALMON, RED, _CROSS, _PEAK, ORANGE, hostile=True)  # who elsewhere would be a friend
    PLAYER = Style(ICE, GREEN, "", _SQUARE, ICE)
    FELLOW = Style(SKY, GREEN, _DIAMOND, _DIAMOND, SKY)  # of the party
    GUARD = Style(ICE, ICE, _SHIELD, STAR, ICE)
    OWN_PET = Style(GREEN, GREEN, _HEART, STAR, GREEN)
    PET = Style(ICE, ICE, _HOLLOW_HEART, STAR, ICE)
    NEUTRAL = Style(PAPER, DIM, _RING, "### #.# ###", PAPER)
    NPC = Style(GOLD, GOLD, "", _SQUARE, GOLD)
    FIXTURE = Style(PAPER, DIM, "", _SQUARE, ORANGE)
    ITEM = Style(PAPER, DIM, "", "#", PAPER)
    OTHER = Style(PAPER, DIM, "", "", PAPER)


_OF_CATEGORY: Final = {"npc": Role.NPC, "chest": Role.FIXTURE, "door": Role.FIXTURE, "item": Role.ITEM}


def role_of(scene: Scene, thing: Thing, party: Container[int] = ()) -> Role:
    category, owner = thing.kind.category, thing.details.get("owner")
    if category not in ("player", "monster"):
        return _OF_CATEGORY.get(category, Role.OTHER)
    match stance(scene, thing, party):
        case Stance.FOE:
            return Role.RIVAL if category == "player" or owner is not None else Role.FOE
        case Stance.NEUTRAL:
            return Role.NEUTRAL
    if category == "player":
        return Role.FELLOW if thing.id in party else Role.PLAYER
    return Role.GUARD if owner is None else Role.OWN_PET if owner == scene.you else Role.PET


def hindrance(thing: Thing) -> str:
    """The worst of what its effects forbid, in a word."""
    blocks = thing.details.get("blocks", ())
    if "move" in blocks:
        return Text("Stunned") if "attack" in blocks else Text("Rooted")
    return Text("Disarmed") if "attack" in blocks else Text("Silenced") if "cast" in blocks else ""


def effect_colour(info: EffectInfo) -> Colour:
    red, green, blue = bytes.fromhex(info.tint[1:]) or VIOLET
    return red, green, blue


def effect_mark(info: EffectInfo, scale: int) -> Surface:
    """It points down if it is harmful, and otherwise up."""
    return mark("##### .###. ..#.." if info.harmful else _PEAK, effect_colour(info), scale)


@lru_cache(maxsize=256)
def mark(pattern: str, colour: Colour, scale: int) -> Surface:
    """Rows of # and dots, with a thin dark outline."""
    rows, rim = pattern.split(), (scale + 1) // 2
    picture = Surface((len(rows[0]) * scale + 2 * rim, len(rows) * scale + 2 * rim), pygame.SRCALPHA)
    cells = [(x * scale, y * scale) for y, row in enumerate(rows) for x, sign in enumerate(row) if sign == "#"]
    for x, y in cells:
        picture.fill(INK, (x, y, scale + 2 * rim, scale + 2 * rim))
    for x, y in cells:
        picture.fill(colour, (x + rim, y + rim, scale, scale))
    return quick_to_blit(picture)
