"""Creating, recognising and migrating a database."""

from pathlib import Path
from typing import TYPE_CHECKING, Final, get_args

from sqlalchemy import Column, Connection, MetaData, String, Table, func, inspect, select

from gridhold_server.store import tables
from gridhold_server.store.database import Database
from gridhold_shared.errors import GridholdError

if TYPE_CHECKING:
    from alembic.config import Config

# Oldest first. Listed here so that an up-to-date server never pays for importing Alembic.
REVISIONS: Final = ("0001",)
_SCHEMA_LOCK: Final = int.from_bytes(b"gridhold")

version = Table("alembic_version", MetaData(), Column("version_num", String(32), primary_key=True))


def prepare(database: Database, world_id: str | None, *, create: bool) -> None:
    """Creates the tables in an empty database, or brings them up to date."""
    with database.write() as connection:
        lock_schema(database, connection)
        if is_empty(connection):
            if world_id is None or not create:
                raise missing(database.description)
            create_tables(connection)
            connection.execute(tables.world.insert(), {"id": world_id})
            zeroes = [{"name": name, "value": 0} for name in get_args(tables.Counter)]
            connection.execute(tables.counters.insert(), zeroes)
        elif _recognise(database, connection, world_id) != REVISIONS[-1]:
            from alembic import command

            database.be_patient(connection)
            command.upgrade(alembic_config(connection), "head")
    if not database.shared:
        # Only now, so that a file that turned out to be someone else's is left as it was.
        with database.read() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")


def check(database: Database, world_id: str | None) -> None:
    """Refuses all but an up-to-date database of this world, and changes nothing."""
    with database.snapshot() as connection:
        if is_empty(connection):
            raise missing(database.description)
        if _recognise(database, connection, world_id) != REVISIONS[-1]:
            raise GridholdError(
                f"The database at {database.description} is from an older Gridhold. Serve it once to upgrade it."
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


def create_tables(connection: Connection) -> None:
    tables.metadata.create_all(connection, checkfirst=False)
    version.create(connection)
    connection.execute(version.insert(), {"version_num": REVISIONS[-1]})


def alembic_config(connection: Connection) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    return config


def _recognise(database: Database, connection: Connection, world_id: str | None) -> str:
    """Returns the database's revision."""
    place = f"The database at {database.description}"
    if not {version.name, tables.world.name} <= set(inspect(connection).get_table_names()):
        raise GridholdError(f"{place} holds another program's tables. Give Gridhold a database of its own with --db.")
    revision: str = connection.execute(select(version)).scalar_one()
    if revision not in REVISIONS:
        raise GridholdError(f"{place} was written by a newer Gridhold. Upgrade Gridhold, or restore an older backup.")
    stored_id = connection.execute(select(tables.world.c.id)).scalar_one()
    if world_id not in (None, stored_id):
        raise GridholdError(
            f"{place} belongs to the world '{stored_id}', not '{world_id}'. Name that world, or another --db."
        )
    return revision
