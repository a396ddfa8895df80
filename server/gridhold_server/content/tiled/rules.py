"""The names that mark walls and low ground."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Final

from gridhold_server.sim.layout import PropertyValue
from gridhold_server.sim.specs import canonical

COLLISION_LAYERS: Final = ("collision", "collisions")


@dataclass(frozen=True, slots=True)
class TerrainRules:
    """A world's own names, in any letter case. They add to the built-in ones."""

    wall_layers: tuple[str, ...] = ()
    wall_properties: tuple[str, ...] = ()
    low_layers: tuple[str, ...] = ()
    low_properties: tuple[str, ...] = ()

    def with_built_in_names(self) -> "TerrainRules":
        return TerrainRules(
            (*COLLISION_LAYERS, *map(fold, self.wall_layers)),
            ("collides", "collision", "solid", *map(fold, self.wall_properties)),
            ("low", *map(fold, self.low_layers)),
            ("low", *map(fold, self.low_properties)),
        )


def fold(name: str) -> str:
    return canonical(name)


def is_true(value: PropertyValue) -> bool:
    """Text counts too, since a property is text until its type is changed."""
    return fold(value) in ("true", "yes", "1") if isinstance(value, str) else bool(value)


def any_true(properties: Mapping[str, PropertyValue], names: Iterable[str]) -> bool:
    return any(is_true(properties.get(name, False)) for name in names)
