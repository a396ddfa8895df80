"""Weapons are strokes along a shaft, so that one description can be drawn at any angle."""

import math

from pygame import Surface

from art.paint import Point, line

# Ink, then two ends, each as (pixels ahead of the hand, pixels to the side).
Stroke = tuple[str, float, float, float, float]
Weapon = tuple[Stroke, ...]


def _block(ramp: str, start: int, half_width: float) -> Weapon:
    """A solid head. Half steps leave no holes on a diagonal."""
    offsets = [step / 2 for step in range(2 * len(ramp) - 1)]
    return tuple((ramp[int(at)], start + at, -half_width, start + at, half_width) for at in offsets)


SWORD: Weapon = (("4", 2, 1, 8, 1), ("4", 2, 0.5, 8, 0.5), ("w", 2, 0, 9, 0), ("y", 1, -1, 1, 2))
CLUB: Weapon = (("7", 0, 0, 4, 0), *_block("78898", 4, 1), ("5", 7, 2, 7, 2), ("5", 5, -2, 5, -2))
SPEAR: Weapon = (("8", -4, 0, 8, 0), *_block("45", 8, 1), ("w", 8, 0, 12, 0), ("r", 7, 0, 7, 0))
HALBERD: Weapon = (("7", -4, 0, 9, 0), ("4", 7, 1, 9, 1), ("4", 7, 2, 9, 2), ("w", 6, 3, 10, 3), ("5", 9, 0, 12, 0))
CANE: Weapon = (("8", -5, 0, 6, 0), ("9", 7, 0, 7, 2), ("8", 6, 2, 5, 2))
STAFF: Weapon = (("7", -5, 0, 6, 0), *_block("ybcc", 6, 1), ("w", 8, 0, 10, 0))
STAR_STAFF: Weapon = (("9", -5, 0, 6, 0), ("y", 6, 0, 11, 0), ("y", 8, -2, 8, 2), *_block("YwY", 7, 1))
CROOK: Weapon = (("9", -5, 0, 9, 0), ("0", 10, -1, 10, -2), ("9", 9, -3, 7, -3))
PISTOL: Weapon = (("7", 0, 1, 2, 1), ("4", 0, 0, 5, 0), ("y", 6, -1, 6, 1))
BOW: Weapon = (("4", 0, -4, 0, 4), ("y", 0, -5, 3, -2), ("y", 0, 5, 3, 2), ("9", 3, -2, 3, 2))
ARROW: Weapon = (("0", -3, 0, 5, 0), ("w", 5, 0, 6, 0), ("r", -4, 0, -3, 0))
MAUL: Weapon = (
    ("8", -4, 0, 9, 0),
    ("7", -4, 1, 9, 1),
    *_block("23c343", 9, 4),
    ("y", 9, -4, 14, -4),
    ("y", 9, 4, 14, 4),
)


def draw_weapon(image: Surface, weapon: Weapon, hand: Point, degrees: float) -> None:
    """0 degrees points right, and 90 down."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))

    def turned(ahead: float, aside: float) -> Point:
        return hand[0] + ahead * cos - aside * sin, hand[1] + ahead * sin + aside * cos

    for ink, ahead, aside, end_ahead, end_aside in weapon:
        line(image, ink, turned(ahead, aside), turned(end_ahead, end_aside))
