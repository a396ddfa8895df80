"""Short messages between processes, kept in a table so that one that reconnects misses none."""

import json
from dataclasses import dataclass
from typing import Any, Final, Literal

from sqlalchemy import Connection, select

from gridhold_server.store.database import Database, advance_counter, read_counter
from gridhold_server.store.tables import bulletins
from gridhold_shared.language import from_data, to_data

KEPT_SECONDS: Final = 60.0

AccountChange = Literal["banned", "deleted", "password", "role", "muted", "renamed"]


@dataclass(frozen=True, slots=True)
class Bulletin:
    kind: str
    fields: dict[str, Any]


class Bulletins:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._prune_at: float | None = database.now()
        with database.read() as connection:
            self._last_seen = read_counter(connection, "bulletin")

    def post(self, kind: str, fields: dict[str, Any]) -> None:
        with self._database.write() as connection:
            post(self._database, connection, kind, fields)

    def poll(self) -> list[Bulletin]:
        """All since the last poll, our own too. If some were pruned unread, the first is of the kind "missed"."""
        if self._prune_at is not None and self._database.now() >= self._prune_at:
            self._prune()
        with self._database.read() as connection:
            newest = read_counter(connection, "bulletin")
            if newest <= self._last_seen:
                return []
            unread = bulletins.select().where(bulletins.c.id > self._last_seen, bulletins.c.id <= newest)
            found = [
                Bulletin(row.kind, json.loads(row.fields, object_hook=from_data))
                for row in connection.execute(unread.order_by("id"))
            ]
        if len(found) < newest - self._last_seen:
            found.insert(0, Bulletin("missed", {}))
        self._last_seen = newest
        if self._prune_at is None:
            self._prune_at = self._database.now() + KEPT_SECONDS
        return found

    def _prune(self) -> None:
        with self._database.write() as connection:
            oldest_kept = self._database.clock(connection) - KEPT_SECONDS
            is_read = bulletins.c.id <= self._last_seen  # after an outage or a step of the clock, old ones may not be
            old = select(bulletins.c.id).where(is_read, bulletins.c.posted_at <= oldest_kept)
            old = old.with_for_update(skip_locked=True)
            connection.execute(bulletins.delete().where(bulletins.c.id.in_(old)))
            any_left = connection.execute(select(bulletins.c.id).limit(1)).first()
        self._prune_at = self._database.now() + KEPT_SECONDS / 4 if any_left else None


def post_account_change(database: Database, connection: Connection, account_id: int, change: AccountChange) -> None:
    """In the transaction that makes the change, so that running servers hear of it if and only if it happened."""
    post(database, connection, "account", {"id": account_id, "change": change})


def _as_data(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _as_data(it) for key, it in value.items()}
    return [*map(_as_data, value)] if isinstance(value, list | tuple) else to_data(value)


def post(database: Database, connection: Connection, kind: str, fields: dict[str, Any]) -> None:
    row = {"kind": kind, "fields": json.dumps(_as_data(fields)), "posted_at": database.clock(connection)}
    connection.execute(bulletins.insert(), {"id": advance_counter(connection, "bulletin"), **row})
