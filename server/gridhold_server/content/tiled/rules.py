"""The names that mark walls, low ground and tall tiles."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Final

from gridhold_server.model.layout import PropertyValue
from gridhold_server.model.specs import canonical

COLLISION_LAYERS: Final = ("collision", "collisions")
WALL_PROPERTIES: Final = ("collides", "collision", "solid")
_DENIALS: Final = {"no", "non", "not", "without"}


@dataclass(frozen=True, slots=True)
class TerrainRules:
    """A world's own names, in any letter case. They add to the built-in ones."""

    wall_layers: tuple[str, ...] = ()
    wall_properties: tuple[str, ...] = ()
    low_layers: tuple[str, ...] = ()
    low_properties: tuple[str, ...] = ()
    sorted_layers: tuple[str, ...] = ()

    def with_built_in_names(self) -> "TerrainRules":
        return TerrainRules(
            (*COLLISION_LAYERS, *map(fold, self.wall_layers)),
            (*WALL_PROPERTIES, *map(fold, self.wall_properties)),
            ("low", *map(fold, self.low_layers)),
            ("low", *map(fold, self.low_properties)),
            tuple(map(fold, self.sorted_layers)),
        )


def fold(name: str) -> str:
    return canonical(name)


def _words(name: str) -> set[str]:
    """Of "furniture-collisions", "CollisionLayer" or "collision2"."""
    return set(re.findall(r"[^\W\d_]+", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))))


def says(name: str, any_of: Iterable[str]) -> bool:
    """Whether a name has one of those words, and not as in "no collision"."""
    found = _words(name)
    return not found.isdisjoint(any_of) and found.isdisjoint(_DENIALS)


def is_true(value: PropertyValue) -> bool:
    """Text counts too, since a property is text until its type is changed."""
    return fold(value) in ("true", "yes", "1") if isinstance(value, str) else bool(value)


def any_true(properties: Mapping[str, PropertyValue], names: Iterable[str]) -> bool:
    return any(is_true(properties.get(name, False)) for name in names)
