"""Objects, with what they inherit from their template and their tile."""

from dataclasses import dataclass
from pathlib import Path
from typing import Final

from gridhold_server.content.tiled import schema
from gridhold_server.content.tiled.files import MapFiles
from gridhold_server.content.tiled.properties import count_values
from gridhold_server.content.tiled.tilesets import Tile, TileNumbers, TilesetShelf
from gridhold_server.model.layout import PropertyValue

MAX_OBJECT_PARTS: Final = 1_000_000  # one template can hand any number of them to every object

# The game shows these itself, or nothing, so their tile is only there to be seen in the editor.
_STAND_INS: Final = ("start", "spawn", "npc", "chest", "door")


@dataclass(frozen=True, slots=True)
class MapObject:
    shape: schema.MapObject
    cls: str
    properties: dict[str, PropertyValue]
    tile: Tile | None

    @property
    def label(self) -> str:
        return f"object {self.shape.id}" + (f" '{self.shape.name}'" if self.shape.name else "")

    @property
    def is_stand_in(self) -> bool:
        return self.cls in _STAND_INS


class ObjectResolver:
    def __init__(self, map_path: Path, numbers: TileNumbers, shelf: TilesetShelf, files: MapFiles) -> None:
        self._map_path = map_path
        self._numbers = numbers
        self._shelf = shelf
        self._files = files
        self._parts = 0
        self._templates: dict[str, tuple[schema.MapObject, Tile | None]] = {}

    def resolve(self, own: schema.MapObject) -> MapObject:
        shape, tile = own, self._numbers.tile(own.gid)
        sources: list[schema.Classed] = [own]
        if own.template:
            template, template_tile = self._template(own)
            overrides = {name: getattr(own, name) for name in own.model_fields_set | {"id", "x", "y"}}
            shape, tile = template.model_copy(update=overrides), tile or template_tile
            sources.append(template)
        if tile:
            sources.append(tile.settings)
        cls = next((source.cls for source in sources if source.cls), "")
        properties = {name: value for source in reversed(sources) for name, value in source.properties.items()}
        self._parts += count_values(properties) + len(shape.polygon) + len(shape.polyline)
        self._parts += len(tile.shapes) + len(tile.settings.animation) if tile else 0
        if self._parts > MAX_OBJECT_PARTS:
            message = f"Its objects have over {MAX_OBJECT_PARTS:,} points, properties and frames. Split it into zones."
            raise self._files.error(self._map_path, "", message)
        return MapObject(shape, cls, properties, tile)

    def _template(self, user: schema.MapObject) -> tuple[schema.MapObject, Tile | None]:
        if user.template not in self._templates:
            path = self._files.require(self._map_path, f"object {user.id}", user.template)
            template = self._files.parse(path, "template", schema.Template)
            numbers = self._shelf.numbers([template.tileset] if template.tileset else [], path)
            self._templates[user.template] = template.object, numbers.tile(template.object.gid)
        return self._templates[user.template]
