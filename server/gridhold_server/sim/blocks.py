"""`with me.until(...)` and its kin: doing one thing until another happens."""

from __future__ import annotations

from collections.abc import Callable
from types import TracebackType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gridhold_server.sim.minds import Mind


class LeaveBlock(BaseException):
    """Not an Exception, so that a brain's `except Exception` does not swallow it."""


class Until:
    """A `with` block that is left as soon as something happens. Afterwards it is true if that is how it ended."""

    __slots__ = ("_mind", "check_at", "condition", "every_ticks", "happened")

    def __init__(self, mind: Mind, condition: Callable[[], object] | None, check_at: int, every_ticks: int) -> None:
        self._mind = mind
        self.condition = condition  # None waits for a hit
        self.check_at = check_at
        self.every_ticks = every_ticks
        self.happened = False

    def __bool__(self) -> bool:
        return self.happened

    def __enter__(self) -> Until:
        mind = self._mind
        mind.blocks.append(self)
        if self.happened and mind.leaving is None:
            mind.leaving = self
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> bool:
        if self in self._mind.blocks:
            self._mind.blocks.remove(self)
        if self._mind.leaving is self:
            self._mind.leaving, self._mind.swallowed = None, 0
        return type(error) is LeaveBlock and error.args[0] is self
