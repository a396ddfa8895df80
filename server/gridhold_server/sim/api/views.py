"""What a brain is given in place of another actor, so that it can read but not go round the rules."""

from gridhold_server.sim.api.coroutines import Mistake
from gridhold_server.sim.state.actors import Actor
from gridhold_shared.grid import Cell

_READABLE = "name, cell, hp, max_hp, level and alive"


class Player:
    """Someone whom a brain has found. There is one of these for each, so `is` compares them."""

    __slots__ = ("_actor",)
    _actor: Actor

    def __init__(self, actor: Actor) -> None:
        object.__setattr__(self, "_actor", actor)

    @property
    def name(self) -> str:
        return self._actor.name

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
        return self._actor.player.level if self._actor.player else 1

    @property
    def alive(self) -> bool:
        return self._actor.alive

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
