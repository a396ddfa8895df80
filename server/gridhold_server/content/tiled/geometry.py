"""Where tiles and shapes lie, and which cells they cover. Walls and drawing share this, so they cannot disagree."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final

from gridhold_server.content.tiled import schema
from gridhold_server.content.tiled.objects import MapObject
from gridhold_server.content.tiled.tilesets import Tile

Point = tuple[float, float]
Span = tuple[int, int, int]  # a row, its first column and the column after its last

_ELLIPSE: Final = [(math.cos(step * math.tau / 96), math.sin(step * math.tau / 96)) for step in range(96)]
_HAIR: Final = 1e-6


def turn(point: Point, degrees: float, then_move: Point) -> Point:
    """Clockwise about (0, 0). Rounded, so that a quarter turn keeps an edge exactly on a cell's border."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    x, y = point
    return round(then_move[0] + x * cos - y * sin, 9), round(then_move[1] + x * sin + y * cos, 9)


@dataclass(frozen=True, slots=True)
class Placement:
    """A tile's picture on the map."""

    tile: Tile
    centre: Point
    size: Point  # before it is transposed or turned
    degrees: float = 0

    def locate(self, points: list[Point]) -> list[Point]:
        """From pixels of the tile's picture to pixels of the map."""
        (width, height), tile = self.tile.size, self.tile
        located = []
        for x, y in points:
            x, y = (x / width - 0.5) * self.size[0], (y / height - 0.5) * self.size[1]
            x, y = (y, x) if tile.transpose else (x, y)
            located.append(turn((-x if tile.flip_x else x, -y if tile.flip_y else y), self.degrees, self.centre))
        return located

    def outline(self) -> list[Point]:
        return self.locate(_rectangle(*self.tile.size))


def place_in_cell(tile: Tile, cell_size: tuple[int, int]) -> Placement:
    """From the cell's top left corner. A tile of any size stands on its cell's bottom left corner."""
    box = cell_size if tile.tileset.settings.tilerendersize == "grid" else tile.size
    size, (shift_x, shift_y) = _fit(tile, box)
    width, height = box[::-1] if tile.transpose else box
    return Placement(tile, (shift_x + width / 2, shift_y + cell_size[1] - height / 2), size)


def place_object(shape: schema.MapObject, tile: Tile, origin: Point) -> Placement:
    width, height = shape.width or tile.size[0], shape.height or tile.size[1]
    size, (shift_x, shift_y) = _fit(tile, (width, height))
    anchor = tile.tileset.settings.objectalignment.replace("unspecified", "bottomleft")
    x = shift_x + width / 2 * (("left" in anchor) - ("right" in anchor))
    y = shift_y + height / 2 * (("top" in anchor) - ("bottom" in anchor))
    centre = turn((x, y), shape.rotation, (origin[0] + shape.x, origin[1] + shape.y))
    return Placement(tile, centre, size, shape.rotation % 360)


def _fit(tile: Tile, box: Point) -> tuple[Point, Point]:
    """The size that the tile takes in a box, and its tileset's drawing offset at that scale."""
    settings, (width, height) = tile.tileset.settings, tile.size
    scale_x, scale_y = box[0] / width, box[1] / height
    if settings.fillmode == "preserve-aspect-fit":
        scale_x = scale_y = min(scale_x, scale_y)
    return (width * scale_x, height * scale_y), (settings.tileoffset.x * scale_x, settings.tileoffset.y * scale_y)


def shape_points(shape: schema.MapObject, origin: Point = (0, 0)) -> list[Point]:
    if shape.polygon or shape.polyline:
        points = [(point.x, point.y) for point in shape.polygon or shape.polyline]
    elif shape.ellipse:
        points = [((1 + x) * shape.width / 2, (1 + y) * shape.height / 2) for x, y in _ELLIPSE]
    else:
        points = _rectangle(shape.width, shape.height)
    return [turn(point, shape.rotation, (origin[0] + shape.x, origin[1] + shape.y)) for point in points]


def object_points(thing: MapObject, origin: Point) -> list[Point]:
    return place_object(thing.shape, thing.tile, origin).outline() if thing.tile else shape_points(thing.shape, origin)


def has_area(shape: schema.MapObject) -> bool:
    """A line counts only if it ends where it began."""
    if shape.polyline:
        return len(shape.polyline) > 3 and shape.polyline[0] == shape.polyline[-1]
    return len(shape.polygon) > 2 or bool(shape.width and shape.height)


def _rectangle(width: float, height: float) -> list[Point]:
    return [(0, 0), (width, 0), (width, height), (0, height)]


def edges(outline: list[Point]) -> Iterator[tuple[Point, Point]]:
    return zip(outline, outline[1:] + outline[:1], strict=True)


def covered_spans(outline: list[Point], rows: range) -> set[Span]:
    """The cells whose centres lie inside or on an outline that is given in cells.

    The edge counts, so that a shape on half of a tile blocks whichever way the tile is flipped.
    """
    spans = set()
    for level in (0.5 - _HAIR, 0.5 + _HAIR):
        crossings = defaultdict(list)
        for (x0, y0), (x1, y1) in edges(outline):
            first, stop = math.ceil(min(y0, y1) - level), math.ceil(max(y0, y1) - level)
            for row in range(max(first, rows.start), min(stop, rows.stop)):
                crossings[row].append(x0 + (x1 - x0) * (row + 0.5 - y0) / (y1 - y0))
        for row, xs in crossings.items():
            xs.sort()
            for left, right in zip(xs[::2], xs[1::2], strict=True):
                spans.add((row, math.ceil(left - 0.5 - _HAIR), math.floor(right - 0.5 + _HAIR) + 1))
    return {span for span in spans if span[1] < span[2]}
