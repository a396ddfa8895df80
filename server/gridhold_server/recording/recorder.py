"""Cuts each zone's ticks into files."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from gridhold_server.model.inputs import Input, Join
from gridhold_server.model.zone_id import ZoneId
from gridhold_server.recording.engine import this_engine
from gridhold_server.recording.shelf import Shelf
from gridhold_server.recording.take import Start, Take
from gridhold_server.recording.writer import Writer
from gridhold_server.sim.state.outcome import Outcome
from gridhold_server.sim.zone import Zone
from gridhold_shared.clock import to_ticks
from gridhold_shared.errors import GridholdError
from gridhold_shared.recording import MAX_TICKS

log = logging.getLogger("gridhold")

# A checkpoint cuts a fight in two, so a file looks for a calm moment at which to end. It never ends a script: if those
# leave no such moment, the next file is a sequel, which has no checkpoint and is re-run from the files before it.
END_IF_CALM_TICKS = MAX_TICKS - to_ticks(60)
END_IF_NO_SCRIPT_TICKS = MAX_TICKS - to_ticks(30)


class Recorder:
    """No method waits for the disk, but `close`. Whatever goes wrong stops the recording, and not the game."""

    def __init__(self, folder: Path, limit_bytes: int) -> None:
        try:
            shelf = Shelf(folder, limit_bytes)
        except OSError as error:
            raise GridholdError(
                f"Recordings cannot be written to {folder}: {error.strerror}. Give --record another folder."
            ) from None
        this_engine()  # now, while the source on disk is the source that runs
        self._writer = Writer(shelf)
        self._starts: dict[ZoneId, Start] = {}  # of the zones that have been plain data since their last tick
        self._takes: dict[ZoneId, Take] = {}
        self._broken = False

    @property
    def is_running(self) -> bool:
        return not (self._broken or self._writer.failed)

    def begin(self, zone: Zone) -> None:
        """The zone was just created or restored. Its next file starts from here, once a player is in it."""
        self.end(zone.id)
        if self.is_running:
            with self._stopping_on_a_fault():
                self._starts[zone.id] = Start(zone)

    def wants_checkpoint(self, zone: Zone) -> bool:
        take = self._takes.get(zone.id)
        if take is None or not self.is_running:
            return False
        length_ticks = zone.tick + 2 - take.first_tick  # with the coming tick
        if length_ticks < END_IF_CALM_TICKS or zone.is_quiet:
            return False
        return not zone.engaged or length_ticks >= END_IF_NO_SCRIPT_TICKS

    def record(self, zone: Zone, inputs: Sequence[Input], outcome: Outcome) -> None:
        if self.is_running:
            with self._stopping_on_a_fault():
                self._record(zone, inputs, outcome)

    def end(self, zone_id: ZoneId) -> None:
        self._starts.pop(zone_id, None)
        if take := self._takes.pop(zone_id, None):
            take.end()

    def close(self) -> None:
        for zone_id in list(self._takes):
            self.end(zone_id)
        self._writer.close()

    def _record(self, zone: Zone, inputs: Sequence[Input], outcome: Outcome) -> None:
        zone_id = zone.id
        start, take = self._starts.pop(zone_id, None), self._takes.get(zone_id)
        if take and start and zone.tick - take.first_tick >= END_IF_CALM_TICKS:  # its time ran out while it was empty
            self.end(zone_id)
            take = None
        if not take and start and (not zone.is_quiet or any(type(given) is Join for given in inputs)):
            take = self._takes[zone_id] = Take(start, zone.tick, self._writer)
        # A quiet zone has no brain or script running, so it is plain data without a checkpoint.
        after = Start(zone) if (outcome.checkpointed or zone.is_quiet) and not outcome.hung else None
        if take:
            take.add(zone, inputs, outcome, after)
        if take and zone.tick + 1 - take.first_tick >= MAX_TICKS:
            self.end(zone_id)
            after = after or Start(zone, sequel=True)
        elif outcome.checkpointed:
            self.end(zone_id)
        if after:
            self._starts[zone_id] = after

    @contextmanager
    def _stopping_on_a_fault(self) -> Iterator[None]:
        try:
            yield
        except Exception:
            self._broken = True
            log.exception("Recording has stopped, and the game goes on.")
