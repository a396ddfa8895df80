"""What a swarm has done. Its memory does not grow with the length of the run."""

from collections import Counter, deque
from dataclasses import dataclass, field
from itertools import accumulate


class Histogram:
    """Of durations, to a tenth of a millisecond below 100 ms and to a millisecond above."""

    def __init__(self) -> None:
        self._counts: Counter[float] = Counter()

    def add(self, seconds: float) -> None:
        self._counts[round(seconds * 1000, 1 if seconds < 0.1 else 0)] += 1

    def percentile_ms(self, percent: float) -> float | None:
        values = sorted(self._counts)
        rank = self._counts.total() * percent / 100
        totals = accumulate(self._counts[value] for value in values)
        return next((value for value, total in zip(values, totals, strict=True) if total >= rank), None)


@dataclass
class Tally:
    joined: int = 0
    failed: int = 0
    disconnects: int = 0
    steps: int = 0
    hits_taken: int = 0
    kills: int = 0
    deaths: int = 0
    pickups: int = 0
    trades: int = 0
    parties: int = 0
    bytes_received: int = 0
    bot_seconds: float = 0
    input_delay: Histogram = field(default_factory=Histogram)  # from an intent to its answer
    problems: Counter[str] = field(default_factory=Counter)  # why bots failed or were dropped
    _recent_kills: deque[tuple[str, int]] = field(default_factory=lambda: deque(maxlen=256))

    def count_kill(self, zone: str, monster_id: int) -> None:
        """Once, however many bots had a hand in it."""
        if (zone, monster_id) not in self._recent_kills:
            self._recent_kills.append((zone, monster_id))
            self.kills += 1

    def summary(self) -> dict[str, float | None]:
        """What `gridhold bots --json` prints."""
        return {
            "joined": self.joined,
            "failed": self.failed,
            "disconnects": self.disconnects,
            "steps": self.steps,
            "hits_taken": self.hits_taken,
            "kills": self.kills,
            "trades": self.trades,
            "parties": self.parties,
            "input_p50_ms": self.input_delay.percentile_ms(50),
            "input_p99_ms": self.input_delay.percentile_ms(99),
            "bytes_per_client_s": round(self.bytes_received / self.bot_seconds) if self.bot_seconds else 0,
        }
