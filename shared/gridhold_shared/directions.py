"""The eight directions, numbered clockwise from north. x grows to the east and y to the south."""

import math
from enum import IntEnum


class Direction(IntEnum):
    N = 0
    NE = 1
    E = 2
    SE = 3
    S = 4
    SW = 5
    W = 6
    NW = 7


DX = (0, 1, 1, 1, 0, -1, -1, -1)
DY = (-1, -1, 0, 1, 1, 1, 0, -1)
STRAIGHT = (0, 2, 4, 6)
ALL_DIRECTIONS = (0, 1, 2, 3, 4, 5, 6, 7)


def direction_of(dx: float, dy: float, *, diagonals: bool = True) -> int:
    """The 45-degree sector that a vector points into; without diagonals, the nearest of the four."""
    if not diagonals:
        return (2 if dx > 0 else 6) if abs(dx) > abs(dy) else (4 if dy > 0 else 0)
    return round(math.atan2(dx, -dy) / (math.pi / 4)) % 8


def degrees_off(facing: int, dx: float, dy: float) -> float:
    """The angle between a facing and a vector, from 0 to 180."""
    bearing = math.degrees(math.atan2(dx, -dy))
    # Rounded, so that platforms whose atan2 differs in the last bit still agree.
    return round(abs((bearing - facing * 45 + 180) % 360 - 180), 6)
