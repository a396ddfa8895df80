"""Work that blocks, kept off the tick."""

from collections.abc import Callable
from typing import Protocol, TypeVar

Result = TypeVar("Result")


class Worker(Protocol):
    """Runs one job at a time. `done` or `failed` is called later, between ticks, in the order that jobs ran."""

    waiting: int

    def submit(
        self,
        job: Callable[[], Result],
        done: Callable[[Result], object],
        failed: Callable[[Exception], object],
        *,
        urgent: bool = False,
    ) -> None: ...
