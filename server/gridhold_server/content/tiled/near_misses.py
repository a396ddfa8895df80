"""Warns about names that Gridhold ignores, but that look like slips for names it knows."""

from collections.abc import Collection
from difflib import get_close_matches
from functools import lru_cache
from typing import Final

from gridhold_server.content.tiled.document import Document, Layer
from gridhold_server.content.tiled.markers import MARKER_CLASSES
from gridhold_server.content.tiled.rules import COLLISION_LAYERS, TerrainRules, fold

_CLASSES: Final = (*MARKER_CLASSES, *COLLISION_LAYERS, "low")


def warn_of_near_misses(document: Document, rules: TerrainRules) -> None:
    for layer in document.layers:
        for place, message in _slips(layer, rules):
            document.warn(place, message)


def _slips(layer: Layer, rules: TerrainRules) -> list[tuple[str, str]]:
    slips = []
    layer_names = rules.wall_layers + rules.low_layers
    if layer.names.isdisjoint(layer_names) and (meant := _meant(fold(layer.settings.name), layer_names)):
        slips.append((layer.label, f"This name marks no terrain. Did you mean '{meant}'?"))
    for name in _tile_properties(layer):
        if meant := _meant(name, rules.wall_properties + rules.low_properties):
            slips.append((layer.label, f"The tile property '{name}' marks no terrain. Did you mean '{meant}'?"))
    for thing in layer.objects:
        if meant := _meant(thing.cls, _CLASSES):
            slips.append((thing.label, f"The class '{thing.cls}' is unknown and ignored. Did you mean '{meant}'?"))
        elif not thing.cls and (name := fold(thing.shape.name)) in MARKER_CLASSES:
            slips.append((thing.label, f"It is ignored, because '{name}' is its name. Put that in its Class field."))
    return slips


def _tile_properties(layer: Layer) -> Collection[str]:
    return sorted({name for tile in layer.tiles.values() if tile for name in tile.settings.properties})


@lru_cache(maxsize=1024)
def _meant(name: str, known: tuple[str, ...]) -> str | None:
    """Stricter than a hint in an error, because other games' maps are full of names that are no mistake."""
    if not name or name in known or len(name) > 40:
        return None
    shuffled = [other for other in known if other[:1] == name[0] and sorted(other) == sorted(name)]
    close = get_close_matches(name, [other for other in known if len(other) > 3], n=1, cutoff=0.8)
    return next(iter(shuffled + close), None)
