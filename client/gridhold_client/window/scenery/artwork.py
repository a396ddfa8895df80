"""Paints any rectangle of a map at its native size."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from itertools import accumulate, islice
from typing import Final

import pygame
from pygame import Rect, Surface

from gridhold_client.window.scenery.layers import LayerIndex, Piece
from gridhold_client.window.scenery.tiles import TilePictures
from gridhold_shared.scenery import Scenery

# Far more than a real map piles on one block, but it keeps a hostile one from freezing the window.
_MAX_PIECES: Final = 2**14
_MAX_PAINTED_PIXELS: Final = 2**28


class Artwork:
    """Tiles whose frames have the same durations share a *rhythm*, and so change frame together."""

    def __init__(self, scenery: Scenery, images: list[Surface | None]) -> None:
        self.scenery = scenery
        self.pictures = TilePictures(scenery.tiles, images)
        boxes = [Rect(tile.offset, tile.extent) for tile in scenery.tiles]
        self.layers = [LayerIndex(layer, scenery, boxes) for layer in scenery.layers]
        self._rhythm_of_tile: dict[int, int] = {}
        rhythms: dict[tuple[int, ...], int] = {}
        for index, tile in enumerate(scenery.tiles):
            if len(tile.frames) > 1:
                frame_ends_ms = tuple(accumulate(frame.duration_ms for frame in tile.frames))
                self._rhythm_of_tile[index] = rhythms.setdefault(frame_ends_ms, len(rhythms))
        self._frame_ends_ms = list(rhythms)

    def frame(self, rhythm: int, now_ms: int) -> int:
        ends_ms = self._frame_ends_ms[rhythm]
        return bisect_right(ends_ms, now_ms % ends_ms[-1])

    def frame_of(self, tile: int, now_ms: int) -> int:
        return self.frame(self._rhythm_of_tile[tile], now_ms) if tile in self._rhythm_of_tile else 0

    def rhythms(self, view: Rect, *, above: bool) -> tuple[int, ...]:
        if not self._rhythm_of_tile:
            return ()
        tiles = {piece[0] for _, piece in self._pieces(view, above)}
        return tuple({self._rhythm_of_tile[tile] for tile in tiles & self._rhythm_of_tile.keys()})

    def paint(self, view: Rect, frames: Mapping[int, int], *, above: bool) -> Surface | None:
        """`frames` gives the frame of each rhythm. The part below creatures is opaque.

        The part above is None if empty. Its alpha is premultiplied: only then do translucent tiles pile up right.
        """
        pieces = list(self._pieces(view, above))
        if above and not pieces:
            return None
        canvas = Surface(view.size, pygame.SRCALPHA if above else 0, 32)
        if not above:
            canvas.fill(self.scenery.background)
        get, blend = (self.pictures.premultiplied, pygame.BLEND_PREMULTIPLIED) if above else (self.pictures.get, 0)
        pixels = 0
        for layer, (tile, x, y) in pieces:
            if picture := get(tile, frames.get(self._rhythm_of_tile.get(tile, -1), 0), layer.tint):
                canvas.blit(picture, (x - view.x, y - view.y), special_flags=blend)
                if (pixels := pixels + picture.width * picture.height) > _MAX_PAINTED_PIXELS:
                    break
        return canvas

    def _pieces(self, view: Rect, above: bool) -> Iterator[tuple[LayerIndex, Piece]]:
        layers = (layer for layer in self.layers if layer.above == above and not layer.sorted)
        return islice(((layer, piece) for layer in layers for piece in layer.pieces(view)), _MAX_PIECES)
