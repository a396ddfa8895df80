"""The half of the brain API that takes no time: what a monster knows, sees and remembers."""

from collections.abc import Iterable, Iterator, Mapping, MutableMapping
from itertools import takewhile
from random import Random
from typing import Any

from gridhold_server.model.rules import PLAYERS, Stats
from gridhold_server.model.specs import canonical
from gridhold_server.model.world import Skill
from gridhold_server.sim.api.arguments import Place, cell_of, extent_of
from gridhold_server.sim.api.brain_run import NEVER, BrainRun, Until
from gridhold_server.sim.api.coroutines import Mistake
from gridhold_server.sim.api.memory import Memory
from gridhold_server.sim.api.views import Player, StatsView, actor_of, data_of, view_of
from gridhold_server.sim.rules import combat, effects, threat, walking
from gridhold_server.sim.state.actors import Actor
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.clock import TICKS_PER_SECOND
from gridhold_shared.directions import DX, DY, Direction, degrees_off
from gridhold_shared.errors import did_you_mean
from gridhold_shared.grid import Cell
from gridhold_shared.sight import can_see, ray


class Senses:
    __slots__ = ("_actor", "_runner", "_zone")

    def __init__(self, zone: ZoneState, actor: Actor, run: BrainRun) -> None:
        self._zone, self._actor, self._runner = zone, actor, run

    @property
    def cell(self) -> Cell:
        return self._actor.cell

    @property
    def home(self) -> Cell:
        return self._actor.home

    @property
    def data(self) -> Mapping[str, Any]:
        return data_of(self._actor)

    @property
    def route(self) -> tuple[Cell, ...]:
        """The points of its route, if it has one."""
        placed = self._actor.spawn or self._actor.placement
        return placed.route if placed else ()

    @property
    def facing(self) -> Direction:
        return Direction(self._actor.facing)

    @property
    def hp(self) -> int:
        return self._actor.hp

    @property
    def max_hp(self) -> int:
        return self._actor.max_hp

    @property
    def speed(self) -> float:
        return self._actor.kind.stats["speed"]

    @property
    def stats(self) -> Stats:
        return StatsView(self._actor.stats)

    @property
    def effects(self) -> list[str]:
        return sorted(self._actor.effects)

    @property
    def owner(self) -> Player | None:
        """The player whose pet it is, or the monster that summoned it."""
        return view_of(self._actor.owner) if self._actor.owner else None

    @property
    def target(self) -> Player | None:
        target = self._actor.target
        return view_of(target) if target else None

    @property
    def provoked(self) -> bool:
        """Whether its target has attacked it, or an ally who called for help."""
        return threat.is_provoked(self._actor)

    @property
    def attacker(self) -> Player | None:
        """Who hit it last."""
        attacker = self._runner.attacker
        return view_of(attacker) if attacker and attacker.alive else None

    @property
    def summons(self) -> int:
        """How many of the monsters that it summoned are alive."""
        return len(self._actor.summons)

    @property
    def memory(self) -> MutableMapping[str, Any]:
        """Survives restarts of the brain and reloads. It is emptied when the monster returns home."""
        return Memory(self._actor)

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
        return self._actor.distance_to(*cell_of(place))

    def can_see(self, place: Place) -> bool:
        cell = cell_of(place)
        return self._zone.grid.contains(*cell) and can_see(self._zone.grid, self._actor.cell, cell)

    def is_facing(self, place: Place, *, degrees: float) -> bool:
        """Whether the place is at most that many degrees to either side of its facing."""
        actor, (x, y), degrees = self._actor, cell_of(place), extent_of(degrees, "degrees")
        self._runner.cone = degrees, 5 if self._runner.detects_within is None else self._runner.detects_within
        return degrees_off(actor.facing, x - actor.x, y - actor.y) <= degrees

    def is_within(self, radius: float, place: Place, *, label: str = "attack") -> bool:
        """A distance check that gizmos draw as a labelled circle."""
        self.draw_circle(label, radius)
        return self.distance_to(place) <= radius

    def can_reach(self, place: Place) -> bool:
        """Whether the terrain lets it walk there, by a path of at most three times its leash."""
        zone, actor, cell = self._zone, self._actor, cell_of(place)
        return not zone.grid.is_blocked(*cell) and walking.can_reach(zone, actor, zone.grid.spot(*cell))

    def can_hit(self, target: Player, skill: str | None = None) -> bool:
        """Whether the skill (by default its first) reaches the target from here."""
        actor, enemy, chosen = self._actor, actor_of(target), self._skill(skill)
        return enemy.alive and combat.in_reach(self._zone, actor, chosen, enemy, diagonals=actor.kind.diagonals)

    def is_ready(self, skill: str | None = None) -> bool:
        """Whether the skill's cooldown is over, and no effect forbids it."""
        chosen = self._skill(skill)
        return self._actor.cooldowns.get(chosen.name, 0) <= self._zone.tick and not effects.forbids(self._actor, chosen)

    def players_within(self, radius: float) -> list[Player]:
        """The living players, nearest first."""
        near = self._zone.objects.nearest([PLAYERS], self._actor.x, self._actor.y, extent_of(radius))
        return [view_of(other) for other in near if other.player]

    def enemies_within(self, radius: float) -> list[Player]:
        """The living of the sides that it fights, nearest first."""
        return self._others(self._zone.world.rules.enemies[self._actor.side], radius)

    def friends_within(self, radius: float) -> list[Player]:
        """The others of its own side, nearest first."""
        return self._others([self._actor.side], radius)

    def notice(self, *, within: float, in_sight: bool = False) -> Player | None:
        """Its target; if it has none, the nearest enemy in the circle becomes it."""
        within = self._runner.detects_within = extent_of(within)
        Lookout(self, within, in_sight, NEVER, 0).holds()
        return self.target

    def look(self, distance: float) -> Player | None:
        """The first enemy on the ray that it faces. They become its target, unless it is provoked."""
        zone, actor = self._zone, self._actor
        distance = self._runner.ray_cells = extent_of(distance)
        if actor.staggered_until > zone.tick:
            return None
        for cell in sight_line(zone, actor, distance):
            seen = zone.objects.actor_on(zone.grid.spot(*cell))
            if seen and seen is actor.target:
                return view_of(seen)
            if seen and seen.side in zone.world.rules.enemies[actor.side] and threat.may_notice(zone, actor, seen):
                if not self.provoked:
                    self._engage(seen, "saw")
                return view_of(seen)
        return None

    def note(self, decision: str) -> None:
        """Adds a line to the decisions that gizmos and failed tests show."""
        self._zone.note(self._actor, str(decision)[:200])

    def draw_circle(self, label: str, radius: float) -> None:
        """Has gizmos draw a circle of that radius around it."""
        if label == "detect":
            self._runner.detects_within = extent_of(radius)
        else:
            self._runner.circles = {**self._runner.circles, str(label): extent_of(radius)}

    def _others(self, sides: Iterable[str], radius: float) -> list[Player]:
        near = self._zone.objects.nearest(sides, self._actor.x, self._actor.y, extent_of(radius))
        return [view_of(other) for other in near if other is not self._actor]

    def _engage(self, enemy: Actor, how: str) -> None:
        if self._runner.stopping:
            return  # a `finally` clause must not give the dead or the returning a target
        threat.engage(self._zone, self._actor, enemy)
        if self._zone.tracing:
            self.note(f"{how} {enemy.name}, {self.distance_to(enemy.cell):.1f} cells away")

    def _skill(self, name: str | None) -> Skill:
        kind = self._actor.kind
        for skill in kind.skills.values():
            if name is None or skill.name == name or skill.name == canonical(str(name)):
                return skill
        wanted = f"no skill '{name}'" if name else "no skill to attack with"
        hint = did_you_mean(str(name), kind.skills) or f""" Add skills = ["{name or "punch"}"] to its file."""
        raise Mistake(f"{kind.name} has {wanted}.{hint}")


class Lookout(Until):
    """The block of a search, which is left once the monster has a target. Every idle monster is in one."""

    __slots__ = ("_in_sight", "_me", "_within")

    def __init__(self, me: Senses, within: float, in_sight: bool, check_at: int, every_ticks: int) -> None:
        Until.__init__(self, me._runner, check_at, every_ticks)
        self._me, self._within, self._in_sight = me, within, in_sight

    def holds(self) -> object:
        me = self._me
        zone, actor = me._zone, me._actor
        if actor.target is None:
            for enemy in zone.objects.nearest(zone.world.rules.enemies[actor.side], actor.x, actor.y, self._within):
                if threat.may_notice(zone, actor, enemy) and (not self._in_sight or me.can_see(enemy.cell)):
                    me._engage(enemy, "noticed")
                    break
        return actor.target


def sight_line(zone: ZoneState, actor: Actor, distance: float) -> Iterator[Cell]:
    ahead = actor.x + DX[actor.facing], actor.y + DY[actor.facing]
    return takewhile(lambda cell: actor.distance_to(*cell) <= distance, ray(zone.grid, actor.cell, ahead))
