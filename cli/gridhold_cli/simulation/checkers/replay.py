"""A zone that is restored from a checkpoint and given the recorded inputs does just what the real one does."""

from collections.abc import Callable, Iterable, Sequence

from gridhold_cli.simulation.checkers.base import Violation
from gridhold_server.model.inputs import Checkpoint, Input
from gridhold_server.model.zone_id import ZoneId
from gridhold_server.recording import ticks
from gridhold_server.sim import checkpoint
from gridhold_server.sim.state.outcome import Outcome
from gridhold_server.sim.zone import Zone
from gridhold_shared.clock import to_ticks

TAKE_TICKS = to_ticks(20)  # longer than a monster may be stuck, as a checkpoint restarts its brain


class Replay:
    """An Observer. It re-runs each tick at once, where a recording would write it to a file."""

    def __init__(self, step: Callable[[Zone, Iterable[Input]], Outcome]) -> None:
        self._step = step
        self._twins: dict[ZoneId, Zone] = {}
        self._began: dict[ZoneId, int] = {}

    def begin(self, zone: Zone) -> None:
        self.end(zone.id)
        self._twins[zone.id], self._began[zone.id] = checkpoint.restore(zone.world, checkpoint.save(zone)), zone.tick

    def wants_checkpoint(self, zone: Zone) -> bool:
        return zone.tick - self._began[zone.id] >= TAKE_TICKS

    def record(self, zone: Zone, inputs: Sequence[Input], outcome: Outcome) -> None:
        twin = self._twins[zone.id]
        again = self._step(twin, ticks.unpack_inputs(ticks.pack_inputs(inputs, zone.world)))
        is_same = ticks.pack_events(outcome) == ticks.pack_events(again) and outcome.changes == again.changes
        is_same &= ticks.pulse(zone, outcome) == ticks.pulse(twin, again)
        if not is_same or (outcome.checkpointed and checkpoint.save(zone) != checkpoint.save(twin)):
            raise Violation(
                "replay",
                f"in {zone.plan.name}, a re-run differs at tick {zone.tick}. Look for a brain or script that uses "
                "random, the time, the order of a set, or a variable that outlives it",
            )
        if outcome.checkpointed:
            self.begin(zone)

    def end(self, zone_id: ZoneId) -> None:
        self._began.pop(zone_id, None)
        if (twin := self._twins.pop(zone_id, None)) and not twin.is_quiet:
            self._step(twin, [Checkpoint()])  # which unwinds its coroutines
