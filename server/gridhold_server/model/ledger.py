"""What outlives a zone: characters, and the entries that record each change to what they own."""

from dataclasses import dataclass, field
from typing import Final

MAX_GOLD: Final = 999_999_999
MAX_XP: Final = 2_000_000_000

Variable = bool | int | str


@dataclass(frozen=True, slots=True)
class Item:
    uid: int  # unique in the game for ever
    kind: str
    equipped: bool = False


@dataclass(frozen=True, slots=True)
class Whereabouts:
    zone: str
    x: int
    y: int
    hp: int  # 0 while dead
    mana: int


@dataclass(frozen=True, slots=True)
class Character:
    """A player as stored. A new one has no whereabouts."""

    id: int
    name: str
    gold: int = 0
    xp: int = 0
    items: tuple[Item, ...] = ()
    variables: dict[str, Variable] = field(default_factory=dict)
    whereabouts: Whereabouts | None = None


@dataclass(frozen=True, slots=True)
class Held:
    character: int
    equipped: bool = False


@dataclass(frozen=True, slots=True)
class Dropped:
    """On the ground, where a player left it. A monster's loot is not stored until someone picks it up."""

    zone: str
    x: int
    y: int


@dataclass(frozen=True, slots=True)
class ItemMoved:
    """With no source the item is created, and with no destination it is destroyed."""

    uid: int
    kind: str
    source: Held | Dropped | None
    destination: Held | Dropped | None


@dataclass(frozen=True, slots=True)
class GoldChanged:
    """A positive amount is created, and a negative one destroyed."""

    character: int
    amount: int


@dataclass(frozen=True, slots=True)
class XpGained:
    character: int
    amount: int


@dataclass(frozen=True, slots=True)
class VariableSet:
    character: int
    name: str
    value: Variable | None  # None deletes it


@dataclass(frozen=True, slots=True)
class Located:
    character: int
    whereabouts: Whereabouts


Change = ItemMoved | GoldChanged | XpGained | VariableSet | Located


@dataclass(frozen=True, slots=True)
class Entry:
    """One zone's changes in one tick. They commit together or not at all."""

    zone: str
    changes: tuple[Change, ...]
