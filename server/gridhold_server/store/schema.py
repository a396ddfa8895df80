"""Creating, recognising and migrating a database."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Final, get_args

from sqlalchemy import Column, Connection, MetaData, String, Table, false, func, inspect, select

from gridhold_server.store import tables
from gridhold_server.store.database import Database
from gridhold_server.store.errors import DatabaseInUse, StoreDamaged
from gridhold_server.store.leases import LEASE_SECONDS, live_addresses
from gridhold_shared.errors import GridholdError

if TYPE_CHECKING:
    from alembic.config import Config

# Oldest first. Listed here so that an up-to-date server never pays for importing Alembic.
REVISIONS: Final = ("0001", "0002")
_SCHEMA_LOCK: Final = int.from_bytes(b"gridhold")

version = Table("alembic_version", MetaData(), Column("version_num", String(32), primary_key=True))


def prepare(database: Database, world_id: str | None, *, create: bool) -> None:
    """Creates the tables in an empty database, or brings them up to date, in one transaction."""
    with database.snapshot() as connection:
        if not is_empty(connection):
            _recognise(database, connection, world_id)
    database.refuse_damage()
    with database.write() as connection:
        refuse_narrow_encoding(database, connection)
        lock_schema(database, connection)
        if is_empty(connection):
            if world_id is None or not create:
                raise missing(database.description)
            create_tables(connection, REVISIONS[-1])
            connection.execute(tables.world.insert(), {"id": world_id})
            zeroes = [{"name": name, "value": 0} for name in get_args(tables.Counter)]
            connection.execute(tables.counters.insert(), zeroes)
        elif _recognise(database, connection, world_id) != REVISIONS[-1]:
            if database.shared and (running := live_addresses(database, connection)):
                raise DatabaseInUse(
                    f"An older Gridhold at {running[0]} is running on {database.description}. Stop it first; "
                    f"one that crashed counts as running for {LEASE_SECONDS:.0f} s."
                )
            database.be_patient(connection)
            _migrate(connection, REVISIONS[-1])
        connection.execute(tables.counters.update().where(false()).values(value=0))  # fails if we may only read
    if not database.shared:
        # Only now, so that a file that turned out to be someone else's is left as it was.
        with database.read() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")


def revision_of(database: Database, world_id: str | None) -> str:
    """Refuses all but a game of this world, and changes nothing."""
    with database.snapshot() as connection:
        if is_empty(connection):
            raise missing(database.description)
        return _recognise(database, connection, world_id)


def refuse_narrow_encoding(database: Database, connection: Connection) -> None:
    """SQL_ASCII converts nothing, so it keeps UTF-8 as it comes. Every other encoding lacks some player's name."""
    encoding = connection.exec_driver_sql("SHOW server_encoding").scalar() if database.shared else "UTF8"
    if encoding not in ("UTF8", "SQL_ASCII"):
        raise GridholdError(
            f"The database at {database.description} is in {encoding}, which cannot hold every name. Make another with "
            "`createdb --encoding=UTF8 --locale=C --template=template0 NAME`. `gridhold move` carries a game there."
        )


def missing(description: str) -> GridholdError:
    return GridholdError(
        f"There is no saved game at {description}. Check the world folder and --db; `gridhold serve` creates one."
    )


def lock_schema(database: Database, connection: Connection) -> None:
    """Servers that start together take turns, so one creates the tables and the rest find them."""
    if database.shared:
        connection.execute(select(func.pg_advisory_xact_lock(_SCHEMA_LOCK)))


def is_empty(connection: Connection) -> bool:
    return not inspect(connection).get_table_names()


def create_tables(connection: Connection, revision: str) -> None:
    if revision != REVISIONS[-1]:
        _migrate(connection, revision)
        return
    tables.metadata.create_all(connection, checkfirst=False)
    version.create(connection)
    connection.execute(version.insert(), {"version_num": revision})


def lasting_tables(connection: Connection, revision: str) -> Sequence[Table]:
    """What a backup of that format holds, parents first."""
    if revision == REVISIONS[-1]:
        return tables.LASTING
    found, present = MetaData(), inspect(connection).get_table_names()
    return [Table(table.name, found, autoload_with=connection) for table in tables.LASTING if table.name in present]


def _migrate(connection: Connection, revision: str) -> None:
    from alembic import command

    command.upgrade(alembic_config(connection), revision)


def alembic_config(connection: Connection) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    return config


def _recognise(database: Database, connection: Connection, world_id: str | None) -> str:
    """Returns the database's revision."""
    place = f"The database at {database.description}"
    present = set(inspect(connection).get_table_names())
    if not {version.name, tables.world.name} <= present:
        raise GridholdError(f"{place} holds another program's tables. Give Gridhold a database of its own with --db.")
    revision: str | None = connection.scalar(select(version))
    if revision is not None and revision not in REVISIONS:
        raise GridholdError(f"{place} was written by a newer Gridhold. Upgrade Gridhold, or restore an older backup.")
    stored_id = connection.scalar(select(tables.world.c.id))
    if revision is None or stored_id is None:
        raise StoreDamaged(database.description, "it no longer says which format and world it holds")
    if revision == REVISIONS[-1] and (lost := sorted(tables.metadata.tables.keys() - present)):
        raise StoreDamaged(database.description, f"the table {lost[0]} is missing")
    if world_id not in (None, stored_id):
        raise GridholdError(
            f"{place} belongs to the world '{stored_id}', not '{world_id}'. Name that world, or another --db."
        )
    return revision
