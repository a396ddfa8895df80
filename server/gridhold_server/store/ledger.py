"""Loading characters, and committing what zones did to them."""

import json
from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, bindparam, select

from gridhold_server.model.ledger import Character, Entry, Item, Whereabouts
from gridhold_server.store.batch import Batch
from gridhold_server.store.database import Database
from gridhold_server.store.errors import Denied, LeaseLost, LedgerConflict
from gridhold_server.store.leases import Leases
from gridhold_server.store.tables import accounts, characters, items, processes

# Locking, so that a commit whose outcome its process never learned has ended before anyone loads.
_LOAD_CHARACTER = (
    select(characters, accounts.c.name)
    .join(accounts)
    .where(characters.c.id == bindparam("key"))
    .with_for_update(read=True, of=characters)
)
_LOAD_BAG = select(items).where(items.c.holder == bindparam("key")).order_by(items.c.uid)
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
        with self._database.write() if self._database.shared else self._database.snapshot() as connection:
            row = connection.execute(_LOAD_CHARACTER, {"key": character_id}).first()
            bag = connection.execute(_LOAD_BAG, {"key": character_id}).all()
        if row is None:
            raise Denied("expired", "This character no longer exists.")
        return Character(
            id=row.id,
            name=row.name,
            gold=row.gold,
            xp=row.xp,
            items=tuple(Item(item.uid, item.kind, item.equipped) for item in bag),
            variables=json.loads(row.variables),
            whereabouts=None if row.zone is None else Whereabouts(row.zone, row.x, row.y, row.hp, row.mana),
        )

    def ground_items(self, zone: str) -> list[tuple[Item, int, int]]:
        with self._database.read() as connection:
            rows = connection.execute(select(items).where(items.c.zone == zone).order_by(items.c.uid))
            return [(Item(row.uid, row.kind), row.x, row.y) for row in rows]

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
        batch = Batch(connection, entries)
        elsewhere = {zone for zone in batch.zone_of.values() if zone is not None} - zones
        if elsewhere and (foreign := self._leases.owned_by_others(connection, elsewhere)):
            gone = sorted(character for character, zone in batch.zone_of.items() if zone in foreign)
            raise LedgerConflict(f"the characters {gone} are in zones of another process: {sorted(foreign)}")
        batch.save(self._database.now())
