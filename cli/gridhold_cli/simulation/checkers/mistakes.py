from collections.abc import Sequence

from gridhold_cli.simulation.checkers.base import Event, ZoneChecker
from gridhold_server.model.world import World
from gridhold_server.sim.state.outcome import Outcome
from gridhold_server.sim.zone import Zone


class Mistakes(ZoneChecker):
    """No brain or script fails, except by naming what the simulation's own reload has taken away."""

    name = "mistake"

    def __init__(self, zone: Zone, written: World) -> None:
        super().__init__(zone)
        gone = {
            "class": written.classes.keys() - zone.world.classes.keys(),
            "effect": written.rules.effects.keys() - zone.world.rules.effects.keys(),
            "monster": written.monsters.keys() - zone.world.monsters.keys(),
        }
        self._excused = tuple(f"there is no {what} '{name}'" for what, names in gone.items() for name in names)

    def check(self, events: Sequence[Event], outcome: Outcome) -> None:
        for fault in outcome.faults:
            if not fault.message.lower().startswith(self._excused):
                raise self.violation(str(fault))
