"""A game in the first format, before, during and after its upgrade."""

import json
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from shutil import copyfile

import pytest
from sqlalchemy import MetaData, text

from gridhold_server.store import DatabaseInUse, Denied, copying, schema, sqlite
from gridhold_server.store.database import Database
from gridhold_server.store.facade import reading
from gridhold_server.store.location import file_url, parse_url
from tests.store.marks import on_postgres, on_sqlite

FAKE = "\u0410nn"
VARIABLES = {
    "yes": True,
    "no": False,
    "one": 1,
    "zero": 0,
    "most": 2**63 - 1,
    "least": 1 - 2**63,
    "digits": "1",
    "word": "true",
    "null": "null",
    "empty": "",
    "list": "[1]",
    "goal:": "용사 🗡",
    "Case": 1,
    "case": 2,
    "007": 3,
    "a.b[0] $'\"\\ %s 🗡": "'\"\\u0000 :rows %s ?",
}


@pytest.fixture(autouse=True)
def old_game(url, tmp_path):
    file = copyfile(Path(__file__).with_name("data") / "format-0001.db", tmp_path / "old.db")
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute(
            "UPDATE accounts SET name = ?, name_key = ?, kind = 'registered', password_hash = 'hash' WHERE name = 'Me'",
            (FAKE, FAKE.casefold()),
        )
        connection.execute("UPDATE characters SET variables = ? WHERE id = 3", [json.dumps(VARIABLES)])
    copying.move(file_url(file), url, world_id="w")
    assert contents(url) == contents(file_url(file))


def contents(url):
    """Every table's columns and rows, the format's number among them."""
    with reading(url, world_id="w") as database, database.snapshot() as connection:
        found = MetaData()
        found.reflect(connection)
        return {
            name: (table.c.keys(), connection.execute(table.select().order_by(*table.primary_key)).all())
            for name, table in found.tables.items()
        }


def test_audit_list_and_backup_leave_it_as_it_is_and_the_backup_has_its_format(url, run, tmp_path, monkeypatch):
    monkeypatch.setattr(copying, "_ROWS_AT_A_TIME", 2)
    before = contents(url)
    assert before["alembic_version"][1] == [("0001",)]
    assert "Audit passed" in run("audit").output
    assert "손님" in run("admin", "list").output
    assert [each["gold"] for each in json.loads(run("admin", "list", "--json").stdout)["accounts"]] == [120, 0, 0]
    assert "Audit passed" in run("backup", tmp_path / "copy.db").output
    assert contents(url) == before == contents(file_url(tmp_path / "copy.db"))


def test_a_command_that_changes_an_account_upgrades_it(run, connect):
    run("admin", "ban", "ann")
    assert connect().accounts.find("ann").banned


def test_audit_and_list_say_the_same_after_the_upgrade(run, connect):
    def said():
        return [json.loads(run(*command, "--json").stdout) for command in (["audit"], ["admin", "list"])]

    before = said()
    assert before[0]["items"]["shield"] == {"held": 0, "dropped": 1, "created": 1, "destroyed": 0}
    connect(serving=True)
    assert said() == before


def test_old_variables_keep_their_names_values_and_types(connect):
    assert repr(connect(serving=True).ledger.load(3).bag.variables) == repr(dict(sorted(VARIABLES.items())))


def test_old_look_alikes_stay_and_log_in_and_old_names_are_guarded(connect):
    accounts = connect(serving=True).accounts
    assert accounts.login(FAKE, "hash")[0].name == FAKE
    assert accounts.login("ann", accounts.password_hash("ann"))[0].name == "Ann"
    with pytest.raises(Denied, match="looks too much like"):
        accounts.register("\u0391nn", "hash")


KILLED_UPGRADE = """
import sys
from sqlalchemy import Engine, event
from gridhold_server.store import open_store

@event.listens_for(Engine, "after_cursor_execute")
def stall(connection, cursor, statement, *_):
    if statement.startswith(sys.argv[2]):
        print("stalled", flush=True)
        sys.stdin.read()
    if statement == "BEGIN IMMEDIATE":
        cursor.execute("PRAGMA cache_size = 1")  # so that changes reach the disk before the commit

open_store(sys.argv[1], world_id="w", serving=True)
"""


@pytest.mark.parametrize("after", ["INSERT INTO purses", "UPDATE alembic_version"])
def test_an_upgrade_that_is_killed_before_its_commit_leaves_the_old_game(url, connect, after):
    before = contents(url)
    command = [sys.executable, "-c", KILLED_UPGRADE, url, after]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as upgrade:
        try:
            assert upgrade.stdout.readline() == "stalled\n"
        finally:
            upgrade.kill()
            upgrade.wait()
    assert contents(url) == before
    assert connect(serving=True).ledger.load(1).bag.gold == 120
    assert contents(url)["alembic_version"][1] == [schema.REVISIONS[-1:]]


def test_an_upgraded_game_is_backed_up_restored_and_moved_whole(url, connect, run, tmp_path, postgres):
    with connect(serving=True) as store:
        store.accounts.login(FAKE, "hash", "203.0.113.1")
    restored, moved = file_url(tmp_path / "restored.db"), postgres.new_database()
    run("backup", tmp_path / "copy.db")
    run("restore", tmp_path / "copy.db", db=restored)
    run("move", "--to", moved, db=restored)
    assert contents(url) == contents(restored) == contents(moved)


@on_sqlite
def test_a_file_is_not_upgraded_under_an_older_server(run, tmp_path):
    with closing(sqlite.lock(tmp_path / "game.db")), pytest.raises(DatabaseInUse):
        run("admin", "ban", "ann")


@on_postgres
def test_it_is_not_upgraded_under_an_older_server(url, connect):
    with closing(Database(parse_url(url), time.time)) as database, database.write() as connection:
        running = text("INSERT INTO processes VALUES (1, 'ws://old', '', '', false, :soon, 0, 0)")
        connection.execute(running, {"soon": database.clock(connection) + 600})
    with pytest.raises(DatabaseInUse, match="older Gridhold at ws://old"):
        connect(serving=True)
