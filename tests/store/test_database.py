import sqlite3
import traceback
from contextlib import closing

import pytest

from gridhold_server.model.ledger import (
    Entry,
    GoldMoved,
    Item,
    ItemMoved,
    bag_of,
)
from gridhold_server.store import LedgerConflict, StoreUnavailable, database, open_store, sqlite
from gridhold_server.store.tables import accounts
from gridhold_shared.errors import GridholdError
from tests.store.marks import on_postgres, on_sqlite


def pragma(store, text):
    with store.database.read() as connection:
        return connection.exec_driver_sql(f"PRAGMA {text}").scalar()


@on_sqlite
def test_sqlite_syncs_each_commit_to_its_log(store):
    assert (pragma(store, "journal_mode"), pragma(store, "synchronous")) == ("wal", 2)


@on_sqlite
def test_a_locked_file_is_unavailable_until_it_is_unlocked(store, connect, ann, monkeypatch):
    monkeypatch.setattr(sqlite, "BUSY_SECONDS", 0.01)
    impatient = connect()
    with closing(sqlite3.connect(store.description)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StoreUnavailable, match="locked"):
            impatient.accounts.ban(ann)
        assert impatient.ledger.load(ann).name == "Ann"
    assert impatient.accounts.ban(ann).banned


@on_sqlite
def test_a_full_disk_loses_nothing(store, ann):
    entries = [
        Entry(
            "town",
            (
                GoldMoved(5, None, bag_of(ann)),
                *(ItemMoved(Item(uid, "rock"), None, bag_of(ann)) for uid in range(2000)),
            ),
        )
    ]
    pragma(store, "max_page_count = 1")
    with pytest.raises(StoreUnavailable, match="full"):
        store.ledger.commit(1, entries)
    assert store.ledger.load(ann).bag.gold == 0
    pragma(store, "max_page_count = 100000")
    store.ledger.commit(1, entries)
    assert (store.ledger.load(ann).bag.gold, len(store.ledger.load(ann).bag.items)) == (5, 2000)


@on_postgres
def test_play_resumes_with_the_same_leases_after_postgres_crashes(store, commit, ann, postgres):
    commit(GoldMoved(1, None, bag_of(ann)))
    before = store.leases.renew([], {}, False)
    postgres.stop(crash=True)
    try:
        with pytest.raises(StoreUnavailable):
            commit(GoldMoved(10, None, bag_of(ann)))
    finally:
        postgres.start()
    commit(GoldMoved(100, None, bag_of(ann)))
    assert store.ledger.load(ann).bag.gold == 101
    assert store.leases.renew([], {}, False) == before


@on_postgres
def test_a_call_to_a_frozen_postgres_gives_up(store, ann, postgres, monkeypatch):
    store.audit()  # whose patience must end with it
    with pytest.raises(StoreUnavailable, match="no reply"), store.database.write() as connection:
        connection.execute(accounts.update().values(banned=True))
        with postgres.frozen(), monkeypatch.context() as patch:
            patch.setattr("gridhold_server.store.postgres.REPLY_SECONDS", 0.1)
            connection.execute(accounts.select())
    assert not store.accounts.get(ann).banned


def test_an_error_quotes_no_row(store, ann):
    with pytest.raises(LedgerConflict) as caught, store.database.write() as connection:
        connection.execute(accounts.update().values(name=None))
    assert "hash-of-ann" not in "".join(traceback.format_exception(caught.value))


@on_postgres
def test_the_databases_password_is_never_shown(store, url, postgres):
    wrong = postgres.password + "x"
    assert store.description == url.replace(f":{postgres.password}", "")
    with pytest.raises(StoreUnavailable, match="authentication failed") as caught:
        open_store(f"{store.description}?password={wrong}", world_id="w", serving=True)
    assert postgres.password not in "".join(traceback.format_exception(caught.value))


def test_a_missing_driver_is_named_with_its_cure(monkeypatch):
    monkeypatch.setattr(database, "find_spec", lambda _: None)
    with pytest.raises(GridholdError, match=r"psycopg\[binary\]"):
        open_store("postgresql://db.invalid/game", world_id="w", serving=True)
