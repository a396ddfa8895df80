"""Monsters and players, as a test sees them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any, Protocol

from gridhold_server.model.ledger import Variable
from gridhold_server.model.specs import Dose
from gridhold_server.sim import gizmos
from gridhold_server.sim.rules import belongings, combat, outfits, pets
from gridhold_server.sim.state.actors import Actor, PlayerState
from gridhold_server.sim.zone import Zone
from gridhold_server.testing.history import Event
from gridhold_server.testing.line import Line
from gridhold_shared.clock import TICK_MS
from gridhold_shared.directions import Direction
from gridhold_shared.errors import did_you_mean
from gridhold_shared.events import State
from gridhold_shared.grid import Cell
from gridhold_shared.messages import Gizmo
from gridhold_shared.panels import Dialogue, Panel
from gridhold_shared.trading import TradeView, trade_in


class Scene(Protocol):
    """The zone that an actor is in: a Scenario, or a ZoneView of a Playtest."""

    zone: Zone
    history: list[Event]

    @property
    def time(self) -> float: ...
    @property
    def now(self) -> datetime: ...
    @property
    def players(self) -> Sequence[WatchedPlayer]: ...
    def __getitem__(self, name: str) -> WatchedMonster: ...
    def monsters(self, name: str | None = None) -> list[WatchedMonster]: ...
    def events(self, who: str | None = None, what: str | None = None, *, since: float = 0) -> list[Event]: ...
    def run(self, seconds: float = 0, *, ticks: int = 0) -> None: ...
    def run_until(self, condition: Callable[[], object], *, within: float = 10) -> float: ...
    def report(self) -> str: ...


class WatchedActor:
    name: str
    body: Actor
    _scene: Scene

    @property
    def scene(self) -> Scene:
        return self._scene

    @property
    def cell(self) -> Cell:
        return self.body.cell

    @property
    def facing(self) -> Direction:
        return Direction(self.body.facing)

    @property
    def hp(self) -> int:
        return self.body.hp

    @hp.setter
    def hp(self, hp: int) -> None:
        if not 0 < hp <= self.max_hp:
            raise ValueError(f"hp can be set from 1 to {self.max_hp}; kill() takes the rest")
        self._zone_to_change().objects.set_hp(self.body, hp)

    def kill(self) -> None:
        """By nobody's blow. One tick passes."""
        self._settle()
        if self.alive:
            combat.wound(self._scene.zone, self.body, self.hp, None)
        self._scene.run(ticks=1)

    @property
    def max_hp(self) -> int:
        return self.body.max_hp

    @property
    def alive(self) -> bool:
        return self.body.alive

    @property
    def effects(self) -> list[str]:
        return sorted(self.body.effects)

    @property
    def stats(self) -> dict[str, float]:
        return dict(self.body.stats)

    def apply(self, effect: str, *, seconds: float | None = None) -> bool:
        """Set-up, which takes no time. False if it is immune."""
        zone = self._zone_to_change()
        require_known("effect", effect, zone.world.rules.effects)
        return combat.afflict(zone, self.body, [Dose(effect, seconds)], source=0)

    def distance_to(self, other: WatchedActor | Cell) -> float:
        return self.body.distance_to(*(other if isinstance(other, tuple) else other.cell))

    def __repr__(self) -> str:
        return repr(self.body)

    def _settle(self) -> None:
        """Only a player can be between zones."""

    def _zone_to_change(self) -> Zone:
        return self._scene.zone


class WatchedMonster(WatchedActor):
    """After a respawn, it is the new monster."""

    def __init__(self, scene: Scene, name: str, body: Actor) -> None:
        self._scene, self.name, self.body = scene, name, body

    @property
    def kind(self) -> str:
        return self.body.kind.name

    @property
    def home(self) -> Cell:
        return self.body.home

    @property
    def state(self) -> str:
        return self.body.state.name.lower()

    @property
    def target(self) -> WatchedPlayer | WatchedMonster | None:
        return self._as_watched(self.body.target)

    @property
    def owner(self) -> WatchedPlayer | WatchedMonster | None:
        return self._as_watched(self.body.owner)

    @property
    def side(self) -> str:
        return self.body.side

    @property
    def threat(self) -> dict[str, int]:
        return dict(gizmos.inspect(self._scene.zone, self.body).threat)

    @property
    def memory(self) -> dict[str, Any]:
        return dict(self.body.memory or {})

    @property
    def decisions(self) -> list[str]:
        return [text for _, text in gizmos.inspect(self._scene.zone, self.body).decisions]

    @property
    def gizmo(self) -> Gizmo:
        return gizmos.gizmo(self._scene.zone, self.body)

    def _as_watched(self, body: Actor | None) -> WatchedPlayer | WatchedMonster | None:
        others: list[WatchedPlayer | WatchedMonster] = [*self._scene.players, *self._scene.monsters()]
        return next((other for other in others if other.body is body), None)


