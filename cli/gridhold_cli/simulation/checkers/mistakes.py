from collections.abc import Sequence

from gridhold_cli.simulation.checkers.base import Event, ZoneChecker
from gridhold_server.sim.state.outcome import Outcome


class Mistakes(ZoneChecker):
    """No brain or script fails."""

    name = "mistake"

    def check(self, events: Sequence[Event], outcome: Outcome) -> None:
        if outcome.faults:
            raise self.violation(str(outcome.faults[0]))
