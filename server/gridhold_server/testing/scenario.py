from collections.abc import Callable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from gridhold_server.content.manifest import STARTER
from gridhold_server.model.inputs import Checkpoint, Input
from gridhold_server.model.ledger import Change, Character, Whereabouts
from gridhold_server.model.specs import canonical
from gridhold_server.model.zone_id import ZoneId
from gridhold_server.sim import checkpoint, gizmos
from gridhold_server.sim.rules import players
from gridhold_server.sim.state.actors import Actor
from gridhold_server.sim.state.bodies import Body, Projectile
from gridhold_server.sim.state.outcome import Fault, Outcome
from gridhold_server.sim.zone import Zone
from gridhold_server.testing import stage
from gridhold_server.testing.actors import ScriptedPlayer, WatchedMonster
from gridhold_server.testing.guard import guarded_step
from gridhold_server.testing.history import Event, in_words
from gridhold_shared import events as op
from gridhold_shared.clock import TICKS_PER_SECOND, to_ticks
from gridhold_shared.errors import did_you_mean
from gridhold_shared.grid import Cell
from gridhold_shared.messages import Notice
from gridhold_shared.panels import Panel

FULL = 10**10  # health and mana are cut down to their maximum
REPORTED_EVENTS = 15
REPORTED_MONSTERS = 8


