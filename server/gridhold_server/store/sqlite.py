"""Connecting to SQLite, and the lock that keeps a second server off a file."""

import sqlite3
from pathlib import Path
from typing import Final

from sqlalchemy import URL, Engine, QueuePool, StaticPool, create_engine

from gridhold_server.store.errors import DatabaseInUse
from gridhold_shared.errors import GridholdError

BUSY_SECONDS: Final = 2.0
_WAL_KEPT_BYTES: Final = 16 * 2**20


def make_engine(url: URL) -> Engine:
    def connect() -> sqlite3.Connection:
        # No isolation level, because Database says BEGIN itself; the driver would not before a SELECT.
        connection = sqlite3.connect(
            url.database or ":memory:", timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        # fullfsync is for macOS, where a plain fsync leaves the data in the drive's cache.
        for pragma in ("synchronous=FULL", "fullfsync=ON", "foreign_keys=ON", f"journal_size_limit={_WAL_KEPT_BYTES}"):
            connection.execute(f"PRAGMA {pragma}")
        return connection

    pool = QueuePool if url.database else StaticPool
    return create_engine(url, creator=connect, poolclass=pool, hide_parameters=True)


def lock(path: Path) -> sqlite3.Connection:
    """Held until it is closed or the process dies. SQLite's own file locking does this on every platform."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        holder = sqlite3.connect(f"{path}.lock", timeout=0.2, isolation_level=None, check_same_thread=False)
    except (OSError, sqlite3.Error) as error:
        raise GridholdError(f"Cannot write in {path.parent} ({error}). Choose another place with --db.") from None
    try:
        holder.execute("PRAGMA journal_mode=OFF")
        holder.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        holder.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise DatabaseInUse(f"A server is already running on {path}. Stop it first.") from None
        raise GridholdError(f"Cannot lock {path}.lock ({error}). Check who may write to it.") from None
    return holder
