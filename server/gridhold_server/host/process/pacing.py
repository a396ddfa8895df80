"""When the next tick is due, and whether to send less often, by clocks that are passed in."""

from gridhold_shared.clock import TICK_MS, TICKS_PER_SECOND

TICK_SECONDS = TICK_MS / 1000
MAX_DEBT_SECONDS = 2 * TICK_SECONDS  # lateness beyond it is written off: the game slows evenly, and never races
MIN_REST_SECONDS = 0.002  # so that sockets are read however late the tick is
WINDOW_SECONDS = 5
OVERLOADED_BELOW = 0.8 * TICKS_PER_SECOND
STRAINED_FROM, EASY_BELOW = 0.9, 0.75  # of a core
EASY_SECONDS = 3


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


class Strain:
    """Whether the server is about to fall behind, judged once for each second of the game.

    Its share of a core shows that early, and late ticks show it when the core is not its own. It ends only when the
    server would be at ease without the relief, so the relief itself cannot end it.
    """

    def __init__(self, now: float, cpu_seconds: float) -> None:
        self.is_on = False
        self._then = now, cpu_seconds, 0.0
        self._ticks = self._late_ticks = self._easy_seconds = 0

    def note_tick(self, rest: float, now: float, cpu_seconds: float, spared_seconds: float) -> None:
        self._ticks += 1
        self._late_ticks += rest <= MIN_REST_SECONDS
        if self._ticks < TICKS_PER_SECOND:
            return
        elapsed, late = now - self._then[0], self._late_ticks / self._ticks
        share, spared = (cpu_seconds - self._then[1]) / elapsed, (spared_seconds - self._then[2]) / elapsed
        self._then, self._ticks, self._late_ticks = (now, cpu_seconds, spared_seconds), 0, 0
        self._easy_seconds = self._easy_seconds + 1 if share + spared < EASY_BELOW and late < 0.25 else 0
        self.is_on = share >= STRAINED_FROM or late >= 0.5 or (self.is_on and self._easy_seconds < EASY_SECONDS)