class WatchedPlayer(WatchedActor):
    """What a test can see of a player."""

    def __init__(self, name: str, line: Line) -> None:
        """The view of the zone that they enter gives them their scene and body."""
        self.name, self._line = name, line
        self.travelled_to: str | None = None  # where a portal or script last sent them; in a Scenario they stay
        self.answers: dict[int, bool] = {}
        self._seq = 0

    def _follow(self, scene: Scene, player: PlayerState) -> None:
        """Their character has a new actor."""
        self._scene, self._player, self.body = scene, player, player.actor

    @property
    def zone(self) -> str:
        return self._scene.zone.id.map

    @property
    def panel(self) -> Panel | None:
        return self._line.panel

    @property
    def trade(self) -> TradeView | None:
        """As their panel shows it."""
        return trade_in(self.panel)

    @property
    def notices(self) -> list[str]:
        return self._line.notices

    @property
    def sounds(self) -> list[str]:
        return self._line.sounds

    @property
    def state(self) -> str:
        body, tick = self.body, self._scene.zone.tick
        moments = {"hit": body.staggered_until > tick, "attack": body.cast, "move": body.ready_ms > tick * TICK_MS}
        return "dead" if body.state is State.DEAD else next((name for name, now in moments.items() if now), "idle")

    @property
    def dialogue(self) -> Dialogue | None:
        return self.panel.as_dialogue() if self.panel and not self.panel.optional else None

    @property
    def mana(self) -> int:
        return self._player.mana

    @property
    def level(self) -> int:
        return self._player.level

    @property
    def xp(self) -> int:
        return self._player.xp

    @property
    def gold(self) -> int:
        return self._player.bag.gold

    @property
    def bag(self) -> Counter[str]:
        return self._player.bag.counts()

    @property
    def bank(self) -> Counter[str]:
        return self._player.bank.counts()

    @property
    def bank_gold(self) -> int:
        return self._player.bank.gold

    @property
    def look(self) -> str:
        """The sprite that others see."""
        return outfits.look_in(self._player, self._player.shown_outfit)

    @property
    def worn(self) -> list[str]:
        """The sprites that others see over it, the lowest first."""
        return outfits.layers_of(self._scene.zone, self._player, self._player.shown_outfit)

    @property
    def class_name(self) -> str | None:
        return self._player.hero_class.name or None

    @property
    def pets(self) -> list[str]:
        return [*pets.saved(self._scene.zone, self._player).elements()]

    @property
    def party(self) -> list[str]:
        """The members' names, in the order of joining."""
        return self._line.party()

    @property
    def guild(self) -> str | None:
        return self._player.guild or None

    @property
    def invitations(self) -> list[str]:
        return [invitation.text for invitation in self._line.invitations.values()]

    @property
    def heard(self) -> list[tuple[str, str, str]]:
        """The channel, sender and text of each line of chat."""
        return [(line.channel, line.sender, line.text) for line in self._line.heard]

    @property
    def equipped(self) -> list[str]:
        return sorted(item.kind for item in self._player.bag.items.values() if item.slot)

    @property
    def skills(self) -> list[str]:
        return list(belongings.skills_of(self._scene.zone, self._player))

    @property
    def goals(self) -> list[str]:
        return [*map(self._line.language, belongings.summary(self._scene.zone, self._player).goals)]

    def __getitem__(self, variable: str) -> Variable:
        return self._player.bag.variables.get(variable, 0)

    def __contains__(self, variable: str) -> bool:
        return variable in self._player.bag.variables

    def _settle(self) -> None:
        self._line.settle()

    def _zone_to_change(self) -> Zone:
        self._settle()
        assert self.body.present, f"{self.name} has left"
        return self._scene.zone


def require_known(what: str, name: str, known: Any) -> None:
    assert name in known, f"There is no {what} '{name}'.{did_you_mean(name, known)}"
