"""One move from cell to cell, as it is drawn."""

from dataclasses import dataclass

from gridhold_shared.grid import Cell

Position = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Glide:
    origin: Position
    landing: Cell
    start: float
    end: float
    jump: bool = False

    def at(self, now: float) -> Position:
        (x, y), (to_x, to_y), done = self.origin, self.landing, self._progress(now)
        return x + (to_x - x) * done, y + (to_y - y) * done

    def height(self, now: float) -> float:
        """An arc that peaks at 1."""
        done = self._progress(now) if self.jump else 0.0
        return 4 * done * (1 - done)

    def _progress(self, now: float) -> float:
        return 0.0 if now <= self.start else 1.0 if now >= self.end else (now - self.start) / (self.end - self.start)
