"""Makes scenery for a map that has only a grid.

The terrain sheet has 16 columns. Row 0 holds variants of the floor. Rows 1 and 2 hold wall and low ground, where the
column is the sum of the sides with the same terrain: north 1, east 2, south 4 and west 8.
"""

import random
from typing import Final

import pygame
from pygame import Surface

from gridhold_client.window.scenery.artwork import Artwork
from gridhold_shared.grid import FLOOR, LOW, WALL, Grid
from gridhold_shared.scenery import MAX_CELL_PX, Frame, Layer, Scenery, Tile

_COLUMNS: Final = 16
_PLAIN_PX: Final = 16
_PLAIN_COLOURS: Final = {FLOOR: (86, 125, 70), WALL: (62, 58, 70), LOW: (58, 104, 168)}


def autotile(grid: Grid, sheet: Surface | None) -> Artwork:
    if sheet is None or not 1 <= sheet.width // _COLUMNS <= min(MAX_CELL_PX, sheet.height // 3):
        sheet = _plain_sheet()
    side = sheet.width // _COLUMNS
    tiles = tuple(
        Tile(frames=(Frame(image=0, rect=(column * side, row * side, side, side)),), size=(side, side))
        for row in (FLOOR, WALL, LOW)
        for column in range(_COLUMNS)
    )
    noise = random.Random(0).randbytes(grid.width * grid.height)
    floor = noise.translate(bytes(1 + byte % _COLUMNS for byte in range(256)))
    # Built without validation, since the sheet is no asset that has a hash.
    scenery = Scenery.model_construct(
        width=grid.width,
        height=grid.height,
        cell_width=side,
        cell_height=side,
        images=(),
        tiles=tiles,
        layers=(Layer(cells=_widened(floor)), Layer(cells=_widened(_edged_terrain(grid)))),
    )
    return Artwork(scenery, [sheet])


def _edged_terrain(grid: Grid) -> bytes:
    """The tile number of each wall and low cell. Cells are the bytes of one large integer, to spare a loop."""
    cells, width = grid.to_bytes(), grid.width
    rows = [cells[start : start + width] for start in range(0, len(cells), width)]
    north, south = rows[0] + cells[:-width], cells[width:] + rows[-1]
    east, west = b"".join(row[1:] + row[-1:] for row in rows), b"".join(row[:1] + row[:-1] for row in rows)
    own = int.from_bytes(cells)
    codes = own * _COLUMNS
    for bit, neighbours in ((1, north), (2, east), (4, south), (8, west)):
        differences = (own ^ int.from_bytes(neighbours)).to_bytes(len(cells))
        codes |= int.from_bytes(differences.translate(bytes([bit]) + bytes(255)))
    numbers = bytes(code + 1 if _COLUMNS <= code < 3 * _COLUMNS else 0 for code in range(256))
    return codes.to_bytes(len(cells)).translate(numbers)


def _widened(numbers: bytes) -> bytes:
    wide = bytearray(2 * len(numbers))
    wide[::2] = numbers
    return bytes(wide)


def _plain_sheet() -> Surface:
    sheet = Surface((_COLUMNS * _PLAIN_PX, 3 * _PLAIN_PX), pygame.SRCALPHA)
    for row, colour in _PLAIN_COLOURS.items():
        sheet.fill(colour, (0, row * _PLAIN_PX, sheet.width, _PLAIN_PX))
    return sheet
