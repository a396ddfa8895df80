"""Floors, and the terrains whose edges depend on their neighbours."""

import math
from collections.abc import Callable
from functools import cache

from pygame import Surface

from art.paint import CELL, blank, box, chance, dot, line, shade, shaded, sheet

# Clockwise from north, which is also the order of a Tiled wangid. Bit n of a blob mask is neighbour n.
NEIGHBOURS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
WHOLE = 255


def tidy(mask: int) -> int:
    """A corner matters only between two filled sides, which leaves 47 shapes of the 256."""
    sides = mask & 0b01010101
    return sides | mask & sides << 1 & (sides >> 1 | sides << 7)


BLOBS = sorted({tidy(mask) for mask in range(256)})


@cache
def ripple(x: int, y: int) -> float:
    """Smooth noise from -1 to 1 that repeats every cell, so that edges meet."""
    (left, across), (top, down) = divmod(x / 4, 1), divmod(y / 4, 1)
    weights = ((0, 0, (1 - across) * (1 - down)), (1, 0, across * (1 - down)), (0, 1, (1 - across) * down))
    corners = (*weights, (1, 1, across * down))
    return sum(weight * (2 * chance((left + i) % 4, (top + j) % 4) - 1) for i, j, weight in corners)


def _middle(x: int, y: int) -> float:
    """1 in the middle of a cell and 0 at its border: a variant may differ by this much and still meet the others."""
    return min(1, min(x, y, 15 - x, 15 - y) / 4)


def depth(mask: int, x: int, y: int, rounding: float) -> float:
    """How many pixels inside a blob this pixel lies."""
    gaps = {(0, -1): y + 0.5, (1, 0): 15.5 - x, (0, 1): 15.5 - y, (-1, 0): x + 0.5}
    filled = {offset: mask >> bit & 1 for bit, offset in enumerate(NEIGHBOURS)}
    distances = [CELL, *(gap for side, gap in gaps.items() if not filled[side])]
    for dx, dy in NEIGHBOURS[1::2]:
        across, down = gaps[dx, 0], gaps[0, dy]
        if filled[dx, 0] and filled[0, dy] and not filled[dx, dy]:
            distances.append(math.sqrt(across * across + down * down))
        elif not filled[dx, 0] and not filled[0, dy]:
            radius = rounding if filled[-dx, 0] and filled[0, -dy] else min(rounding, 8)
            if across < radius and down < radius:
                distances.append(radius - math.sqrt((radius - across) ** 2 + (radius - down) ** 2))
    return min(distances)


def grass(variant: int) -> Surface:
    """Variants grow busier: plain, then tufts, then from 12 flowers."""
    image = blank()
    box(image, "g", 0, 0, CELL, CELL)
    for index in range(variant % 3 + (variant > 0) + (variant > 7)):
        x, y = 1 + int(chance(variant, index) * 12), 3 + int(chance(index, variant, 1) * 11)
        if variant < 8:
            line(image, "h", (x, y), (x, y - 1))
            dot(image, "h", x + 2, y)
        elif variant < 13 or index == 0:
            line(image, "h", (x - 1, y - 1), (x, y))
            line(image, "h", (x + 2, y), (x + 3, y - 1))
            line(image, "l", (x + 1, y - 2), (x + 1, y - 1))
        else:
            dot(image, "G", x + 1, y + 1)
            box(image, "wYm"[variant - 13], x, y - 1, 2, 2)
    return image


