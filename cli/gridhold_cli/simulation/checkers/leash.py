from collections import deque
from collections.abc import Sequence

from gridhold_cli.simulation.checkers.base import Event, ZoneChecker
from gridhold_server.sim.rules.threat import MAX_RETURN_TICKS
from gridhold_server.sim.state.actors import Actor
from gridhold_server.sim.state.outcome import Outcome
from gridhold_server.sim.zone import Zone
from gridhold_shared import events as op
from gridhold_shared.clock import to_ticks
from gridhold_shared.events import State
from gridhold_shared.grid import Cell

SLACK_TICKS = to_ticks(15)  # for the step under way, which a slow monster takes long over
MAX_RETURNS, RETURNS_WINDOW_TICKS = 6, to_ticks(10)


class Leash(ZoneChecker):
    """Home never moves, or is a pet's owner. A return ends in time and unhurt, and nothing paces at its leash's end."""

    name = "leash"

    def __init__(self, zone: Zone) -> None:
        super().__init__(zone)
        self._homes: dict[int, Cell] = {}
        self._returning_since: dict[int, int] = {}
        self._targets: dict[int, Actor | None] = {}
        self._returns: dict[int, deque[int]] = {}

    def check(self, events: Sequence[Event], outcome: Outcome) -> None:
        tick, before, self._returning_since = self.zone.tick, self._returning_since, {}
        targets, self._targets = self._targets, {it.id: it.target for it in self.zone.engaged.values()}
        hurt = {body_id for code, body_id, _ in events if code == op.HURT}
        for monster in self.zone.objects.actors():
            home = monster.principal.cell if monster.is_pet else self._homes.setdefault(monster.id, monster.home)
            if monster.hp and monster.home != home:
                raise self.violation(f"the home of {monster!r} has moved")
            if monster.state is State.RETURN:
                since = self._returning_since[monster.id] = before.get(monster.id, tick)
                if tick - since > MAX_RETURN_TICKS + SLACK_TICKS or (since < tick and monster.id in hurt):
                    raise self.violation(f"{monster!r} was hurt on its way home, or never gets there")
                prey = targets.get(monster.id)
                if since == tick and not (prey and prey.kind.brain and not prey.hp):  # a guard returns after each kill
                    self._count_return(monster)

    def _count_return(self, monster: Actor) -> None:
        returns = self._returns.setdefault(monster.id, deque(maxlen=MAX_RETURNS))
        returns.append(self.zone.tick)
        if len(returns) == MAX_RETURNS and returns[-1] - returns[0] < RETURNS_WINDOW_TICKS:
            raise self.violation(f"{monster!r} keeps setting out and returning")
