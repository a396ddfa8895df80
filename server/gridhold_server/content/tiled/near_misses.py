"""Warns about names that Gridhold ignores, but that look like slips for names it knows."""

from difflib import get_close_matches
from functools import lru_cache
from typing import Final

from gridhold_server.content.tables import toml_text
from gridhold_server.content.tiled.document import Document, Layer
from gridhold_server.content.tiled.markers import MARKER_CLASSES
from gridhold_server.content.tiled.objects import MapObject
from gridhold_server.content.tiled.rules import COLLISION_LAYERS, WALL_PROPERTIES, TerrainRules, fold, is_true, says
from gridhold_server.content.tiled.tilesets import Tile

_CLASSES: Final = (*MARKER_CLASSES, *COLLISION_LAYERS, "low")
# Other games mark walls with these words, but a layer named Walls is as often only the picture of them.
_WALL_WORDS: Final = (
    "wall", "walls", "block", "blocked", "blocking", "blockers", "obstacle", "obstacles", "solid", "solids", "collide",
    "collides", "collider", "colliders", "collidable", "impassable", "unwalkable", "barrier", "barriers", "벽", "충돌",
)  # fmt: skip


def warn_of_near_misses(document: Document, rules: TerrainRules) -> None:
    for layer in document.layers:
        for place, message in _slips(layer, rules):
            document.warn(place, message)


def warn_of_unmarked_walls(document: Document, rules: TerrainRules) -> None:
    """For a map on which nothing is a wall."""
    for layer in document.layers:
        if layer.names.isdisjoint(rules.low_layers) and layer.properties.keys().isdisjoint(WALL_PROPERTIES):
            if (layer.tiles or layer.objects) and says(layer.path, _WALL_WORDS):
                cure = "If this layer is walls, give it a true property named collides."
                document.warn(layer.label, f"The map has no wall. {cure}")
            for name in sorted(true_properties(layer) - {*rules.wall_properties, *rules.low_properties}):
                if says(name, _WALL_WORDS):
                    cure = f"write wall_properties = [{toml_text(name)}] under [terrain] in world.toml"
                    document.warn(layer.label, f"The map has no wall. If '{name}' marks walls, {cure}.")


def true_properties(layer: Layer) -> set[str]:
    """Of the layer and all that is on it."""
    holders: list[Layer | Tile | MapObject] = [layer, *filter(None, layer.tiles.values()), *layer.objects]
    return {name for holder in holders for name, value in holder.properties.items() if is_true(value)}


def _slips(layer: Layer, rules: TerrainRules) -> list[tuple[str, str]]:
    slips = []
    layer_names = rules.wall_layers + rules.low_layers
    if layer.names.isdisjoint(layer_names) and (meant := _meant(fold(layer.settings.name), layer_names)):
        slips.append((layer.label, f"This name marks no terrain. Did you mean '{meant}'?"))
    if layer.settings.image and not layer.names.isdisjoint(layer_names):
        slips.append((layer.label, "An image layer marks no terrain. Use a tile layer or an object layer."))
    for name in sorted(true_properties(layer)):
        if meant := _meant(name, rules.wall_properties + rules.low_properties):
            slips.append((layer.label, f"The property '{name}' marks no terrain. Did you mean '{meant}'?"))
    for thing in layer.objects:
        if meant := _meant(thing.cls, _CLASSES):
            slips.append((thing.label, f"The class '{thing.cls}' is unknown and ignored. Did you mean '{meant}'?"))
        elif not thing.cls and (name := fold(thing.shape.name)) in MARKER_CLASSES:
            slips.append((thing.label, f"It is ignored, because '{name}' is its name. Put that in its Class field."))
    return slips


@lru_cache(maxsize=1024)
def _meant(name: str, known: tuple[str, ...]) -> str | None:
    """Stricter than a hint in an error, because other games' maps are full of names that are no mistake."""
    if not name or name in known or len(name) > 40:
        return None
    shuffled = [other for other in known if other[:1] == name[0] and sorted(other) == sorted(name)]
    close = get_close_matches(name, [other for other in known if len(other) > 3], n=1, cutoff=0.8)
    return next(iter(shuffled + close), None)
