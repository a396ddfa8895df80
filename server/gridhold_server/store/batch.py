"""One commit's entries: read the rows they touch, play the changes over them in memory, write what differs.

So the number of statements does not grow with the batch.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final, assert_never

from sqlalchemy import Connection

from gridhold_server.model.ledger import (
    MAX_GOLD,
    MAX_XP,
    WORLD,
    Change,
    Entry,
    GoldMoved,
    Holder,
    Item,
    ItemMoved,
    Located,
    Variable,
    VariableAdded,
    VariableSet,
    Whereabouts,
    XpGained,
    bag_of,
    holders_in,
    lost_of,
    value_after,
)
from gridhold_server.store import bulk, rows
from gridhold_server.store.bulletins import post
from gridhold_server.store.database import Database, lock_world, read_counter
from gridhold_server.store.errors import LedgerConflict
from gridhold_server.store.tables import GOLD, characters, items, purses, variables
from gridhold_server.store.totals import Tally

_WHEREABOUTS: Final = ("id", "zone", "x", "y", "hp", "mana", "located_at", "condition", "condition_at")


class Batch:
    def __init__(self, database: Database, connection: Connection, entries: Sequence[Entry]) -> None:
        self._database, self._connection, self._entries = database, connection, entries
        changes = [change for entry in entries for change in entry.changes]
        self.zone_of = self._lock({holder for entry in entries for holder in _holders_within_reach(entry)})
        # Any zone may add to lost property, wherever its owner is.
        written = {it.character for each in changes for it in holders_in(each) if it != lost_of(it.character)}
        self.zone_of = {character: zone for character, zone in self.zone_of.items() if character in written}
        gaining = {(each.character,) for each in changes if isinstance(each, XpGained)}
        self._xp: dict[int, int] = dict(bulk.read(connection, characters, ("id", "xp"), gaining))
        paying = {rows.from_holder(it) for each in changes if isinstance(each, GoldMoved) for it in holders_in(each)}
        self._gold: dict[Holder, int] = {
            rows.to_holder(*holder): gold for *holder, gold in bulk.read(connection, purses, purses.c.keys(), paying)
        }
        moved = {(uid,) for each in changes if isinstance(each, ItemMoved) for uid in (each.item.uid, each.source_uid)}
        self._items: dict[int, tuple[Item, Holder]] = {
            row[0]: rows.to_item(row) for row in bulk.read(connection, items, items.c.keys(), moved)
        }
        self._stored_items = [(uid,) for uid in sorted(self._items)]
        added_to = {(*rows.from_holder(each.holder), each.name) for each in changes if isinstance(each, VariableAdded)}
        self._variables: dict[tuple[object, ...], Variable | None] = {  # by primary key
            tuple(key): rows.to_variable(number, other)
            for *key, number, other in bulk.read(connection, variables, variables.c.keys(), added_to)
        }
        self._whereabouts: dict[int, Whereabouts] = {}
        self._tally = Tally()

    def _lock(self, holders: set[Holder]) -> dict[int, str | None]:
        """Keeps other writers from the holders that no lease covers, and returns the zone of each character."""
        connection = self._connection
        if any(not (holder.character or holder.zone) for holder in holders):
            lock_world(connection)
        named = {holder.character for holder in holders if holder.character or holder == bag_of(0)}
        # The lock keeps an operator from deleting a character under us, and so covers all of its holders too.
        zone_of = dict(bulk.read(connection, characters, ("id", "zone"), [(each,) for each in named], lock=True))
        self._deleted = named - zone_of.keys()
        if self._deleted and (min(self._deleted) < 1 or max(self._deleted) > read_counter(connection, "account")):
            raise LedgerConflict(f"one of the characters {sorted(self._deleted)} never existed")
        return zone_of

    def save(self) -> None:
        for entry in self._entries:
            for change in entry.changes:
                self._play(entry.zone, change)
        connection = self._connection
        bulk.update(connection, characters, ("id", "xp"), self._xp.items())
        bulk.update(connection, characters, _WHEREABOUTS, self._whereabouts_rows())
        bulk.delete(connection, items, self._stored_items)
        bulk.insert(connection, items, [rows.from_item(*each) for each in self._items.values()])
        bulk.put(connection, purses, [(*rows.from_holder(holder), gold) for holder, gold in self._gold.items()])
        kept = [(*key, *rows.from_variable(value)) for key, value in self._variables.items() if value is not None]
        bulk.put(connection, variables, kept)
        bulk.delete(connection, variables, [key for key, value in self._variables.items() if value is None])
        self._tally.save(connection)
        if self._database.shared and any(key[:-1] == rows.from_holder(WORLD) for key in self._variables):
            post(self._database, connection, "world_variables", {})

    def _whereabouts_rows(self) -> list[tuple[object, ...]]:
        conditions = {key: rows.from_condition(at.condition) for key, at in self._whereabouts.items()}
        now, clock = self._database.now(), self._database.clock(self._connection) if any(conditions.values()) else None
        return [
            (key, at.zone, at.x, at.y, at.hp, at.mana, now, conditions[key], conditions[key] and clock)
            for key, at in self._whereabouts.items()
        ]

    def _play(self, zone: str, change: Change) -> None:
        match change:
            case Located():
                if change.character not in self._deleted:
                    self._whereabouts[change.character] = change.whereabouts
            case XpGained():
                if change.character not in self._deleted:
                    self._xp[change.character] = min(self._xp[change.character] + change.amount, MAX_XP)
            case VariableSet() | VariableAdded():
                if change.holder.character not in self._deleted:
                    key = (*rows.from_holder(change.holder), change.name)
                    self._variables[key] = value_after(change, self._variables.get(key))
            case GoldMoved():
                self._move_gold(zone, change)
            case ItemMoved():
                self._move_item(zone, change)
            case _:
                assert_never(change)

    def _move_gold(self, zone: str, move: GoldMoved) -> None:
        if move.amount < 0:
            raise LedgerConflict(f"{move} has a negative amount")
        source, destination = self._ends(move)
        for holder, gain in (source, -move.amount), (destination, move.amount):
            if holder:
                stored = self._gold.get(holder, 0)
                if not 0 <= stored + gain <= MAX_GOLD:
                    raise LedgerConflict(f"{move} does not fit the stored {stored} gold of {holder}")
                self._gold[holder] = stored + gain
        self._tally.add(zone, GOLD, move.amount * ((source is None) - (destination is None)))

    def _move_item(self, zone: str, move: ItemMoved) -> None:
        source, destination = self._ends(move)
        item = move.item
        if item.count < 1:
            raise LedgerConflict(f"{move} moves less than one")
        if source:
            stack, holder = self._items.pop(move.source_uid, (item, None))
            if (stack.kind, holder) != (item.kind, source) or item.count > stack.count:
                raise LedgerConflict(f"{move} does not match the stored {stack}, whose holder is {holder}")
            if stack.count > item.count:
                self._items[stack.uid] = replace(stack, count=stack.count - item.count), source
        if there := self._items.get(item.uid) if destination else None:
            if not move.out_of or (there[0].kind, there[1]) != (item.kind, destination):
                raise LedgerConflict(f"{move} does not match the stored {there[0]}, whose holder is {there[1]}")
            item = replace(item, count=item.count + there[0].count)
        if destination:
            self._items[item.uid] = item, destination
        self._tally.add(zone, item.kind, move.item.count * ((source is None) - (destination is None)))

    def _ends(self, move: ItemMoved | GoldMoved) -> list[Holder | None]:
        """A deleted character's holders are nowhere: what they held was counted as destroyed when it was deleted.

        Its body plays on until the server hears of that. What it gives or drops meanwhile is created anew, so whoever
        gets that keeps it, and what it receives is destroyed.
        """
        return [None if end and end.character in self._deleted else end for end in (move.source, move.destination)]


def _holders_within_reach(entry: Entry) -> set[Holder]:
    holders = {holder for change in entry.changes for holder in holders_in(change)}
    if foreign := [holder for holder in holders if holder.zone not in ("", entry.zone)]:
        raise LedgerConflict(f"a change to {min(foreign)} reaches outside its zone, {entry.zone}")
    return holders
