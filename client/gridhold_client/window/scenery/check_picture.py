"""A picture of what Gridhold understood of a map, for its author."""

import io
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Final

import pygame
from pygame import Rect, Surface

from gridhold_client.window.scenery.painter import load_scenery
from gridhold_client.window.scenery.tiles import ReadAsset
from gridhold_client.window.ui.typefaces import font_with
from gridhold_shared.errors import GridholdError
from gridhold_shared.grid import FLOOR, LOW, WALL, Cell, Grid
from gridhold_shared.text import printable

Mark = tuple[str, str, int, int, int, int, Sequence[Cell]]  # class, name, x, y, width, height and a route's points

MAX_PICTURE_PX: Final = 4096
_MIN_CELL_PX: Final = 24  # leaves room for labels, where the map is small enough
_TINTS: Final = {FLOOR: (0, 0, 0, 0), WALL: (255, 30, 30, 105), LOW: (0, 220, 255, 105)}
_COLOURS: Final = {"start": "green", "spawn": "orange", "route": "yellow", "portal": "violet", "region": "skyblue"}


def save_check_picture(
    path: Path,
    grid: Grid,
    scenery_hash: str | None,
    terrain_hash: str | None,
    read_asset: ReadAsset,
    marks: Iterable[Mark],
) -> None:
    """Writes a PNG of the map, with walls red, low ground blue and each mark outlined and labelled."""
    painter = load_scenery(grid, scenery_hash, terrain_hash, read_asset)
    native_px = max(painter.tile_size)
    cell_px = min(native_px * -(-_MIN_CELL_PX // native_px), MAX_PICTURE_PX // max(grid.width, grid.height))
    picture = painter.picture((cell_px, cell_px))
    tints = [bytes(_TINTS[terrain]) for terrain in (FLOOR, WALL, LOW)]
    pixels = bytearray(4 * grid.width * grid.height)
    for channel in range(4):
        pixels[channel::4] = grid.to_bytes().translate(bytes(tint[channel] for tint in tints).ljust(256))
    overlay = pygame.image.frombuffer(pixels, (grid.width, grid.height), "RGBA")
    picture.blit(pygame.transform.scale(overlay, picture.size), (0, 0))
    _draw_marks(picture, list(marks), cell_px)
    save_png(picture, path)


def save_png(picture: Surface, path: Path) -> None:
    png = io.BytesIO()
    pygame.image.save(picture, png, "png")
    try:
        path.write_bytes(png.getvalue())
    except OSError as error:
        raise GridholdError(f"Cannot write {path}: {error.strerror}. Name a file in a folder that exists.") from None


def _draw_marks(picture: Surface, marks: list[Mark], cell_px: int) -> None:
    pygame.font.init()
    font_of = cache(partial(pygame.Font, size=max(13, max(picture.size) // 150)))
    near = picture.get_rect().inflate(8, 8)
    labels = []
    for cls, name, x, y, width, height, points in marks:
        colour = _COLOURS.get(cls, "white")
        if len(points) > 1:
            line = [_nearest(near, (x + 0.5) * cell_px, (y + 0.5) * cell_px) for x, y in points]
            pygame.draw.lines(picture, colour, False, line, 3)
            left, top = line[0]
        else:
            left, top = _nearest(near, x * cell_px, y * cell_px)
            right, bottom = _nearest(near, (x + width) * cell_px, (y + height) * cell_px)
            pygame.draw.rect(picture, colour, (left, top, right - left, bottom - top), 3)
        text = unicodedata.normalize("NFC", printable(f"{cls} {name}"))[:40] or "?"
        labels.append((font_of(font_with(text)).render(text, True, colour, "black"), left, top))
    taken: list[Rect] = []
    for label, left, top in labels:
        place = label.get_rect(bottomleft=(left, top)).clamp(picture.get_rect())
        while place.collidelist(taken) >= 0 and place.bottom < picture.height:
            place.y += place.height
        taken.append(picture.blit(label, place))


def _nearest(box: Rect, x: float, y: float) -> tuple[int, int]:
    return int(min(max(x, box.left), box.right)), int(min(max(y, box.top), box.bottom))
