"""Where tiles and shapes lie. Walls and drawing share this, so they cannot disagree."""

import math
from dataclasses import dataclass
from typing import Final

from gridhold_server.content.tiled import schema
from gridhold_server.content.tiled.objects import MapObject
from gridhold_server.content.tiled.tilesets import Tile

Point = tuple[float, float]

_ELLIPSE: Final = [(math.cos(step * math.tau / 96), math.sin(step * math.tau / 96)) for step in range(96)]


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
    elif shape.capsule:
        points = _capsule(shape.width, shape.height)
    else:
        points = _rectangle(shape.width, shape.height)
    return [turn(point, shape.rotation, (origin[0] + shape.x, origin[1] + shape.y)) for point in points]


def object_points(thing: MapObject, origin: Point) -> list[Point]:
    return place_object(thing.shape, thing.tile, origin).outline() if thing.tile else shape_points(thing.shape, origin)


def shape_outline(shape: schema.MapObject, origin: Point = (0, 0)) -> list[Point]:
    """An open line is followed there and back, so that it encloses nothing. A point has no outline."""
    points = shape_points(shape, origin)
    if len(set(points)) == 1:
        return []
    return points + points[-2:0:-1] if shape.polyline and points[0] != points[-1] else points


def _rectangle(width: float, height: float) -> list[Point]:
    return [(0, 0), (width, 0), (width, height), (0, height)]


def _capsule(width: float, height: float) -> list[Point]:
    """A circle, cut in quarters that are moved to the corners of the box."""
    radius, quarter = min(width, height) / 2, len(_ELLIPSE) // 4
    right, bottom = width - radius, height - radius
    return [
        (centre_x + x * radius, centre_y + y * radius)
        for number, (centre_x, centre_y) in enumerate(
            [(right, bottom), (radius, bottom), (radius, radius), (right, radius)]
        )
        for x, y in (_ELLIPSE * 2)[number * quarter : (number + 1) * quarter + 1]
    ]
