"""Houses, and the larger things that people have built."""

import math

from pygame import Surface

from art.ground import brick
from art.paint import CELL, ball, blank, box, chance, dot, line, outlined, paste, shade, shaded, stacked, with_shadow


def _masonry(width: int, height: int, ramp: str = "2344") -> Surface:
    return shaded(width, height, lambda x, y: brick(ramp, x, y, x // CELL + y // CELL * 7))


def _roof(width: int, height: int, ramp: str) -> Surface:
    """Hipped, with scalloped tiles. The ramp has four inks."""

    def ink_at(x: int, y: int) -> str | None:
        from_edge = min(x, width - 1 - x)
        if from_edge < 8 - y // 2:
            return None
        hip = 20 - (y - 4) * 20 / (height - 4)
        if y >= height - 2:
            return ramp[0]
        if abs(from_edge - hip) < 1 or (y < 3 and from_edge > hip):
            return ramp[3] if x < width - 21 else ramp[2]
        row, down = divmod(y, 5)
        column, across = divmod(x + row % 2 * 3, 6)
        tone = 1 if from_edge < hip and x > width / 2 else 2
        if down == 4 or (across == 0 and down > 1) or y == 3:
            return ramp[tone - 1]
        return ramp[tone + (chance(column, row, width) < 0.5 - y / height * 0.5 and down > 1)]

    return shaded(width, height, ink_at)


def _window(image: Surface, x: int, y: int, bloom: str) -> None:
    box(image, "6", x, y, 10, 11)
    for left, top, ink in ((1, 1, "c"), (6, 1, "b"), (1, 6, "b"), (6, 6, "B")):
        box(image, ink, x + left, y + top, 3, 4)
    dot(image, "w", x + 1, y + 1)
    box(image, "7", x - 1, y + 11, 12, 3)
    for offset in range(12):
        box(image, bloom if offset % 3 == 1 else "G", x - 1 + offset, y + 9 + offset % 2, 1, 2)


def _arched(width: int, height: int, inks: str) -> Surface:
    """A shape with a round top, in vertical stripes."""
    radius = width / 2

    def ink_at(x: int, y: int) -> str | None:
        outside = y < radius and (x + 0.5 - radius) ** 2 + (y + 0.5 - radius) ** 2 > radius**2
        return None if outside else inks[x % len(inks)]

    return shaded(width, height, ink_at)


def house(cells: int, ramp: str, bloom: str) -> Surface:
    """Timber and plaster on a stone footing, five cells high."""
    width = cells * CELL
    image = blank(width, 80)
    box(image, "0", 5, 46, width - 10, 26)
    box(image, "9", 5, 46, width - 10, 7)
    for x in (5, *range(31, width - 20, CELL), width - 7):
        box(image, "7", x, 46, 2, 26)
    box(image, "7", 5, 70, width - 10, 2)
    box(image, "6", 5, 49, width - 10, 2)
    paste(image, _masonry(width - 10, 7), 5, 72)
    door_x = cells // 2 * CELL
    for x in (14, width - 24, *((35, width - 45) if cells > 6 else ())):
        _window(image, x, 55, bloom)
    paste(image, _arched(16, 24, "6"), door_x, 55)
    paste(image, _arched(12, 20, "8897"), door_x + 2, 57)
    box(image, "y", door_x + 10, 67, 2, 2)
    box(image, "5", door_x, 77, 16, 2)
    paste(image, _roof(width - 2, 43, ramp), 1, 6)
    chimney = blank(12, 18)
    paste(chimney, _masonry(8, 14), 2, 3)
    box(chimney, "5", 1, 1, 10, 4)
    box(chimney, "K", 3, 2, 6, 2)
    paste(image, outlined(chimney, "K"), width - 36, 1)
    attic = blank(14, 14)
    ball(attic, "90", (7, 7), 6, 6)
    ball(attic, "oyY", (7, 7), 4, 4)
    box(attic, "7", 3, 7, 8, 1)
    box(attic, "7", 7, 3, 1, 8)
    paste(image, outlined(attic, ramp[0]), door_x + 1, 26)
    return outlined(image)


def stall(stripe: str, wares: str) -> Surface:
    image = blank(48, 48)
    box(image, "6", 5, 18, 38, 14)
    for x in (3, 43):
        box(image, "8", x, 18, 2, 27)
    box(image, "9", 3, 31, 42, 6)
    for y, ink in ((37, "0"), (38, "8"), (41, "7"), (42, "8")):
        box(image, ink, 3, y, 42, 3)
    for tray in range(3):
        box(image, "7", 6 + tray * 13, 30, 11, 6)
        for x, y in ((2, 30), (8, 30), (5, 29), (3, 33), (7, 33)):
            ball(image, wares[tray * 3 : tray * 3 + 3], (6.5 + tray * 13 + x, y), 2, 2)
    for x in range(1, 47):
        dark, light = tuple(stripe if (x + 3) // 8 % 2 else "5w")
        box(image, light, x, 6 + (x in (1, 46)), 1, 12)
        box(image, dark, x, 18, 1, 5 - ((x + 3) % 8 in (0, 7)) * 2)
    return with_shadow(outlined(image))


def fountain(frame: int) -> Surface:
    image = blank(48, 48)
    for ramp, y, radius_x, radius_y in (
        ("122", 32, 22, 14),
        ("233", 30, 22, 14),
        ("455", 26, 22, 14),
        ("2", 26, 18, 11),
    ):
        ball(image, ramp, (24, y), radius_x, radius_y)
    ball(image, "B", (24, 27), 17.5, 10)
    ball(image, "b", (24, 28), 16, 9)
    for step in range(0, 24, 2):
        angle, radius = math.tau * step / 24, 8 + (frame + step // 2 % 2 * 2) % 4 * 2
        box(image, "c", int(23.4 + math.cos(angle) * radius), int(28.4 + math.sin(angle) * radius / 2), 2, 1)
    spout = blank(48, 48)
    ball(spout, "234", (24, 27), 5, 3)
    for offset, ink in enumerate("4532"):
        box(spout, ink, 22 + offset, 16, 1, 11)
    ball(spout, "234", (24, 16), 8, 4.5)
    ball(spout, "5", (24, 14), 9, 3.5)
    ball(spout, "bc", (24, 14), 7, 2)
    image = stacked(outlined(image), outlined(spout, "N"))
    for step in range(26):
        for side in (-1, 1):
            ink = "w" if (step // 2 - frame) % 4 == 0 else "c"
            dot(image, ink, 23.5 + side * step * 0.45, 3 + (step - 7) ** 2 * 0.075)
    box(image, "w", 23, 5 + frame % 2, 2, 9)
    return with_shadow(image)


def well() -> Surface:
    image = blank(32, 32)
    for ramp, y, radius_x, radius_y in (("123", 24, 12, 6), ("234", 22, 12, 6), ("45", 19, 12, 5), ("KN", 19, 8, 3)):
        ball(image, ramp, (16, y), radius_x, radius_y)
    for x in (5, 25):
        box(image, "7", x, 8, 2, 12)
    line(image, "0", (16, 10), (16, 19))
    paste(
        image,
        shaded(28, 9, lambda x, y: "Q" if y == 8 else "R" if y % 4 == 3 or (x + y // 4 * 2) % 5 == 0 else "r"),
        2,
        1,
    )
    return with_shadow(outlined(image))


def tent(ramp: str) -> Surface:
    def ink_at(x: int, y: int) -> str | None:
        across = abs(x - 23.5)
        if not 4 + across * 0.9 < y < 45 or across > 21:
            return None
        gable = 18 + across * 1.15
        if y < gable:
            return ramp[3] if across < 1 else ramp[(2 if x < 24 else 1) - (int(y - across * 0.9) % 7 == 0)]
        return ramp[3] if y < gable + 1.5 else "k" if y > 25 + across * 2.6 else ramp[x < 24]

    image = shaded(48, 48, ink_at)
    box(image, "9", 23, 1, 2, 5)
    ball(image, "45w", (24, 19), 3, 3)
    for x in (22, 25):
        dot(image, "k", x, 19)
    return with_shadow(outlined(image))


def gateway(opening: str, banner: str) -> Surface:
    """Two towers and an arch, seven cells by four. `opening` inks the passage, which is otherwise clear."""
    image = blank(112, 64)
    paste(image, _masonry(52, 50, "1233"), 30, 13)
    box(image, "4", 30, 9, 52, 5)
    paste(image, _arched(52, 46, "44442"), 30, 18)
    hole = _arched(44, 42, "k")
    for y in range(42):
        for x in range(44):
            if hole.get_at((x, y)).a:
                dot(image, shade(opening, y / 42 - (y % 4 == 3) * 0.3) if opening else "k:0", 34 + x, 22 + y)
    for left in (2, 80):
        tower = blank(32, 64)
        paste(tower, _masonry(28, 47), 1, 16)
        box(tower, "2", 1, 16, 28, 2)
        box(tower, "4", 1, 4, 28, 12)
        box(tower, "2", 4, 6, 22, 6)
        for x in (1, 12, 23):
            for y in (1, 10):
                box(tower, "5", x, y, 6, 3)
                box(tower, "3", x, y + 3, 6, 2)
        paste(tower, flag(banner), 7, 24)
        paste(image, outlined(tower), left, 0)
    return outlined(image, "K")


def flag(ramp: str) -> Surface:
    def ink_at(x: int, y: int) -> str | None:
        across = abs(x - 7.5)
        if y == 1 and across < 7:
            return "9"
        if y < 2 or across > 5 or y > 14 - across * 0.8:
            return None
        return "y" if 2 <= across + abs(y - 7) <= 3 else ramp[across < 4 and y > 2]

    return outlined(shaded(CELL, CELL, ink_at), "K")


def bridge() -> Surface:
    """Planks between two rails, one cell wide and three high. It crosses a river that runs north to south."""
    image = shaded(CELL, 48, lambda x, y: "7" if x % 8 == 7 else "8" if chance(x, y // 5) < 0.1 else "9")
    for y in (0, 40):
        for offset, ink in enumerate("60976"):
            box(image, ink, 0, y + offset, CELL, 1)
        box(image, "6", 5, y, 6, 8)
        box(image, "8", 6, y, 4, 7)
        box(image, "0", 6, y, 4, 2)
    box(image, "6", 0, 46, CELL, 2)
    return image


def fence(sides: int) -> Surface:
    """The mask is north 1, east 2, south 4, west 8."""
    image = blank()
    for y in (6, 10):
        for bit, x in ((2, 8), (8, 0)):
            if sides & bit:
                box(image, "9", x, y, 8, 1)
                box(image, "8", x, y + 1, 8, 1)
    for bit, y in ((1, 0), (4, 8)):
        if sides & bit:
            box(image, "8", 7, y, 2, 8)
    box(image, "8", 6, 3, 4, 11)
    box(image, "9", 6, 3, 2, 10)
    box(image, "0", 6, 3, 4, 2)
    return outlined(image, "6")
