"""Loading characters and holders, and committing what zones did to them."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any

from sqlalchemy import Connection, Row, Select, Table, bindparam, select

from gridhold_server.model.ledger import (
    Character,
    Condition,
    Contents,
    Entry,
    Holder,
    Item,
    Whereabouts,
    bag_of,
    bank_of,
    lost_of,
)
from gridhold_server.store import rows
from gridhold_server.store.batch import Batch
from gridhold_server.store.database import Database
from gridhold_server.store.errors import Denied, LeaseLost, LedgerConflict
from gridhold_server.store.leases import Leases
from gridhold_server.store.tables import accounts, characters, items, processes, purses, variables
from gridhold_shared.clock import to_ticks


def _of_a_holder(table: Table) -> Select[Any]:
    return select(table).where(*(table.c[column] == bindparam(column) for column in rows.HOLDER))


# Locking, so that a commit whose outcome its process never learned has ended before anyone loads.
_LOAD_CHARACTER = (
    select(characters, accounts.c.name)
    .join(accounts)
    .where(characters.c.id == bindparam("key"))
    .with_for_update(read=True, of=characters)
)
_LOAD_ITEMS = _of_a_holder(items).order_by(items.c.uid)
_LOAD_GOLD = _of_a_holder(purses).with_only_columns(purses.c.gold)
_LOAD_VARIABLES = _of_a_holder(variables).with_only_columns(*variables.c["name", "number", "other"])
_CLAIM_NUMBER = (
    processes.update()
    .where(processes.c.id == bindparam("key"), processes.c.last_commit < bindparam("number"))
    .values(last_commit=bindparam("number"))
)


class Ledger:
    def __init__(self, database: Database, leases: Leases) -> None:
        self._database = database
        self._leases = leases
        self._unanswered: tuple[int, int] | None = None  # a process and number whose outcome is unknown
        self._epochs: Mapping[str, int] = {}

    def load(self, character_id: int) -> Character:
        with self._reading_a_character() as connection:
            row = connection.execute(_LOAD_CHARACTER, {"key": character_id}).first()
            if row is None:
                raise Denied("expired", "This character no longer exists.")
            bag, bank = (contents_of(connection, holder(character_id)) for holder in (bag_of, bank_of))
            return Character(row.id, row.name, row.xp, bag, self._whereabouts(connection, row), bank=bank)

    def contents(self, holder: Holder) -> Contents:
        """Empty for a holder that was never given anything."""
        with self._reading_a_character() if holder.character else self._database.snapshot() as connection:
            if holder.character:
                connection.execute(_LOAD_CHARACTER, {"key": holder.character}).first()  # for its lock
            return contents_of(connection, holder)

    def lost_property(self, character_id: int) -> tuple[Item, ...]:
        key = dict(zip(rows.HOLDER, rows.from_holder(lost_of(character_id)), strict=True))
        with self._database.read() as connection:
            return tuple(rows.to_item(row)[0] for row in connection.execute(_LOAD_ITEMS, key))

    def owners_of_lost_property(self, among: Sequence[int]) -> list[int]:
        lost = items.c.character_id.in_(among), items.c.zone == "", items.c.holder_kind == lost_of(0).kind
        with self._database.read() as connection:
            return sorted(connection.scalars(select(items.c.character_id).where(*lost).distinct()))

    def _reading_a_character(self) -> AbstractContextManager[Connection]:
        return self._database.write() if self._database.shared else self._database.snapshot()

    def _whereabouts(self, connection: Connection, row: Row[Any]) -> Whereabouts | None:
        if row.zone is None:
            return None
        condition = Condition()
        if row.condition:
            seconds = max(0, self._database.clock(connection) - row.condition_at)  # a clock can step back
            condition = rows.to_condition(row.condition).after(to_ticks(seconds))
        return Whereabouts(row.zone, row.x, row.y, row.hp, row.mana, condition)

    def commit(self, number: int, entries: Sequence[Entry]) -> None:
        """Writes all of the entries or none. `number`, from 0 up, rises with each new batch of this process.

        After StoreUnavailable, call again with the same number and entries: if the first call did commit, the second
        does nothing. After LeaseLost nothing was written, and the number may be used again.
        """
        if self._unanswered != (self._leases.process_id, number):
            # A retry keeps the epochs of its first try, in case a zone was lost and taken back in between.
            self._unanswered, self._epochs = (self._leases.process_id, number), self._leases.epochs
        try:
            with self._database.write() as connection:
                if self._claim(connection, number):
                    self._write(connection, entries)
        except (LeaseLost, LedgerConflict):
            self._unanswered = None
            raise

    def _claim(self, connection: Connection, number: int) -> bool:
        """False if this number is already committed."""
        process_id = self._leases.process_id
        if connection.execute(_CLAIM_NUMBER, {"key": process_id, "number": number}).rowcount:
            return True
        # A process that is not registered goes on, to be told that it owns no zone.
        return connection.scalar(select(processes.c.id).where(processes.c.id == process_id)) is None

    def _write(self, connection: Connection, entries: Sequence[Entry]) -> None:
        zones = {entry.zone for entry in entries}
        self._leases.hold(connection, zones, self._epochs)
        batch = Batch(self._database, connection, entries)
        elsewhere = {zone for zone in batch.zone_of.values() if zone is not None} - zones
        if elsewhere and (foreign := self._leases.owned_by_others(connection, elsewhere)):
            gone = sorted(character for character, zone in batch.zone_of.items() if zone in foreign)
            raise LedgerConflict(f"the characters {gone} are in zones of another process: {sorted(foreign)}")
        batch.save()


def contents_of(connection: Connection, holder: Holder) -> Contents:
    key = dict(zip(rows.HOLDER, rows.from_holder(holder), strict=True))
    return Contents(
        tuple(rows.to_item(row)[0] for row in connection.execute(_LOAD_ITEMS, key)),
        connection.scalar(_LOAD_GOLD, key) or 0,
        # Sorted here, because each database has its own order of texts.
        {name: rows.to_variable(*value) for name, *value in sorted(connection.execute(_LOAD_VARIABLES, key))},
    )
