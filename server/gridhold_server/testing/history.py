"""A zone's events in words."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from gridhold_server.model.world import World
from gridhold_shared import events as op
from gridhold_shared.clock import TICKS_PER_SECOND
from gridhold_shared.directions import Direction
from gridhold_shared.events import State

KINDS = (
    "step", "move", "swap", "turn", "state", "attack", "interrupt", "hurt", "heal", "say", "appear", "leave",
    *(it.name.lower() for code, it in op.OPS.items() if code >= op.FIRST_BOXED and not it.private),
)  # fmt: skip


class Event(NamedTuple):
    time: float  # seconds
    who: str  # a mark on the map, a player's name, or else the object's kind
    what: str  # one of KINDS
    value: Any = None

    def __str__(self) -> str:
        return f"{self.time:6.2f}  {self.who} {self.what} {'' if self.value is None else self.value}".rstrip()


def in_words(world: World, tick: int, values: list[Any], names: Mapping[int, str]) -> Iterator[Event]:
    for code, (body_id, *fields) in op.read_events(values):
        if meaning := _meaning(world, code, fields):
            yield Event(tick / TICKS_PER_SECOND, names[body_id], *meaning)


def _meaning(world: World, code: int, fields: list[Any]) -> tuple[str, Any] | None:
    match code:
        case _ if code <= op.LAST_STEP:
            return "step", Direction(code).name
        case op.PLACE:
            return "move", (fields[0], fields[1])
        case op.SWAP:
            return "swap", Direction(fields[0]).name
        case op.FACE:
            return "turn", Direction(fields[0]).name
        case op.STATE:
            return "state", State(fields[0]).name.lower()
        case op.ATTACK:
            return "attack", world.skill_infos[fields[0]].name
        case op.HURT | op.HEAL | op.SAY:
            return {op.HURT: "hurt", op.HEAL: "heal", op.SAY: "say"}[code], fields[0]
        case op.INTERRUPT | op.LEAVE:
            return "interrupt" if code == op.INTERRUPT else "leave", None
        case op.BECOME:
            return "become", world.looks[fields[0]].name
        case _ if code >= op.FIRST_BOXED:
            return op.OPS[code].name.lower(), fields[0] if len(fields) == 1 else tuple(fields) or None
    return None
