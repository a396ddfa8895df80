"""What watches the zones without changing them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from gridhold_server.host.stats import Stats
from gridhold_server.model.inputs import Input
from gridhold_server.model.zone_id import ZoneId
from gridhold_server.sim.state.outcome import Outcome
from gridhold_server.sim.zone import Zone


class Observer(Protocol):
    """Follows every zone tick by tick: the recorder, a test's view of it, or the checkers of a simulation."""

    def begin(self, zone: Zone) -> None:
        """The zone is new, or was rebuilt from a checkpoint, and is plain data."""

    def wants_checkpoint(self, zone: Zone) -> bool:
        """It gets none in a tick that leaves a script running."""

    def record(self, zone: Zone, inputs: Sequence[Input], outcome: Outcome) -> None: ...

    def end(self, zone_id: ZoneId) -> None: ...


@dataclass(slots=True)
class Instruments:
    step: Callable[[Zone, Iterable[Input]], Outcome] = lambda zone, inputs: zone.step(inputs)  # or a watchdog's
    observers: list[Observer] = field(default_factory=list)
    stats: Stats = field(default_factory=Stats)
