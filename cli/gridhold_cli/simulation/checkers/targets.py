from collections.abc import Sequence

from gridhold_cli.simulation.checkers.base import Event, ZoneChecker
from gridhold_server.sim.state.outcome import Outcome


class Targets(ZoneChecker):
    """Everyone whom a monster targets, or holds threat against, is alive and in the zone; and threat is for enemies."""

    name = "targets"

    def check(self, events: Sequence[Event], outcome: Outcome) -> None:
        living = {actor.id for actor in self.zone.objects.actors() if actor.hp}
        for monster in self.zone.objects.actors():
            if not (monster.target or monster.threat):
                continue
            if monster.target is None or not monster.hp or not living.issuperset((monster.target.id, *monster.threat)):
                raise self.violation(f"{monster!r} is still after someone who died or left")
            for foe in filter(None, map(self.zone.objects.actor, monster.threat)):
                if foe.side not in self.zone.enemies[monster.side] or foe.principal is monster.principal:
                    raise self.violation(f"{monster!r} holds threat against its friend {foe!r}")
