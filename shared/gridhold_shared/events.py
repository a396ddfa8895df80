"""The frame: what a client is sent for each tick in which something that it sees has changed.

A frame is one flat msgpack array, `[tick, op, field, ..., op, field, ...]`. First come the client's private events,
then those of each chunk in view, then a snapshot (ENTER events) of each chunk that has just come into view.

Three rules keep a mirror exact whatever the order of the chunks:
1. All of an object's events in one tick are in the chunk where it began that tick.
2. An ENTER for an object that the mirror already holds is ignored.
3. After the frame, the mirror forgets every object that stands outside the view.
"""

from enum import IntEnum
from typing import Final, TypedDict

CHUNK_SIZE: Final = 16  # a client sees the 3x3 chunks around its player, so at least this many cells each way

# Plain integers, as the tick writes thousands of them. Ops 0 to 7 are a step in that direction, with the field: id.
LAST_STEP: Final = 7
ENTER: Final = 8  # id, kind, x, y, facing, state, hp, pace_ms, details (a map or nil)
LEAVE: Final = 9  # id
PLACE: Final = 10  # id, x, y, Travel
FACE: Final = 11  # id, direction
STATE: Final = 12  # id, State
PACE: Final = 13  # id, milliseconds per straight step
ATTACK: Final = 14  # id, skill: the wind-up begins, the way that it faces
INTERRUPT: Final = 15  # id: its wind-up was broken
HURT: Final = 16  # id, hp lost
HEAL: Final = 17  # id, hp gained
DETAILS: Final = 18  # id, details: replaces the whole map
SAY: Final = 19  # id, text
SWAP: Final = 20  # id, direction: moved one cell, without turning, by a player who took its place
# Private events
APPLIED: Final = 21  # seq
REFUSED: Final = 22  # seq
VIEW: Final = 23  # x and y of the chunk at the centre of the view
MANA: Final = 24  # mana, max_mana

FIELD_COUNTS: Final = (1,) * 8 + (9, 1, 4, 2, 2, 2, 2, 1, 2, 2, 2, 2, 2, 1, 1, 2, 2)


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
    """What only some objects have."""

    name: str  # in place of the kind's title
    level: int
    max_hp: int  # in place of the kind's
    effects: list[str]  # "slow", "poison"
    amount: int  # of gold on the ground
    uid: int  # of an item on the ground
    reserved: list[int]  # the only players who may pick this item up, for now
    flight: list[float]  # a projectile: the tick it was fired, from which x and y, and cells per second in x and y
    radius: float  # an area attack about to land
    ticks: list[int]  # that attack's first tick, and the tick it lands
    harmless: bool  # that attack cannot hurt a player


def in_view(view: tuple[int, int], x: int, y: int) -> bool:
    return abs(x // CHUNK_SIZE - view[0]) <= 1 and abs(y // CHUNK_SIZE - view[1]) <= 1
