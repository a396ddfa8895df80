import itertools
from contextlib import ExitStack

import pytest
from typer.testing import CliRunner

from gridhold_cli.main import app
from gridhold_server.model.ledger import Entry
from gridhold_server.store import open_store
from gridhold_server.store.database import Database
from gridhold_server.store.location import file_url
from tests.postgres import postgres  # noqa: F401


class Clock:
    def __init__(self):
        self.seconds = 1_800_000_000.0

    def __call__(self):
        return self.seconds


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def sqlite_url(tmp_path):
    return file_url(tmp_path / "game.db")


@pytest.fixture
def postgres_url(postgres):  # noqa: F811
    return postgres.new_database()


@pytest.fixture(params=["sqlite_url", "postgres_url"], ids=["sqlite", "postgres"])
def url(request):
    """A test runs on both databases, unless it is marked `on_sqlite` or `on_postgres`."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def connect(url, clock):
    with ExitStack() as stores:
        yield lambda serving=False: stores.enter_context(open_store(url, world_id="w", serving=serving, now=clock))


@pytest.fixture
def run(url, tmp_path):
    def run(*arguments, stdin=None, db=url, catch=False):
        env = {"GRIDHOLD_DB": db, "GRIDHOLD_DATA": str(tmp_path)}
        return CliRunner().invoke(app, [str(each) for each in arguments], stdin, env, catch_exceptions=catch)

    return run


@pytest.fixture
def store(connect):
    """A server that owns the zones town and field."""
    store = connect(serving=True)
    store.leases.join("ws://first", "content")
    store.leases.renew(["town", "field"], {}, False)
    return store


@pytest.fixture
def commit(store):
    numbers = itertools.count(1)
    return lambda *changes, zone="town": store.ledger.commit(next(numbers), [Entry(zone, changes)])


@pytest.fixture
def ann(store):
    return store.accounts.register("Ann", "hash-of-ann")[0].id


@pytest.fixture
def bob(store):
    return store.accounts.register("Bob", "hash-of-bob")[0].id


@pytest.fixture
def wait(store, clock, monkeypatch):
    """Lets time pass. PostgreSQL's clock cannot be set, so there the stored times move back instead.

    Its reading is held still meanwhile, or a busy machine's delays would be added to the waits.
    """
    if store.shared:
        with store.database.write() as connection:
            held = round(store.database.clock(connection))
            connection.exec_driver_sql(f"UPDATE processes SET renewed_at = {held}, steady_since = {held}")
        monkeypatch.setattr(Database, "clock", lambda database, _: held if database.shared else database.now())

    def wait(seconds):
        clock.seconds += seconds
        if store.shared:
            with store.database.write() as connection:
                for table, column in _ON_THE_DATABASE_CLOCK:
                    connection.exec_driver_sql(f"UPDATE {table} SET {column} = {column} - {seconds}")

    return wait


_ON_THE_DATABASE_CLOCK = [
    ("processes", "renewed_at"),
    ("processes", "steady_since"),
    ("bulletins", "posted_at"),
    ("accounts", "ticket_expires_at"),
    ("characters", "condition_at"),
]
