"""`here`: the zone that a script runs in."""

from collections.abc import Mapping
from random import Random
from typing import Any, NamedTuple

from gridhold_server.model.calendar import DAY, Moment, moment_at
from gridhold_server.model.layout import Area
from gridhold_server.model.ledger import OPEN_PREFIX, SHOWN_PREFIX
from gridhold_server.model.world import Placement
from gridhold_server.sim.api.arguments import amount_of, cell_of, known, ticks_of
from gridhold_server.sim.api.coroutines import Mistake, verb
from gridhold_server.sim.api.everywhere import Everywhere
from gridhold_server.sim.api.script_run import ScriptRun
from gridhold_server.sim.api.variables import MAX_TEXT_LENGTH, OwnVariables
from gridhold_server.sim.api.views import Player, frozen, view_of
from gridhold_server.sim.rules import fixtures, spawning
from gridhold_server.sim.state.bodies import Fixture
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.clock import to_ticks
from gridhold_shared.grid import Cell
from gridhold_shared.language import Text

MAX_SPAWNED = 500  # by `here.spawn`, and alive in one zone


class Thing(NamedTuple):
    """An NPC, a chest or a door, as it is now."""

    name: str
    title: str
    cell: Cell
    data: Mapping[str, Any]
    is_open: bool
    is_shown: bool


class Site(OwnVariables):
    """What others see takes effect when the script next waits or ends, so that a fault leaves nothing half done."""

    __slots__ = ("_zone",)

    def __init__(self, run: ScriptRun) -> None:
        self._runner, self._zone, self._holdings = run, run.zone, run.zone.own

    @property
    def name(self) -> str:
        return self._zone.id.map

    @property
    def now(self) -> Moment:
        """In the world's time zone."""
        return moment_at(self._zone.unix_ms / 1000, self._zone.world.timezone)

    @property
    def world(self) -> Everywhere:
        return Everywhere(self._runner)

    @property
    def random(self) -> Random:
        return self._runner.acting_zone().random

    def monsters(self, kind: str | None = None) -> list[Player]:
        """The living ones, or those of one kind. Pets are not among them."""
        name = kind and known("monster", kind, self._zone.world.monsters)
        living = (it for it in self._zone.objects.actors() if it.alive and not (it.player or it.placement or it.is_pet))
        return [view_of(actor) for actor in living if name in (None, actor.kind.name)]

    def object(self, name: str) -> Thing:
        return thing_of(self._zone, self._named(name, "npc", "chest", "door")[0])

    @verb
    async def wait(self, seconds: float) -> None:
        await self._runner.wait(seconds)

    def announce(self, text: str) -> None:
        """To every player in this zone."""
        words, change = self._runner.fitted(self._zone.out.faults, text, MAX_TEXT_LENGTH), self._act()
        self._runner.in_public(lambda _: None)  # for its limit
        for player in self._zone.players.values():
            change.notify(player, words, "announcement")

    def open(self, name: str, *, seconds: float | None = None) -> None:
        """A door or a chest: until `close`, across restarts, or else for that long."""
        placements = self._named(name, "door", "chest")
        if seconds is None:
            self._arrange(placements, OPEN_PREFIX, True)
        else:
            ticks = min(ticks_of(seconds), to_ticks(DAY))
            self._runner.in_public(lambda zone: fixtures.open_for(zone, placements, ticks))

    def close(self, name: str) -> None:
        placements = self._named(name, "door", "chest")
        self._set(OPEN_PREFIX + placements[0].name, None)
        self._runner.in_public(lambda zone: fixtures.open_for(zone, placements, 0))

    def show(self, name: str) -> None:
        """An NPC or a chest, across restarts."""
        self._arrange(self._named(name, "npc", "chest"), SHOWN_PREFIX, True)

    def hide(self, name: str) -> None:
        self._arrange(self._named(name, "npc", "chest"), SHOWN_PREFIX, False)

    def spawn(self, monster: str, count: int = 1, *, at: str | Cell = "start") -> None:
        """Monsters that stay until they are killed or the server stops, and do not respawn."""
        zone = self._zone
        kind = zone.world.monsters[known("monster", monster, zone.world.monsters)]
        area = zone.plan.places[known("place", at, zone.plan.places)] if isinstance(at, str) else Area(*cell_of(at))
        if all(zone.plan.layout.grid.is_blocked(*cell) for cell in area.cells()):
            raise Mistake(f"{at!r} is not floor")
        there = sum(actor.stays and actor.alive for actor in zone.objects.actors()) + self._runner.spawning
        if there + amount_of(count) > MAX_SPAWNED:
            raise Mistake(f"a zone has at most {MAX_SPAWNED} monsters of here.spawn(); look at here.monsters() first")
        self._runner.in_public(lambda zone: spawning.station(zone, kind, count, area))
        self._runner.spawning += count

    def _named(self, name: str, *categories: str) -> list[Placement]:
        fitting = [it for it in self._zone.plan.placements if it.category in categories]
        key = known(" or ".join(categories) + " here named", name, {it.name for it in fitting})
        return [it for it in fitting if it.name == key]

    def _arrange(self, placements: list[Placement], prefix: str, value: bool) -> None:
        self._set(prefix + placements[0].name, value)
        self._runner.in_public(lambda zone: fixtures.arrange(zone, placements))


def thing_of(zone: ZoneState, placement: Placement) -> Thing:
    body = zone.placed.get(placement.cell)
    is_open = fixtures.is_held_open(zone, placement) or (isinstance(body, Fixture) and body.closes_at > zone.tick)
    cell = body.cell if body else placement.cell
    return Thing(
        placement.name, Text(placement.title), cell, frozen(placement.data), is_open, fixtures.is_shown(zone, placement)
    )
