"""Virtual time, which passes only when a test lets it."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from gridhold_shared.clock import TICK_MS, TICKS_PER_SECOND, to_ticks

DEFAULT_NOW = "2030-01-01T12:00:00"  # never the real date, or a test could pass on one day and fail on the next


@dataclass(frozen=True, slots=True)
class Pulse:
    began: datetime
    ticks: Callable[[], int]
    tick: Callable[[], object]
    running: Callable[[], AbstractContextManager[object]] = nullcontext  # entered for each stretch of ticks


class Timeline:
    def __init__(self, pulse: Pulse) -> None:
        self._pulse = pulse

    @property
    def time(self) -> float:
        return self._pulse.ticks() / TICKS_PER_SECOND

    @property
    def now(self) -> datetime:
        return self._pulse.began + timedelta(milliseconds=self._pulse.ticks() * TICK_MS)

    def run(self, seconds: float = 0, *, ticks: int = 0) -> None:
        __tracebackhide__ = True
        with self._pulse.running():
            for _ in range(ticks + to_ticks(seconds)):
                self._pulse.tick()

    def run_until(self, condition: Callable[[], object], *, within: float = 10) -> float:
        """Gives the seconds that it took, and fails the test if `within` pass first."""
        __tracebackhide__ = True
        pulse, began = self._pulse, self._pulse.ticks()
        with pulse.running():
            while not condition():
                assert pulse.ticks() - began < to_ticks(within), f"It did not happen within {within:g} seconds."
                pulse.tick()
        return (pulse.ticks() - began) / TICKS_PER_SECOND


def moment(now: str | datetime) -> datetime:
    """In UTC, which is also what one without an offset is taken to be in."""
    try:
        given = now if isinstance(now, datetime) else datetime.fromisoformat(now)
    except (TypeError, ValueError):
        raise ValueError(f'now takes a datetime or text such as "{DEFAULT_NOW}", not {now!r}.') from None
    return given.astimezone(UTC) if given.tzinfo else given.replace(tzinfo=UTC)
