"""Keeps the most recently used pictures, within a budget of pixels."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Final

from pygame import Surface

_ENTRY_PIXELS: Final = 256  # what an entry costs apart from its picture


class PictureCache:
    def __init__(self, most_pixels: int) -> None:
        self.most_pixels = most_pixels
        self.pixels = 0
        self._pictures: OrderedDict[Hashable, Surface | None] = OrderedDict()

    def get(self, key: Hashable, make: Callable[[], Surface | None]) -> Surface | None:
        if key in self._pictures:
            self._pictures.move_to_end(key)
            return self._pictures[key]
        picture = self._pictures[key] = make()
        self.pixels += _cost(picture)
        while self.pixels > self.most_pixels and len(self._pictures) > 1:
            self.pixels -= _cost(self._pictures.popitem(last=False)[1])
        return picture


def _cost(picture: Surface | None) -> int:
    return _ENTRY_PIXELS + (picture.width * picture.height if picture else 0)
