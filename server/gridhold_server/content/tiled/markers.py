"""Turns the objects that Gridhold has a use for into markers, in cells."""

import math
from typing import Final, get_args

from gridhold_server.content.tiled.document import Document
from gridhold_server.content.tiled.geometry import Point, object_points
from gridhold_server.content.tiled.objects import MapObject
from gridhold_server.model.layout import Area, Marker, MarkerClass

MARKER_CLASSES: Final[dict[str, MarkerClass]] = {cls: cls for cls in get_args(MarkerClass)}


def find_markers(document: Document) -> tuple[Marker, ...]:
    return tuple(
        _marker(thing, layer.origin, document.cell_size)
        for layer in document.layers
        for thing in layer.objects
        if thing.cls in MARKER_CLASSES
    )


def _marker(thing: MapObject, origin: Point, cell_size: tuple[int, int]) -> Marker:
    points = [(x / cell_size[0], y / cell_size[1]) for x, y in object_points(thing, origin)]
    (left, width), (top, height) = _extent([x for x, _ in points]), _extent([y for _, y in points])
    is_path = thing.cls == "route" and (thing.shape.polyline or thing.shape.polygon)
    cells = tuple((math.floor(x), math.floor(y)) for x, y in points) if is_path else ()
    if thing.shape.polygon:
        cells += cells[:1]  # a route that ends where it began is a loop
    area = Area(left, top, width, height)
    return Marker(MARKER_CLASSES[thing.cls], thing.shape.name.strip(), area, cells, thing.properties, thing.label)


def _extent(positions: list[float]) -> tuple[int, int]:
    """The first of the cells whose centres lie in a range, and their count; or else the cell at its middle."""
    low, high = min(positions), max(positions)
    first, stop = math.ceil(low - 0.5), math.ceil(high - 0.5)
    return (first, stop - first) if stop > first else (math.floor((low + high) / 2), 1)
