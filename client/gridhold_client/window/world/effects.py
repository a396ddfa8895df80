"""Short-lived pictures: numbers, sparks, swings and blasts. Each is a function of its age alone."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, Final

import pygame
from pygame import Rect, Surface, Vector2

from gridhold_client.window.ui import font
from gridhold_client.window.ui.blitting import quick_to_blit
from gridhold_client.window.ui.palette import WHITE, Colour
from gridhold_client.window.ui.reading import translated
from gridhold_client.window.world.camera import ART_PX, Camera, Point

MAX_RADIUS_CELLS: Final = 16  # nothing is drawn larger than the view


@dataclass(slots=True)
class Effect:
    LASTS_MS: ClassVar[int] = 300
    at: Point
    born_ms: float
    colour: Colour

    def draw(self, surface: Surface, camera: Camera, done: float, text_scale: int) -> None:
        """`done` runs from 0 to 1."""
        raise NotImplementedError


@dataclass(slots=True)
class Number(Effect):
    """Jumps up from a creature's head, and fades."""

    LASTS_MS = 950
    text: str
    drift: float = 0  # cells sideways, so that numbers in quick succession can all be read
    large: bool = False
    is_word: bool = False  # which no other may cover

    def placed(self, camera: Camera, done: float, text_scale: int) -> tuple[Surface, Rect]:
        risen = 1 - (1 - done) ** 3
        picture = font.render(translated(self.text), self.colour, text_scale + self.large, True)
        if done > 0.7:
            picture = picture.copy()
            picture.set_alpha(round(255 * (1 - done) / 0.3))
        place = camera.to_screen(self.at[0] + self.drift * risen, self.at[1] - 0.8 - risen)
        return picture, picture.get_rect(center=place)


@dataclass(slots=True)
class Sparks(Effect):
    LASTS_MS = 420
    count: int = 7
    reach: float = 0.8  # cells
    fall: float = 0.4  # cells; below 0 they rise

    def draw(self, surface: Surface, camera: Camera, done: float, text_scale: int) -> None:
        side, flown_px = camera.zoom * (2 if done < 0.5 else 1), self.reach * (1 - (1 - done) ** 2) * camera.cell_px
        x, y = camera.to_screen(self.at[0], self.at[1] - 0.2 + self.fall * done * done)
        own, white = _speck(self.colour, side), _speck(WHITE, side)
        ways = enumerate(_scatter(self.count, int(self.born_ms) % 7))
        surface.fblits([(own if at % 3 else white, (x + dx * flown_px, y + dy * flown_px)) for at, (dx, dy) in ways])


@dataclass(slots=True)
class Swing(Effect):
    LASTS_MS = 170
    facing: int
    reach: float
    backhand: bool = False

    def draw(self, surface: Surface, camera: Camera, done: float, text_scale: int) -> None:
        picture = _crescent(self.facing, self.reach, self.backhand, int(done * 4), self.colour, camera.zoom)
        surface.blit(picture, picture.get_rect(center=camera.to_screen(self.at[0], self.at[1] - 0.15)))


@dataclass(slots=True)
class Blast(Effect):
    """A ring that spreads."""

    LASTS_MS = 360
    radius: float

    def draw(self, surface: Surface, camera: Camera, done: float, text_scale: int) -> None:
        picture = _ring(min(self.radius, MAX_RADIUS_CELLS), int(done * 8), self.colour, camera.zoom)
        surface.blit(picture, picture.get_rect(center=camera.to_screen(*self.at)))


def draw_effects(surface: Surface, camera: Camera, effects: Iterable[Effect], now_ms: float, text_scale: int) -> None:
    """Numbers lie over the rest. One that would cover a word stays under it."""
    numbers: list[tuple[Number, float]] = []
    for effect in effects:
        if 0 <= (done := (now_ms - effect.born_ms) / effect.LASTS_MS) < 1:
            if isinstance(effect, Number):
                numbers.append((effect, done))
            else:
                effect.draw(surface, camera, done, text_scale)
    words: list[Rect] = []
    for number, done in sorted(numbers, key=lambda each: not each[0].is_word):
        picture, place = number.placed(camera, done, text_scale)
        while (covered := place.collidelist(words)) >= 0:
            place.top = words[covered].bottom
        if number.is_word:
            words.append(place)
        surface.blit(picture, place)


@lru_cache(maxsize=64)
def _speck(colour: Colour, side: int) -> Surface:
    picture = Surface((side, side))
    picture.fill(colour)
    return picture


@lru_cache(maxsize=64)
def _scatter(count: int, first_angle: int) -> list[Point]:
    """Within a circle of radius 1. The golden angle spreads them evenly."""
    ways = (Vector2(0.5 + spark % 3 / 4, 0).rotate_rad(first_angle + spark * 2.4) for spark in range(count))
    return [(way.x, way.y * 0.8) for way in ways]


@lru_cache(maxsize=256)
def _crescent(facing: int, reach: float, backhand: bool, frame: int, colour: Colour, zoom: int) -> Surface:
    radius = round(min(reach, 4) * ART_PX)
    picture = Surface((2 * radius + 2, 2 * radius + 2), pygame.SRCALPHA)
    centre = Vector2(radius + 1)
    tail, head = ((-65, 0), (-60, 50), (-20, 65), (30, 68))[frame]
    outer, inner = [], []
    for part in range(11):
        along = part / 10
        way = Vector2(0, -1).rotate(facing * 45 + (tail + (head - tail) * along) * (-1 if backhand else 1))
        outer.append(centre + way * radius)
        inner.append(centre + way * (radius - radius * (0.36 - frame * 0.07) * math.sin(math.pi * along**1.8)))
    pygame.draw.polygon(picture, (*colour, 220 - 35 * frame), outer + inner[::-1])
    pygame.draw.lines(picture, (*WHITE, 255 - 35 * frame), False, outer)
    return quick_to_blit(pygame.transform.scale_by(picture, zoom))


@lru_cache(maxsize=32)
def _ring(radius_cells: float, frame: int, colour: Colour, zoom: int) -> Surface:
    done = (frame + 1) / 8
    radius = max(round(radius_cells * ART_PX * (1 - (1 - done) ** 3 * 0.7)), 1)
    picture = Surface((2 * radius, 2 * radius), pygame.SRCALPHA)
    pygame.draw.circle(picture, (*colour, round(150 * (1 - done))), (radius, radius), radius)
    pygame.draw.circle(picture, (*colour, round(255 - 160 * done)), (radius, radius), radius, 9 - frame)
    pygame.draw.circle(picture, (*WHITE, round(255 - 200 * done)), (radius, radius), radius, 2)
    return quick_to_blit(pygame.transform.scale_by(picture, zoom))