class Scenario:
    """One zone, with scripted players, on virtual time.

    The map has '#' for wall, '~' for low ground, '.' for floor and '@' for each player. Every letter is a keyword:
    `a="archer"`, or a table as in world.toml, such as `a={"monster": "archer", "hp": 5}`.
    Without a map, `zone` names one of the world's own zones, and one player stands at its start.

    A fault in a brain or script fails the test, unless `allow_faults` is set; then it is added to `faults`.
    """

    def __init__(
        self,
        text_map: str | None = None,
        /,
        *,
        world: str | PathLike[str] | None = None,
        zone: str | None = None,
        seed: int = 1,
        player: dict[str, Any] | None = None,
        objects: Sequence[dict[str, Any]] = (),
        safe: bool = False,
        pvp: bool = False,
        allow_faults: bool = False,
        **marks: str | dict[str, Any],
    ) -> None:
        loader = self._loader = stage.loader_for(Path(world or STARTER))
        loaded, name, self._marks = loader.world, canonical(zone or loader.world.start_zone), dict[str, list[Cell]]()
        if text_map is not None:
            legend = {canonical(mark): meaning for mark, meaning in marks.items()}
            settings = {"marks": legend, "objects": list(objects), "safe": safe, "pvp": pvp}
            (loaded, self._marks), name = stage.with_text_map(loader, text_map, settings), stage.ZONE
        elif name not in loaded.zones:
            raise ValueError(f"There is no zone '{name}'.{did_you_mean(name, loaded.zones)}")
        self.zone = Zone.create(loader.with_fresh_code(stage.with_player(loaded, player or {})), ZoneId(name), seed)
        self.zone.tracing = True
        self.history: list[Event] = []
        self.faults: list[Fault] = []
        self.ledger: list[Change] = []  # what a server would have saved
        self._departed: dict[int, tuple[int, Character]] = {}  # each with its tick
        self._after_commit: list[Input] = []
        self.players: list[ScriptedPlayer] = []
        self._allow_faults = allow_faults
        self._names: dict[int, str] = {}
        self._monsters: dict[str | int, WatchedMonster] = {}
        for body in self.zone.objects.by_id.values():
            self._meet(body)
        for cell in self._marks.get("@", []) if text_map is not None else [None]:
            self.add_player(cell)

    @property
    def player(self) -> ScriptedPlayer:
        assert self.players, "the map has no '@'; monsters sleep unless a player is near"
        return self.players[0]

    @property
    def time(self) -> float:
        return self.zone.tick / TICKS_PER_SECOND

    def __getitem__(self, name: str) -> WatchedMonster:
        """The one monster with that mark or kind."""
        found = self.monsters(name) or [it for it in self._monsters.values() if canonical(name) in (it.name, it.kind)]
        if len(found) != 1:
            raise KeyError(f"{len(found)} monsters are '{name}'; scene.monsters('{name}') lists them")
        return found[0]

    def monsters(self, name: str | None = None) -> list[WatchedMonster]:
        """The living ones; with a name, those of that mark or kind."""
        return [
            it for it in self._monsters.values() if it.alive and (not name or canonical(name) in (it.name, it.kind))
        ]

    def add_player(self, cell: Cell | None = None) -> ScriptedPlayer:
        """Named player, player2 and so on."""
        number = len(self.players) + 1
        name, where = (
            f"player{number if number > 1 else ''}",
            cell and Whereabouts(self.zone.plan.name, *cell, FULL, FULL),
        )
        players.join(self.zone, Character(number, name, whereabouts=where))
        if number not in self.zone.players:
            raise ValueError("The map has no free cell for another player.")
        self.players.append(ScriptedPlayer(self, name, self.zone.players[number]))
        self._meet(self.players[-1].body)
        self._take_in(Outcome(*self.zone.objects.end_tick()))  # or their first tick's events would go unseen
        return self.players[-1]

    def run(self, seconds: float = 0, *, ticks: int = 0) -> None:
        __tracebackhide__ = True
        for _ in range(ticks + to_ticks(seconds)):
            self.step()

    def run_until(self, condition: Callable[[], object], *, within: float = 10) -> float:
        """Gives the seconds that it took, and fails the test if `within` pass first."""
        __tracebackhide__ = True
        began = self.zone.tick
        while not condition():
            assert self.zone.tick - began < to_ticks(within), f"It did not happen within {within:g} seconds."
            self.step()
        return (self.zone.tick - began) / TICKS_PER_SECOND

    def reload(self) -> None:
        """As a live reload does, in one tick: brains start again from the top, scripts end, and globals are lost."""
        self.step(Checkpoint())
        world = self._loader.with_fresh_code(self.zone.world)
        before, self.zone = self.zone, checkpoint.restore(world, checkpoint.save(self.zone), reloading=True)
        self.zone.tracing = True
        for body in self.zone.objects.by_id.values():
            if isinstance(body, Actor) and isinstance(earlier := before.objects.by_id.get(body.id), Actor):
                body.decisions = earlier.decisions
            self._meet(body)

    def events(self, who: str | None = None, what: str | None = None, *, since: float = 0) -> list[Event]:
        return [it for it in self.history if who in (None, it.who) and what in (None, it.what) and it.time >= since]

    def step(self, *inputs: Input) -> Outcome:
        """One tick."""
        __tracebackhide__ = True
        sequels, self._after_commit = self._after_commit, []
        outcome = guarded_step(self.zone, (*sequels, *inputs))
        self._take_in(outcome)
        assert self._allow_faults or not outcome.faults, str(outcome.faults[0])
        return outcome

    def __str__(self) -> str:
        """The map as it is now."""
        grid, rows = self.zone.grid, []
        for y in range(grid.height):
            rows.append([".#~"[grid.terrain(x, y)] for x in range(grid.width)])
        for body in self.zone.objects.by_id.values():
            if body.placement or body.hp:
                rows[body.y][body.x] = "@" if isinstance(body, Actor) and body.player else self._names[body.id][0]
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
        near = self.players[0].cell if self.players else (0, 0)
        monsters = sorted(self._monsters.values(), key=lambda it: (not it.alive, it.distance_to(near)))
        for monster in monsters[:REPORTED_MONSTERS]:
            seen = gizmos.inspect(self.zone, monster.body)
            lines += [f"{monster.name}: {monster!r}", f"    waiting on  {seen.waiting_at}  {seen.waiting_on}"]
            lines += [f"    {tick / TICKS_PER_SECOND:6.2f}  {decision}" for tick, decision in seen.decisions]
        return "\n".join([*lines, "", "Last events:", *map(str, self.history[-REPORTED_EVENTS:])])

    def _saved(self, character_id: int) -> Character:
        """As the database would give one who has left."""
        left_at, character = self._departed[character_id]
        where = character.whereabouts
        assert where
        return replace(character, whereabouts=replace(where, condition=where.condition.after(self.zone.tick - left_at)))

    def _meet(self, body: Body) -> None:
        name = self.zone.world.looks[body.look].name
        if isinstance(body, Actor) and body.player:
            name = body.name
            self.players[body.player.character - 1]._follow(body.player)
        elif isinstance(body, Actor) and not body.placement:
            spawn = body.spawn if body.spawn and body.spawn.count == 1 else None
            marks = (mark for mark, cells in self._marks.items() if spawn and (spawn.area.x, spawn.area.y) in cells)
            name = next(marks, name)
            self._monsters.setdefault(spawn.key if spawn else body.id, WatchedMonster(self, name, body)).body = body
        self._names[body.id] = name

    def _take_in(self, outcome: Outcome) -> None:
        self.faults += outcome.faults
        self.ledger += outcome.changes
        self._after_commit += outcome.after_commit
        self._departed |= {character.id: (self.zone.tick, character) for character in outcome.departures}
        for values in outcome.events.values():
            self.history += in_words(self.zone.world, self.zone.tick, values, self._names)
        for arrival in outcome.arrivals:
            if (body := self.zone.objects.by_id[arrival.entrance[1]]).id not in self._names:
                self._meet(body)
                self.history.append(Event(self.time, self._names[body.id], "appear", body.cell))
        for character, values in outcome.private_events.items():
            for code, fields in op.read_events(values):
                if code in (op.APPLIED, op.REFUSED):
                    self.players[character - 1].answers[fields[0]] = code == op.APPLIED
        for character, message in outcome.messages:
            if isinstance(message, Panel):
                self.players[character - 1].panel = message if message.parts else None
            elif isinstance(message, Notice):
                self.players[character - 1].notices.append(message.text)
        for crossing in outcome.crossings:
            self.players[crossing.character - 1].travelled_to = crossing.zone
