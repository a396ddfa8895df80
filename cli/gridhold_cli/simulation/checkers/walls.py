from collections.abc import Sequence

from gridhold_cli.simulation.checkers.base import Event, ZoneChecker
from gridhold_server.model.world import WARNING_LOOK
from gridhold_server.sim.state.actors import Actor
from gridhold_server.sim.state.bodies import Projectile
from gridhold_server.sim.state.outcome import Outcome
from gridhold_server.sim.zone import Zone
from gridhold_shared import events as op
from gridhold_shared.grid import WALL, Cell
from gridhold_shared.sight import can_see


class Walls(ZoneChecker):
    """No damage comes through a wall: whoever is hurt is poisoned, in a shot's path, or in sight of an attack."""

    name = "walls"

    def __init__(self, zone: Zone) -> None:
        super().__init__(zone)
        self._remember()

    def check(self, events: Sequence[Event], outcome: Outcome) -> None:
        was_at, was_casting, was_poisoned, shot_spots = self._cells, self._casting, self._poisoned, self._shot_spots
        self._remember()
        terrain = self.zone.plan.layout.grid  # with every door open, as one may have closed since the blow
        if any(terrain.cells[spot] == WALL for spot in self._shot_spots):
            raise self.violation("a projectile is on its way through a wall")
        attackers = was_casting | {body_id for code, body_id, _ in events if code == op.ATTACK}

        def places(body_id: int) -> set[Cell]:
            return {cells[body_id] for cells in (was_at, self._cells) if body_id in cells}

        for code, victim, _ in events:
            if code == op.HURT and victim not in was_poisoned and victim in self._cells:
                sources = {cell for attacker in attackers - {victim} for cell in places(attacker)} | self._warnings
                if not any(
                    terrain.spot(*cell) in shot_spots or any(can_see(terrain, source, cell) for source in sources)
                    for cell in places(victim)
                ):
                    raise self.violation(f"{self.zone.objects.by_id[victim]!r} was hurt by nothing that could see it")

    def _remember(self) -> None:
        self._cells: dict[int, Cell] = {}
        self._casting: set[int] = set()
        self._poisoned: set[int] = set()
        self._shot_spots: set[int] = set()
        self._warnings: set[Cell] = set()
        for body in self.zone.objects.by_id.values():
            if isinstance(body, Actor):
                self._cells[body.id] = body.x, body.y
                if body.cast:
                    self._casting.add(body.id)
                if body.effects:
                    self._poisoned.add(body.id)
            elif isinstance(body, Projectile):
                self._shot_spots.update((body.spot, *(spot for _, spot in body.course)))
            elif body.look == WARNING_LOOK:
                self._warnings.add(body.cell)
