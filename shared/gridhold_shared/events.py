"""The frame: what a client is sent for each tick in which something that it sees has changed.

A frame is one flat msgpack array, `[tick, op, field, ..., op, field, ...]`. First come the client's private events,
then those of each chunk in view, then a snapshot (ENTER events) of each chunk that has just come into view.

Three rules keep a mirror exact whatever the order of the chunks:
1. All of an object's events in one tick are in the chunk where it began that tick.
2. An ENTER for an object that the mirror already holds is ignored.
3. After the frame, the mirror forgets every object that stands outside the view.
"""

from collections.abc import Iterator
from enum import IntEnum
from typing import Any, Final, NamedTuple, TypedDict

CHUNK_SIZE: Final = 16  # a client sees the 3x3 chunks around its player, so at least this many cells each way
FIRST_BOXED: Final = 25  # from this op on the fields are in one array, so a reader can skip an op, or its newer fields


class Op(NamedTuple):
    name: str
    fields: tuple[str, ...]  # the sort of each, by which recording_checks.py checks it
    private: bool  # for one client, and not recorded. Any other op is about the object that its first field names


OPS: Final[dict[int, Op]] = {}


def declare(code: int, name: str, fields: str, *, private: bool = False) -> int:
    """Gives a plain integer, as the tick writes thousands of them."""
    assert code not in OPS and (private or fields.startswith("id"))
    OPS[code] = Op(name, tuple(fields.split()), private)
    return code


for _code, _way in enumerate(("N", "NE", "E", "SE", "S", "SW", "W", "NW")):
    declare(_code, f"STEP {_way}", "id")
LAST_STEP: Final = 7
ENTER: Final = declare(8, "ENTER", "id kind x y direction state number number details")  # its hp and pace_ms
LEAVE: Final = declare(9, "LEAVE", "id")
PLACE: Final = declare(10, "PLACE", "id x y travel")
FACE: Final = declare(11, "FACE", "id direction")
STATE: Final = declare(12, "STATE", "id state")
PACE: Final = declare(13, "PACE", "id number")  # milliseconds per straight step
ATTACK: Final = declare(14, "ATTACK", "id skill")  # the wind-up begins, the way that it faces
INTERRUPT: Final = declare(15, "INTERRUPT", "id")  # its wind-up was broken
HURT: Final = declare(16, "HURT", "id number")  # hp lost
HEAL: Final = declare(17, "HEAL", "id number")  # hp gained
DETAILS: Final = declare(18, "DETAILS", "id details")  # replaces the whole map
SAY: Final = declare(19, "SAY", "id text")
SWAP: Final = declare(20, "SWAP", "id direction")  # moved one cell, without turning, by a player who took its place
APPLIED: Final = declare(21, "APPLIED", "number", private=True)  # seq
REFUSED: Final = declare(22, "REFUSED", "number", private=True)  # seq
VIEW: Final = declare(23, "VIEW", "number number", private=True)  # x and y of the chunk at the centre of the view
MANA: Final = declare(24, "MANA", "number number", private=True)  # mana, max_mana
COOLDOWN: Final = declare(25, "COOLDOWN", "skill number", private=True)  # milliseconds left, told after a scene
BECOME: Final = declare(26, "BECOME", "id kind")  # a player has taken up a class
OUTCOME: Final = declare(27, "OUTCOME", "id text")  # of a hit, before any HURT: critical, miss, absorbed or immune

_FIELD_COUNTS: Final = {code: len(OPS[code].fields) for code in range(FIRST_BOXED)}


def event(code: int, *fields: Any) -> tuple[Any, ...]:
    """The values that stand for an event in a frame."""
    return (code, fields) if code >= FIRST_BOXED else (code, *fields)


def read_events(values: list[Any], at: int = 0) -> Iterator[tuple[int, list[Any]]]:
    """Each op from that place on, with its fields. Ops and fields that this release does not know are left out."""
    end = len(values)
    while at < end:
        code, first = values[at], at + 1
        if code < FIRST_BOXED:
            at = first + _FIELD_COUNTS[code]
            yield code, values[first:at]
        else:
            box, at = values[first], first + 1
            if code in OPS:
                yield code, list(box[: len(OPS[code].fields)])


class State(IntEnum):
    """MOVE, JUMP and a player's ATTACK and HIT last a moment, so they are not sent: the event that starts them is."""

    IDLE = 0
    PATROL = 1
    CHASE = 2
    ATTACK = 3
    FLEE = 4
    RETURN = 5
    HIT = 6
    DEAD = 7
    MOVE = 8
    JUMP = 9
    OPEN = 10  # a door; any other state of a door is closed


class Travel(IntEnum):
    TELEPORT = 0
    JUMP = 1
    SWAP = 2  # how a mirror reports SWAP, which has an op of its own because crowds are full of them
    FLIGHT = 3


class Details(TypedDict, total=False):
    """What only some objects have. A newer server may add keys."""

    name: str  # in place of the kind's title
    level: int
    max_hp: int  # in place of the kind's
    effects: list[str]  # keys of the catalogue's effects
    doses: list[list[int]]  # for each of those, the tick at which it ends, and its stacks
    blocks: list[str]  # what they keep it from doing: move, attack, cast (a skill with a cost) or use (an item)
    side: str  # in place of the kind's
    owner: int  # of a pet
    guild: str  # of a player
    look: str  # a sprite, in place of the kind's
    worn: list[str]  # sprites to draw over it, the lowest first
    amount: int  # of gold, or in a stack, on the ground
    uid: int  # of an item on the ground
    reserved: list[int]  # the only players who may pick this item up, for now
    flight: list[float]  # a projectile: the tick it was fired, from which x and y, and cells per second in x and y
    radius: float  # an area attack about to land
    ticks: list[int]  # that attack's first tick, and the tick it lands
    harmless: bool  # that attack cannot hurt a player


def in_view(view: tuple[int, int], x: int, y: int) -> bool:
    return abs(x // CHUNK_SIZE - view[0]) <= 1 and abs(y // CHUNK_SIZE - view[1]) <= 1
