from collections.abc import Sequence

from gridhold_cli.simulation.checkers.base import Event, ZoneChecker
from gridhold_server.model.world import WARNING_LOOK
from gridhold_server.sim.state.actors import Actor
from gridhold_server.sim.state.bodies import Body, Projectile
from gridhold_server.sim.state.outcome import Outcome
from gridhold_server.sim.zone import Zone
from gridhold_shared import events as op
from gridhold_shared.grid import WALL, Cell
from gridhold_shared.sight import can_see


class Walls(ZoneChecker):
    """No damage comes through a wall: whoever is hurt is in a shot's path or in sight of an attack.

    Poison and scripts hurt anywhere.
    """

    name = "walls"

    def __init__(self, zone: Zone) -> None:
        super().__init__(zone)
        self._remember()
        self._is_in_script = False
        run_scripts, set_hp = zone.scripts.run, zone.objects.set_hp

        def watch_scripts() -> None:
            self._is_in_script = True
            run_scripts()
            self._is_in_script = False

        def watch_health(body: Body, hp: int) -> None:
            fell_to_its_maximum = isinstance(body, Actor) and hp == body.max_hp
            if hp < body.hp and body.id in self._cells and not (fell_to_its_maximum or self._is_in_script):
                self._wounded.append(body.id)
            set_hp(body, hp)

        zone.scripts.run, zone.objects.set_hp = watch_scripts, watch_health  # type: ignore[method-assign]

    def check(self, events: Sequence[Event], outcome: Outcome) -> None:
        was_at, was_casting, was_excused, shot_spots = self._cells, self._casting, self._excused, self._shot_spots
        victims = self._wounded
        self._remember()
        terrain = self.zone.plan.layout.grid  # with every door open, as one may have closed since the blow
        if any(terrain.cells[spot] == WALL for spot in self._shot_spots):
            raise self.violation("a projectile is on its way through a wall")
        attackers = was_casting | {body_id for code, body_id, _ in events if code == op.ATTACK}

        def places(body_id: int) -> set[Cell]:
            return {cells[body_id] for cells in (was_at, self._cells) if body_id in cells}

        for victim in victims:
            if victim not in was_excused and victim in self._cells:
                sources = {cell for attacker in attackers - {victim} for cell in places(attacker)} | self._warnings
                if not any(
                    terrain.spot(*cell) in shot_spots or any(can_see(terrain, source, cell) for source in sources)
                    for cell in places(victim)
                ):
                    raise self.violation(f"{self.zone.objects.by_id[victim]!r} was hurt by nothing that could see it")

    def _remember(self) -> None:
        known = self.zone.world.rules.effects
        self._wounded: list[int] = []
        self._cells: dict[int, Cell] = {}
        self._casting: set[int] = set()
        self._excused: set[int] = set()
        self._shot_spots: set[int] = set()
        self._warnings: set[Cell] = set()
        for body in self.zone.objects.by_id.values():
            if isinstance(body, Actor):
                self._cells[body.id] = body.x, body.y
                if body.cast:
                    self._casting.add(body.id)
                if any(
                    it.changes.get("damage", known[name].damage) for name, it in body.effects.items() if name in known
                ):
                    self._excused.add(body.id)
            elif isinstance(body, Projectile):
                self._shot_spots.update((body.spot, *(spot for _, spot in body.course)))
            elif body.look == WARNING_LOOK:
                self._warnings.add(body.cell)
