"""The world's own picture and title, behind the login screen."""

import hashlib
from typing import Final

import pygame
from pygame import Surface

from gridhold_client.cover import Cover
from gridhold_client.window.scenery.tiles import load_image
from gridhold_client.window.ui import font
from gridhold_client.window.ui.canvas import Canvas
from gridhold_client.window.ui.palette import BRASS, DIM, GOLD, INK
from gridhold_shared.scenery import Image
from gridhold_shared.sheets import MAX_SHEET_PIXELS

PIXEL_ART_WIDTH: Final = 640  # a narrower picture is enlarged without blurring
ICON_SIDE: Final = 64


class TitleScreen:
    def __init__(self, place: str) -> None:
        self.title = ""
        self.icon: Surface | None = None
        self._place = place
        self._picture: Surface | None = None
        self._fitted = Surface((0, 0))

    def show(self, cover: Cover) -> None:
        self.title, self._fitted = cover.title, Surface((0, 0))
        icon, self._picture = _loaded(cover.icon), _loaded(cover.picture)
        self.icon = icon and _filling(icon, (ICON_SIDE, ICON_SIDE))

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.fill(INK)
        if self._picture:
            if self._fitted.size != canvas.surface.size:
                self._fitted = _filling(self._picture, canvas.surface.size)
            canvas.surface.blit(self._fitted, (0, 0))
        room = canvas.area.width - 16
        size = next((size for size in (4, 3, 2) if canvas.width(self.title) * size <= room), 1)
        x, y = canvas.area.centerx, max(canvas.area.centery - 135, 6) + (4 - size) * 9
        for drop, colour in ((size if font.is_in_pixels(self.title) else 1, BRASS), (0, GOLD)):
            canvas.text(self.title, x, y + drop, colour, "centre", outline=True, size=size)
        canvas.text(self._place, x, y + size * 9 + 9, DIM, "centre", outline=True)


def _loaded(file: bytes) -> Surface | None:
    """Without it, the title will do."""
    return load_image(Image(hash=hashlib.sha256(file).hexdigest()), lambda _: file, MAX_SHEET_PIXELS)


def _filling(picture: Surface, size: tuple[int, int]) -> Surface:
    """As much of its middle as has that shape."""
    middle = pygame.Rect((0, 0), size).fit(picture.get_rect())
    part = Surface(middle.size, pygame.SRCALPHA)
    part.blit(picture, (0, 0), middle)
    is_crisp = picture.width < PIXEL_ART_WIDTH and part.width <= size[0]
    return pygame.transform.scale(part, size) if is_crisp else pygame.transform.smoothscale(part, size)
