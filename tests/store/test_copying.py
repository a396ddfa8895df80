import shutil
from pathlib import Path

import pytest

from gridhold_server.model.ledger import (
    GoldMoved,
    Item,
    ItemMoved,
    bag_of,
    ground_of,
)
from gridhold_server.store import DatabaseInUse, StoreUnavailable, copying, open_store
from gridhold_server.store.location import file_url
from gridhold_shared.errors import GridholdError
from tests.store.marks import on_sqlite


@pytest.fixture
def file(tmp_path):
    return tmp_path / "backups" / "monday.db"


@pytest.fixture(autouse=True)
def a_game_of_several_pages(commit, ann, monkeypatch):
    monkeypatch.setattr(copying, "_ROWS_AT_A_TIME", 2)
    commit(
        GoldMoved(5, None, bag_of(ann)), *(ItemMoved(Item(uid, f"kind{uid}"), None, bag_of(ann)) for uid in range(5))
    )
    commit(ItemMoved(Item(9, "kind1"), None, ground_of("field")), zone="field")


def test_a_backup_is_one_moment_of_a_game_that_goes_on(store, connect, commit, ann, file, monkeypatch):
    before, pages = store.audit(), copying._pages

    def pages_during_play(*arguments):
        yield from pages(*arguments)
        assert not file.exists()
        commit(GoldMoved(1, None, bag_of(ann)))

    monkeypatch.setattr(copying, "_pages", pages_during_play)
    assert copying.backup(connect().database, file) == before != store.audit()
    assert list(file.parent.iterdir()) == [file]


@on_sqlite
@pytest.mark.parametrize("ending", ["", "-wal"])
def test_a_backup_overwrites_nothing(store, tmp_path, ending):
    (tmp_path / f"old.db{ending}").write_text("precious")
    with pytest.raises(GridholdError, match="already exists"):
        copying.backup(store.database, tmp_path / "old.db")
    assert (tmp_path / f"old.db{ending}").read_text() == "precious"


def test_a_failed_backup_blames_the_right_database_and_leaves_no_file(store, file):
    with store.database.write() as connection:
        connection.exec_driver_sql("DROP TABLE totals")
    with pytest.raises(StoreUnavailable, match="totals") as caught:
        copying.backup(store.database, file)
    assert store.description in str(caught.value)
    assert list(file.parent.iterdir()) == []


@on_sqlite
def test_a_restore_sets_a_crashed_game_aside_with_its_log(store, commit, ann, file, tmp_path):
    copying.backup(store.database, file)
    saved = file.read_bytes()
    commit(GoldMoved(100, None, bag_of(ann)))
    crashed = tmp_path / "crashed.db"
    for ending in ("", "-wal"):
        shutil.copy(store.description + ending, f"{crashed}{ending}")
    _, replaced = copying.restore(file, file_url(crashed), world_id="w")
    for path, gold in [(crashed, 5), (replaced, 105)]:
        with open_store(file_url(path), world_id="w", serving=True) as game:
            assert game.ledger.load(ann).bag.gold == gold
    assert file.read_bytes() == saved


def test_a_restore_refuses_a_game_in_use_and_a_wrong_file(store, url, file, tmp_path):
    copying.backup(store.database, file)
    (tmp_path / "empty.db").touch()
    for source, world_id, cause in [
        (file, "w", "not empty" if store.shared else "already running"),
        (file, "other", "belongs to the world 'w'"),
        (tmp_path / "absent.db", "w", "no backup"),
        (tmp_path / "empty.db", "w", "no saved game"),
        (Path(__file__), "w", "not a database"),
    ]:
        with pytest.raises(GridholdError, match=cause):
            copying.restore(source, url, world_id=world_id)


def test_a_stopped_game_moves_whole_into_an_empty_postgres(store, url, ann, postgres, clock):
    target = postgres.new_database()
    guest, token = store.accounts.create_guest("")
    before, character, epoch = store.audit(), store.ledger.load(ann), store.leases.next_epoch()
    with pytest.raises(DatabaseInUse):
        copying.move(url, target, world_id="w")
    store.leases.release()
    store.close()
    assert copying.move(url, target, world_id="w") == before
    with pytest.raises(GridholdError, match="not empty"):
        copying.move(url, target, world_id="w")
    with open_store(target, world_id="w", serving=True, now=clock) as moved:
        assert moved.ledger.load(ann) == character
        assert moved.accounts.resume(token)[0] == guest
        assert moved.accounts.create_guest("")[0].id > guest.id
        assert moved.leases.next_epoch() > epoch
