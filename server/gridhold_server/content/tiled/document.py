"""A map as the editor understands it: files joined, groups flattened and tiles looked up."""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Final

from gridhold_server.content.problems import ContentError
from gridhold_server.content.tiled import schema
from gridhold_server.content.tiled.cells import Gids, Patch, TileDataError, decode_patch, join_patches, painted_area
from gridhold_server.content.tiled.files import SAVE_AGAIN, MapFiles
from gridhold_server.content.tiled.objects import MapObject, ObjectResolver
from gridhold_server.content.tiled.rules import COLLISION_LAYERS, WALL_PROPERTIES, fold, says
from gridhold_server.content.tiled.tilesets import EMPTY_GIDS, Tile, TileNumbers, TilesetShelf
from gridhold_server.model.layout import Area, PropertyValue
from gridhold_shared.grid import MAX_SIDE
from gridhold_shared.scenery import MAX_LAYER_CELLS, MAX_LAYERS, MAX_TILES

MAX_OBJECTS: Final = 50_000


@dataclass
class Layer:
    lineage: tuple[schema.Layer, ...]  # its groups from the outermost, then itself
    origin: tuple[float, float] = (0, 0)  # where its own (0, 0) lies on the grid, in pixels
    gids: Gids = field(default_factory=lambda: array("I"))  # of a tile layer, one per cell of the grid
    tiles: dict[int, Tile | None] = field(default_factory=dict)  # by gid, for all but the empty cell
    objects: list[MapObject] = field(default_factory=list)

    @property
    def settings(self) -> schema.Layer:
        return self.lineage[-1]

    @property
    def path(self) -> str:
        return "/".join(layer.name for layer in self.lineage)

    @property
    def label(self) -> str:
        return f"layer '{self.path}'"

    @property
    def visible(self) -> bool:
        return all(layer.visible for layer in self.lineage)

    @property
    def offset(self) -> tuple[float, float]:
        return sum(layer.offsetx for layer in self.lineage), sum(layer.offsety for layer in self.lineage)

    @cached_property
    def names(self) -> set[str]:
        """All that it answers to, in lower case: its path, and the name and class of it and its groups."""
        names = {fold(self.path), *(fold(name) for layer in self.lineage for name in (layer.name, layer.class_name))}
        is_undecided = self.properties.keys().isdisjoint(WALL_PROPERTIES)
        if is_undecided and any(says(layer.name, COLLISION_LAYERS) for layer in self.lineage):
            names.add(COLLISION_LAYERS[0])
        return names - {""}

    @cached_property
    def properties(self) -> dict[str, PropertyValue]:
        return {name: value for layer in self.lineage for name, value in layer.properties.items()}


@dataclass(slots=True)
class Document:
    path: Path
    files: MapFiles
    settings: schema.Map
    bounds: Area  # the grid, in the editor's tile coordinates
    layers: list[Layer]

    @property
    def cell_size(self) -> tuple[int, int]:
        return self.settings.tilewidth, self.settings.tileheight

    def warn(self, place: str, message: str) -> None:
        self.files.warn(self.path, place, message)

    def error(self, place: str, message: str) -> ContentError:
        return self.files.error(self.path, place, message)


def open_map(path: Path, files: MapFiles) -> Document:
    settings = files.parse(path, "map", schema.Map)
    layers = [Layer(lineage) for lineage in _lineages(settings.layers, ())]
    document = Document(path, files, settings, Area(0, 0, settings.width, settings.height), layers)
    _check_limits(document)
    shelf = TilesetShelf(files)
    numbers = shelf.numbers(settings.tilesets, path)
    _lay_tiles(document, numbers)
    resolver = ObjectResolver(path, numbers, shelf, files)
    for layer in layers:
        x, y = layer.offset
        layer.origin = x - document.bounds.x * settings.tilewidth, y - document.bounds.y * settings.tileheight
        layer.objects = [resolver.resolve(shape) for shape in layer.settings.objects]
    return document


def _lineages(layers: list[schema.Layer], groups: tuple[schema.Layer, ...]) -> Iterator[tuple[schema.Layer, ...]]:
    for layer in layers:
        if layer.type == "group":
            yield from _lineages(layer.layers, (*groups, layer))
        else:
            yield (*groups, layer)


def _check_limits(document: Document) -> None:
    if (orientation := document.settings.orientation) != "orthogonal":
        message = f"This map is {orientation[:20]}, and Gridhold plays only orthogonal maps."
        raise document.error("orientation", f"{message} Make a map with the Orientation set to Orthogonal.")
    if len(document.layers) > MAX_LAYERS:
        raise document.error("", f"It has {len(document.layers):,} layers, and the limit is {MAX_LAYERS}. Merge some.")
    if sum(len(layer.settings.objects) for layer in document.layers) > MAX_OBJECTS:
        raise document.error("", f"It has more than the limit of {MAX_OBJECTS:,} objects. Split it into zones.")
    if not document.settings.infinite:
        _check_size(document)


def _check_size(document: Document) -> None:
    width, height = document.bounds.width, document.bounds.height
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        message = f"It is {width}x{height} cells, and a side must be 1 to {MAX_SIDE}."
        raise document.error("", f"{message} Resize it, erase stray tiles, or split it into zones.")
    _check_cells(document, width * height * sum(layer.settings.type == "tilelayer" for layer in document.layers))


def _check_cells(document: Document, cells: int) -> None:
    if cells > MAX_LAYER_CELLS:
        message = f"Its tile layers hold {cells:,} cells, and the limit is {MAX_LAYER_CELLS:,}."
        raise document.error("", f"{message} Merge layers, or split it into zones.")


def _lay_tiles(document: Document, numbers: TileNumbers) -> None:
    layers = [layer for layer in document.layers if layer.settings.type == "tilelayer"]
    chunks = [_chunks(layer.settings, document.settings) for layer in layers]
    _check_cells(document, sum(chunk.width * chunk.height for group in chunks for chunk in group))
    patches = [_decode(document, layer, group) for layer, group in zip(layers, chunks, strict=True)]
    if document.settings.infinite:
        document.bounds = painted_area(patch for group in patches for patch in group) or document.bounds
        _check_size(document)
    tiles: dict[int, Tile | None] = {}
    for layer in layers:
        layer.gids = join_patches(patches.pop(0), document.bounds)
        used = set(layer.gids) - EMPTY_GIDS
        if len(used | tiles.keys()) > MAX_TILES:
            raise document.error(layer.label, f"The map uses over {MAX_TILES:,} different tiles. Split it into zones.")
        layer.tiles = {gid: tiles.setdefault(gid, numbers.tile(gid)) for gid in sorted(used)}


def _chunks(layer: schema.Layer, settings: schema.Map) -> list[schema.Chunk]:
    data = layer.data or ""
    if layer.chunks or (settings.infinite and isinstance(data, str) and not data.strip()):
        return layer.chunks
    width, height = layer.width or settings.width, layer.height or settings.height
    return [schema.Chunk.model_construct(width=width, height=height, data=data)]


def _decode(document: Document, layer: Layer, chunks: list[schema.Chunk]) -> list[Patch]:
    try:
        return [decode_patch(chunk, layer.settings.encoding, layer.settings.compression) for chunk in chunks]
    except TileDataError as error:
        raise document.error(layer.label, f"{error} {SAVE_AGAIN}") from None
