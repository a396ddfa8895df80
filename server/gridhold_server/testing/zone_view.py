from collections.abc import Collection, Mapping

from gridhold_server.model.ledger import Change, Variable
from gridhold_server.model.specs import canonical
from gridhold_server.sim import gizmos
from gridhold_server.sim.api.here import Thing, thing_of
from gridhold_server.sim.rules.transaction import Transaction
from gridhold_server.sim.state.actors import Actor
from gridhold_server.sim.state.bodies import Body, Projectile
from gridhold_server.sim.state.holdings import Holdings
from gridhold_server.sim.state.outcome import Fault, Outcome
from gridhold_server.sim.zone import Zone
from gridhold_server.testing.actors import WatchedMonster
from gridhold_server.testing.history import KINDS, Event, in_words
from gridhold_server.testing.scripted_player import ScriptedPlayer
from gridhold_server.testing.timeline import Pulse, Timeline
from gridhold_server.testing.variables import SavedVariables
from gridhold_shared import events as op
from gridhold_shared.clock import TICKS_PER_SECOND
from gridhold_shared.errors import did_you_mean
from gridhold_shared.grid import Cell

REPORTED_EVENTS = 15
REPORTED_MONSTERS = 8
LISTED_NAMES = 40


class ZoneView(Timeline):
    """One zone as a test looks at it: who is there, and what has happened."""

    def __init__(
        self,
        pulse: Pulse,
        zone: Zone,
        cast: Mapping[int, ScriptedPlayer],
        marks: Mapping[str, list[Cell]] | None = None,
    ) -> None:
        """`cast` has every player that may enter, by character."""
        super().__init__(pulse)
        self._cast, self._marks = cast, marks or {}
        self.history: list[Event] = []
        self.faults: list[Fault] = []
        self.ledger: list[Change] = []  # what a server saves
        self._names: dict[int, str] = {}
        self._monsters: dict[str | int, WatchedMonster] = {}
        self.zone = zone
        self._watch(zone)

    @property
    def players(self) -> list[ScriptedPlayer]:
        return [player for character, player in self._cast.items() if character in self.zone.players]

    def __getitem__(self, name: str) -> WatchedMonster:
        """The one monster with that mark or kind."""
        found = self.monsters(name) or [it for it in self._monsters.values() if canonical(name) in (it.name, it.kind)]
        if len(found) != 1:
            raise KeyError(f"{len(found)} monsters are '{name}'; scene.monsters('{name}') lists them")
        return found[0]

    def monsters(self, name: str | None = None) -> list[WatchedMonster]:
        """The living ones; with a name, those of that mark or kind."""
        if name:
            met = (known for it in self._monsters.values() for known in (it.name, it.kind))
            _require("mark or kind of monster", canonical(name), {*self._marks, *self.zone.world.monsters, *met})
        return [
            it for it in self._monsters.values() if it.alive and (not name or canonical(name) in (it.name, it.kind))
        ]

    @property
    def here(self) -> SavedVariables:
        """The zone's variables."""
        return SavedVariables(lambda: self.zone.own.variables, lambda *pair: self._set(self.zone.own, *pair))

    def object(self, name: str) -> Thing:
        """An NPC, a chest or a door."""
        if not (found := self.zone.plan.named(canonical(name))):
            names = (placement.name for placement in self.zone.plan.placements)
            raise KeyError(f"There is no npc, chest or door '{name}' here.{did_you_mean(name, names)}")
        return thing_of(self.zone, found[0])

    def events(self, who: str | None = None, what: str | None = None, *, since: float = 0) -> list[Event]:
        """A name that can never match raises KeyError, or a test that nothing happened would always pass."""
        if what is not None:
            _require("kind of event", what, KINDS)
        if who is not None and who not in self._names.values() and not self._could_be_player(who):
            kinds, earlier = (look.name for look in self.zone.world.looks), (it.who for it in self.history)
            _require("mark, kind or player", who, {*self._marks, *self._names.values(), *kinds, *earlier})
        return [it for it in self.history if who in (None, it.who) and what in (None, it.what) and it.time >= since]

    def __str__(self) -> str:
        """The map as it is now."""
        grid, rows = self.zone.grid, []
        for y in range(grid.height):
            rows.append([".#~"[grid.terrain(x, y)] for x in range(grid.width)])
        for body in self.zone.objects.by_id.values():
            if body.placement or body.hp:
                rows[body.y][body.x] = (
                    "@" if isinstance(body, Actor) and body.player else self._names.get(body.id, "?")[0]
                )
            elif isinstance(body, Projectile) and rows[body.y][body.x] in ".~":
                rows[body.y][body.x] = "*"
        return "\n".join(map("".join, rows))

    def report(self) -> str:
        """What a failed test prints."""
        lines = [
            f"After {self.time:g} s:",
            str(self),
            "",
            *(repr(player) for player in self.players if player.body.present),
        ]
        lag = self._pulse.ticks() - self.zone.tick  # a zone's own ticks begin again after a crash
        near = self.players[0].cell if self.players else (0, 0)
        monsters = sorted(self._monsters.values(), key=lambda it: (not it.alive, it.distance_to(near)))
        for monster in monsters[:REPORTED_MONSTERS]:
            seen = gizmos.inspect(self.zone, monster.body)
            lines += [f"{monster.name}: {monster!r}", f"    waiting on  {seen.waiting_at}  {seen.waiting_on}"]
            lines += [f"    {(tick + lag) / TICKS_PER_SECOND:6.2f}  {decision}" for tick, decision in seen.decisions]
        return "\n".join([*lines, "", "Last events:", *map(str, self.history[-REPORTED_EVENTS:])])

    def _could_be_player(self, name: str) -> bool:
        """On a whole server, one of any name may yet join."""
        return True

    def _set(self, holdings: Holdings, name: str, value: Variable | None) -> None:
        with Transaction(self.zone) as change:
            change.set_variable(holdings, name, value)

    def _watch(self, zone: Zone) -> None:
        """From now on, in place of the one that it was rebuilt from or that a crash ended."""
        before, self.zone, zone.tracing = self.zone, zone, True
        if before is not zone:
            _retire(before)
        self._names = {}
        for body in zone.objects.by_id.values():
            if isinstance(body, Actor) and isinstance(earlier := before.objects.by_id.get(body.id), Actor):
                body.decisions = earlier.decisions
            self._meet(body)

    def _forget_zone(self) -> None:
        """It has stopped running, so nothing in it has a successor."""
        for actor in _retire(self.zone):
            actor.decisions = None

    def _meet(self, body: Body) -> None:
        name = self.zone.world.looks[body.look].name
        if isinstance(body, Actor) and body.player:
            name = body.name
            self._cast[body.player.character]._follow(self, body.player)
        elif isinstance(body, Actor) and not body.placement:
            spawn = body.spawn if body.spawn and body.spawn.count == 1 else None
            marks = (mark for mark, cells in self._marks.items() if spawn and (spawn.area.x, spawn.area.y) in cells)
            name, key = next(marks, name), spawn.key if spawn else body.id
            if key not in self._monsters or self._monsters[key].name != name:
                self._monsters[key] = WatchedMonster(self, name, body)
            self._monsters[key].body = body
        self._names[body.id] = name

    def _take_in(self, outcome: Outcome) -> None:
        self.faults += outcome.faults
        self.ledger += outcome.changes
        for values in outcome.events.values():
            self.history += in_words(self.zone.world, self._pulse.ticks(), values, self._names)
        for arrival in outcome.arrivals:
            if (body := self.zone.objects.by_id[arrival.entrance[1]]).id not in self._names:
                self._meet(body)
                self.history.append(Event(self.time, self._names[body.id], "appear", body.cell))
        for character, values in outcome.private_events.items():
            for code, fields in op.read_events(values):
                if code in (op.APPLIED, op.REFUSED):
                    self._cast[character].answers[fields[0]] = code == op.APPLIED
        for crossing in outcome.crossings:
            self._cast[crossing.character].travelled_to = crossing.zone


def _require(what: str, name: str, known: Collection[str]) -> None:
    if name not in known:
        hint = did_you_mean(name, known) or f" There are: {', '.join(sorted(known)[:LISTED_NAMES])}."
        raise KeyError(f"There is no {what} '{name}'.{hint}")


def _retire(zone: Zone) -> list[Actor]:
    """So that a monster or player that is not in the next zone does not seem to live on."""
    actors = [body for body in zone.objects.by_id.values() if isinstance(body, Actor)]
    for actor in actors:
        actor.present = False
    return actors
