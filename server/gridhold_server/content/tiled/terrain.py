"""Works out which cells of a map are walls and which are low ground."""

import math
from collections.abc import Iterable, Mapping
from itertools import compress
from typing import Final

from gridhold_server.content.tiled.document import Document, Layer
from gridhold_server.content.tiled.footprints import Footprint, Sliver, edges
from gridhold_server.content.tiled.geometry import (
    Placement,
    Point,
    object_points,
    place_in_cell,
    place_object,
    shape_outline,
)
from gridhold_server.content.tiled.markers import MARKER_CLASSES
from gridhold_server.content.tiled.objects import MapObject
from gridhold_server.content.tiled.rules import COLLISION_LAYERS, TerrainRules, any_true
from gridhold_server.content.tiled.tilesets import EMPTY_GIDS, Tile
from gridhold_server.model.layout import PropertyValue
from gridhold_shared.grid import FLOOR, LOW, WALL, Grid

MAX_SHAPE_STEPS: Final = 2_000_000  # a step is a corner of a shape, or a row or column of cells that it crosses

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
        self._slivers: list[tuple[int, set[Sliver], int, int]] = []  # with their kind, and where they count from
        self._steps = 0

    def grid(self) -> Grid:
        joined = self._whole_layers | int.from_bytes(self._marks[WALL]) | int.from_bytes(self._marks[LOW])
        covered = Grid(self._width, self._height, joined.to_bytes(self._width * self._height).translate(_WALL_WINS))
        grid = covered.copy()
        for kind, slivers, x, y in self._slivers:
            for (near_x, near_y), others in slivers:
                # Trim beside a wall is no reason to narrow the way along it.
                is_open = all(covered.terrain(x + dx, y + dy) not in (kind, WALL) for dx, dy in others)
                if is_open and grid.terrain(x + near_x, y + near_y) != WALL:
                    grid.cells[grid.spot(x + near_x, y + near_y)] = kind
        return grid

    def add_tiles(self, layer: Layer) -> None:
        cell_width, cell_height = self._document.cell_size
        dx, dy = math.ceil(layer.offset[0] / cell_width - 0.5), math.ceil(layer.offset[1] / cell_height - 0.5)
        simple = dict.fromkeys((*EMPTY_GIDS, *layer.tiles), FLOOR)
        shaped: dict[int, Footprint] = {}
        # Where tiles say which of them block, `collides` on their layer or tileset only says that they are in use.
        tiles, marks = filter(None, layer.tiles.values()), self._rules.wall_properties
        tiles_decide = any(tile.shapes or any_true(tile.settings.properties, marks) for tile in tiles)
        for gid, tile in layer.tiles.items():
            properties = layer.properties | (tile.properties if tile else {})
            if tile and tiles_decide:
                properties |= dict.fromkeys(marks, False) | tile.settings.properties
            simple[gid] = self._kind(layer, properties, tile.settings.cls if tile else "")
            if tile and tile.shapes and not simple[gid]:
                footprint = self._tile_footprint(tile, layer)
                if footprint.is_only((dx, dy)):
                    simple[gid] = WALL
                else:
                    shaped[gid] = footprint
        if any(simple.values()):
            self._whole_layers |= int.from_bytes(self._shifted(bytes(map(simple.__getitem__, layer.gids)), dx, dy))
        if shaped:
            for index in compress(range(len(layer.gids)), map(shaped.__contains__, layer.gids)):
                y, x = divmod(index, self._width)
                self._mark(WALL, shaped[layer.gids[index]], x, y)

    def add_object(self, layer: Layer, thing: MapObject) -> None:
        kind = self._kind(layer, layer.properties | thing.properties, thing.cls)
        if thing.tile and thing.tile.shapes:
            outlines = _shape_outlines(place_object(thing.shape, thing.tile, layer.origin))
        elif not kind:
            return
        elif outline := object_points(thing, layer.origin) if thing.tile else shape_outline(thing.shape, layer.origin):
            outlines = [outline]
        else:
            self._document.warn(thing.label, "A point has no size, so it blocks nothing. Draw a line or a shape.")
            return
        self._mark(kind or WALL, self._footprint(outlines, range(self._width), range(self._height)))

    def _kind(self, layer: Layer, properties: Mapping[str, PropertyValue], cls: str) -> int:
        """Low comes first: water that another game marked as solid can then be named as low ground."""
        rules, names = self._rules, layer.names
        if cls == "low" or names.intersection(rules.low_layers) or any_true(properties, rules.low_properties):
            return LOW
        if cls in COLLISION_LAYERS or names.intersection(rules.wall_layers):
            return WALL
        return WALL if any_true(properties, rules.wall_properties) else FLOOR

    def _tile_footprint(self, tile: Tile, layer: Layer) -> Footprint:
        """Of the tile's collision shapes, counted from its cell."""
        dx, dy = layer.offset
        outlines = _shape_outlines(place_in_cell(tile, self._document.cell_size))
        moved = ([(x + dx, y + dy) for x, y in outline] for outline in outlines)
        return self._footprint(moved, range(-self._width, self._width), range(-self._height, self._height))

    def _footprint(self, outlines: Iterable[list[Point]], columns: range, rows: range) -> Footprint:
        cell_width, cell_height = self._document.cell_size
        footprint = Footprint()
        for outline in outlines:
            in_cells = [(x / cell_width, y / cell_height) for x, y in outline]
            for (x0, y0), (x1, y1) in edges(in_cells):
                self._spend(1 + int(max(min(len(columns), abs(x1 - x0)), min(len(rows), abs(y1 - y0)))))
            footprint.add(in_cells, columns, rows)
        return footprint

    def _mark(self, kind: int, footprint: Footprint, x: int = 0, y: int = 0) -> None:
        self._spend(max(len(footprint.spans), len(footprint.slivers)))
        if footprint.slivers:
            self._slivers.append((kind, footprint.slivers, x, y))
        for row, first, stop in footprint.spans:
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
            message = f"Its collision shapes pass the limit of {MAX_SHAPE_STEPS:,} corners, rows and columns."
            raise self._document.error("", f"{message} Paint the walls on a tile layer named collision.")


def _shape_outlines(placement: Placement) -> list[list[Point]]:
    return [placement.locate(outline) for outline in map(shape_outline, placement.tile.shapes) if outline]
