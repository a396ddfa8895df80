"""What outlives a zone: holders, characters, and the entries that record each change to what they own."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Final, NamedTuple

from gridhold_shared.grid import Cell
from gridhold_shared.language import Kept

MAX_GOLD: Final = 999_999_999
MAX_XP: Final = 2_000_000_000
MAX_NUMBER: Final = 2**63 - 1  # in a variable
TRADES_KEPT: Final = 50  # of each character
ITS_SLOT: Final = "?"  # of an item that was saved as worn before slots were saved: whichever slot its kind has

# These are variables, so that they commit with the rest of a reward. An author's own have no colon.
CLASS: Final = "class:"
LOOK: Final = "look:"
BAR: Final = "bar:"
PET_PREFIX: Final = "pet:"
SKILL_PREFIX: Final = "skill:"
GOAL_PREFIX: Final = "goal:"
TRADES: Final = "trades:"  # how many they have made
OPEN_PREFIX: Final = "open:"  # these three are a zone's
SHOWN_PREFIX: Final = "shown:"
FIRED_PREFIX: Final = "fired:"

Variable = bool | int | Kept


class Holder(NamedTuple):
    """Whatever owns items, gold or variables. A character's or a zone's is written only by that one's zone."""

    kind: str
    character: int = 0
    zone: str = ""


WORLD: Final = Holder("world")
CLAIMS: Final = Holder("claims")  # each variable holds the character that won it


def bag_of(character: int) -> Holder:
    """With the character's purse and variables."""
    return Holder("bag", character=character)


def bank_of(character: int) -> Holder:
    return Holder("bank", character=character)


def trades_of(character: int) -> Holder:
    """Each variable tells one of their latest trades, as JSON."""
    return Holder("trades", character=character)


def lost_of(character: int) -> Holder:
    """What they dropped in copies that have closed. Any zone may add to it, and only their own takes from it."""
    return Holder("lost", character=character)


def ground_of(zone: str) -> Holder:
    """What players have dropped. A monster's loot has no holder until someone picks it up."""
    return Holder("ground", zone=zone)


def variables_of(zone: str) -> Holder:
    return Holder("zone", zone=zone)


@dataclass(frozen=True, slots=True)
class Item:
    uid: int  # unique in the game for ever
    kind: str
    slot: str = ""  # in which it is worn
    cell: Cell | None = None  # on which it was dropped
    dropped_by: int = 0
    count: int = 1  # over 1, it is a stack


@dataclass(frozen=True, slots=True)
class Contents:
    """A holder as stored."""

    items: tuple[Item, ...] = ()
    gold: int = 0
    variables: dict[str, Variable] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Opening:
    """What a zone begins with."""

    ground: Contents = field(default_factory=Contents)
    own: Contents = field(default_factory=Contents)
    shared: Contents = field(default_factory=Contents)  # the world's
    unix_ms: int = 0
    disabled: frozenset[str] = frozenset()  # brains and scripts that hung in another copy of the map


@dataclass(frozen=True, slots=True)
class SavedEffect:
    name: str
    changes: dict[str, Any]  # its dose's, to the numbers of the effect
    ends_in: int
    pulses_in: int
    stacks: int = 1
    absorbed: int = 0


class Fare(NamedTuple):
    """What a script took for a journey, to be given back if that is called off."""

    gold: int = 0
    items: tuple[tuple[str, int], ...] = ()  # kind and count


class WayBack(NamedTuple):
    """Where somebody stood as they went into a copy of a zone."""

    zone: str
    x: int
    y: int


@dataclass(frozen=True, slots=True)
class Condition:
    """What wears off, in ticks from when it was saved. It is saved so that leaving a zone escapes none of it."""

    cooldowns: dict[str, int] = field(default_factory=dict)
    effects: tuple[SavedEffect, ...] = ()
    wakes_in: int = 0  # of the dead
    wakes_at: str = "start"
    fares: tuple[Fare, ...] = ()  # of journeys not yet made. If a crash ends the wait, they come back at the next login
    pets: tuple[tuple[str, int], ...] = ()  # the kind and health of those that are hurt
    way_back: WayBack | None = None  # while they are in a copy: where they arrive if it is gone

    def after(self, ticks: int) -> "Condition":
        """Once that long has passed offline. Effects stand still meanwhile, or a poison could be waited out."""
        cooldowns = {skill: left - ticks for skill, left in self.cooldowns.items() if left > ticks}
        return replace(self, cooldowns=cooldowns, wakes_in=max(0, self.wakes_in - ticks))


