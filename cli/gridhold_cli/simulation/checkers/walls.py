from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gridhold_cli.simulation.checkers.base import Event, ZoneChecker
from gridhold_server.model.world import WARNING_LOOK
from gridhold_server.sim.state.actors import Actor
from gridhold_server.sim.state.bodies import Projectile
from gridhold_server.sim.state.outcome import Outcome
from gridhold_server.sim.zone import Zone
from gridhold_shared import events as op
from gridhold_shared.grid import WALL, Cell
from gridhold_shared.sight import can_see


@dataclass(slots=True)
class _Health:
    hp: int
    look: int
    details: op.Details | None


class Walls(ZoneChecker):
    """No damage comes through a wall: whoever is hurt is in a shot's path or in sight of an attack.

    Poison and scripts hurt anywhere.
    """

    name = "walls"

    def __init__(self, zone: Zone) -> None:
        super().__init__(zone)
        self._usual_hp = {it.kind.look: it.kind.stats["hp"] for it in zone.world.classes.values()}
        self._remember()
        run_scripts = zone.scripts.run

        def watched() -> None:
            health = {player.actor: player.actor.hp for player in zone.players.values() if zone.scripts.runs}
            run_scripts()
            self._excused.update(actor.id for actor, hp in health.items() if actor.hp < hp)

        zone.scripts.run = watched  # type: ignore[method-assign]

    def check(self, events: Sequence[Event], outcome: Outcome) -> None:
        was_at, was_casting, was_excused, shot_spots = self._cells, self._casting, self._excused, self._shot_spots
        victims = [*self._wounded(events)]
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

    def _wounded(self, events: Sequence[Event]) -> Iterator[int]:
        """Not those whose health only fell to a new maximum."""
        health, looks = self._health, self.zone.world.looks
        for code, body_id, fields in events:
            if now := health.get(body_id):
                if code == op.BECOME:
                    now.look = fields[0]
                elif code == op.DETAILS:
                    now.details = fields[0]
                elif code in (op.HEAL, op.HURT):
                    now.hp += fields[0] if code == op.HEAL else -fields[0]
                    most = (now.details or {}).get("max_hp", self._usual_hp.get(now.look) or looks[now.look].max_hp)
                    if code == op.HURT and now.hp != most:
                        yield body_id

    def _remember(self) -> None:
        known = self.zone.world.rules.effects
        self._health: dict[int, _Health] = {}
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
                self._health[body.id] = _Health(body.hp, body.look, body.details)
                if any(
                    it.changes.get("damage", known[name].damage) for name, it in body.effects.items() if name in known
                ):
                    self._excused.add(body.id)
            elif isinstance(body, Projectile):
                self._shot_spots.update((body.spot, *(spot for _, spot in body.course)))
            elif body.look == WARNING_LOOK:
                self._warnings.add(body.cell)
