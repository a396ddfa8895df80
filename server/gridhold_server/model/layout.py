"""What a map file means to the game, whichever format it came from."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from gridhold_shared.grid import Cell, Grid

MarkerClass = Literal["start", "spawn", "route", "portal", "npc", "chest", "door", "region"]
PropertyValue = bool | int | float | str | list[Any]


@dataclass(frozen=True, slots=True)
class Area:
    x: int
    y: int
    width: int = 1
    height: int = 1

    def contains(self, x: int, y: int) -> bool:
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height

    def cells(self) -> Iterator[Cell]:
        return ((x, y) for y in range(self.y, self.y + self.height) for x in range(self.x, self.x + self.width))

    @property
    def centre(self) -> Cell:
        return self.x + self.width // 2, self.y + self.height // 2


@dataclass(frozen=True, slots=True)
class Marker:
    """An object on a map that Gridhold has a use for, in cells."""

    cls: MarkerClass
    name: str
    area: Area
    points: tuple[Cell, ...] = ()  # of a route
    properties: dict[str, PropertyValue] = field(default_factory=dict)  # keys in lower case
    label: str = ""  # how an error message points to it, such as "object 12"


@dataclass(frozen=True, slots=True)
class Layout:
    grid: Grid
    markers: tuple[Marker, ...] = ()
    scenery: str | None = None  # the hash of the asset that says how to draw the map
    assets: dict[str, bytes] = field(default_factory=dict)  # that asset and its images, by SHA-256
    # What a world's [terrain] can refer to.
    layer_names: frozenset[str] = frozenset()
    true_properties: frozenset[str] = frozenset()
