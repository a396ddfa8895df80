"""Connecting to SQLite, judging its errors and files, and the lock that keeps a second server off a file."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final
from urllib.parse import quote

from sqlalchemy import URL, Connection, Engine, QueuePool, StaticPool, create_engine
from sqlalchemy.exc import DBAPIError

from gridhold_server.store.errors import HOW_TO_RESTORE, DatabaseInUse, StoreBroken
from gridhold_shared.errors import GridholdError

BUSY_SECONDS: Final = 2.0
_WAL_KEPT_BYTES: Final = 16 * 2**20
# SQLite applies a log that it finds beside a file, even one that was left there by a different database.
_FILE_AND_LOGS: Final = ("", "-wal", "-shm", "-journal")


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


def uri(path: Path, options: str) -> str:
    return f"file:{quote(os.fsencode(path), safe='')}?{options}"


def is_outage(error: BaseException) -> bool:
    return _code(error) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL)


def is_damage(error: BaseException) -> bool:
    return _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _code(error: BaseException) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def find_damage(connection: Connection) -> str | None:
    """Reads every page."""
    # Table by table, so that the answer can name one.
    tables = connection.exec_driver_sql("SELECT name FROM sqlite_master WHERE type = 'table'").scalars().all()
    for table in tables:
        quoted = connection.dialect.identifier_preparer.quote_identifier(table)
        try:
            found = connection.exec_driver_sql(f"PRAGMA integrity_check({quoted})").scalar()
        except DBAPIError as error:
            if not (error.orig and is_damage(error.orig)):
                raise
            found = str(error.orig)
        if found != "ok":
            return f"the table {table} or an index of it is unsound ({str(found).splitlines()[-1]})"
    if orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        return f"the table {orphan.parent} has lost rows"
    # No foreign key leads to a character, because a holder need not have one.
    bodiless = "SELECT id FROM accounts EXCEPT SELECT id FROM characters"
    if {"accounts", "characters"} <= set(tables) and connection.exec_driver_sql(bodiless).first():
        return "the table characters has lost rows"
    return None


def parts_of(file: Path) -> list[Path]:
    return [part for ending in _FILE_AND_LOGS if os.path.lexists(part := Path(f"{file}{ending}"))]


def refuse_remains(path: Path) -> None:
    """Before SQLite opens it, which would take it for a new database and delete its log."""
    parts = parts_of(path)
    if parts and not (path.exists() and path.stat().st_size > 1):  # to SQLite, a file of one byte is empty too
        raise StoreBroken(
            f"The database at {path} is {'empty' if path.exists() else 'missing'}, but a game has been there. "
            f"{HOW_TO_RESTORE} To begin a new game, delete {' and '.join(part.name for part in parts)}."
        )


def refuse_foreign_log(path: Path) -> None:
    """A backup has no log, so one beside it is the old game's, and would be mixed into it."""
    log = Path(f"{path}-wal")
    if log.exists() and log.stat().st_size and os.access(path, os.R_OK):
        with path.open("rb") as file:
            header = file.read(20)
        if header.startswith(b"SQLite format 3") and header.endswith(b"\x01\x01"):  # the versions without a log
            raise StoreBroken(
                f"The database at {path} was replaced by hand, and {log.name} belongs to the one before. "
                f"{HOW_TO_RESTORE}"
            )


@contextmanager
def readable(path: Path) -> Iterator[Path]:
    """The file, or a passing copy of it where SQLite could not make its logs, or would leave them behind."""
    parts = parts_of(path)
    may_be_served = {Path(f"{path}-wal"), Path(f"{path}-shm")} <= set(parts)
    if may_be_served or (os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)):
        yield path
        return
    with tempfile.TemporaryDirectory() as folder:
        try:
            changed_at = path.stat().st_mtime_ns
            for part in parts:
                shutil.copyfile(part, Path(folder) / part.name)
            if path.stat().st_mtime_ns != changed_at:
                raise GridholdError(f"{path} changed while it was being read. Try again.")
        except OSError as error:
            raise GridholdError(f"Cannot read {path} by copying it to {folder} ({error.strerror}).") from None
        yield Path(folder) / path.name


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
