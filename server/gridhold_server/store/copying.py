"""Backup, restore and move: each copies one moment of a game into a new database, and overwrites nothing."""

import os
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import count
from pathlib import Path
from typing import Final

from sqlalchemy import URL, Column, Connection, Table, tuple_

from gridhold_server.store import schema, sqlite
from gridhold_server.store.audit import Audit, count_everything
from gridhold_server.store.database import Database
from gridhold_server.store.errors import DatabaseInUse, StoreDamaged
from gridhold_server.store.facade import reading
from gridhold_server.store.leases import live_addresses
from gridhold_server.store.location import file_url, parse_url, sqlite_path
from gridhold_shared.errors import GridholdError

_ROWS_AT_A_TIME: Final = 5_000


def backup(database: Database, file: Path) -> Audit:
    """Writes a SQLite file, which appears only when it is whole. Servers may be running. Returns the copy's audit."""
    if existing := sqlite.parts_of(file):
        raise GridholdError(f"{existing[0]} already exists, and is never overwritten. Choose another name.")
    with _draft_beside(file) as draft:
        report = _copy(database, parse_url(file_url(draft)))
        file.touch(exist_ok=False)  # claims the name; a rename alone would replace a file that appeared meanwhile
        draft.replace(file)
    return report


def restore(file: Path, url: str, *, world_id: str | None) -> tuple[Audit, Path | None]:
    """Puts a backup in place of a stopped SQLite game, or into an empty PostgreSQL database.

    Returns the audit, and where the game that it replaced now is.
    """
    target = parse_url(url)
    path = sqlite_path(target)
    with _upgraded_copy(file, world_id) as source:
        if path is None:
            return _copy(source, target), None
        with closing(sqlite.lock(path)), _draft_beside(path) as draft:
            report = _copy(source, parse_url(file_url(draft)))
            replaced = _set_aside(path)
            draft.replace(path)
            return report, replaced


def move(source_url: str, target_url: str, *, world_id: str | None) -> Audit:
    """Copies a stopped game into an empty database, and leaves the source as it was. Returns the copy's audit."""
    target = parse_url(target_url)
    with ExitStack() as stack:
        source = stack.enter_context(reading(source_url, world_id=world_id))
        if path := sqlite_path(parse_url(source_url)):
            stack.enter_context(closing(sqlite.lock(path)))
        else:
            with source.read() as connection:
                if running := live_addresses(source, connection):
                    raise DatabaseInUse(
                        f"The server at {running[0]} is running on {source.description}. Stop it first."
                    )
        file = sqlite_path(target)
        return backup(source, file) if file else _copy(source, target)


def _copy(source: Database, url: URL) -> Audit:
    """In one transaction on each side, so a failure leaves the target empty.

    The copy has the source's format, so the Gridhold that wrote the game can still open it.
    """
    if url.drivername == "sqlite" and not url.database:
        raise GridholdError("A database in memory would not outlast this command. Name a file: sqlite:///game.db")
    revision = schema.revision_of(source, None)
    with closing(Database(url, time.time)) as target, source.snapshot() as reader:
        source.be_patient(reader)
        originals = {table.name: table for table in schema.lasting_tables(reader, revision)}
        with target.write() as writer:
            target.be_patient(writer)
            schema.refuse_narrow_encoding(target, writer)
            schema.lock_schema(target, writer)
            if not schema.is_empty(writer):
                raise GridholdError(
                    f"The database at {target.description} is not empty. Create a new one for this game."
                )
            schema.create_tables(writer, revision)
            for table in schema.lasting_tables(writer, revision):
                if table.name not in originals:
                    raise StoreDamaged(source.description, f"the table {table.name} is missing")
                for rows in _pages(source, reader, originals[table.name]):
                    writer.execute(table.insert(), rows)
            return count_everything(writer)


def _pages(source: Database, reader: Connection, table: Table) -> Iterator[list[dict[str, object]]]:
    key: list[Column[object]] = list(table.primary_key)
    query = first = table.select().order_by(*key).limit(_ROWS_AT_A_TIME)
    with source.plain_errors():  # or the target's transaction, which is nearer, would take the blame
        while rows := [dict(row) for row in reader.execute(query).mappings()]:
            yield rows
            query = first.where(tuple_(*key) > tuple(rows[-1][column.name] for column in key))


@contextmanager
def _upgraded_copy(file: Path, world_id: str | None) -> Iterator[Database]:
    """A backup may be from an older version, and must itself stay as it is."""
    if not file.is_file():
        raise GridholdError(f"There is no backup at {file}. Check the path.")
    with tempfile.TemporaryDirectory() as folder, sqlite.readable(file) as readable:
        copy = Path(folder) / "copy.db"
        try:
            with closing(sqlite3.connect(readable)) as original, closing(sqlite3.connect(copy)) as duplicate:
                original.backup(duplicate)
        except sqlite3.Error as error:
            raise GridholdError(f"Cannot read {file} ({error}). Name a file that `gridhold backup` wrote.") from None
        with closing(Database(parse_url(file_url(copy)), time.time)) as database:
            database.description = str(file)
            try:
                schema.prepare(database, world_id, create=False)
            except StoreDamaged as error:
                raise GridholdError(f"The backup {file} is damaged: {error.damage}. Restore another.") from None
            yield database


@contextmanager
def _draft_beside(file: Path) -> Iterator[Path]:
    """In the same folder, so that a rename is atomic. Only its owner may read it: it holds password hashes."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        handle, name = tempfile.mkstemp(prefix=f"{file.name}.", suffix=".partial", dir=file.parent)
        os.close(handle)
        try:
            yield Path(name)
        finally:
            for part in sqlite.parts_of(Path(name)):
                part.unlink()
    except OSError as error:
        raise GridholdError(f"Cannot write {file} ({error.strerror}). Check the folder, or choose another.") from None


def _set_aside(file: Path) -> Path | None:
    """Renames a database together with its logs, which hold its last commits if its server crashed."""
    parts = sqlite.parts_of(file)
    names = (file.with_name(f"{file.name}.replaced-{number}") for number in count(1))
    aside = next(name for name in names if not sqlite.parts_of(name))
    for part in parts:
        part.rename(aside.with_name(aside.name + part.name.removeprefix(file.name)))
    return aside if file in parts else None
