"""A map at one pixel a cell, for the minimap."""

from typing import Final

import pygame
from pygame import Color, Surface

from gridhold_client.window.scenery.artwork import Artwork
from gridhold_client.window.scenery.layers import LayerIndex
from gridhold_shared.scenery import Rgba

_MAX_SAMPLED_PIXELS: Final = 2**27  # tiles past this are left out, so that a hostile map cannot freeze the window
_MAX_STAMPED_CELLS: Final = 2**26


class Overview:
    """Each tile is shown by its average colour."""

    def __init__(self, artwork: Artwork) -> None:
        self._artwork = artwork
        self._colours: dict[tuple[int, Rgba], Color] = {}
        self._sampled_pixels = 0
        self._stamped_cells = 0

    def draw(self) -> Surface:
        scenery = self._artwork.scenery
        picture = Surface((scenery.width, scenery.height), 0, 32)
        picture.fill(scenery.background)
        for layer in sorted(self._artwork.layers, key=lambda layer: layer.above):
            if layer.used:
                x, y = layer.offset
                picture.blit(self._cells(layer), (round(x / scenery.cell_width), round(y / scenery.cell_height)))
            self._draw_stamps(picture, layer)
        return picture

    def _cells(self, layer: LayerIndex) -> Surface:
        scenery = self._artwork.scenery
        pixel_of = [bytes(4)] * 2**16
        for tile in layer.used:
            pixel_of[tile + 1] = bytes(self._colour(tile, layer.tint))
        rows = (layer.cells[start : start + scenery.width] for start in range(0, len(layer.cells), scenery.width))
        pixels = b"".join(b"".join([pixel_of[number] for number in row]) for row in rows)
        return pygame.image.frombytes(pixels, (scenery.width, scenery.height), "BGRA")

    def _draw_stamps(self, picture: Surface, layer: LayerIndex) -> None:
        width, height = self._artwork.scenery.cell_width, self._artwork.scenery.cell_height
        for tile, box in zip(layer.stamp_tiles, layer.stamp_boxes, strict=True):
            cells = pygame.Rect(box.x // width, box.y // height, -(-box.width // width), -(-box.height // height))
            self._stamped_cells += cells.width * cells.height
            if self._stamped_cells < _MAX_STAMPED_CELLS and (source := self._sample(tile, layer.tint)):
                picture.blit(pygame.transform.scale(source, cells.size), cells)

    def _colour(self, tile: int, tint: Rgba) -> Color:
        """With blue first, the order in which pygame blits fastest."""
        if (tile, tint) not in self._colours:
            colour = Color(0, 0, 0, 0)
            if source := self._sample(tile, tint):
                red, green, blue, _ = pygame.transform.average_color(source, consider_alpha=True)
                colour = Color(blue, green, red, pygame.transform.average_color(source)[3])
            self._colours[tile, tint] = colour
        return self._colours[tile, tint]

    def _sample(self, tile: int, tint: Rgba) -> Surface | None:
        if self._sampled_pixels > _MAX_SAMPLED_PIXELS:
            return None
        source = self._artwork.pictures.get(tile, 0, tint)
        self._sampled_pixels += source.width * source.height if source else 0
        return source
