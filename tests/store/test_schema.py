import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect

from gridhold_server.model.ledger import (
    ITS_SLOT,
    Character,
    Contents,
    Item,
    Whereabouts,
    ground_of,
)
from gridhold_server.store import DatabaseInUse, copying, open_store, schema, tables, verify_password
from gridhold_server.store.database import Database
from gridhold_server.store.location import parse_url
from gridhold_shared.errors import GridholdError
from tests.store.marks import on_postgres, on_sqlite


def constraints(connection):
    found = inspect(connection)
    return [
        (found.get_pk_constraint(table), found.get_check_constraints(table), found.get_foreign_keys(table))
        for table in tables.metadata.tables
    ]


def test_the_migrations_build_exactly_the_tables(url):
    with closing(Database(parse_url(url), time.time)) as database, database.write() as connection:
        config = schema.alembic_config(connection)
        history = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
        assert tuple(reversed(history)) == schema.REVISIONS
        command.upgrade(config, "head")
        assert compare_metadata(MigrationContext.configure(connection), tables.metadata) == []
        migrated = constraints(connection)
        tables.metadata.drop_all(connection)
        tables.metadata.create_all(connection)
        assert migrated == constraints(connection)


@pytest.mark.parametrize("revision", schema.REVISIONS)
def test_a_game_saved_in_any_format_still_opens(url, connect, revision):
    copying.restore(Path(__file__).with_name("data") / f"format-{revision}.db", url, world_id="w")
    store = connect(serving=True)
    bag = (Item(2 << 32 | 1, "sword", ITS_SLOT), Item(2 << 32 | 2, "potion"))
    variables = {"met_elder": True, "wolves": 3, "title": "용사"}
    where = Whereabouts("town", 4, 7, 35, 10)
    assert store.ledger.load(1) == Character(1, "Ann", 450, Contents(bag, 120, variables), where)
    assert store.ledger.contents(ground_of("town")) == Contents((Item(2 << 32 | 3, "shield", cell=(5, 7)),))
    assert verify_password(store.accounts.password_hash("ann"), "a fixture, not a secret")
    assert [(each.account.name, each.kind) for each in store.accounts.list()][1:] == [
        ("손님", "guest"),
        ("Me", "local"),
    ]
    assert store.audit().faults == []
    assert store.leases.next_epoch() > 2
    assert store.accounts.create_guest("")[0].id == 5


@pytest.mark.parametrize("serving", [True, False])
def test_another_worlds_database_and_a_newer_versions_are_refused(store, connect, url, serving):
    store.close()
    with pytest.raises(GridholdError, match="world 'w', not 'other'"):
        open_store(url, world_id="other", serving=serving)
    with connect().database.write() as connection:
        connection.execute(schema.version.update().values(version_num="9999"))
    with pytest.raises(GridholdError, match="newer Gridhold"):
        connect(serving)


def test_only_a_server_creates_a_database(connect, tmp_path):
    with pytest.raises(GridholdError, match="no saved game"):
        connect()
    assert list(tmp_path.iterdir()) == []


@on_sqlite
def test_a_file_that_is_not_ours_is_refused_and_left_as_it_was(connect, tmp_path):
    file = tmp_path / "game.db"
    with closing(sqlite3.connect(file)) as other:
        other.execute("CREATE TABLE recipes (name)")
    for content, cause in [(file.read_bytes(), "another program"), (b"my notes\n" * 99, "not a database")]:
        file.write_bytes(content)
        with pytest.raises(GridholdError, match=cause):
            connect(serving=True)
        assert file.read_bytes() == content


@on_postgres
def test_servers_that_start_together_create_the_tables_once(connect):
    with ThreadPoolExecutor(3) as pool:
        stores = list(pool.map(connect, [True] * 3))
    assert [store.accounts.create_guest("")[0].id for store in stores] == [1, 2, 3]


SERVER = """
import itertools, sys
from gridhold_server.model.ledger import *
from gridhold_server.store import open_store

store = open_store(sys.argv[1], world_id="w", serving=True)
store.leases.join("", "")
store.leases.renew(["town"], {}, False)
me = store.accounts.local("Me")[0].id
assert "alembic" not in sys.modules
for number in itertools.islice(itertools.count(1), 5000):
    changes = GoldMoved(1, None, bag_of(me)), ItemMoved(Item(number, "rock"), None, bag_of(me))
    store.ledger.commit(number, [Entry("town", changes)])
    print(number, flush=True)
sys.stdin.read()
"""


@on_sqlite
def test_a_second_server_is_refused_until_the_first_is_killed_and_then_finds_all_it_committed(url, connect):
    with subprocess.Popen([sys.executable, "-c", SERVER, url], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        try:
            shown = [first.stdout.readline()]
            with pytest.raises(DatabaseInUse, match="already running"):
                connect(serving=True)
        finally:
            first.kill()
        shown += first.stdout.readlines()
    me = connect(serving=True).ledger.load(1)
    assert me.bag.gold == len(me.bag.items) >= int(shown[-1])
