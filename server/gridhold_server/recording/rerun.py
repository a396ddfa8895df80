"""Runs a recording's inputs again, and holds each tick against what was recorded."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path
from typing import Any

import msgpack

from gridhold_server.recording import ticks
from gridhold_server.recording.engine import this_engine
from gridhold_server.recording.worlds import Mismatch, TrustedWorlds
from gridhold_server.sim import checkpoint
from gridhold_server.sim.state.outcome import Outcome
from gridhold_server.sim.zone import Zone
from gridhold_shared import events as op
from gridhold_shared.errors import GridholdError
from gridhold_shared.recording import FILE_NAME, Engine, Tick
from gridhold_shared.recording_reader import Damaged, Recording, find_recordings
from gridhold_shared.text import printable


class Divergence(GridholdError):
    """The re-run did something else than was recorded."""


class Rerun:
    def __init__(self, recording: Recording, worlds: TrustedWorlds, before: "Rerun | None" = None) -> None:
        """Raises Mismatch unless the engine and a trusted world are those of the recording.

        A sequel is re-run from the last file that has a checkpoint, or takes over the zone of the finished `before`.
        """
        theirs, ours = recording.header.engine, this_engine()
        if theirs.code_hash != ours.code_hash:
            raise Mismatch(
                f"It was recorded by {_engine_name(theirs)}, and this is {_engine_name(ours)}. "
                "Only the same simulation code can re-run it."
            )
        self.recording, self._world = recording, worlds.world_of(recording)
        if before and _follows(recording, before.recording) and before.zone.tick == before.recording.last_tick:
            self._begin(before.zone, [])
        else:
            self.rewind()

    def rewind(self) -> None:
        first, earlier = self.recording, list[Path]()
        while not first.checkpoint():
            first = _prequel(first)
            earlier.insert(0, first.path)
        try:
            zone = checkpoint.restore(self._world, first.checkpoint())
        except Exception as error:
            raise Damaged(f"The checkpoint in {first.path.name} cannot be restored.") from error
        self._begin(zone, earlier)

    def _begin(self, zone: Zone, earlier: list[Path]) -> None:
        self.zone: Zone = zone
        self.tick_count = self.hash_count = 0
        self.met_hung_tick = False
        self._hashed_at, self._ticks = zone.tick, _ticks_of(earlier, self.recording)

    def step(self) -> bool:
        """False at the end. Raises Divergence."""
        recorded = next(self._ticks, None)
        if recorded is None or recorded.inputs is None:
            self.met_hung_tick |= recorded is not None
            return False
        with self.recording.checking(recorded.number):
            inputs = ticks.unpack_inputs(recorded.inputs)
        try:
            difference = self._difference(recorded, self.zone.step(inputs))
        except Exception as error:  # the recorded tick ran to its end
            difference = f"the zone raised {printable(repr(error))[:200]}"
        if difference:
            raise Divergence(self._explain(recorded.number, difference))
        self.tick_count += recorded.number >= self.recording.first_tick
        return True

    def _difference(self, recorded: Tick, outcome: Outcome) -> str:
        zone = self.zone
        if zone.tick != recorded.number:
            return f"the zone is at tick {zone.tick}"
        if (events := ticks.pack_events(outcome)) != recorded.events:
            pairs = zip_longest(*map(op.read_events, (self.recording.events(recorded), msgpack.unpackb(events))))
            then, now = next((pair for pair in pairs if pair[0] != pair[1]), (None, None))
            return f"the recording has {self._describe(then)}, and the re-run has {self._describe(now)}"
        if ticks.pulse(zone, outcome) != recorded.pulse:
            return "the events agree, but not the random numbers drawn, the targets or what players were told"
        if recorded.state_hash:
            if checkpoint.state_hash(zone) != recorded.state_hash:
                return f"the events agree, but not the zone's state, which last agreed at tick {self._hashed_at}"
            self._hashed_at = zone.tick
            self.hash_count += zone.tick >= self.recording.first_tick
        return ""

    def _describe(self, event: tuple[int, list[Any]] | None) -> str:
        if event is None:
            return "no more events"
        code, (body_id, *fields) = event
        body = self.zone.objects.by_id.get(body_id)
        kind = self._world.looks[body.look].name if body else "object"
        return printable(f"{op.OPS[code].name} {' '.join(map(repr, fields))[:100]} for {kind} #{body_id}")

    def _explain(self, tick: int, difference: str) -> str:
        theirs, ours = self.recording.header.engine.python, this_engine().python
        python = f" It was recorded on Python {theirs}, and this is {ours}." if theirs != ours else ""
        return (
            f"It first differs at tick {tick} ({self.recording.clock(tick)}): {difference}. Look for a brain or script "
            f"that uses random, the time, the order of a set, or a variable that outlives it.{python}"
        )


def _ticks_of(earlier: list[Path], recording: Recording) -> Iterator[Tick]:
    for path in earlier:
        yield from Recording(path).ticks()
    yield from recording.ticks()


def _follows(sequel: Recording, other: Recording) -> bool:
    ours, theirs = sequel.header, other.header
    same_zone = (ours.content_hash, ours.scene.zone_id) == (theirs.content_hash, theirs.scene.zone_id)
    return same_zone and other.last_tick + 1 == sequel.first_tick and not sequel.checkpoint()


def _prequel(sequel: Recording) -> Recording:
    """Names sort by age. A file that was renamed may be anywhere among them."""
    paths, name = find_recordings(sequel.path.parent), FILE_NAME.fullmatch(sequel.path.name)
    for path in reversed(paths):
        other = FILE_NAME.fullmatch(path.name)
        if not (name and other) or (other["zone"] == name["zone"] and path.name < sequel.path.name):
            with suppress(GridholdError):
                if _follows(sequel, found := Recording(path)):
                    return found
    raise Mismatch(
        f"{sequel.path.name} began while a script was running, so it is re-run from the zone's file before it, "
        "which is not in its folder."
    )


def _engine_name(engine: Engine) -> str:
    return f"Gridhold {engine.version} (code {engine.code_hash[:12]})"
