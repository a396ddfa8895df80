from collections.abc import Sequence
from typing import Protocol

from gridhold_server.model.inputs import Input
from gridhold_server.sim.state.outcome import Outcome
from gridhold_server.sim.zone import Zone


class Observer(Protocol):
    """Follows every zone tick by tick, without changing it: the recorder, or the checkers of a simulation."""

    def begin(self, zone: Zone) -> None:
        """The zone is new, or was rebuilt from a checkpoint, and is plain data."""

    def wants_checkpoint(self, zone: Zone) -> bool:
        """It gets none in a tick that leaves a script running."""

    def record(self, zone: Zone, inputs: Sequence[Input], outcome: Outcome) -> None: ...

    def end(self, zone_name: str) -> None: ...
