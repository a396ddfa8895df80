from collections import Counter
from collections.abc import Sequence

from gridhold_cli.simulation.checkers.base import Event, ZoneChecker
from gridhold_server.model.ledger import OPEN_PREFIX, SHOWN_PREFIX
from gridhold_server.sim.state.bodies import Fixture
from gridhold_server.sim.state.outcome import Outcome
from gridhold_server.sim.state.timers import Timer
from gridhold_shared.events import State
from gridhold_shared.grid import WALL


class Fixtures(ZoneChecker):
    """NPCs, chests and doors are there, and open, as the zone's variables say."""

    name = "fixtures"

    def check(self, events: Sequence[Event], outcome: Outcome) -> None:
        zone, variables = self.zone, self.zone.own.variables
        if zone.tick % 10 and not (outcome.checkpointed or outcome.changes):
            return
        bodies = [(body.placement.cell, body) for body in zone.objects.by_id.values() if body.placement]
        counts, by_cell = Counter(cell for cell, _ in bodies), dict(bodies)
        for it in zone.plan.placements:
            what, body = f"the {it.category} '{it.name}'", by_cell.pop(it.cell, None)
            wanted = it.category == "door" or bool(variables.get(SHOWN_PREFIX + it.name, not it.hidden))
            if counts[it.cell] != wanted and (body or not self._is_due(Timer.ARRANGE, 0)):
                raise self.violation(f"{what} is there {counts[it.cell]} times, not {wanted:d}")
            if isinstance(body, Fixture):
                is_open = body.state is State.OPEN
                if it.category == "door" and is_open == (zone.grid.cells[body.spot] == WALL):
                    raise self.violation(f"{what} {'blocks while open' if is_open else 'is shut and blocks nobody'}")
                if OPEN_PREFIX + it.name in variables:
                    if not is_open:
                        raise self.violation(f"{what} is shut, though it is held open")
                elif is_open and not self._is_due(Timer.CLOSE, body.id):
                    raise self.violation(f"{what} is open, and nothing will close it")
        if by_cell:
            raise self.violation(f"{[*by_cell.values()]} should not be on this map")

    def _is_due(self, timer: Timer, subject: int) -> bool:
        return any((timer, subject) in due for due in self.zone.timers.due.values())
