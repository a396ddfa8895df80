"""The window's colours."""

from functools import lru_cache
from typing import Final

Colour = tuple[int, int, int]

INK: Final = (18, 15, 28)  # outlines, and whatever lies beyond the map
WELL: Final = (27, 24, 42)  # sunken parts: fields, slots, empty bars
PANEL: Final = (41, 37, 62)
RAISED: Final = (62, 57, 92)
EDGE: Final = (96, 88, 132)
DIM: Final = (166, 160, 192)
PAPER: Final = (244, 236, 218)
WHITE: Final = (255, 255, 255)
BRASS: Final = (176, 132, 70)
GOLD: Final = (255, 208, 96)
ORANGE: Final = (255, 152, 64)
RED: Final = (222, 62, 74)
SALMON: Final = (255, 140, 128)
GREEN: Final = (116, 208, 96)
BLUE: Final = (70, 132, 232)
ICE: Final = (144, 220, 255)
SKY: Final = (128, 168, 255)  # the party's
VIOLET: Final = (206, 156, 255)


@lru_cache(maxsize=512)
def mix(first: Colour, second: Colour, share: float) -> Colour:
    """`share` of the way from the first colour to the second."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue
