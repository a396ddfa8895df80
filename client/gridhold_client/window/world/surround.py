"""Beyond the edge of a large map, its outermost cells go on in shadow.

The camera cannot stop at the edge, as the server shows only so far to the player's other side.
"""

from itertools import product
from typing import Final, NamedTuple

import pygame
from pygame import Surface

from gridhold_client.window.scenery.painter import MapPainter
from gridhold_client.window.ui.palette import INK
from gridhold_client.window.world.camera import Camera
from gridhold_shared.grid import Grid

BAND_CELLS: Final = 2
BRIGHTNESS: Final = 110  # of 255
DARK: Final = 120  # red, green and blue together


class _Span(NamedTuple):
    """Along one axis, in screen pixels from the map's corner."""

    start: int
    length: int
    mirrored: bool
    places: range  # on the screen, where it is drawn
    is_beyond: bool = True


def draw_surround(surface: Surface, camera: Camera, painter: MapPainter, grid: Grid) -> None:
    """A map that the window shows from side to side is a room, and stands in the dark.

    So does one whose first cell is dark and blank: its edge is a margin round walls, which must not be repeated.
    """
    cell_px = camera.cell_px
    width, height = grid.width * cell_px, grid.height * cell_px
    surface.fill(INK)
    if width < surface.width or height < surface.height:
        return
    corner = Surface((cell_px, cell_px), 0, surface)
    painter.draw_deserted(corner, (0, 0), (cell_px, cell_px))
    blank = corner.get_at((0, 0))
    if sum(blank[:3]) <= DARK and pygame.mask.from_threshold(corner, blank, (1, 1, 1)).count() == cell_px**2:
        surface.fill(blank)
        return
    columns = _spans(camera.left, surface.width, width, BAND_CELLS * cell_px)
    rows = _spans(camera.top, surface.height, height, BAND_CELLS * cell_px)
    for across, down in product(columns, rows):
        if across.is_beyond or down.is_beyond:
            band = Surface((across.length, down.length), 0, surface)
            painter.draw_deserted(band, (across.start / cell_px, down.start / cell_px), (cell_px, cell_px))
            band.set_alpha(BRIGHTNESS)
            band = pygame.transform.flip(band, across.mirrored, down.mirrored)
            surface.fblits([(band, place) for place in product(across.places, down.places)])


def _spans(first: int, screen: int, whole: int, band: int) -> list[_Span]:
    """The part of the map in view, and its edges, which are mirrored back and forth so that no seam shows."""
    start, end = max(first, 0), min(first + screen, whole)
    spans = [_Span(start, max(end - start, 0), False, range(start - first, start - first + 1), is_beyond=False)]
    for turn in (0, 1):
        spans.append(_Span(0, band, not turn, range(-first - (turn + 1) * band, -band, -2 * band)))
        spans.append(_Span(whole - band, band, not turn, range(whole - first + turn * band, screen, 2 * band)))
    return [span for span in spans if span.places]
