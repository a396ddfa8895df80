from collections.abc import Sequence
from dataclasses import dataclass, field

from gridhold_cli.simulation.checkers.base import Event, ZoneChecker
from gridhold_server.sim import gizmos
from gridhold_server.sim.rules.effects import forbids
from gridhold_server.sim.state.actors import Actor
from gridhold_server.sim.state.outcome import Outcome
from gridhold_server.sim.zone import Zone
from gridhold_shared import events as op
from gridhold_shared.clock import TICK_MS, TICKS_PER_SECOND
from gridhold_shared.events import State

STUCK_SECONDS = 15


@dataclass(slots=True)
class _Pursuit:
    target_spot: int
    progress_tick: int
    visited: set[int] = field(default_factory=set)  # since the target last moved


class Progress(ZoneChecker):
    """Within a bounded time an engaged monster attacks, gets somewhere new or lets go."""

    name = "stuck"

    def __init__(self, zone: Zone) -> None:
        super().__init__(zone)
        self._pursuits: dict[int, _Pursuit] = {}

    def check(self, events: Sequence[Event], outcome: Outcome) -> None:
        zone, before, self._pursuits = self.zone, self._pursuits, {}
        attackers = {body_id for code, body_id, _ in events if code == op.ATTACK}
        for monster in zone.engaged.values():
            assert monster.target
            pursuit = self._pursuits[monster.id] = before.get(monster.id) or _Pursuit(monster.target.spot, zone.tick)
            if pursuit.target_spot != monster.target.spot or monster.id in attackers:
                pursuit.target_spot, pursuit.visited = monster.target.spot, {monster.spot}
            if monster.id in attackers or monster.spot not in pursuit.visited or self._has_excuse(monster):
                pursuit.progress_tick = max(zone.tick, monster.ready_ms // TICK_MS)  # a slowed step takes long
            pursuit.visited.add(monster.spot)
            if zone.tick - pursuit.progress_tick > STUCK_SECONDS * TICKS_PER_SECOND:
                seen = gizmos.inspect(zone, monster)
                raise self.violation(
                    f"{monster!r} has got nowhere for {STUCK_SECONDS} s against {monster.target!r}; "
                    f"it waits at {seen.waiting_at}: {seen.waiting_on}"
                )

    def _has_excuse(self, monster: Actor) -> bool:
        """It is fleeing, an effect holds it back, or it queues behind other creatures."""
        is_disarmed = monster.blocks and any(forbids(monster, skill) for skill in monster.kind.skills.values())
        if monster.state is State.FLEE or "move" in monster.blocks or is_disarmed:
            return True
        beside = (self.zone.objects.occupants.get(monster.spot + offset) for offset in self.zone.grid.offsets)
        run = self.zone.brains.runs.get(monster.id)
        return bool(run and run.path) and any(isinstance(body, Actor) and body is not monster.target for body in beside)
