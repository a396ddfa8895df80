"""Finds the tiles of a layer that show in a rectangle of the map."""

from array import array
from collections.abc import Iterator
from typing import Final

from pygame import Rect

from gridhold_shared.scenery import Layer, Scenery, little_endian

Piece = tuple[int, int, int]  # a tile's index and its top left corner, in the map's pixels

MAX_REACH_CELLS: Final = 256  # how far from its own cell a tile still shows


class LayerIndex:
    def __init__(self, layer: Layer, scenery: Scenery, boxes: list[Rect]) -> None:
        """`boxes` holds what each tile covers, from the corner of its cell or stamp."""
        self.sorted, self.above = layer.sorted, layer.above
        self.tint = layer.tint
        self.offset = layer.offset
        self.cells = little_endian(array("H", layer.cells))
        self._scenery = scenery
        self._boxes = boxes
        self._repeats = layer.repeat_x, layer.repeat_y
        self.used = [number - 1 for number in set(self.cells) if 0 < number <= len(boxes)]
        self._reach = self._find_reach()
        self.stamp_tiles = [tile for tile, _, _ in layer.stamps]
        self.stamp_boxes = [boxes[tile].move(x, y).move(layer.offset) for tile, x, y in layer.stamps]

    def pieces(self, view: Rect) -> Iterator[Piece]:
        """In drawing order."""
        if self.used:
            yield from self._cell_pieces(view)
        yield from self._stamp_pieces(view)

    def standing(self, view: Rect) -> Iterator[tuple[int, int, int, int]]:
        """Each piece after the row that it stands on: its cell's, or for a stamp that of its bottom edge."""
        cell_px, boxes = self._scenery.cell_height, self._boxes
        for tile, x, y in self._cell_pieces(view) if self.used else ():
            yield (y - boxes[tile].y - self.offset[1]) // cell_px, tile, x, y
        for tile, x, y in self._stamp_pieces(view):
            yield (y + boxes[tile].height - 1) // cell_px, tile, x, y

    def _stamp_pieces(self, view: Rect) -> Iterator[Piece]:
        if self.stamp_boxes and any(self._repeats):
            yield from self._repeated_pieces(view)
        else:
            for index in view.collidelistall(self.stamp_boxes):
                yield self.stamp_tiles[index], *self.stamp_boxes[index].topleft

    def _find_reach(self) -> Rect:
        cell = Rect(0, 0, self._scenery.cell_width, self._scenery.cell_height)
        limit = cell.inflate(2 * MAX_REACH_CELLS * cell.width, 2 * MAX_REACH_CELLS * cell.height)
        return cell.unionall([self._boxes[tile] for tile in self.used]).clip(limit).move(self.offset)

    def _cell_pieces(self, view: Rect) -> Iterator[Piece]:
        scenery, reach, boxes = self._scenery, self._reach, self._boxes
        columns = _reaching(view.left - reach.right, view.right - reach.left, scenery.cell_width, scenery.width)
        rows = _reaching(view.top - reach.bottom, view.bottom - reach.top, scenery.cell_height, scenery.height)
        for y in reversed(rows) if scenery.upwards else rows:
            numbers = self.cells[y * scenery.width + columns.start : y * scenery.width + columns.stop]
            if not any(numbers):
                continue
            top = y * scenery.cell_height + self.offset[1]
            row = list(zip(columns, numbers, strict=True))
            for x, number in reversed(row) if scenery.leftwards else row:
                if 0 < number <= len(boxes):
                    box = boxes[number - 1].move(x * scenery.cell_width + self.offset[0], top)
                    if box.colliderect(view):
                        yield number - 1, box.x, box.y

    def _repeated_pieces(self, view: Rect) -> Iterator[Piece]:
        box = self.stamp_boxes[0]
        xs = range(view.left - (view.left - box.x) % box.width, view.right, box.width)
        ys = range(view.top - (view.top - box.y) % box.height, view.bottom, box.height)
        for y in ys if self._repeats[1] else [box.y]:
            for x in xs if self._repeats[0] else [box.x]:
                yield self.stamp_tiles[0], x, y


def _reaching(after_px: int, before_px: int, cell_px: int, count: int) -> range:
    """The cells whose corner lies strictly between two positions."""
    first = max(0, after_px // cell_px + 1)
    return range(first, max(first, min(count, -(-before_px // cell_px))))
