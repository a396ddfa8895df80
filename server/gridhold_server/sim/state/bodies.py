"""The objects of a zone. They are plain data, so that a checkpoint can save them; the rules live elsewhere."""

from __future__ import annotations

import math
from collections import deque
from typing import Any, NamedTuple

from gridhold_server.model.ledger import Character, Item, Variable, Whereabouts
from gridhold_server.model.specs import CreatureSpec, PlayerSpec
from gridhold_server.model.world import PLAYER_LOOK, MonsterKind, Placement, Skill, Spawn
from gridhold_shared.events import ENTER, Details, State
from gridhold_shared.grid import Cell
from gridhold_shared.requests import AnyIntent

LONG_AGO = -1_000_000


class Chunk:
    __slots__ = ("around", "bodies", "events", "players", "watchers", "x", "y")

    def __init__(self, x: int, y: int) -> None:
        self.x, self.y = x, y
        self.around: tuple[Chunk, ...] = ()  # the 3x3 view from here
        self.bodies: dict[int, Body] = {}
        self.players: dict[int, Player] = {}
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
        return math.sqrt((self.x - x) ** 2 + (self.y - y) ** 2)

    def entrance(self) -> tuple[Any, ...]:
        """The ENTER event that shows it as it is now."""
        return ENTER, self.id, self.look, self.x, self.y, self.facing, self.state, self.hp, self.pace_ms, self.details


class Cast(NamedTuple):
    """An attack that is winding up."""

    skill: Skill
    direction: int
    aim: Cell
    lands_at: int
    warning: int  # the id of the object that marks its area, or 0


class Effect(NamedTuple):
    strength: float
    ends_at: int
    pulses_at: int
    source: int


class Creature(Body):
    __slots__ = (
        "attack", "cast", "cooldowns", "defence", "effects", "max_hp", "ready_ms", "spec", "staggered_until",
        "steady_until",
    )  # fmt: skip

    def __init__(self, look: int, spec: CreatureSpec, hp: int) -> None:
        super().__init__(look)
        self.spec = spec
        self.hp = self.max_hp = hp
        self.attack = spec.attack
        self.defence = spec.defence
        self.ready_ms = 0  # the zone time at which its last step ends
        self.cast: Cast | None = None
        self.cooldowns: dict[str, int] = {}  # the tick at which each skill is ready
        self.effects: dict[str, Effect] = {}
        self.staggered_until = 0
        self.steady_until = 0  # it cannot be staggered again before this tick

    @property
    def alive(self) -> bool:
        return self.hp > 0

    def pace_at(self, speed: float) -> int:
        slow = self.effects.get("slow")
        return round(1000 / (speed * slow.strength if slow else speed))


class Player(Creature):
    """A player's body. A brain may read its `name`, `cell`, `hp`, `max_hp`, `level` and `alive`."""

    __slots__ = (
        "bag", "character", "combo", "died_at", "fought_at", "gold", "intents", "level", "mana", "max_mana", "name",
        "onlookers", "present", "recovering", "saved", "stood_at", "variables", "wakes_at", "xp",
    )  # fmt: skip

    spec: PlayerSpec

    def __init__(self, character: Character, spec: PlayerSpec) -> None:
        super().__init__(PLAYER_LOOK, spec, spec.hp)
        self.character = character.id
        self.name = character.name
        self.gold = character.gold
        self.xp = character.xp
        self.bag: dict[int, Item] = {item.uid: item for item in character.items}
        self.variables: dict[str, Variable] = dict(character.variables)
        self.saved: Whereabouts | None = character.whereabouts
        self.level = 1
        self.mana = self.max_mana = spec.mana
        self.present = True  # False once it has left the zone
        self.intents: deque[AnyIntent] = deque()
        self.combo: tuple[str, str, int] | None = None  # the bar's skill, the next hit, and the last tick for it
        self.fought_at = self.died_at = LONG_AGO
        self.wakes_at = "start"  # after its death
        self.stood_at: Cell | None = None  # where it chose to be, while others have moved it from there
        self.recovering = False
        self.onlookers: dict[int, Mob] = {}  # monsters that wait for it to move

    @property
    def alive(self) -> bool:
        return self.hp > 0 and self.present

    def __repr__(self) -> str:
        return f"<player {self.name} at {self.cell}, {self.hp}/{self.max_hp} hp>"


class Mob(Creature):
    """A monster's body. Its brain sees it through the Monster API."""

    __slots__ = (
        "asleep", "decisions", "helpers", "home", "kind", "memory", "resume_state", "return_by", "rewards",
        "shunned", "spawn", "stuck_since", "summoner", "summons", "target", "threat",
    )  # fmt: skip

    def __init__(self, kind: MonsterKind, home: Cell, spawn: Spawn | None) -> None:
        super().__init__(kind.look, kind.spec, kind.spec.hp)
        self.kind = kind
        self.home = home
        self.spawn = spawn
        self.pace_ms = self.pace_at(kind.spec.speed)
        self.facing = spawn.facing if spawn else 4
        self.target: Player | None = None
        self.threat: dict[int, int] = {}  # by player id; empty while there is no target
        self.helpers: dict[int, int] | None = None  # by id, the tick at which each last helped to bring it down
        self.rewards = True  # whether its death pays
        self.memory: dict[str, Any] | None = None
        self.summoner = 0
        self.summons: tuple[int, ...] = ()
        self.resume_state = State.IDLE  # after a stagger
        self.stuck_since: int | None = None
        self.return_by = 0  # while it returns, the tick by which it is home whatever is in the way
        self.shunned: tuple[int, int, int] | None = None  # whom it could not get to, on which spot, until when
        self.asleep = True
        self.decisions: deque[tuple[int, str]] | None = None  # only for gizmos, so not saved

    def __repr__(self) -> str:
        return f"<{self.kind.name} {self.id} at {self.cell}, {self.hp}/{self.max_hp} hp, {self.state.name.lower()}>"


class Blow(NamedTuple):
    """What an attack does to whoever it meets. It is fixed when the attack is made."""

    attacker: int
    by_player: bool
    damage: int
    heal: int
    effects: tuple[tuple[str, float, int], ...]  # name, strength, ticks


class Projectile(Body):
    __slots__ = ("blow", "course", "flown", "speed")

    def __init__(self, look: int, blow: Blow, course: list[tuple[float, int]], speed: float) -> None:
        super().__init__(look)
        self.blow = blow
        self.course = course  # the distance and spot of each cell still ahead, the last first
        self.speed = speed  # cells per tick
        self.flown = 0.0


class GroundItem(Body):
    """An item, or with no kind a pile of gold."""

    __slots__ = ("kind", "reserved_for", "stored")

    details: Details

    def __init__(self, look: int, kind: str, details: Details, *, stored: Cell | None) -> None:
        super().__init__(look, details)
        self.kind = kind
        self.stored = stored  # if a player dropped it, the cell where the database has it
        self.reserved_for: tuple[int, ...] = ()  # characters


class Fixture(Body):
    """An NPC, a chest or a door."""

    __slots__ = ("placement",)

    def __init__(self, placement: Placement) -> None:
        super().__init__(placement.look)
        self.placement = placement
