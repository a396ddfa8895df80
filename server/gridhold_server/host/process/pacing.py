"""When the next tick is due, by a monotonic clock that is passed in."""

from gridhold_shared.clock import TICK_MS, TICKS_PER_SECOND

TICK_SECONDS = TICK_MS / 1000
MAX_DEBT_SECONDS = 2 * TICK_SECONDS  # lateness beyond it is written off: the game slows evenly, and never races
MIN_REST_SECONDS = 0.002  # so that sockets are read however late the tick is
WINDOW_SECONDS = 5
OVERLOADED_BELOW = 0.8 * TICKS_PER_SECOND


class Pacer:
    def __init__(self, now: float) -> None:
        self._due = self._window_began = self.ticked_at = now
        self._window_ticks = self._slow_windows = 0
        self.ticks_per_second = float(TICKS_PER_SECOND)

    @property
    def overloaded(self) -> bool:
        """For two windows running, so that one long stall does not count."""
        return self._slow_windows >= 2

    def rest_after_tick(self, now: float) -> float:
        self.ticked_at, self._due = now, max(self._due + TICK_SECONDS, now - MAX_DEBT_SECONDS)
        self._window_ticks += 1
        if now - self._window_began >= WINDOW_SECONDS:
            self.ticks_per_second = self._window_ticks / (now - self._window_began)
            self._slow_windows = self._slow_windows + 1 if self.ticks_per_second < OVERLOADED_BELOW else 0
            self._window_began, self._window_ticks = now, 0
        return max(self._due - now, MIN_REST_SECONDS)
