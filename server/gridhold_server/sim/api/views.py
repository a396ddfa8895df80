"""What a brain is given in place of another actor, so that it can read but not go round the rules."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Any

from gridhold_server.model.rules import Stats
from gridhold_server.model.specs import BrainedSpec, canonical
from gridhold_server.sim.api.coroutines import Mistake
from gridhold_server.sim.state.actors import Actor
from gridhold_shared.grid import Cell
from gridhold_shared.language import verbatim

_READABLE = "name, cell, hp, max_hp, level, alive, side, stats, effects and data"


class StatsView(Mapping[str, float]):
    __slots__ = ("_stats",)

    def __init__(self, values: Stats) -> None:
        self._stats = values

    def __getitem__(self, name: str) -> float:
        if type(name) is str and name in self._stats:
            return self._stats[name]
        if (key := canonical(str(name))) not in self._stats:
            raise UnknownStat(f"there is no stat {name!r}. There are: {', '.join(self._stats)}")
        return self._stats[key]

    def __setitem__(self, name: str, value: object) -> None:
        raise Mistake("a stat cannot be set, as it follows from class, level, equipment and effects; apply an effect")

    def __iter__(self) -> Iterator[str]:
        return iter(self._stats)

    def __len__(self) -> int:
        return len(self._stats)

    def __repr__(self) -> str:
        return repr(self._stats)


class UnknownStat(Mistake, KeyError):
    """A KeyError too, so that `get` and `in` work."""

    def __str__(self) -> str:
        return str(self.args[0])


class Player:
    """A player, or a monster of any side, that a brain has found. There is one for each, so `is` compares them."""

    __slots__ = ("_actor",)
    _actor: Actor

    def __init__(self, actor: Actor) -> None:
        object.__setattr__(self, "_actor", actor)

    @property
    def name(self) -> str:
        return verbatim(self._actor.name) if self._actor.player else self._actor.name

    @property
    def cell(self) -> Cell:
        return self._actor.x, self._actor.y

    @property
    def hp(self) -> int:
        return self._actor.hp

    @property
    def max_hp(self) -> int:
        return self._actor.max_hp

    @property
    def level(self) -> int:
        return self._actor.level

    @property
    def alive(self) -> bool:
        return self._actor.alive

    @property
    def side(self) -> str:
        return self._actor.side

    @property
    def stats(self) -> Stats:
        return StatsView(self._actor.stats)

    @property
    def effects(self) -> list[str]:
        return sorted(self._actor.effects)

    @property
    def data(self) -> Mapping[str, Any]:
        return data_of(self._actor)

    def __setattr__(self, name: str, value: object) -> None:
        raise Mistake(f"a brain cannot set a player's {name}; it can only read {_READABLE}, and use skills on them")

    def __repr__(self) -> str:
        return repr(self._actor)


def view_of(actor: Actor) -> Player:
    if actor.view is None:
        actor.view = Player(actor)
    view: Player = actor.view
    return view


def actor_of(target: Player) -> Actor:
    if type(target) is not Player:
        raise Mistake(f"expected a player, not {target!r}; search() gives one")
    return target._actor


def data_of(actor: Actor) -> Mapping[str, Any]:
    """The `data` table of a monster or NPC."""
    data: Mapping[str, Any] = frozen(actor.kind.spec.data if isinstance(actor.kind.spec, BrainedSpec) else {})
    return data


def frozen(value: Any) -> Any:
    """A change to it would be shared by all of its kind, and be lost with a reload."""
    if isinstance(value, Mapping):
        return MappingProxyType({key: frozen(each) for key, each in value.items()})
    return tuple(map(frozen, value)) if isinstance(value, list) else value
