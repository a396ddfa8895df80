"""The half of the brain API that takes no time: what a monster knows, sees and remembers."""

from collections.abc import Iterator, MutableMapping
from itertools import takewhile
from random import Random
from typing import Any

from gridhold_server.model.specs import canonical
from gridhold_server.model.world import Skill
from gridhold_server.sim.api.arguments import Place, as_player, cell_of, extent_of
from gridhold_server.sim.api.brain_run import BrainRun
from gridhold_server.sim.api.coroutines import Mistake
from gridhold_server.sim.api.memory import Memory
from gridhold_server.sim.rules import combat, threat, walking
from gridhold_server.sim.state.bodies import Mob, Player
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.clock import TICKS_PER_SECOND
from gridhold_shared.directions import DX, DY, Direction, degrees_off
from gridhold_shared.errors import did_you_mean
from gridhold_shared.grid import Cell
from gridhold_shared.sight import can_see, ray


class Senses:
    __slots__ = ("_mob", "_runner", "_zone")

    def __init__(self, zone: ZoneState, mob: Mob, run: BrainRun) -> None:
        self._zone, self._mob, self._runner = zone, mob, run

    @property
    def cell(self) -> Cell:
        return self._mob.cell

    @property
    def home(self) -> Cell:
        return self._mob.home

    @property
    def route(self) -> tuple[Cell, ...]:
        """The points of its spawn's patrol route, if it has one."""
        return self._mob.spawn.route if self._mob.spawn else ()

    @property
    def facing(self) -> Direction:
        return Direction(self._mob.facing)

    @property
    def hp(self) -> int:
        return self._mob.hp

    @property
    def max_hp(self) -> int:
        return self._mob.max_hp

    @property
    def speed(self) -> float:
        return self._mob.kind.spec.speed

    @property
    def target(self) -> Player | None:
        return self._mob.target

    @property
    def provoked(self) -> bool:
        """Whether its target has attacked it, or an ally who called for help."""
        return threat.is_provoked(self._mob)

    @property
    def attacker(self) -> Player | None:
        """Who hit it last."""
        attacker = self._runner.attacker
        return attacker if attacker and attacker.alive else None

    @property
    def summons(self) -> int:
        """How many of the monsters that it summoned are alive."""
        return len(self._mob.summons)

    @property
    def memory(self) -> MutableMapping[str, Any]:
        """Survives restarts of the brain and reloads. It is emptied when the monster returns home."""
        return Memory(self._mob)

    @property
    def now(self) -> float:
        """The zone's time in seconds."""
        return self._zone.tick / TICKS_PER_SECOND

    @property
    def random(self) -> Random:
        """The zone's seeded generator. Any other source of chance would make tests and replays differ."""
        return self._zone.random

    def chance(self, probability: float) -> bool:
        return self._zone.random.random() < probability

    def distance_to(self, place: Place) -> float:
        return self._mob.distance_to(*cell_of(place))

    def can_see(self, place: Place) -> bool:
        cell = cell_of(place)
        return self._zone.grid.contains(*cell) and can_see(self._zone.grid, self._mob.cell, cell)

    def is_facing(self, place: Place, *, degrees: float) -> bool:
        """Whether the place is at most that many degrees to either side of its facing."""
        mob, (x, y), degrees = self._mob, cell_of(place), extent_of(degrees, "degrees")
        self._runner.cone = degrees, self._runner.circles.get("detect", 5)
        return degrees_off(mob.facing, x - mob.x, y - mob.y) <= degrees

    def is_within(self, radius: float, place: Place, *, label: str = "attack") -> bool:
        """A distance check that gizmos draw as a labelled circle."""
        self.draw_circle(label, radius)
        return self.distance_to(place) <= radius

    def can_reach(self, place: Place) -> bool:
        """Whether the terrain lets it walk there, by a path of at most three times its leash."""
        zone, mob, cell = self._zone, self._mob, cell_of(place)
        return not zone.grid.is_blocked(*cell) and walking.can_reach(zone, mob, zone.grid.spot(*cell))

    def can_hit(self, target: Player, skill: str | None = None) -> bool:
        """Whether the skill (by default its first) reaches the target from here."""
        mob, chosen = self._mob, self._skill(skill)
        return as_player(target).alive and combat.in_reach(
            self._zone, mob, chosen, target, diagonals=mob.kind.diagonals
        )

    def is_ready(self, skill: str | None = None) -> bool:
        """Whether the skill's cooldown is over."""
        return self._mob.cooldowns.get(self._skill(skill).name, 0) <= self._zone.tick

    def players_within(self, radius: float) -> list[Player]:
        """The living players, nearest first."""
        return self._zone.objects.players_within(self._mob.x, self._mob.y, extent_of(radius))

    def notice(self, *, within: float, in_sight: bool = False) -> Player | None:
        """Its target; if it has none, the nearest player in the circle becomes it."""
        within = self._runner.circles["detect"] = extent_of(within)
        return self._notice(within, in_sight)

    def look(self, distance: float) -> Player | None:
        """The first player on the ray that it faces. They become its target, unless it is provoked."""
        zone, mob = self._zone, self._mob
        distance = self._runner.ray_cells = extent_of(distance)
        if mob.staggered_until > zone.tick:
            return None
        for cell in sight_line(zone, mob, distance):
            player = zone.objects.at(*cell)
            if isinstance(player, Player) and (player is mob.target or threat.may_notice(zone, mob, player)):
                if player is not mob.target and not self.provoked:
                    self._engage(player, "saw")
                return player
        return None

    def note(self, decision: str) -> None:
        """Adds a line to the decisions that gizmos and failed tests show."""
        self._zone.note(self._mob, str(decision)[:200])

    def draw_circle(self, label: str, radius: float) -> None:
        """Has gizmos draw a circle of that radius around it."""
        self._runner.circles[str(label)] = extent_of(radius)

    def _notice(self, within: float, in_sight: bool) -> Player | None:
        zone, mob = self._zone, self._mob
        if mob.target is None:
            for player in zone.objects.players_within(mob.x, mob.y, within):
                if threat.may_notice(zone, mob, player) and (not in_sight or self.can_see(player)):
                    self._engage(player, "noticed")
                    break
        return mob.target

    def _engage(self, player: Player, how: str) -> None:
        if self._runner.stopping:
            return  # a `finally` clause must not give the dead or the returning a target
        threat.engage(self._zone, self._mob, player)
        if self._zone.tracing:
            self.note(f"{how} {player.name}, {self.distance_to(player):.1f} cells away")

    def _skill(self, name: str | None) -> Skill:
        kind = self._mob.kind
        for skill in kind.skills.values():
            if name is None or skill.name == name or skill.name == canonical(str(name)):
                return skill
        wanted = f"no skill '{name}'" if name else "no skill to attack with"
        hint = did_you_mean(str(name), kind.skills) or f""" Add skills = ["{name or "punch"}"] to its file."""
        raise Mistake(f"{kind.name} has {wanted}.{hint}")


def sight_line(zone: ZoneState, mob: Mob, distance: float) -> Iterator[Cell]:
    ahead = mob.x + DX[mob.facing], mob.y + DY[mob.facing]
    return takewhile(lambda cell: mob.distance_to(*cell) <= distance, ray(zone.grid, mob.cell, ahead))
