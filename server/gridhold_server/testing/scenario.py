import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from os import PathLike
from pathlib import Path
from typing import Any

from gridhold_server.content.manifest import STARTER
from gridhold_server.model.inputs import Act, BeginTrade, Checkpoint, Input, Join, Leave, Reply, RunCommand, SetClock
from gridhold_server.model.ledger import Character, Opening, Whereabouts
from gridhold_server.model.specs import canonical
from gridhold_server.sim import checkpoint
from gridhold_server.sim.rules import players, screens
from gridhold_server.sim.state.outcome import Claim, Outcome, Ranking
from gridhold_server.sim.zone import Zone
from gridhold_server.testing import stage
from gridhold_server.testing.actors import require_known
from gridhold_server.testing.fellowships import Fellowships
from gridhold_server.testing.guard import guarded_step
from gridhold_server.testing.line import Line
from gridhold_server.testing.scripted_player import ScriptedPlayer
from gridhold_server.testing.timeline import DEFAULT_NOW, Dial, Pulse
from gridhold_server.testing.variables import SavedVariables
from gridhold_server.testing.zone_view import ZoneView
from gridhold_shared.errors import did_you_mean
from gridhold_shared.grid import Cell
from gridhold_shared.messages import Notice
from gridhold_shared.panels import Panel
from gridhold_shared.requests import AnyIntent

FULL = 10**10  # health and mana are cut down to their maximum


class Scenario(ZoneView):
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
        now: str | datetime = DEFAULT_NOW,
        player: dict[str, Any] | None = None,
        objects: Sequence[dict[str, Any]] = (),
        safe: bool = False,
        pvp: bool = False,
        allow_faults: bool = False,
        **marks: str | dict[str, Any],
    ) -> None:
        loader = self._loader = stage.loader_for(Path(world or STARTER))
        loaded, name, cells = loader.world, canonical(zone or loader.world.start_zone), dict[str, list[Cell]]()
        if text_map is not None:
            legend = {canonical(mark): meaning for mark, meaning in marks.items()}
            settings = {"marks": legend, "objects": list(objects), "safe": safe, "pvp": pvp}
            (loaded, cells), name = stage.with_text_map(loader, text_map, settings), stage.ZONE
            loaded = replace(loaded, start_zone=name)  # for schedules that name no zone
        elif name not in loaded.zones:
            raise ValueError(f"There is no zone '{name}'.{did_you_mean(name, loaded.zones)}")
        self._departed: dict[int, tuple[int, Character]] = {}  # each with its tick
        self._after_commit: list[Input] = []
        self._players: dict[int, ScriptedPlayer] = {}
        self._lines: dict[int, Line] = {}
        self._allow_faults = allow_faults
        self._trades_asked: set[tuple[int, int]] = set()  # who, and of whom
        self._fellowships = Fellowships()
        self._claims: dict[str, int] = {}
        loaded, dial = loader.with_fresh_code(stage.with_player(loader, loaded, player or {})), Dial(loaded.timezone)
        dial.set(now, 0)
        created = Zone.create(loaded, loaded.zones[name].first_id, seed, opening=Opening(unix_ms=dial.began_ms))
        super().__init__(Pulse(dial, lambda: self.zone.tick, self.step), created, self._players, cells)
        for cell in cells.get("@", []) if text_map is not None else [None]:
            self.add_player(cell)

    @property
    def players(self) -> list[ScriptedPlayer]:
        """With those who have left."""
        return list(self._players.values())

    @property
    def player(self) -> ScriptedPlayer:
        assert self.players, "the map has no '@'; monsters sleep unless a player is near"
        return self.players[0]

    @property
    def world(self) -> SavedVariables:
        """The world's variables."""
        return SavedVariables(lambda: self.zone.shared.variables, lambda *pair: self._set(self.zone.shared, *pair))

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
        self._lines[number] = _DirectLine(self, number)
        self._players[number] = ScriptedPlayer(name, self._lines[number])
        self._meet(self.zone.players[number].actor)
        self._lines[number].hear(screens.panel_of(self.zone, self.zone.players[number]))
        self._take_in(Outcome(*self.zone.objects.end_tick()))  # or their first tick's events would go unseen
        return self.players[-1]

    def reload(self) -> None:
        """As a live reload does, in one tick: brains start again from the top, scripts end, and globals are lost."""
        self.step(Checkpoint())
        world = self._loader.with_fresh_code(self.zone.world)
        self._watch(checkpoint.restore(world, checkpoint.save(self.zone), reloading=True))

    def step(self, *inputs: Input) -> Outcome:
        """One tick."""
        __tracebackhide__ = True
        sequels, self._after_commit = self._after_commit, []
        if self._pulse.dial.began_ms != self.zone.began_ms:
            sequels.insert(0, SetClock(self._pulse.dial.unix_ms(self.zone.tick + 1)))
        outcome = guarded_step(self.zone, (*sequels, *inputs))
        self._take_in(outcome)
        assert self._allow_faults or not outcome.faults, str(outcome.faults[0])
        return outcome

    def _could_be_player(self, name: str) -> bool:
        return bool(re.fullmatch(r"player([2-9]|[1-9]\d+)?", name))

    def _ask_to_trade(self, character: int, name: str) -> None:
        """As the host would, but no invitation lapses."""
        numbers = {player.name: number for number, player in self._players.items()}
        require_known("player", name.lower(), numbers)
        partner = numbers[name.lower()]
        if (partner, character) in self._trades_asked:
            self._trades_asked.remove((partner, character))
            self.step(BeginTrade(character, partner))
            return
        if obstacle := self.zone.trade_obstacle(character, partner):
            self._lines[character].hear(Notice(tone="error", text=obstacle))
        else:
            self._trades_asked.add((character, partner))
        self.step()

    def _change_fellowship(self, character: int, command: str, text: str) -> None:
        assert getattr(self.zone.world.features, command), f"This world has switched /{command} off."
        self._fellowships.obey(character, command, text, {it.name: key for key, it in self._players.items()})
        self.step(*map(self._fellowships.input_for, self.zone.players))

    def _saved(self, character_id: int) -> Character:
        """As the database would give one who has left."""
        left_at, character = self._departed[character_id]
        where = character.whereabouts
        assert where
        condition = replace(where.condition.after(self.zone.tick - left_at), fares=())  # here no journey is called off
        return replace(character, whereabouts=replace(where, condition=condition))

    def _reply(self, number: int, question: Ranking | Claim) -> Reply:
        """As the database would."""
        if isinstance(question, Claim):
            return Reply(number, won=self._claims.setdefault(question.name, question.character) == question.character)
        everyone = {key: character for key, (_, character) in self._departed.items()}
        everyone |= {key: players.as_character(player) for key, player in self.zone.players.items()}
        values = ((it.name, it.bag.variables.get(question.variable)) for _, it in sorted(everyone.items()))
        ranking = sorted(((name, value) for name, value in values if type(value) is int), key=lambda pair: -pair[1])
        return Reply(number, ranking=tuple(ranking[: question.most]))

    def _take_in(self, outcome: Outcome) -> None:
        super()._take_in(outcome)
        self._after_commit += outcome.after_commit
        self._departed |= {character.id: (self.zone.tick, character) for character in outcome.departures}
        for character, message in outcome.messages:
            self._lines[character].hear(message)
        self._after_commit += (self._reply(*asked) for asked in outcome.questions)
        for text in outcome.announcements:
            for character in self.zone.players:
                self._lines[character].hear(Notice(tone="announcement", text=text))


