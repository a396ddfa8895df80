"""Works out which cells of a map are walls and which are low ground."""

import math
from collections.abc import Iterable, Mapping
from itertools import compress
from typing import Final

from gridhold_server.content.tiled.document import Document, Layer
from gridhold_server.content.tiled.geometry import (
    Placement,
    Point,
    Span,
    covered_spans,
    edges,
    has_area,
    object_points,
    place_in_cell,
    place_object,
    shape_points,
)
from gridhold_server.content.tiled.markers import MARKER_CLASSES
from gridhold_server.content.tiled.objects import MapObject
from gridhold_server.content.tiled.rules import COLLISION_LAYERS, TerrainRules, any_true
from gridhold_server.content.tiled.tilesets import EMPTY_GIDS, Tile
from gridhold_server.sim.layout import PropertyValue
from gridhold_shared.grid import FLOOR, LOW, WALL, Grid

MAX_SHAPE_STEPS: Final = 2_000_000  # a step is a corner of a shape, or a row of cells that it crosses

_WALL_WINS: Final = bytes.maketrans(bytes([WALL | LOW]), bytes([WALL]))


def build_grid(document: Document, rules: TerrainRules) -> Grid:
    survey = _Survey(document, rules)
    for layer in document.layers:
        if layer.tiles:
            survey.add_tiles(layer)
        for thing in layer.objects:
            if thing.cls not in MARKER_CLASSES:
                survey.add_object(layer, thing)
    return survey.grid()


class _Survey:
    def __init__(self, document: Document, rules: TerrainRules) -> None:
        self._document = document
        self._rules = rules
        self._width, self._height = document.bounds.width, document.bounds.height
        self._marks = {kind: bytearray(self._width * self._height) for kind in (WALL, LOW)}
        self._whole_layers = 0  # a byte per cell, as one number: `|` then joins a layer without a loop
        self._steps = 0

    def grid(self) -> Grid:
        joined = self._whole_layers | int.from_bytes(self._marks[WALL]) | int.from_bytes(self._marks[LOW])
        return Grid(self._width, self._height, joined.to_bytes(self._width * self._height).translate(_WALL_WINS))

    def add_tiles(self, layer: Layer) -> None:
        cell_width, cell_height = self._document.cell_size
        dx, dy = math.ceil(layer.offset[0] / cell_width - 0.5), math.ceil(layer.offset[1] / cell_height - 0.5)
        own_cell = {(dy, dx, dx + 1)}
        simple = dict.fromkeys((*EMPTY_GIDS, *layer.tiles), FLOOR)
        shaped: dict[int, tuple[int, set[Span]]] = {}
        for gid, tile in layer.tiles.items():
            kind = self._kind(layer, tile.settings.properties if tile else {})
            spans = own_cell if kind else self._tile_spans(tile, layer)
            if spans == own_cell:
                simple[gid] = kind or WALL
            elif spans:
                shaped[gid] = WALL, spans
        if any(simple.values()):
            self._whole_layers |= int.from_bytes(self._shifted(bytes(map(simple.__getitem__, layer.gids)), dx, dy))
        if shaped:
            for index in compress(range(len(layer.gids)), map(shaped.__contains__, layer.gids)):
                y, x = divmod(index, self._width)
                self._mark(*shaped[layer.gids[index]], x, y)

    def add_object(self, layer: Layer, thing: MapObject) -> None:
        kind = self._kind(layer, thing.properties, thing.cls)
        if thing.tile and thing.tile.shapes:
            outlines = _shape_outlines(place_object(thing.shape, thing.tile, layer.origin))
        elif not kind:
            return
        elif thing.tile or has_area(thing.shape):
            outlines = [object_points(thing, layer.origin)]
        else:
            message = "A point or an open line covers no cell, so it blocks nothing. Draw a rectangle or a polygon."
            self._document.warn(thing.label, message)
            return
        self._mark(kind or WALL, self._spans(outlines, range(self._height)))

    def _kind(self, layer: Layer, properties: Mapping[str, PropertyValue], cls: str = "") -> int:
        """Low comes first: water that another game marked as solid can then be named as low ground."""
        rules, names = self._rules, layer.names
        if cls == "low" or names.intersection(rules.low_layers) or any_true(properties, rules.low_properties):
            return LOW
        if cls in COLLISION_LAYERS or names.intersection(rules.wall_layers):
            return WALL
        return WALL if any_true(properties, rules.wall_properties) else FLOOR

    def _tile_spans(self, tile: Tile | None, layer: Layer) -> set[Span]:
        """What the tile's collision shapes cover, counted from its cell."""
        if not (tile and tile.shapes):
            return set()
        dx, dy = layer.offset
        outlines = _shape_outlines(place_in_cell(tile, self._document.cell_size))
        moved = ([(x + dx, y + dy) for x, y in outline] for outline in outlines)
        return self._spans(moved, range(-self._height, self._height))

    def _spans(self, outlines: Iterable[list[Point]], rows: range) -> set[Span]:
        cell_width, cell_height = self._document.cell_size
        spans: set[Span] = set()
        for outline in outlines:
            in_cells = [(x / cell_width, y / cell_height) for x, y in outline]
            self._spend(sum(1 + min(len(rows), int(abs(a[1] - b[1]))) for a, b in edges(in_cells)))
            spans |= covered_spans(in_cells, rows)
        return spans

    def _mark(self, kind: int, spans: set[Span], x: int = 0, y: int = 0) -> None:
        self._spend(len(spans))
        for row, first, stop in spans:
            first, stop = max(first + x, 0), min(stop + x, self._width)
            if 0 <= row + y < self._height and first < stop:
                start = (row + y) * self._width
                self._marks[kind][start + first : start + stop] = bytes([kind]) * (stop - first)

    def _shifted(self, cells: bytes, dx: int, dy: int) -> bytes:
        width, height = self._width, self._height
        if abs(dx) >= width:
            return b""
        blank = bytes(width)
        rows = (cells[y * width : (y + 1) * width] if 0 <= y < height else blank for y in range(-dy, height - dy))
        return b"".join((blank + row + blank)[width - dx : 2 * width - dx] for row in rows)

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MAX_SHAPE_STEPS:
            message = f"Its collision shapes pass the limit of {MAX_SHAPE_STEPS:,} corners and rows of cells."
            raise self._document.error("", f"{message} Paint the walls on a tile layer named collision.")


def _shape_outlines(placement: Placement) -> list[list[Point]]:
    return [placement.locate(shape_points(shape)) for shape in placement.tile.shapes if has_area(shape)]
