from collections.abc import Callable

from gridhold_shared.clock import TICKS_PER_SECOND, to_ticks


class Clock:
    """The game's own time, which passes only when it ticks."""

    def __init__(self) -> None:
        self.ticks = 0
        self._later: dict[int, list[Callable[[], None]]] = {}

    @property
    def seconds(self) -> float:
        return self.ticks / TICKS_PER_SECOND

    def later(self, seconds: float, action: Callable[[], None]) -> None:
        self._later.setdefault(self.ticks + max(1, to_ticks(seconds)), []).append(action)

    def tick(self) -> None:
        self.ticks += 1
        for action in self._later.pop(self.ticks, ()):
            action()
