"""Databases that are damaged, emptied or taken away, before a start and while serving."""

import asyncio
import http.client
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from gridhold_client import Client, Disconnected
from gridhold_server.host.process.server import serving
from gridhold_server.host.settings import Settings
from gridhold_server.model.ledger import (
    GoldMoved,
    Item,
    ItemMoved,
    bag_of,
)
from gridhold_server.store import DatabaseInUse, StoreBroken, copying, open_store, schema
from gridhold_shared.errors import GridholdError
from tests.store.marks import on_postgres, on_sqlite
from tests.worlds import write_world

DAMAGED = "is damaged.*gridhold restore"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.db"


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchone()


def overwrite_root(path, name, page=b"\xa5" * 4096):
    (number,) = sql(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{name}'")
    with path.open("r+b") as file:
        file.seek((number - 1) * 4096)
        file.write(page)


def assert_named_by_all(run, connect, tmp_path, table):
    for attempt in (lambda: run("audit"), lambda: run("backup", tmp_path / "b.db"), lambda: connect(serving=True)):
        with pytest.raises(StoreBroken, match=f"is damaged: the table {table}.*gridhold restore"):
            attempt()
    assert not list(tmp_path.glob("b.db*"))


EMPTY_INDEX_PAGE = b"\x0a\0\0\0\0\x10\0\0".ljust(4096, b"\0")  # sound in itself


@on_sqlite
@pytest.mark.parametrize(
    ("name", "table", "page"),
    [
        ("characters", "characters", b"\xa5" * 4096),
        ("accounts", "accounts", bytes(4096)),
        ("sqlite_autoindex_accounts_1", "accounts", b"\xa5" * 4096),
        ("ix_items_holder", "items", EMPTY_INDEX_PAGE),
        ("bulletins", "bulletins", bytes(4096)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_overwritten_page_is_named_and_a_restore_cures_it(
    store, commit, ann, run, connect, path, tmp_path, name, table, page
):
    commit(ItemMoved(Item(1, "sword"), None, bag_of(ann)))
    run("backup", tmp_path / "good.db")
    store.close()
    overwrite_root(path, name, page)
    assert_named_by_all(run, connect, tmp_path, table)
    assert "is damaged" in json.loads(run("audit", "--json", catch=True).stdout)["faults"][0]
    with pytest.raises(GridholdError, match=r"The backup .* is damaged"):
        run("restore", shutil.copy(path, tmp_path / "bad.db"))
    run("restore", tmp_path / "good.db")
    assert len(connect(serving=True).ledger.load(ann).bag.items) == 1


@on_sqlite
def test_a_lost_character_is_named(store, ann, run, connect, path, tmp_path):
    store.close()
    sql(path, "DELETE FROM characters")
    assert_named_by_all(run, connect, tmp_path, "characters")


@on_postgres
@pytest.mark.parametrize(
    ("name", "table", "byte"), [("characters", "characters", b"\xa5"), ("uq_accounts_name_key", "accounts", b"\0")]
)
def test_an_overwritten_page_in_postgres_is_named(store, ann, run, connect, postgres, tmp_path, name, table, byte):
    with store.database.read() as connection:
        query = f"SELECT current_setting('data_directory') || '/' || pg_relation_filepath('{name}')"
        file = Path(connection.exec_driver_sql(query).scalar_one())
    postgres.stop()
    file.write_bytes(byte * file.stat().st_size)
    postgres.start()
    assert_named_by_all(run, connect, tmp_path, table)
    with pytest.raises(StoreBroken, match=DAMAGED):
        store.accounts.find("ann"), store.ledger.load(ann)
    assert "is damaged" in store.fault


@on_sqlite
async def test_damage_while_serving_is_logged_and_fails_the_health_check(url, path, tmp_path, caplog):
    def health(server):
        with closing(http.client.HTTPConnection(urlsplit(server.url).netloc, timeout=20)) as connection:
            connection.request("GET", "/healthz")
            return connection.getresponse().status

    async with serving(Settings(write_world(tmp_path / "world"), port=0, db=url)) as server:
        assert await asyncio.to_thread(health, server) == 200
        overwrite_root(path, "characters")
        with pytest.raises(Disconnected):
            async with Client(server.url, patience_s=0) as client:
                await client.join_as_guest()
        async with asyncio.timeout(20):
            while not any(it.levelname == "ERROR" and "gridhold restore" in it.message for it in caplog.records):
                await asyncio.sleep(0.02)
        assert await asyncio.to_thread(health, server) == 503


@on_sqlite
@pytest.mark.parametrize("size", [0, 1, 100, 8192, None])
def test_what_is_left_of_a_game_is_not_taken_for_a_new_one(store, ann, url, run, tmp_path, size):
    left, log = tmp_path / "left.db", tmp_path / "left.db-wal"
    if size is not None:
        left.write_bytes(Path(store.description).read_bytes()[:size])
    if not size:
        shutil.copy(f"{store.description}-wal", log)
    before = {file: file.read_bytes() for file in tmp_path.glob("left.db*")}
    url = url.replace("game.db", "left.db")
    for attempt in (lambda: open_store(url, world_id="w", serving=True), lambda: run("audit", db=url)):
        with pytest.raises(StoreBroken, match="gridhold restore"):
            attempt()
    assert {file: file.read_bytes() for file in before} == before


@on_sqlite
def test_a_first_start_that_is_cut_short_leaves_no_game_to_refuse(connect, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(schema, "create_tables", lambda *_: 1 / 0)
        connect(serving=True)
    assert connect(serving=True).accounts.list() == []


LOSSES = {
    "deleted": lambda path, _: path.unlink(),
    "deleted with its lock": lambda path, _: (path.unlink(), Path(f"{path}.lock").unlink()),
    "folder emptied": lambda path, _: [part.unlink() for part in path.parent.iterdir()],
    "replaced": lambda path, other: other.replace(path),
    "overwritten": lambda path, other: shutil.copyfile(other, path),
    "emptied": lambda path, _: path.write_bytes(b""),
    "halved": lambda path, _: path.write_bytes(path.read_bytes()[:8192]),
}


@on_sqlite
@pytest.mark.parametrize("loss", LOSSES)
def test_nothing_counts_as_saved_once_the_file_is_lost(store, commit, ann, path, tmp_path, loss):
    copying.backup(store.database, tmp_path / "other.db")
    LOSSES[loss](path, tmp_path / "other.db")
    for attempt in (lambda: commit(GoldMoved(1, None, bag_of(ann))), lambda: store.accounts.register("Bob", "hash")):
        with pytest.raises(StoreBroken, match=r"nothing can be saved.*gridhold restore"):
            attempt()
    assert str(path) in store.fault


@on_sqlite
def test_a_backup_put_in_place_by_hand_is_not_mixed_with_the_old_log(store, connect, commit, ann, path, tmp_path):
    copying.backup(store.database, tmp_path / "other.db")
    commit(GoldMoved(1, None, bag_of(ann)))
    (tmp_path / "other.db").replace(path)
    store.close()
    with pytest.raises(StoreBroken, match=r"replaced by hand.*gridhold restore"):
        connect(serving=True)


@on_sqlite
def test_a_file_lost_in_the_middle_of_a_commit_fails_that_commit(store, path):
    with pytest.raises(StoreBroken), store.database.write():
        path.unlink()


@on_sqlite
def test_checkpoints_are_no_fault_but_a_copy_from_before_one_is(store, commit, ann, path):
    for _ in range(3):
        earlier = path.read_bytes()
        commit(GoldMoved(1, None, bag_of(ann)))
        path.touch()
        sql(path, "PRAGMA wal_checkpoint(TRUNCATE)")
        commit(GoldMoved(1, None, bag_of(ann)))
    path.write_bytes(earlier)
    with pytest.raises(StoreBroken, match="overwritten"):
        commit(GoldMoved(1, None, bag_of(ann)))


@on_sqlite
def test_saving_goes_on_when_the_file_is_moved_back(store, commit, ann, path, clock):
    away = path.rename(path.with_name("away"))
    with pytest.raises(StoreBroken):
        commit(GoldMoved(1, None, bag_of(ann)))
    away.rename(path)
    commit(GoldMoved(10, None, bag_of(ann)))
    clock.seconds += 11
    assert (store.ledger.load(ann).bag.gold, store.fault) == (10, None)


@on_sqlite
def test_a_deleted_log_stops_saving_and_a_restart_loses_nothing(store, connect, commit, ann, path):
    commit(GoldMoved(1, None, bag_of(ann)))
    Path(f"{path}-wal").unlink()
    with pytest.raises(StoreBroken, match=r"lost game\.db-wal"):
        commit(GoldMoved(10, None, bag_of(ann)))
    store.close()
    assert connect(serving=True).ledger.load(ann).bag.gold == 1


@on_sqlite
def test_a_deleted_lock_is_taken_again_unless_another_server_has_it(connect, commit, ann, path):
    Path(f"{path}.lock").unlink()
    commit(GoldMoved(1, None, bag_of(ann)))
    with pytest.raises(DatabaseInUse):
        connect(serving=True)
    Path(f"{path}.lock").unlink()
    connect(serving=True)
    with pytest.raises(StoreBroken, match="lost its lock"):
        commit(GoldMoved(1, None, bag_of(ann)))


def test_a_lost_table_is_a_fault_and_no_outage(store, connect, ann):
    with store.database.write() as connection:
        connection.exec_driver_sql("DROP TABLE items")
    with pytest.raises(StoreBroken):
        store.ledger.load(ann)
    assert "items" in store.fault
    store.close()
    with pytest.raises(StoreBroken, match=DAMAGED):
        connect(serving=True)
