"""The terrain of one map."""

from collections.abc import Sequence
from typing import Final

from gridhold_shared.directions import DX, DY

FLOOR: Final = 0
WALL: Final = 1  # stops walking, sight and shots
LOW: Final = 2  # water or a pit: stops only walking

MAX_SIDE: Final = 2048

Cell = tuple[int, int]


class Grid:
    """Cells in one flat array with a border of wall, so that hot loops need no bounds checks.

    A *spot* is a cell's index in that array, and `offsets[direction]` leads from a spot to its neighbour.
    """

    __slots__ = ("cells", "directions", "height", "offsets", "stride", "width")

    def __init__(self, width: int, height: int, terrain: bytes | bytearray) -> None:
        """`terrain` holds one of FLOOR, WALL and LOW per cell, row by row."""
        if len(terrain) != width * height:
            raise ValueError(f"a {width}x{height} grid needs {width * height} cells, not {len(terrain)}")
        self.width = width
        self.height = height
        self.stride = width + 2
        self.offsets = tuple(dx + dy * self.stride for dx, dy in zip(DX, DY, strict=True))
        self.directions = {offset: direction for direction, offset in enumerate(self.offsets)}
        self.cells = bytearray([WALL]) * (self.stride * (height + 2))
        for y in range(height):
            start = self.spot(0, y)
            self.cells[start : start + width] = terrain[y * width : (y + 1) * width]

    @classmethod
    def from_rows(cls, rows: Sequence[str]) -> "Grid":
        """From rows of equal length, where '#' is a wall, '~' low ground and anything else floor."""
        codes = {"#": WALL, "~": LOW}
        return cls(len(rows[0]), len(rows), bytes(codes.get(mark, FLOOR) for row in rows for mark in row))

    def spot(self, x: int, y: int) -> int:
        return (y + 1) * self.stride + x + 1

    def cell(self, spot: int) -> Cell:
        y, x = divmod(spot, self.stride)
        return x - 1, y - 1

    def contains(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def terrain(self, x: int, y: int) -> int:
        """FLOOR, WALL or LOW. Everything outside the map is wall."""
        return self.cells[self.spot(x, y)] if self.contains(x, y) else WALL

    def is_blocked(self, x: int, y: int) -> bool:
        return self.terrain(x, y) != FLOOR

    def to_bytes(self) -> bytes:
        starts = (self.spot(0, y) for y in range(self.height))
        return b"".join(self.cells[start : start + self.width] for start in starts)

    def copy(self) -> "Grid":
        return Grid(self.width, self.height, self.to_bytes())
