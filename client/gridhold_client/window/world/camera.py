"""Which part of the map is on screen, and how large."""

import math
from typing import Final

from gridhold_shared.events import CHUNK_SIZE
from gridhold_shared.grid import Cell, Grid

ART_PX: Final = 16  # the side of a cell in the starter's art, and in the window's own marks
MAX_STEP_PX: Final = 64  # finer art than this is shrunk, or too little of the map would show
REACH_CELLS: Final = CHUNK_SIZE  # the server shows at least this far each way, so the window shows no farther
MAX_LEAN: Final = 0.4  # how far from the centre the player may stand beside the map's edge, of half the window

Point = tuple[float, float]


class Camera:
    """Positions are in cells, and whole numbers are the centres of cells."""

    def __init__(self) -> None:
        self.look_at((0, 0), (ART_PX, ART_PX))

    def look_at(
        self, centre: Point, size: tuple[int, int], within: Grid | None = None, cell_pixels: int = ART_PX
    ) -> None:
        """With `within`, it leans away from the edges of that map, to show less of the void."""
        self.size = size
        # A whole number of screen pixels for each of the world's and of the starter's, so that both are crisp.
        step_px = math.lcm(ART_PX, cell_pixels)
        step_px = step_px if step_px <= MAX_STEP_PX else min(-(-cell_pixels // ART_PX) * ART_PX, MAX_STEP_PX)
        self.cell_px = step_px * math.ceil(max(*size, 1) / (2 * REACH_CELLS * step_px))
        self.zoom = self.cell_px // ART_PX
        x, y = centre
        if within:
            x, y = self._lean(x, size[0], within.width), self._lean(y, size[1], within.height)
        # The screen's top left corner, in screen pixels from the map's.
        self.left = round((x + 0.5) * self.cell_px) - size[0] // 2
        self.top = round((y + 0.5) * self.cell_px) - size[1] // 2

    def _lean(self, at: float, screen_px: int, map_cells: int) -> float:
        half = screen_px / 2 / self.cell_px
        wanted = (map_cells - 1) / 2 if map_cells <= 2 * half else min(max(at, half - 0.5), map_cells - 0.5 - half)
        slack = min(REACH_CELLS - half, half * MAX_LEAN)
        return min(max(wanted, at - slack), at + slack)

    def to_screen(self, x: float, y: float) -> tuple[int, int]:
        return round((x + 0.5) * self.cell_px) - self.left, round((y + 0.5) * self.cell_px) - self.top

    def cell_at(self, pixel: tuple[int, int]) -> Cell:
        return (pixel[0] + self.left) // self.cell_px, (pixel[1] + self.top) // self.cell_px
