from collections.abc import Sequence

from gridhold_cli.simulation.checkers.base import Event, ZoneChecker
from gridhold_server.sim.state.bodies import Mob
from gridhold_server.sim.state.outcome import Outcome


class Targets(ZoneChecker):
    """Everyone whom a monster targets, or holds threat against, is alive and in the zone."""

    name = "targets"

    def check(self, events: Sequence[Event], outcome: Outcome) -> None:
        living = {player.id for player in self.zone.players.values() if player.hp}
        for mob in self.zone.objects.by_id.values():
            if type(mob) is not Mob or not (mob.target or mob.threat):
                continue
            if mob.target is None or not mob.hp or not living.issuperset((mob.target.id, *mob.threat)):
                raise self.violation(f"{mob!r} is still after someone who died or left")
