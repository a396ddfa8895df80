"""Which cells a shape blocks, so that no step from one cell's centre to the next passes through it."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from gridhold_server.content.tiled.geometry import Point
from gridhold_shared.grid import Cell

Span = tuple[int, int, int]  # a row, its first column and the column after its last

_HAIR: Final = 1e-6


class Sliver(NamedTuple):
    """A part of a shape that lies between cells' centres. Blocking any of those cells closes the way through it."""

    nearest: Cell
    others: tuple[Cell, ...]


@dataclass(slots=True)
class Footprint:
    spans: set[Span] = field(default_factory=set)  # the cells whose centres are covered
    slivers: set[Sliver] = field(default_factory=set)

    def add(self, outline: list[Point], columns: range, rows: range) -> None:
        """`outline` is in cells. Its edge counts, so that a shape on half of a tile blocks however that is flipped."""
        spans: set[Span] = set()
        slivers: set[Sliver] = set()
        for row, left, right in _stretches(outline, rows):
            if covered := _centres(left, right):
                spans.add((row, covered.start, covered.stop))
            else:
                near, far = _either_side((left + right) / 2)
                slivers.add(Sliver((near, row), ((far, row),)))
        for column, top, bottom in _stretches([(y, x) for x, y in outline], columns):
            if not (covered := _centres(top, bottom)):
                near, far = _either_side((top + bottom) / 2)
                slivers.add(Sliver((column, near), ((column, far),)))
            elif bottom - top < _HAIR:  # a line along a row's centres, which the rows do not cross
                spans.add((covered.start, column, column + 1))
        if not (spans or slivers):  # so small that only a diagonal step meets it
            xs, ys = (_either_side((min(axis) + max(axis)) / 2) for axis in zip(*outline, strict=True))
            nearest, *others = ((x, y) for x in xs for y in ys)
            slivers.add(Sliver(nearest, tuple(others)))
        self.spans |= spans
        self.slivers |= slivers

    def is_only(self, cell: Cell) -> bool:
        x, y = cell
        return self.spans == {(y, x, x + 1)} and all(cell in (it.nearest, *it.others) for it in self.slivers)


def edges(outline: list[Point]) -> Iterator[tuple[Point, Point]]:
    return zip(outline, outline[1:] + outline[:1], strict=True)


def _stretches(outline: list[Point], rows: range) -> Iterator[tuple[int, float, float]]:
    """Each part of a row's centre line that is inside the outline: the row, and its left and right ends."""
    for level in (0.5 - _HAIR, 0.5 + _HAIR):
        crossings = defaultdict(list)
        for (x0, y0), (x1, y1) in edges(outline):
            first, stop = math.ceil(min(y0, y1) - level), math.ceil(max(y0, y1) - level)
            for row in range(max(first, rows.start), min(stop, rows.stop)):
                crossings[row].append(x0 + (x1 - x0) * (row + 0.5 - y0) / (y1 - y0))
        for row, xs in crossings.items():
            xs.sort()
            yield from ((row, left, right) for left, right in zip(xs[::2], xs[1::2], strict=True))


def _centres(low: float, high: float) -> range:
    return range(math.ceil(low - 0.5 - _HAIR), math.floor(high - 0.5 + _HAIR) + 1)


def _either_side(position: float) -> tuple[int, int]:
    """The cells whose centres it lies between, the nearer first. A tie goes towards cell 0, which is a tile's own."""
    near = math.floor(position - _HAIR if position > 0.5 else position + _HAIR)
    return near, near + (1 if position > near + 0.5 else -1)
