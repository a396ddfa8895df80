"""Draws the visible part of a map from blocks of cells, each painted and scaled once."""

import logging
from functools import lru_cache, partial
from typing import Final

import pygame
from pygame import Rect, Surface
from pygame.mask import from_surface

from gridhold_client.window.scenery.artwork import Artwork
from gridhold_client.window.scenery.autotile import autotile
from gridhold_client.window.scenery.cache import PictureCache
from gridhold_client.window.scenery.overview import Overview
from gridhold_client.window.scenery.tall_tiles import TallTiles
from gridhold_client.window.scenery.tiles import UNREADABLE, ReadAsset, load_image, load_images
from gridhold_client.window.ui.blitting import quick_to_blit
from gridhold_shared.grid import Grid
from gridhold_shared.scenery import Image, decode_scenery

log = logging.getLogger(__name__)

_ENCODED: Final = pygame.RLEACCEL | pygame.RLEACCELOK
_BLOCK_PX: Final = 256
_MAX_BLOCK_CELLS: Final = 16
_CACHE_PIXELS: Final = 2**24
_CACHED_SCREENS: Final = 8  # a large window needs room for each frame of its water


class MapPainter:
    """`left` and `top` are the map position, in cells, of the surface's top left pixel.

    Cell x begins at pixel `x * cell_px - round(left * cell_px)`. Nothing is drawn outside the map.
    """

    def __init__(self, artwork: Artwork) -> None:
        self.tile_size = artwork.scenery.cell_width, artwork.scenery.cell_height
        self._artwork = artwork
        self._cells = Rect(0, 0, artwork.scenery.width, artwork.scenery.height)
        self._has_above = any(layer.above for layer in artwork.layers)
        self.tall_tiles = TallTiles(artwork)
        self._blocks = PictureCache(_CACHE_PIXELS)
        self._rhythms = lru_cache(maxsize=2**14)(self._find_rhythms)

    def draw_below(self, surface: Surface, left: float, top: float, cell_px: int, now_ms: int) -> None:
        self.draw(surface, (left, top), (cell_px, cell_px), now_ms, above=False)

    def draw_above(self, surface: Surface, left: float, top: float, cell_px: int, now_ms: int) -> None:
        self.draw(surface, (left, top), (cell_px, cell_px), now_ms, above=True)

    def overview(self) -> Surface:
        """One pixel a cell."""
        return Overview(self._artwork).draw()

    def picture(self, cell_size: tuple[int, int]) -> Surface:
        """The whole map, as it is when its animations begin."""
        surface = Surface((self._cells.width * cell_size[0], self._cells.height * cell_size[1]), 0, 32)
        self.draw_deserted(surface, (0, 0), cell_size)
        return surface

    def draw_deserted(self, surface: Surface, corner: tuple[float, float], cell_size: tuple[int, int]) -> None:
        """Every layer, with no creature between them."""
        view = Rect((round(corner[0] * cell_size[0]), round(corner[1] * cell_size[1])), surface.size)
        self.draw(surface, corner, cell_size, 0, above=False)
        surface.fblits([(picture, place) for _, picture, place in self.tall_tiles.in_view(view, cell_size, 0)])
        self.draw(surface, corner, cell_size, 0, above=True)

    def draw(
        self, surface: Surface, corner: tuple[float, float], cell_size: tuple[int, int], now_ms: int, *, above: bool
    ) -> None:
        if above and not self._has_above:
            return
        self._blocks.most_pixels = max(_CACHE_PIXELS, min(_CACHED_SCREENS * surface.width * surface.height, 2**26))
        side = max(1, min(_MAX_BLOCK_CELLS, _BLOCK_PX // max(*cell_size, *self.tile_size)))
        (cell_width, cell_height), clip = cell_size, surface.get_clip()
        left_px, top_px = round(corner[0] * cell_width), round(corner[1] * cell_height)
        for y in _block_starts(top_px + clip.top, clip.height, cell_height, side, self._cells.height):
            for x in _block_starts(left_px + clip.left, clip.width, cell_width, side, self._cells.width):
                block = x, y, side, side
                frames = tuple((each, self._artwork.frame(each, now_ms)) for each in self._rhythms(block, above))
                key = block, cell_size, frames, above
                if picture := self._blocks.get(key, partial(self._bake, *key)):
                    blend = pygame.BLEND_PREMULTIPLIED if above and not picture.get_flags() & _ENCODED else 0
                    surface.blit(picture, (x * cell_width - left_px, y * cell_height - top_px), special_flags=blend)

    def _pixels(self, block: tuple[int, int, int, int], cell_size: tuple[int, int]) -> Rect:
        (x, y, columns, rows), (width, height) = self._cells.clip(block), cell_size
        return Rect(x * width, y * height, columns * width, rows * height)

    def _find_rhythms(self, block: tuple[int, int, int, int], above: bool) -> tuple[int, ...]:
        return self._artwork.rhythms(self._pixels(block, self.tile_size), above=above)

    def _bake(
        self,
        block: tuple[int, int, int, int],
        cell_size: tuple[int, int],
        frames: tuple[tuple[int, int], ...],
        above: bool,
    ) -> Surface | None:
        picture = self._artwork.paint(self._pixels(block, self.tile_size), dict(frames), above=above)
        if picture is None:
            return None
        shrinks = cell_size[0] < self.tile_size[0] or cell_size[1] < self.tile_size[1]
        # Where nothing is translucent, premultiplying has changed nothing, and the clear parts can be skipped.
        is_cut_out = above and not shrinks and from_surface(picture, 0).count() == from_surface(picture, 254).count()
        if cell_size != self.tile_size:
            scale = pygame.transform.smoothscale if shrinks else pygame.transform.scale
            picture = scale(picture, self._pixels(block, cell_size).size)
        return quick_to_blit(picture) if is_cut_out else picture


def _block_starts(first_px: int, length_px: int, cell_px: int, side: int, map_cells: int) -> range:
    first_cell = max(0, first_px // cell_px)
    return range(first_cell - first_cell % side, min(map_cells, -(-(first_px + length_px) // cell_px)), side)


def load_scenery(grid: Grid, scenery_hash: str | None, terrain_hash: str | None, read_asset: ReadAsset) -> MapPainter:
    """Without usable scenery the grid is drawn from the terrain sheet, and without that in plain colours."""
    artwork = _read_artwork(grid, scenery_hash, read_asset) if scenery_hash else None
    if artwork is None:
        artwork = autotile(
            grid, load_image(Image.model_construct(hash=terrain_hash), read_asset) if terrain_hash else None
        )
    return MapPainter(artwork)


def _read_artwork(grid: Grid, scenery_hash: str, read_asset: ReadAsset) -> Artwork | None:
    try:
        scenery = decode_scenery(read_asset(scenery_hash))
    except UNREADABLE as error:
        log.warning("The map is drawn without its scenery: %s", error)
        return None
    images = load_images(scenery.images, read_asset)
    fits = (scenery.width, scenery.height) == (grid.width, grid.height)
    return Artwork(scenery, images) if fits and any(images) else None


def render_map(grid: Grid, scenery_hash: str | None, terrain_hash: str | None, read_asset: ReadAsset) -> Surface:
    """The whole map at its native size. Needs no display."""
    painter = load_scenery(grid, scenery_hash, terrain_hash, read_asset)
    return painter.picture(painter.tile_size)
