"""The Worker of a real server."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from queue import PriorityQueue
from typing import Any, TypeVar

Result = TypeVar("Result")


class ThreadWorker:
    def __init__(self, name: str, crashed: Callable[[Exception], object]) -> None:
        """`crashed` hears of an error in a callback, after which the game's state cannot be trusted."""
        self.waiting = 0
        self._loop, self._crashed = asyncio.get_running_loop(), crashed
        self._queue: PriorityQueue[tuple[int, int, Any]] = PriorityQueue()
        self._order = count()
        # A daemon, so that a database that hangs cannot keep the process from ending.
        self._thread = threading.Thread(target=self._work, name=name, daemon=True)
        self._thread.start()

    def submit(
        self,
        job: Callable[[], Result],
        done: Callable[[Result], object],
        failed: Callable[[Exception], object],
        *,
        urgent: bool = False,
    ) -> None:
        self.waiting += 1
        self._queue.put((1 if urgent else 2, next(self._order), (job, done, failed)))

    def stop(self, timeout: float) -> bool:
        """Drops the jobs that have not begun. False if one is still running."""
        self._queue.put((0, next(self._order), None))
        self._thread.join(timeout)
        return not self._thread.is_alive()

    def _work(self) -> None:
        while entry := self._queue.get()[2]:
            job, done, failed = entry
            try:
                reply = done, job()
            except Exception as error:
                reply = failed, error
            with suppress(RuntimeError):  # the loop has closed
                self._loop.call_soon_threadsafe(self._report, *reply)

    def _report(self, callback: Callable[[Any], object], result: object) -> None:
        self.waiting -= 1
        try:
            callback(result)
        except Exception as error:
            self._crashed(error)
