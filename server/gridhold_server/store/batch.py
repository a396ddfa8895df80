"""One commit's entries: read the rows they touch, play the changes over them in memory, write what differs.

So the number of statements does not grow with the batch.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, assert_never

from sqlalchemy import Connection

from gridhold_server.model.ledger import (
    MAX_GOLD,
    MAX_XP,
    Change,
    Dropped,
    Entry,
    GoldChanged,
    Held,
    ItemMoved,
    Located,
    Variable,
    VariableSet,
    Whereabouts,
    XpGained,
)
from gridhold_server.store import bulk
from gridhold_server.store.database import read_counter
from gridhold_server.store.errors import LedgerConflict
from gridhold_server.store.tables import GOLD, characters, items
from gridhold_server.store.totals import Tally

Place = Held | Dropped | None
_PROGRESS: Final = ("id", "gold", "xp", "variables")
_WHEREABOUTS: Final = ("id", "zone", "x", "y", "hp", "mana", "located_at")


@dataclass(slots=True)
class _Progress:
    gold: int
    xp: int
    variables: dict[str, Variable]


class Batch:
    def __init__(self, connection: Connection, entries: Sequence[Entry]) -> None:
        self._connection = connection
        self._entries = entries
        changes = [change for entry in entries for change in entry.changes]
        named = {character for change in changes for character in _characters_in(change)}
        # The lock keeps an operator from deleting a character under us, and so covers its items too.
        self.zone_of: dict[int, str | None] = dict(bulk.read(connection, characters, ("id", "zone"), named, lock=True))
        self._deleted = named - self.zone_of.keys()
        if self._deleted and (min(self._deleted) < 1 or max(self._deleted) > read_counter(connection, "account")):
            raise LedgerConflict(f"one of the characters {sorted(self._deleted)} never existed")
        advancing = {each.character for each in changes if isinstance(each, GoldChanged | XpGained | VariableSet)}
        self._progress = {
            character: _Progress(gold, xp, json.loads(variables))
            for character, gold, xp, variables in bulk.read(connection, characters, _PROGRESS, advancing)
        }
        moved = {each.uid for each in changes if isinstance(each, ItemMoved)}
        self._items: dict[int, tuple[str, Held | Dropped]] = {
            uid: (kind, Dropped(zone, x, y) if holder is None else Held(holder, bool(equipped)))
            for uid, kind, holder, equipped, zone, x, y in bulk.read(connection, items, items.c.keys(), moved)
        }
        self._stored_uids = sorted(self._items)
        self._whereabouts: dict[int, Whereabouts] = {}
        self._tally = Tally()

    def save(self, now: float) -> None:
        for entry in self._entries:
            for change in entry.changes:
                self._play(entry.zone, change)
        progress = [(key, each.gold, each.xp, json.dumps(each.variables)) for key, each in self._progress.items()]
        whereabouts = [(key, at.zone, at.x, at.y, at.hp, at.mana, now) for key, at in self._whereabouts.items()]
        bulk.update(self._connection, characters, _PROGRESS, progress)
        bulk.update(self._connection, characters, _WHEREABOUTS, whereabouts)
        bulk.delete(self._connection, items, self._stored_uids)
        bulk.insert(self._connection, items, [_item_row(uid, *rest) for uid, rest in self._items.items()])
        self._tally.save(self._connection)

    def _play(self, zone: str, change: Change) -> None:
        if isinstance(change, ItemMoved):
            self._move(zone, change)
            return
        if change.character in self._deleted:
            return
        match change:
            case Located():
                self._whereabouts[change.character] = change.whereabouts
            case GoldChanged():
                progress = self._progress[change.character]
                if not 0 <= progress.gold + change.amount <= MAX_GOLD:
                    raise LedgerConflict(f"{change} does not fit the stored {progress.gold} gold")
                progress.gold += change.amount
                self._tally.add(zone, GOLD, change.amount)
            case XpGained():
                progress = self._progress[change.character]
                progress.xp = min(progress.xp + change.amount, MAX_XP)
            case VariableSet():
                variables = self._progress[change.character].variables
                if change.value is None:
                    variables.pop(change.name, None)
                else:
                    variables[change.name] = change.value
            case _:
                assert_never(change)

    def _move(self, zone: str, move: ItemMoved) -> None:
        if any(isinstance(place, Dropped) and place.zone != zone for place in (move.source, move.destination)):
            raise LedgerConflict(f"{move} reaches outside its zone, {zone}")
        source, destination = self._unless_deleted(move.source), self._unless_deleted(move.destination)
        stored_kind, stored_place = self._items.pop(move.uid, (move.kind, None))
        if stored_kind != move.kind or _keeper(stored_place) != _keeper(source):
            raise LedgerConflict(f"{move} does not match the stored {stored_kind}, whose place is {stored_place}")
        if destination is not None:
            self._items[move.uid] = (move.kind, destination)
        self._tally.add(zone, move.kind, (source is None) - (destination is None))

    def _unless_deleted(self, place: Place) -> Place:
        """A deleted character's bag is nowhere: its items were counted as destroyed when it was deleted.

        Its body plays on until the server hears of that. What it drops meanwhile is created anew, so whoever picks
        that up keeps it, and what it picks up is destroyed.
        """
        return None if isinstance(place, Held) and place.character in self._deleted else place


def _characters_in(change: Change) -> list[int]:
    if isinstance(change, ItemMoved):
        return [place.character for place in (change.source, change.destination) if isinstance(place, Held)]
    return [change.character]


def _keeper(place: Place) -> int | str | None:
    """Who has the item. Its slot or cell may differ from the stored one, when the content changed since."""
    if place is None:
        return None
    return place.character if isinstance(place, Held) else place.zone


def _item_row(uid: int, kind: str, place: Held | Dropped) -> tuple[object, ...]:
    if isinstance(place, Held):
        return uid, kind, place.character, place.equipped, None, None, None
    return uid, kind, None, False, place.zone, place.x, place.y
