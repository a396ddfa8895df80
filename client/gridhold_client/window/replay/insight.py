"""Gizmos for a recording. They are not in the file: whoever opens the window may offer a way to re-run it."""

from collections.abc import Callable
from typing import Final, Protocol

from gridhold_shared.errors import GridholdError
from gridhold_shared.grid import Cell
from gridhold_shared.messages import Gizmos
from gridhold_shared.recording_reader import Recording

STALE_AFTER_TICKS: Final = 5  # during play, one slow frame of the re-run must not make the gizmos blink


class Thoughts(Protocol):
    """Raises GridholdError where it cannot repeat what was recorded."""

    @property
    def tick(self) -> int:
        """How far the re-run has got."""

    def at(self, tick: int, centre: Cell, selected: int | None, *, paused: bool) -> Gizmos | None: ...


Rerunner = Callable[[Recording], Thoughts]


class Insight:
    def __init__(self, recording: Recording, rerunner: Rerunner) -> None:
        self.on = False
        self.selected: int | None = None
        self.gizmos: Gizmos | None = None  # None while the re-run is not at the tick on screen
        self._gizmos_tick = 0
        self.problem = ""
        self.progress = 0.0
        self._recording = recording
        self._thoughts: Thoughts | None = None
        self._good_before = recording.last_tick + 1
        try:
            self._thoughts = rerunner(recording)
        except GridholdError as error:
            self.problem = str(error)

    def is_possible(self, tick: int) -> bool:
        """A re-run that goes astray is still true up to there."""
        return self._thoughts is not None and tick < self._good_before

    def update(self, tick: int, centre: Cell, *, paused: bool) -> None:
        thoughts, first = self._thoughts, self._recording.first_tick
        if paused or not self.on or not 0 <= tick - self._gizmos_tick <= STALE_AFTER_TICKS:
            self.gizmos = None
        if thoughts and self.on and self.is_possible(tick):
            try:
                if gizmos := thoughts.at(tick, centre, self.selected, paused=paused):
                    self.gizmos, self._gizmos_tick = gizmos, tick
            except GridholdError as error:
                self.problem, self._good_before = str(error), min(thoughts.tick, tick)
            self.progress = max(thoughts.tick - first, 0) / max(tick - first, 1)
