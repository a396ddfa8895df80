"""Trees, bushes, and what else grows or lies in the open."""

import math

from pygame import Surface

from art.ground import depth
from art.paint import (
    CELL,
    ball,
    blank,
    box,
    chance,
    dot,
    line,
    outlined,
    paste,
    placed,
    shade,
    shaded,
    stacked,
    with_shadow,
)

TREE_SIZE = (48, 64)
SHRUBS = ("DEGhlL", "DDEGhl", "DEGhl", "DDEGh")


def foliage(width: int, height: int, ramp: str, seed: int, clump_px: float) -> Surface:
    """Clumps of leaves packed into an ellipse. Each is lit by its own curve and by its place in the whole."""
    image = blank(width, height)
    spots = [(0.0, 0.0)] if width == CELL else []
    for count, reach in ((int((width + height) / clump_px * 0.75), 1.0), (4 * (width > CELL), 0.42)):
        for index in range(count):
            angle = (index + chance(seed, index) * 0.4) * math.tau / count + seed
            spots.append((round(math.sin(angle) * reach, 6), round(math.cos(angle) * reach, 6)))
    for down, across in sorted(spots):
        centre_x = width / 2 + across * (width / 2 - clump_px - 1)
        centre_y = height / 2 + down * (height / 2 - clump_px - 1)
        for y in range(1, height - 1):
            for x in range(1, width - 1):
                dx, dy = (x + 0.5 - centre_x) / clump_px, (y + 0.5 - centre_y) / clump_px
                leaf = chance((x + y % 2) // 2, y // 2, seed) - 0.5
                if dx * dx + dy * dy < 1 + leaf * 0.5:
                    light = 0.46 - down * 0.2 - across * 0.1 - dy * 0.3 - dx * 0.1 + leaf * 0.16
                    dot(image, shade(ramp, light), x, y)
    return outlined(image, ramp[0] if ramp[0] != "D" else "K")


def _over_trunk(crown: Surface) -> Surface:
    """A crown, placed for a trunk in the bottom middle cell, with the shadow that it casts."""
    image = shaded(*TREE_SIZE, lambda x, y: "D:70" if ((x - 25) / 18) ** 2 + ((y - 56.5) / 7.4) ** 2 < 1 else None)
    paste(image, crown, (image.width - crown.width) // 2, 54 - crown.height)
    return image


def broadleaf(ramp: str, seed: int, fruit: str = "") -> Surface:
    crown = foliage(46 - seed % 2 * 6, 42 - seed % 2 * 4, ramp, seed, 7.5)
    for index in range(9 if fruit else 0):
        x, y = 8 + index * 11 % 25, 8 + int(chance(seed, index) * 20)
        box(crown, fruit, x, y, 2, 2)
        dot(crown, "Y", x, y)
    return _over_trunk(crown)


def pine(ramp: str, tiers: int) -> Surface:
    height = 14 + tiers * 9
    image = blank(40, height)
    for tier in reversed(range(tiers)):
        top, half_width = 1 + tier * 8, 7.5 + tier * 3.3
        for x in range(40):
            across = (x - 19.5) / half_width
            hem = 17 + tier - across * across * 4 + (0, 1, 2, 1, 0)[(x + tier * 2) % 5]
            for y in range(int(abs(across) * 14), int(hem) if abs(across) <= 1 else 0):
                light = 0.12 + y / 34 - across * 0.3 + chance(x, y // 3, tier) * 0.2 + (tier == 0) * 0.15
                dot(image, ramp[0] if y >= hem - 2 else shade(ramp, light), x, top + y)
    return _over_trunk(outlined(image, "K"))


def crowns() -> list[Surface]:
    """Tree tops, then low shrubs that need no trunk."""
    return [
        broadleaf("DEGhlL", 0),
        broadleaf("DEGhlL", 1),
        broadleaf("DEGhlL", 3, fruit="r"),
        broadleaf("QRroyY", 2),
        broadleaf("UPpmmw", 5),
        broadleaf("DDEGhl", 4),
        pine("DEGh", 4),
        pine("DEGh", 3),
        *(placed(foliage(36, 28, ramp, seed, 6), *TREE_SIZE, lift=0) for seed, ramp in enumerate(SHRUBS)),
    ]


def thicket(mask: int) -> Surface:
    """An unbroken mass of leaves, for the forest between the trunks."""
    clumps = [
        (i * 8 + j % 2 * 4 + chance(i, j) * 3, j * 16 / 3 + chance(j, i, 1) * 2) for i in range(2) for j in range(3)
    ]

    def ink_at(x: int, y: int) -> str | None:
        offsets = [((x - left + 8) % CELL - 8, (y - top + 8) % CELL - 8) for left, top in clumps]
        spread, down = min((dx * dx + dy * dy, dy) for dx, dy in offsets)
        inside = depth(mask, x, y, 12) - spread / 7
        if inside < 1:
            return "K" if inside > -0.3 else None
        sunlit = max(0, 1 - depth(mask, x, y - 1, 12) / 9) * 0.45 if depth(mask, x, min(16, y + 4), 12) > 1 else -0.12
        return shade("DDEGhl", 0.33 - down / 16 + sunlit + chance(x // 2, y) * 0.12)

    return shaded(CELL, CELL, ink_at)


def trunk() -> Surface:
    def ink_at(x: int, y: int) -> str | None:
        half_width = 3 + max(0, y - 9) * 0.7
        if y > 13 or abs(x - 7.5) > half_width or (y == 13 and x in (5, 10)):
            return None
        return "6" if y < 6 else shade("6789", 0.5 - (x - 7.5) / 11 + chance(x, y // 3) * 0.3 - 0.15)

    return outlined(shaded(CELL, CELL, ink_at))


def bush(ramp: str, seed: int, berry: str = "") -> Surface:
    image = foliage(CELL, CELL - 1, ramp, seed, 3.2)
    for x, y in ((4, 5), (9, 3), (11, 8), (6, 9)) if berry else ():
        box(image, berry, x, y, 2, 2 - y % 2)
    return with_shadow(stacked(blank(), image))


def boulder(size: int, seed: int) -> Surface:
    image = blank(size, size)
    for x, y, radius in ((0.48, 0.48, 0.34), (0.68, 0.66, 0.22), (0.3, 0.68, 0.19))[: 2 + seed % 2]:
        lump = blank(size, size)
        ball(lump, "122344", (x * size, y * size), radius * size * 1.1, radius * size)
        line(lump, "5", ((x - radius / 2) * size, (y - radius / 2) * size), (x * size, (y - radius * 0.7) * size))
        image = stacked(image, outlined(lump, "K"))
    return with_shadow(image)


def blades(ramp: str, seed: int, tip: str = "") -> Surface:
    """Tall grass, or with tips, reeds and wheat."""
    image = blank()
    for index in range(8):
        x, y = 2 + index * 5 % 12, 8 + index
        lean, height = int(chance(seed, index) * 3) - 1, 4 + int(chance(index, seed, 1) * 4)
        line(image, ramp[0], (x + 1, y), (x + 1 + lean, y - height + 2))
        line(image, ramp[1], (x, y), (x + lean, y - height))
        box(image, tip or ramp[2], x + lean, y - height, 1, 3 if tip else 2)
    return image


def flowers(petals: str, seed: int) -> Surface:
    """`petals` is their shadow and their colour."""
    image = blank()
    spots = (((2, 1), (10, 4), (4, 9)), ((3, 3), (9, 9)), ((9, 1), (2, 8)))[seed % 3]
    for index, (left, top) in enumerate(spots):
        x, y = left + int(chance(seed, index) * 4), top + int(chance(index, seed, 1) * 3)
        line(image, "E", (x, y), (x, y + 4))
        line(image, "G", (x - 2, y + 3), (x - 1, y + 4))
        line(image, "G", (x + 2, y + 3), (x + 1, y + 4))
        ball(image, petals[0], (x + 0.5, y + 1), 2.5, 2)
        box(image, petals[1], x - 2, y, 5, 1)
        box(image, petals[1], x - 1, y - 1, 3, 2)
        dot(image, "7" if petals[1] == "y" else "y", x, y)
    return image


def crop(ramp: str) -> Surface:
    soil = shaded(CELL, CELL, lambda x, y: "6" if y % 8 == 7 else "8" if y % 8 < 2 and chance(x, y) < 0.7 else "7")
    if ramp == "wheat":
        return stacked(soil, blades("89y", 1), blades("9yY", 2))
    plant = blank()
    ball(plant, ramp, (8, 8), 5, 4.2)
    for x in (6, 9):
        line(plant, ramp[1], (x, 6), (x, 10))
    box(plant, "G", 7, 3, 2, 2)
    return stacked(soil, outlined(plant, "6"))


def lily(flower: bool) -> Surface:
    image = blank()
    ball(image, "Ghl", (6, 7), 4, 3)
    ball(image, "Ghl", (12, 12), 2.5, 2)
    box(image, "k:0", 7, 7, 3, 1)
    if flower:
        ball(image, "pmw", (5.5, 5.5), 2, 2)
    return outlined(image, "B")


def cliff() -> Surface:
    """Four cells of rock face, three high, that repeat sideways."""
    knots = [(i * 16 + j % 2 * 8 + chance(i, j) * 7, j * 13 + chance(j, i, 1) * 7) for i in range(4) for j in range(4)]

    def ink_at(x: int, y: int) -> str | None:
        lip, foot = 3 + chance(x // 3) * 3, 44 + chance(x // 4, 1) * 3
        if y < lip + 2:
            return None if y < lip - 3 else "l" if y < lip - 2 else "G" if y < lip else "D"
        if y > foot:
            return "D:90"
        offsets = [((x - kx + 32) % 64 - 32, (y - ky) * 0.8) for kx, ky in knots]
        (near, dx, dy), (second, _, _) = sorted((abs(a) + abs(b) * 0.6 + math.hypot(a, b), a, b) for a, b in offsets)[
            :2
        ]
        if round(second - near, 6) < 1.8 or y > foot - 1:
            return "6"
        return shade("67889", 0.68 - dx / 24 - dy / 18 - y / 130)

    return shaded(64, 48, ink_at)


def waterfall(frame: int) -> Surface:
    def ink_at(x: int, y: int) -> str:
        if y > 41 + chance(x // 2, frame) * 5:
            return "w" if chance(x // 2, y // 2, frame) < 0.7 else "c"
        return "bbbbbbBBbbbbcccw"[(y - frame * 4 + int(chance(x // 2) * 16)) % 16]

    return shaded(CELL, 48, ink_at)
