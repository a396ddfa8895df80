import logging
from collections.abc import Callable
from typing import TypeVar

from gridhold_server.host.workers import Worker
from gridhold_server.store import Store

log = logging.getLogger("gridhold")

Result = TypeVar("Result")


class StoreQueue:
    """The store, whose calls block, and the worker that makes them."""

    def __init__(self, store: Store, worker: Worker) -> None:
        self.store, self._worker = store, worker
        self._life = 0

    @property
    def waiting(self) -> int:
        return self._worker.waiting

    def ask(
        self,
        job: Callable[[], Result],
        done: Callable[[Result], object] = lambda _: None,
        failed: Callable[[Exception], object] = lambda error: log.warning("The store failed: %s", error),
        *,
        urgent: bool = False,
    ) -> None:
        """Urgent jobs go before logins."""
        life = self._life
        self._worker.submit(
            job,
            lambda result: life == self._life and done(result),
            lambda error: life == self._life and failed(error),
            urgent=urgent,
        )

    def drop_answers(self) -> None:
        """To all that has been asked so far."""
        self._life += 1
