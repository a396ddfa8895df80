"""What the monsters of a recording were thinking, at whatever tick a viewer shows."""

from time import perf_counter

from gridhold_server.recording.rerun import Rerun
from gridhold_server.sim.gizmos import gizmos
from gridhold_shared.clock import to_ticks
from gridhold_shared.errors import GridholdError
from gridhold_shared.grid import Cell
from gridhold_shared.messages import Gizmos

KEPT_TICKS = to_ticks(10)
AHEAD_OF_NEED_TICKS = to_ticks(2)
PLAYING_SECONDS, PAUSED_SECONDS = 0.010, 0.050  # of each frame


class Thoughts:
    """A brain cannot run backwards, so an earlier tick means starting again. The last few are kept, to step back."""

    def __init__(self, rerun: Rerun) -> None:
        self._rerun = rerun
        self._kept: dict[int, Gizmos] = {}
        self._kept_for: object = None

    @property
    def tick(self) -> int:
        return self._rerun.zone.tick

    def at(self, tick: int, centre: Cell, selected: int | None, *, paused: bool) -> Gizmos | None:
        """None until the re-run has got there: each call takes it a little further."""
        rerun, deadline = self._rerun, perf_counter() + (PAUSED_SECONDS if paused else PLAYING_SECONDS)
        chunk = rerun.zone.objects.chunk_at(*centre)
        if self._kept_for != (wanted := (chunk.x, chunk.y, selected)):
            self._kept, self._kept_for = {}, wanted
        if tick not in self._kept and self.tick > tick:
            rerun.rewind()
        rerun.zone.tracing = True
        while tick not in self._kept:
            if self.tick == tick or (paused and self.tick >= tick - AHEAD_OF_NEED_TICKS):
                self._keep(centre, selected)
            if self.tick >= tick or perf_counter() > deadline:
                break
            if not rerun.step():
                raise GridholdError("A brain or script hung in this tick, so it cannot be re-run.")
        return self._kept.get(tick)

    def _keep(self, centre: Cell, selected: int | None) -> None:
        zone = self._rerun.zone
        self._kept[zone.tick] = gizmos(zone, zone.objects.chunk_at(*centre).around, *centre, selected)
        if len(self._kept) > KEPT_TICKS:
            del self._kept[next(iter(self._kept))]