@dataclass(frozen=True, slots=True)
class Whereabouts:
    zone: str  # a map: copies of it are not saved
    x: int
    y: int
    hp: int  # 0 while dead
    mana: int
    condition: Condition = field(default_factory=Condition)


class Outfit(NamedTuple):
    """What others may see of a character's things."""

    look: str = ""  # the sprite that they have chosen
    items: tuple[str, ...] = ()  # the kinds that they wear


@dataclass(frozen=True, slots=True)
class Character:
    """A player as stored, or on the way from one zone to another. A new one has no whereabouts."""

    id: int
    name: str
    xp: int = 0
    bag: Contents = field(default_factory=Contents)
    whereabouts: Whereabouts | None = None
    unshown_levels: int = 0  # gained, but perhaps not yet committed
    bank: Contents = field(default_factory=Contents)
    shown_outfit: Outfit | None = None  # while a newer one is perhaps not yet committed


@dataclass(frozen=True, slots=True)
class ItemMoved:
    """With no source the item is created, and with no destination it is destroyed.

    A stack ends when its last item leaves it, and begins when its first arrives.
    """

    item: Item  # how many move, into which stack, and how that is worn or where it lies
    source: Holder | None
    destination: Holder | None
    out_of: int = 0  # the source's stack, if it is not that of `item`

    @property
    def source_uid(self) -> int:
        return self.out_of or self.item.uid


@dataclass(frozen=True, slots=True)
class GoldMoved:
    """With no source the gold is created, and with no destination it is destroyed."""

    amount: int
    source: Holder | None
    destination: Holder | None


@dataclass(frozen=True, slots=True)
class VariableSet:
    holder: Holder
    name: str
    value: Variable | None  # None deletes it


@dataclass(frozen=True, slots=True)
class VariableAdded:
    """To whatever is stored by then, so that zones need not take turns."""

    holder: Holder
    name: str
    amount: int


@dataclass(frozen=True, slots=True)
class XpGained:
    character: int
    amount: int


@dataclass(frozen=True, slots=True)
class Located:
    character: int
    whereabouts: Whereabouts


VariableChange = VariableSet | VariableAdded
Change = ItemMoved | GoldMoved | VariableChange | XpGained | Located


@dataclass(frozen=True, slots=True)
class Entry:
    """One zone's changes in one tick. They commit together or not at all."""

    zone: str  # the map, by whose lease they are written
    changes: tuple[Change, ...]


def fare_in(everyones: Sequence[Change], character: int) -> Fare:
    """Nothing, if they also give that character something: then the price was not for the journey alone."""
    changes = [change for change in everyones if bag_of(character) in holders_in(change)]
    if any(map(is_gain, changes)):
        return Fare()
    gold = sum(it.amount for it in changes if isinstance(it, GoldMoved) and not it.destination)
    taken = (it.item for it in changes if isinstance(it, ItemMoved) and not it.destination)
    return Fare(gold, tuple((item.kind, item.count) for item in taken))


def value_after(change: VariableChange, before: Variable | None) -> Variable | None:
    if isinstance(change, VariableSet):
        return change.value
    return max(-MAX_NUMBER, min((before if type(before) is int else 0) + change.amount, MAX_NUMBER))


def is_gain(change: Change) -> bool:
    return isinstance(change, XpGained) or (isinstance(change, ItemMoved | GoldMoved) and change.source is None)


def holders_in(change: Change) -> list[Holder]:
    match change:
        case ItemMoved() | GoldMoved():
            return [holder for holder in (change.source, change.destination) if holder]
        case VariableSet() | VariableAdded():
            return [change.holder]
    return [bag_of(change.character)]