class _DirectLine(Line):
    """Straight into the zone's inputs."""

    crosses_portals = False

    def __init__(self, scene: Scenario, character: int) -> None:
        super().__init__()
        self._scene, self._character = scene, character
        self.language = scene.zone.world.edition().language

    def hear(self, message: object) -> None:
        if isinstance(message, Notice | Panel) and (self.language.of_world or self.language.of_engine):
            message = type(message).model_validate(message.model_dump(context=self.language))
        super().hear(message)

    def act(self, intent: AnyIntent) -> None:
        self._scene.step(Act(self._character, intent))

    def command(self, text: str) -> None:
        name, _, rest = text.partition(" ")
        if name == "trade" and ("command", name) not in self._scene.zone.world.scripts:
            self._scene._ask_to_trade(self._character, rest.strip())
        elif name.removeprefix("/") in ("party", "guild") and ("command", name) not in self._scene.zone.world.scripts:
            self._scene._change_fellowship(self._character, name.removeprefix("/"), rest)
        else:
            self._scene.step(RunCommand(self._character, name, rest))

    def party(self) -> list[str]:
        return [self._scene._players[member].name for member in self._scene._fellowships.party_of(self._character)]

    def leave(self) -> None:
        self._scene.step(Leave(self._character))

    def join(self) -> None:
        self._scene.step(Join(self._scene._saved(self._character)), self._scene._fellowships.input_for(self._character))

    def settle(self) -> None:
        pass
