"""The objects of a zone. They are plain data, so that a checkpoint can save them; the rules live elsewhere."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from gridhold_server.model.ledger import Item
from gridhold_server.model.rules import Stats
from gridhold_server.model.specs import Dose
from gridhold_server.model.world import Placement
from gridhold_shared.directions import Direction
from gridhold_shared.events import ENTER, Details, State
from gridhold_shared.grid import Cell


class Chunk:
    __slots__ = ("around", "bodies", "events", "sides", "watchers", "x", "y")

    def __init__(self, x: int, y: int) -> None:
        self.x, self.y = x, y
        self.around: tuple[Chunk, ...] = ()  # the 3x3 view from here
        self.bodies: dict[int, Body] = {}
        self.sides: dict[str, dict[int, Any]] = {}  # its actors, by side and id
        self.watchers = 0  # players who see it
        self.events: list[Any] = []


class Body:
    """What clients can see of any object. Change these fields through the ObjectManager, which tells them."""

    __slots__ = ("chunk", "details", "facing", "hp", "id", "look", "origin", "pace_ms", "spot", "state", "x", "y")

    id: int
    x: int
    y: int
    spot: int
    chunk: Chunk
    origin: Chunk  # where it began this tick, which is where this tick's events about it go
    placement: Placement | None = None  # if it stands on the map to be used

    def __init__(self, look: int, details: Details | None = None) -> None:
        self.look = look
        self.facing = 4
        self.state = State.IDLE
        self.hp = 0
        self.pace_ms = 0
        self.details = details

    @property
    def cell(self) -> Cell:
        return self.x, self.y

    def distance_to(self, x: int, y: int) -> float:
        across, down = self.x - x, self.y - y
        return math.sqrt(across * across + down * down)

    def entrance(self) -> tuple[Any, ...]:
        """The ENTER event that shows it as it is now."""
        return ENTER, self.id, self.look, self.x, self.y, self.facing, self.state, self.hp, self.pace_ms, self.details


class Fighter(NamedTuple):
    """An actor at one moment, as a damage formula sees it."""

    name: str
    kind: str  # a monster's, or "player"
    class_name: str | None
    side: str
    level: int
    hp: int
    max_hp: int
    cell: Cell
    facing: Direction
    stats: Stats
    effects: tuple[str, ...]
    stacks: Mapping[str, int]  # of each of those


class SkillFacts(NamedTuple):
    """A skill, as a damage formula sees it."""

    name: str
    damage: int
    tags: tuple[str, ...]
    shape: str
    cost: int


class Blow(NamedTuple):
    """What an attack does to whoever it meets. It is fixed when the attack is made."""

    attacker: int
    principal: int  # the attacker, or its owner
    side: str
    damage: int  # before the victim's defence
    is_friendly: bool = False
    heal: int = 0
    doses: tuple[Dose, ...] = ()
    own_doses: tuple[Dose, ...] = ()  # for the attacker, if it hurts someone
    maker: Fighter | None = None  # these two only in a world with a formula
    skill: SkillFacts | None = None


class Projectile(Body):
    __slots__ = ("blow", "course", "flown", "speed")

    def __init__(self, look: int, blow: Blow, course: list[tuple[float, int]], speed: float) -> None:
        super().__init__(look)
        self.blow = blow
        self.course = course  # the distance and spot of each cell still ahead, the last first
        self.speed = speed  # cells per tick
        self.flown = 0.0


class GroundItem(Body):
    """An item, or with none a pile of gold. An item with a cell was dropped, and so the zone's ground holds it."""

    __slots__ = ("item", "reserved_for")
    details: Details

    def __init__(self, look: int, item: Item | None, details: Details) -> None:
        super().__init__(look, details)
        self.item = item
        self.reserved_for: tuple[int, ...] = ()  # characters


class Fixture(Body):
    """A chest, or one leaf of a door."""

    __slots__ = ("closes_at", "placement")

    def __init__(self, look: int) -> None:
        super().__init__(look)
        self.closes_at = 0  # the tick before which it stays open
