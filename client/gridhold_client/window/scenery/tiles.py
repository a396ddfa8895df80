"""Cuts tiles from their images, and flips, scales and tints them."""

import io
import logging
from collections.abc import Callable, Sequence
from typing import Final

import pygame
from pygame import Surface

from gridhold_client.window.scenery.cache import PictureCache
from gridhold_shared.errors import GridholdError
from gridhold_shared.scenery import MAX_IMAGE_PIXELS, Image, Rgba, Tile, image_size

log = logging.getLogger(__name__)

ReadAsset = Callable[[str], bytes]
UNREADABLE: Final = (LookupError, OSError, GridholdError)  # how a ReadAsset may say that it has no such asset

_CACHE_PIXELS: Final = 2**25
_UNTINTED: Final = (255, 255, 255, 255)


def load_image(image: Image, read_asset: ReadAsset, most_pixels: int = MAX_IMAGE_PIXELS) -> Surface | None:
    """With 32-bit pixels, whether or not there is a display. None if it is missing, broken or too large."""
    try:
        data = read_asset(image.hash)
        size = image_size(data)
        if size is None or size[0] * size[1] > most_pixels:
            raise pygame.error("not an image, or too large")
        loaded = pygame.image.load(io.BytesIO(data))
    except (pygame.error, *UNREADABLE) as error:
        log.warning("The image %s is not drawn: %s", image.hash[:12], error)
        return None
    picture = Surface(loaded.size, pygame.SRCALPHA)
    picture.blit(loaded, (0, 0))
    if image.transparent:
        keyed = pygame.mask.from_threshold(picture, image.transparent, (1, 1, 1, 255))
        keyed.to_surface(picture, setcolor=(0, 0, 0, 0), unsetcolor=None)
    return picture


def load_images(images: tuple[Image, ...], read_asset: ReadAsset) -> list[Surface | None]:
    pixels_left = MAX_IMAGE_PIXELS
    pictures = []
    for image in images:
        picture = load_image(image, read_asset, pixels_left)
        pixels_left -= picture.width * picture.height if picture else 0
        pictures.append(picture)
    return pictures


def enlarged(picture: Surface, size: Sequence[int], *, crisp: bool = False) -> Surface:
    """Or shrunk. By a whole number its pixels stay square; otherwise their edges are blended, unless `crisp`."""
    times = -(-size[0] // picture.width)
    if size[0] >= picture.width and (crisp or tuple(size) == (picture.width * times, picture.height * times)):
        return pygame.transform.scale(picture, size)
    return pygame.transform.smoothscale(pygame.transform.scale_by(picture, times), size)


class TilePictures:
    def __init__(self, tiles: tuple[Tile, ...], images: list[Surface | None]) -> None:
        self._tiles = tiles
        self._images = images
        self._cache = PictureCache(_CACHE_PIXELS)

    def get(self, index: int, frame: int, tint: Rgba) -> Surface | None:
        return self._cache.get((index, frame, tint), lambda: self._make(self._tiles[index], frame, tint))

    def premultiplied(self, index: int, frame: int, tint: Rgba) -> Surface | None:
        def make() -> Surface | None:
            picture = self._make(self._tiles[index], frame, tint)
            return picture.copy().premul_alpha() if picture else None

        return self._cache.get((index, frame, tint, "premultiplied"), make)

    def _make(self, tile: Tile, frame: int, tint: Rgba) -> Surface | None:
        source = tile.frames[frame]
        image = self._images[source.image]
        if image is None or not (rect := image.get_rect().clip(source.rect)):
            return None
        picture = image.subsurface(rect)
        if picture.size != tile.size:
            picture = pygame.transform.scale(picture, tile.size)
        if tile.transpose:
            picture = pygame.transform.flip(pygame.transform.rotate(picture, 90), False, True)
        if tile.flip_x or tile.flip_y:
            picture = pygame.transform.flip(picture, tile.flip_x, tile.flip_y)
        if tile.degrees:
            picture = _turned(picture, tile)
        if tint != _UNTINTED:
            picture = picture.copy()
            picture.fill(tint, special_flags=pygame.BLEND_RGBA_MULT)
        return picture


def _turned(picture: Surface, tile: Tile) -> Surface:
    turned = pygame.transform.rotate(picture, -tile.degrees)
    boxed = Surface(tile.extent, pygame.SRCALPHA)  # pygame rounds the size in its own way
    boxed.blit(turned, turned.get_rect(center=boxed.get_rect().center))
    return boxed