def water(mask: int, frame: int = 0, variant: int = 0) -> Surface:
    def inside(x: int, y: int) -> float:
        return depth(mask, x, y, 15) + ripple(x, y) * 0.9 - 1.5

    def ink_at(x: int, y: int) -> str | None:
        here, bank = inside(x, y), inside(x, y - 3)
        if here < 0:
            return "G" if here > -1.2 else None
        if bank < 0:
            return "7" if inside(x, y - 1) < 0 else "8" if (x + y // 2) % 4 else "7"
        if min(here, bank) < 1 + 0.7 * ripple(x + frame * 4, y + 5):
            return "c"
        if bank < 3 and bank < here:
            return "B"
        drift = (x + int(chance(y, variant) * 16) + (0, 1, 2, 1)[frame]) % CELL
        if here > 3 and chance(variant, y, 2) < 0.2 and drift < 2 + (frame + y) % 4:
            return "c" if y % 2 else "B"
        return "b"

    return shaded(CELL, CELL, ink_at)


def pit(mask: int) -> Surface:
    def ink_at(x: int, y: int) -> str | None:
        here = depth(mask, x, y, 4) + ripple(x, y) * 0.8 - 0.8
        if here < 1:
            return "3" if here > 0 else None
        for drop, ink in ((3, "1"), (6, "K")):
            if depth(mask, x, max(-1, y - drop - int(chance(x // 2) * 3)), 4) < 1:
                return ink if x % 5 else "K"
        return "k"

    return shaded(CELL, CELL, ink_at)


def brick(ramp: str, x: int, y: int, seed: int = 0, width: int = 8, height: int = 4) -> str:
    """Staggered courses. The ramp is mortar, dark brick, brick, and highlight."""
    course, down = divmod(y, height)
    column, across = divmod((x + course % 2 * width // 2) % CELL, width)
    if down == height - 1 or across == width - 1:
        return ramp[0]
    # Bricks that cross the cell's edge ignore the seed, so that variants meet.
    tone = chance(column, course, 0 if course % 2 and column == 0 else seed)
    return ramp[3] if down == 0 and across < width * tone else ramp[1 + (tone > 0.3)]


def wall(mask: int, variant: int = 0) -> Surface:
    """A mossy wall low enough to show its face and its top in one cell."""

    def ink_at(x: int, y: int) -> str | None:
        # A wall's loose end has crumbled.
        rounding = 3 + 7 * chance(x // 4, y // 3, mask) if mask.bit_count() < 2 else 2
        here = depth(mask, x, y, rounding)
        top = min(here, depth(mask, x, min(16, y + 7), rounding))
        if here < 1:
            return "K" if here > 0 else None
        moss = ripple(x + variant * 5, y + variant * 7) * _middle(x, y) * min(variant, 1.4) + chance(x, y) * 0.25
        if top < 0:
            return "E" if moss > 0.6 else brick("1233", x, y + 1, variant)
        return "l" if moss > 0.8 else "h" if moss > 0.6 else "5" if top < 2 else brick("3445", x, y, variant, 8, 5)

    return shaded(CELL, CELL, ink_at)


def rock(mask: int) -> Surface:
    """The top of the dungeon's walls: a rim of stones round darkness."""

    def ink_at(x: int, y: int) -> str:
        here = depth(mask, x, y, 2)
        if here < 5:
            return "k" if here < 1 else "3" if here < 2 else "1" if x % 8 == 3 or y % 8 == 3 else "2"
        return "K" if 6 < here < 9 + 2 * ripple(x, y) else "k"

    return shaded(CELL, CELL, ink_at)


def carpet(mask: int) -> Surface:
    def ink_at(x: int, y: int) -> str | None:
        here = depth(mask, x, y, 0)
        if here < 6:
            return (None, "K", "Q", "8", "Q", "Q")[int(here)]
        return "R" if abs(x - 7.5) + abs(y - 7.5) in (1, 5) else "Q"

    return shaded(CELL, CELL, ink_at)


def flagstones(variant: int) -> Surface:
    width = CELL if variant % 3 == 0 else 8
    image = shaded(CELL, CELL, lambda x, y: "K" if x % width == width - 1 or y % width == width - 1 else "1")
    for corner in range((CELL // width) ** 2):
        x, y = corner % 2 * 8, corner // 2 * 8
        line(image, "2", (x + 1, y), (x + chance(variant, corner) * (width - 2), y))
        dot(image, "K", x + width - 2, y + width - 2)
    for index in range(variant // 2):
        x, y = 2 + int(chance(variant, index, 1) * 10), 2 + int(chance(variant, index, 2) * 10)
        line(image, "KK2D"[variant % 4], (x, y), (x + 2, y + index % 3 - 1))
    return image


def patch(corners: int, ink_at: Callable[[int, int, float, int], str | None], variant: int = 0) -> Surface:
    """A terrain painted by corners (north-east 1, south-east 2, south-west 4, north-west 8), with a ragged edge."""
    north_east, south_east, south_west, north_west = (corners >> bit & 1 for bit in range(4))

    def pixel(x: int, y: int) -> str | None:
        across, down = (x + 0.5) / CELL, (y + 0.5) / CELL
        north, south = north_west + (north_east - north_west) * across, south_west + (south_east - south_west) * across
        ragged = (
            ripple(x, y) * 0.6 + _middle(x, y) * (ripple(x + variant * 6, y + variant * 10) + variant % 3 - 1) * 1.6
        )
        return ink_at(x, y, (north + (south - north) * down - 0.45) * CELL + ragged, variant)

    return shaded(CELL, CELL, pixel)


def dirt(x: int, y: int, inside: float, variant: int) -> str | None:
    inside += chance(x, y // 2) * 1.4 - 0.7
    if inside < 1:
        return "8" if inside > 0 else "h" if inside > -1.5 else None
    if chance(x // 2, y, variant) < 0.018:
        return "0"
    return "8" if chance(x // 2, y - 1, variant) < 0.012 or chance(x, y, variant, 1) < 0.008 else "9"


def cobbles(x: int, y: int, inside: float, variant: int) -> str | None:
    if inside < 2:
        return "9" if inside > 0 else "8" if inside > -1 else None
    row, across = y // 8, (x + y // 8 * 4) % 8
    if across == 7 or y % 8 == 7 or (across in (0, 6) and y % 8 in (0, 6)):
        return "h" if chance(x, y, variant) < 0.04 else "9"
    stone = chance((x + row * 4) // 8 % 2, row, variant if row == 0 or 4 <= x < 12 else 0)
    return "9" if stone < 0.12 else "Y" if stone > 0.6 and y % 8 == 0 and across < 4 else "0"


def clover(x: int, y: int, inside: float, variant: int) -> str | None:
    if inside + chance(x, y // 2) * 5 < 2.5:
        return None
    return shade("G" + "h" * 44 + "gg", chance(x, y // 2, variant))


def undergrowth(x: int, y: int, inside: float, variant: int) -> str | None:
    inside += chance(x, y // 2) * 3 - 1.5
    if inside < 2.5:
        return "h" if inside > -2 else None
    return shade("E" + "G" * 40 + "h", chance(x, y // 2, variant))


def terrain_sheet() -> Surface:
    """For text maps, whose masks know only the four sides."""
    masks = [tidy(sum((sides >> bit & 1) << 2 * bit for bit in range(4)) | 0b10101010) for sides in range(16)]
    floors = [grass(variant) for variant in (0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 13)]
    return sheet([floors, [wall(mask, index % 3) for index, mask in enumerate(masks)], [water(mask) for mask in masks]])
