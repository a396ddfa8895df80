"""The palette, and the few brushes that everything is drawn with. Light falls from the upper left."""

import math
import zlib
from collections.abc import Callable, Sequence

import pygame
from pygame import Surface

CELL = 16

# One character names a colour. Each line is a ramp from dark to light: shadows lean to violet, lights to yellow.
RAMPS = {
    "kK12345w": "1a1426 2a2440 3d3a5a 565a7c 7c84a3 a9b4c8 d8e2e8 fffaf0",  # ink, stone, steel
    "67890": "4a2c36 744638 a06c46 c99a62 e8cb92",  # wood, earth
    "Ss": "d98d6c f9c8a0",  # skin
    "QRroyY": "6e2040 b03442 e35a48 f0923c ffcf55 fff3b0",  # blood, fire, gold
    "DEGhglL": "1b3f46 26604c 3a824c 529c4e 62aa50 8cc45a c4e27a",  # leaves
    "NBbc": "26356e 2f62ac 3f92cf 8adcec",  # water
    "UPpm": "43285e 743f96 b068c4 f6a8c4",  # magic
}
PALETTE = {
    key: pygame.Color(f"#{code}")
    for keys, codes in RAMPS.items()
    for key, code in zip(keys, codes.split(), strict=True)
}
SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))

Point = tuple[float, float]


def colour(ink: str) -> pygame.Color:
    """`"r"` is a palette colour, and `"r:80"` is that colour at an opacity of 80 in 255."""
    key, _, alpha = ink.partition(":")
    red, green, blue, _ = PALETTE[key]
    return pygame.Color(red, green, blue, int(alpha or 255))


def blank(width: int = CELL, height: int = CELL) -> Surface:
    return Surface((width, height), pygame.SRCALPHA)


def chance(*seed: float) -> float:
    """A number in [0, 1) that depends on the seed alone, on every platform."""
    mixed = zlib.crc32(repr(seed).encode()) * 0x9E3779B1 & 0xFFFFFFFF
    return ((mixed ^ mixed >> 15) * 0x85EBCA6B & 0xFFFFFFFF) / 2**32


def shade(ramp: str, light: float) -> str:
    """The ramp's colour for a light level from 0 to 1."""
    return ramp[max(0, min(len(ramp) - 1, int(light * len(ramp))))]


def shaded(width: int, height: int, ink_at: Callable[[int, int], str | None]) -> Surface:
    image = blank(width, height)
    for y in range(height):
        for x in range(width):
            if ink := ink_at(x, y):
                image.set_at((x, y), colour(ink))
    return image


def drawings(text: str) -> list[Surface]:
    """Pictures typed side by side: a character is a pixel, a dot is clear, and a space separates pictures."""
    rows = [line.split() for line in text.strip().splitlines()]
    return [_typed(lines) for lines in zip(*rows, strict=True)]


def _typed(lines: Sequence[str]) -> Surface:
    if len({len(line) for line in lines}) > 1:
        raise ValueError("A drawing's rows differ in length:\n" + "\n".join(lines))
    return shaded(len(lines[0]), len(lines), lambda x, y: lines[y][x].strip("."))


def dot(image: Surface, ink: str, x: float, y: float) -> None:
    image.set_at((nearest(x), nearest(y)), colour(ink))


def box(image: Surface, ink: str, x: int, y: int, width: int, height: int) -> None:
    image.fill(colour(ink), pygame.Rect(x, y, width, height).clip(image.get_rect()))


def line(image: Surface, ink: str, start: Point, end: Point) -> None:
    steps = max(1, nearest(max(abs(end[0] - start[0]), abs(end[1] - start[1]))))
    for step in range(steps + 1):
        dot(image, ink, start[0] + (end[0] - start[0]) * step / steps, start[1] + (end[1] - start[1]) * step / steps)


def nearest(value: float) -> int:
    """Rounds halves up, with a margin so that the last bit of a platform's sine cannot move a pixel."""
    return math.floor(value + 0.500001)


def ball(image: Surface, ramp: str, centre: Point, radius_x: float, radius_y: float) -> None:
    """An ellipse, lit as a sphere."""
    for y in range(int(centre[1] - radius_y), int(centre[1] + radius_y) + 1):
        for x in range(int(centre[0] - radius_x), int(centre[0] + radius_x) + 1):
            across, down = (x + 0.5 - centre[0]) / radius_x, (y + 0.5 - centre[1]) / radius_y
            if across * across + down * down <= 1:
                dot(image, shade(ramp, 1.08 - math.sqrt((across + 0.35) ** 2 + (down + 0.5) ** 2) / 1.5), x, y)


def outlined(image: Surface, ink: str = "k") -> Surface:
    result = blank(*image.get_size())
    shape = pygame.mask.from_surface(image).to_surface(setcolor=colour(ink), unsetcolor=(0, 0, 0, 0))
    for side in SIDES:
        result.blit(shape, side)
    return stacked(result, image)


def stacked(*layers: Surface) -> Surface:
    """Layers from the bottom up. Pixels replace each other, as SDL's blending rounds differently across CPUs."""
    result = layers[0].copy()
    for layer in layers[1:]:
        paste(result, layer, 0, 0)
    return result


def paste(image: Surface, part: Surface, x: int, y: int) -> None:
    pygame.mask.from_surface(part, 0).to_surface(image, setsurface=part, unsetcolor=None, dest=(x, y))


def placed(part: Surface, width: int = CELL, height: int = CELL, lift: int | None = None) -> Surface:
    """The part in the middle of a larger picture, or `lift` pixels above its bottom edge."""
    image = blank(width, height)
    spare = height - part.get_height()
    paste(image, part, (width - part.get_width()) // 2, spare // 2 if lift is None else spare - lift)
    return image


def icon(drawing: Surface) -> Surface:
    return outlined(placed(drawing))


def recoloured(image: Surface, old: str, new: str) -> Surface:
    swaps = {tuple(PALETTE[before]): PALETTE[after] for before, after in zip(old, new, strict=True)}
    result = image.copy()
    for y in range(image.get_height()):
        for x in range(image.get_width()):
            pixel = image.get_at((x, y))
            result.set_at((x, y), swaps.get(tuple(pixel), pixel))
    return result


def mirrored(image: Surface) -> Surface:
    return pygame.transform.flip(image, True, False)


def sheet(rows: Sequence[Sequence[Surface]]) -> Surface:
    width, height = rows[0][0].get_size()
    image = blank(width * max(map(len, rows)), height * len(rows))
    for y, row in enumerate(rows):
        for x, frame in enumerate(row):
            paste(image, frame, x * width, y * height)
    return image


def with_shadow(image: Surface) -> Surface:
    """Grounds a standing thing with a soft shadow at its foot."""
    bounds = image.get_bounding_rect()
    shadow = blank(*image.get_size())
    radius_y = min(5, bounds.width / 4)
    ball(shadow, "k", (bounds.centerx + 1, min(image.height, bounds.bottom + 2) - radius_y), bounds.width / 2, radius_y)
    return stacked(pygame.mask.from_surface(shadow).to_surface(setcolor=colour("k:60"), unsetcolor=(0, 0, 0, 0)), image)
