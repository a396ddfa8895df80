"""The tiles of sorted layers, which are drawn among the creatures."""

import math
from functools import lru_cache, partial
from itertools import islice
from typing import Final

from pygame import Rect, Surface

from gridhold_client.window.scenery.artwork import Artwork
from gridhold_client.window.scenery.cache import PictureCache
from gridhold_client.window.scenery.tiles import enlarged
from gridhold_client.window.ui.blitting import quick_to_blit
from gridhold_shared.scenery import MAX_TILE_PIXELS, Rgba

Standing = tuple[int, Surface, tuple[int, int]]  # its row, its picture and its place on the screen

_MAX_PIECES: Final = 2**13  # in view, so that a hostile map cannot freeze the window
_MAX_SCREENS: Final = 64  # of pixels, for the same reason
_STEP_CELLS: Final = 4  # what is in view is looked up again when the view has moved this far


class TallTiles:
    def __init__(self, artwork: Artwork) -> None:
        self._artwork = artwork
        self._layers = [layer for layer in artwork.layers if layer.sorted]
        self._pictures = PictureCache(2**24)
        self._within = lru_cache(maxsize=8)(self._find)

    def in_view(self, view: Rect, cell_size: tuple[int, int], now_ms: int) -> list[Standing]:
        """From north to south. `view` is in screen pixels from the map's corner."""
        if not self._layers:
            return []
        across, down = cell_size[0] * _STEP_CELLS, cell_size[1] * _STEP_CELLS
        steps = view.x // across, view.y // down, view.width // across + 2, view.height // down + 2
        pictures: dict[tuple[int, Rgba], Surface | None] = {}
        found, pixels = [], _MAX_SCREENS * view.width * view.height
        for row, tile, tint, box in self._within(steps, cell_size):
            if view.colliderect(box) and (pixels := pixels - math.prod(box.clip(view).size)) > 0:
                if (tile, tint) not in pictures:
                    key = tile, self._artwork.frame_of(tile, now_ms), tint, box.size
                    pictures[tile, tint] = self._pictures.get(key, partial(self._scaled, *key))
                if picture := pictures[tile, tint]:
                    found.append((row, picture, (box.x - view.x, box.y - view.y)))
        return found

    def _find(self, steps: tuple[int, int, int, int], cell_size: tuple[int, int]) -> list[tuple[int, int, Rgba, Rect]]:
        scenery = self._artwork.scenery
        native = (scenery.cell_width, scenery.cell_height) * 2
        area = Rect([count * _STEP_CELLS * side for count, side in zip(steps, native, strict=True)])
        wide, high = cell_size[0] / native[0], cell_size[1] / native[1]
        found = []
        pieces = ((layer, piece) for layer in self._layers for piece in layer.standing(area))
        for layer, (row, tile, x, y) in islice(pieces, _MAX_PIECES):
            width, height = scenery.tiles[tile].extent
            box = Rect(math.floor(x * wide), math.floor(y * high), math.ceil(width * wide), math.ceil(height * high))
            found.append((row, tile, layer.tint, box))
        return sorted(found, key=lambda piece: piece[0])

    def _scaled(self, tile: int, frame: int, tint: Rgba, size: tuple[int, int]) -> Surface | None:
        picture = self._artwork.pictures.get(tile, frame, tint) if math.prod(size) <= MAX_TILE_PIXELS else None
        return picture and quick_to_blit(enlarged(picture, size, crisp=True))
