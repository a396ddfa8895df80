from collections.abc import Sequence

from gridhold_cli.simulation.checkers.base import Event, ZoneChecker
from gridhold_server.sim.state.outcome import Outcome


class Effects(ZoneChecker):
    """No effect outlives its time or its bearer, or misses its second."""

    name = "effects"

    def check(self, events: Sequence[Event], outcome: Outcome) -> None:
        for actor in self.zone.objects.actors():
            for name, effect in actor.effects.items():
                if effect.ends_at <= self.zone.tick or effect.pulses_at < self.zone.tick or not actor.hp:
                    raise self.violation(f"the effect '{name}' on {actor!r} is overdue")
