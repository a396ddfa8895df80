"""Running totals of what the host does, for logs and metrics."""

from bisect import bisect_left
from dataclasses import dataclass, field

# Each bound is a fifth above the last, from 0.25 ms to 3 s, so a percentile read from them is that close.
BOUNDS_SECONDS = tuple(round(0.00025 * 1.2**step, 6) for step in range(53))


@dataclass(slots=True)
class Histogram:
    counts: list[int] = field(default_factory=lambda: [0] * (len(BOUNDS_SECONDS) + 1))
    total_seconds: float = 0

    def add(self, seconds: float) -> None:
        self.counts[bisect_left(BOUNDS_SECONDS, seconds)] += 1
        self.total_seconds += seconds


@dataclass(slots=True)
class Stats:
    ticks: Histogram = field(default_factory=Histogram)
    commits: Histogram = field(default_factory=Histogram)  # from the oldest change of a batch to its commit
    simulate_seconds: float = 0
    encode_seconds: float = 0
    send_seconds: float = 0
    frame_bytes: int = 0  # WebSocket payload
    brain_faults: int = 0
    copies_refused: int = 0
    fresh_starts: int = 0  # after a lost lease
