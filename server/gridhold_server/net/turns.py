import asyncio
from collections import deque
from collections.abc import Callable

FRAMES_PER_TURN = 4
TURNS_AT_A_TIME = 16


class Turns:
    """Where connections with a burst of messages queue, so that however many there are, the tick gets in between."""

    def __init__(self) -> None:
        self._waiting: deque[Callable[[], None]] = deque()
        self._scheduled = False

    @property
    def are_waiting(self) -> bool:
        return bool(self._waiting)

    def wait(self, take_turn: Callable[[], None]) -> None:
        self._waiting.append(take_turn)
        self._schedule()

    def _schedule(self) -> None:
        if self._waiting and not self._scheduled:
            self._scheduled = True
            asyncio.get_running_loop().call_soon(self._serve)

    def _serve(self) -> None:
        try:
            for _ in range(min(TURNS_AT_A_TIME, len(self._waiting))):
                self._waiting.popleft()()
        finally:
            self._scheduled = False
            self._schedule()
