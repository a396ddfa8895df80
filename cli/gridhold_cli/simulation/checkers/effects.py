from collections.abc import Sequence

from gridhold_cli.simulation.checkers.base import Event, ZoneChecker
from gridhold_cli.simulation.renames import KEEPSAKE
from gridhold_server.sim.state.outcome import Outcome
from gridhold_server.sim.zone import Zone


class Effects(ZoneChecker):
    """No effect outlives its time or its bearer, misses its second, or is prolonged without a dose."""

    name = "effects"

    def __init__(self, zone: Zone) -> None:
        super().__init__(zone)
        self._ends: dict[tuple[int, object], int] = {}  # by actor and their count of doses, which only a keepsake has

    def check(self, events: Sequence[Event], outcome: Outcome) -> None:
        for actor in self.zone.objects.actors():
            for name, effect in actor.effects.items():
                if effect.ends_at <= self.zone.tick or effect.pulses_at < self.zone.tick or not actor.hp:
                    raise self.violation(f"the effect '{name}' on {actor!r} is overdue")
                if actor.player and name.startswith(KEEPSAKE):
                    dose = actor.id, actor.player.bag.variables.get(name)
                    if effect.ends_at > self._ends.setdefault(dose, effect.ends_at):
                        raise self.violation(f"the effect '{name}' on {actor!r} is prolonged by nothing")
