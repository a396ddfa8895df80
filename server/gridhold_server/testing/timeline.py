"""Virtual time, which passes only when a test lets it."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from datetime import datetime, tzinfo

from gridhold_shared.clock import TICK_MS, TICKS_PER_SECOND, to_ticks

DEFAULT_NOW = "2030-01-01T12:00:00"  # never the real date, or a test could pass on one day and fail on the next


@dataclass(slots=True)
class Dial:
    """The date at tick 0."""

    timezone: tzinfo
    began_ms: int = 0

    def set(self, now: str | datetime, ticks: int) -> None:
        """A time without an offset is in the world's time zone."""
        try:
            given = now if isinstance(now, datetime) else datetime.fromisoformat(now)
        except (TypeError, ValueError):
            raise ValueError(f'now takes a datetime or text such as "{DEFAULT_NOW}", not {now!r}.') from None
        self.began_ms = round(given.replace(tzinfo=given.tzinfo or self.timezone).timestamp() * 1000) - ticks * TICK_MS

    def unix_ms(self, ticks: int) -> int:
        return self.began_ms + ticks * TICK_MS


@dataclass(frozen=True, slots=True)
class Pulse:
    dial: Dial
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
        dial = self._pulse.dial
        return datetime.fromtimestamp(dial.unix_ms(self._pulse.ticks()) / 1000, dial.timezone)

    @now.setter
    def now(self, now: str | datetime) -> None:
        """Steps the system's clock, with no ticks in between."""
        self._pulse.dial.set(now, self._pulse.ticks())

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
