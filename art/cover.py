"""The keep at dusk: the login screen and the icon of a world that has none of its own."""

import math
import random
from typing import Final

import pygame
from pygame import Rect, Surface

from gridhold_client.window.ui.palette import DIM, GOLD, INK, PAPER, RED, Colour, mix

NIGHT: Final = (22, 20, 50)
DUSK: Final = (104, 62, 112)
GLOW: Final = (236, 138, 102)
SKY_BANDS: Final = 14
TOWERS: Final = ((-30, 12, 30), (-20, 44, 19), (-9, 18, 50), (9, 9, 36), (20, 12, 27))  # left, width and height


def cover() -> Surface:
    picture = Surface((320, 180))
    (width, height), chance = picture.size, random.Random(4)
    for y in range(height):
        for parity in (0, 1):  # a chequer of two bands where they meet
            depth = min(int(y / height / 0.72 * SKY_BANDS + 0.3 * ((y + parity) % 2)) / SKY_BANDS, 1)
            colour = mix(NIGHT, DUSK, depth / 0.7) if depth < 0.7 else mix(DUSK, GLOW, (depth - 0.7) / 0.3)
            for x in range(parity, width, 2):
                picture.set_at((x, y), colour)
    for _ in range(width // 3):
        star = chance.randrange(width), round(chance.random() ** 2 * height * 0.5)
        picture.set_at(star, mix(DUSK, PAPER, chance.random() ** 2))
    moon = round(width * 0.15), round(height * 0.2)
    pygame.draw.circle(picture, PAPER, moon, 11)
    for dx, dy, radius in ((-3, -4, 2), (4, 2, 3), (-4, 5, 2)):
        pygame.draw.circle(picture, mix(PAPER, DIM, 0.5), (moon[0] + dx, moon[1] + dy), radius)
    _draw_ridge(picture, 0.67, 9, 1, mix(DUSK, NIGHT, 0.2))
    _draw_keep(picture, round(width * 0.84), round(height * 0.76), mix(DUSK, NIGHT, 0.75))
    _draw_ridge(picture, 0.78, 4, 5, mix(DUSK, NIGHT, 0.75))
    _draw_ridge(picture, 0.92, 3, 9, INK)
    for _ in range(width // 5):
        x, y, tall = chance.randrange(width), round(height * 0.95), chance.randrange(12, 28)
        for tier in range(0, tall, 4):
            top, half = y - tall + tier, 2 + tier // 5
            pygame.draw.polygon(picture, INK, [(x, top - 2), (x - half, top + 4), (x + half, top + 4)])
    return picture


def icon() -> Surface:
    picture = Surface((32, 32))
    for y in range(32):
        picture.fill(mix(NIGHT, DUSK, y / 18) if y < 18 else mix(DUSK, GLOW, min((y - 18) / 10, 1)), (0, y, 32, 1))
    for left, width, top in ((4, 7, 17), (11, 11, 11), (22, 7, 19), (0, 32, 28)):
        picture.fill(INK, (left, top, width, 32))
        for merlon in range(left, left + width, 4) if width < 32 else ():
            picture.fill(INK, (merlon, top - 2, 3, 2))
    for window in ((13, 14, 2, 3), (18, 14, 2, 3), (7, 21, 1, 2), (25, 22, 1, 2), (15, 23, 3, 5)):
        picture.fill(GOLD, window)
    picture.fill(INK, (16, 2, 1, 8))
    picture.fill(RED, (17, 2, 5, 3))
    return picture


def _draw_ridge(picture: Surface, level: float, swell: int, phase: int, colour: Colour) -> None:
    for x in range(picture.width):
        wave = math.sin(x / 29 + phase) + 0.5 * math.sin(x / 11 + 2 * phase) + 0.15 * math.sin(x / 3.7)
        picture.fill(colour, (x, max(round(picture.height * level - swell * wave), 0), 1, picture.height))


def _draw_keep(picture: Surface, x: int, ground: int, colour: Colour) -> None:
    for left, width, height in TOWERS:
        tower = Rect(x + left, ground - height, width, height + 20)
        picture.fill(colour, tower)
        for merlon in range(tower.left - 1, tower.right, 4):
            picture.fill(colour, (merlon, tower.top - 2, 3, 5))
    for dx, up in ((-25, 22), (-4, 40), (3, 40), (-1, 28), (13, 28), (25, 19), (-14, 11)):
        picture.fill(GOLD, (x + dx, ground - up, 2, 3))
    picture.fill(colour, (x, ground - 63, 1, 13))
    pygame.draw.polygon(picture, RED, [(x + 1, ground - 63), (x + 8, ground - 61), (x + 1, ground - 59)])
