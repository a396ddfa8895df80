"""Databases as operators really set them up: read-only, in other encodings, or on several hosts."""

import os
import shutil
import socket
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from gridhold_server.model.ledger import (
    Entry,
    GoldMoved,
    Item,
    ItemMoved,
    Located,
    VariableSet,
    Whereabouts,
    bag_of,
)
from gridhold_server.store import StoreBroken, open_store, schema
from gridhold_server.store.location import describe, file_url, parse_url
from gridhold_shared.errors import GridholdError
from tests.store.marks import on_postgres, on_sqlite

NOBODY = 65534


def execute(store, *statements):
    with store.database.read() as connection:
        for statement in statements:
            connection.exec_driver_sql(statement)


@contextmanager
def unprivileged():
    """Root may write anywhere."""
    is_root = os.geteuid() == 0
    if is_root:
        os.setresuid(NOBODY, NOBODY, 0)
    try:
        yield
    finally:
        if is_root:
            os.setresuid(0, 0, 0)


@on_sqlite
@pytest.mark.parametrize("endings", [[""], ["", "-wal"], ["", "-wal", "-shm"]], ids=["stopped", "copied", "crashed"])
@pytest.mark.parametrize(("file_mode", "folder_mode"), [(0o444, 0o777), (0o666, 0o555), (0o444, 0o555)])
def test_a_read_only_file_or_folder_is_audited_and_backed_up(store, commit, ann, run, endings, file_mode, folder_mode):
    commit(GoldMoved(7, None, bag_of(ann)))
    run("audit")  # imports what it needs while it still may
    if endings == [""]:
        store.close()
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as backups:
        files = [Path(shutil.copy(store.description + ending, folder)) for ending in endings]
        for path, mode in [*((file, file_mode) for file in files), (Path(folder), folder_mode), (Path(backups), 0o777)]:
            path.chmod(mode)
        with unprivileged():
            assert "Gold: 7." in run("audit", db=file_url(files[0])).output
            assert "Gold: 7." in run("backup", Path(backups) / "copy.db", db=file_url(files[0])).output
        assert sorted(Path(folder).iterdir()) == sorted(files)


@on_postgres
@pytest.mark.parametrize("rights", ["only select", "read-only transactions"])
def test_a_role_that_only_reads_can_audit_and_back_up_but_not_serve(store, commit, ann, url, run, tmp_path, rights):
    commit(GoldMoved(7, None, bag_of(ann)))
    address = parse_url(url)
    role = f"reader_of_{address.database}"
    execute(store, f"CREATE ROLE {role} LOGIN PASSWORD '{address.password}' IN ROLE pg_read_all_data")
    if rights != "only select":
        execute(
            store, f"GRANT pg_write_all_data TO {role}", f"ALTER ROLE {role} SET default_transaction_read_only = on"
        )
    url = url.replace("gridhold:", f"{role}:")
    assert "Gold: 7." in run("audit", db=url).output
    assert "Gold: 7." in run("backup", tmp_path / "copy.db", db=url).output
    with pytest.raises(StoreBroken, match=r"permission denied|read-only"):
        open_store(url, world_id="w", serving=True)


@on_postgres
def test_a_standby_is_read_and_is_a_fault_for_a_server_until_it_is_promoted(
    store, commit, ann, run, connect, postgres, tmp_path, clock
):
    commit(GoldMoved(7, None, bag_of(ann)))
    with store.database.read() as connection:
        signal = Path(connection.exec_driver_sql("SHOW data_directory").scalar_one()) / "standby.signal"
    signal.touch()
    try:
        postgres.restart()
        assert "Gold: 7." in run("backup", tmp_path / "copy.db").output
        for attempt in (lambda: connect(serving=True), lambda: commit(GoldMoved(1, None, bag_of(ann)))):
            with pytest.raises(StoreBroken, match="read-only"):
                attempt()
        assert "read-only" in store.fault
    finally:
        signal.unlink()
        postgres.restart()
    commit(GoldMoved(1, None, bag_of(ann)))
    clock.seconds += 11
    assert store.fault is None


def in_encoding(store, url, encoding):
    execute(store, f"CREATE DATABASE {parse_url(url).database}_2 ENCODING '{encoding}' TEMPLATE template0")
    return f"{url}_2"


@on_postgres
def test_sql_ascii_keeps_hangul(store, url):
    with open_store(in_encoding(store, url, "SQL_ASCII"), world_id="w", serving=True) as game:
        game.leases.join("", "")
        game.leases.renew(["마을"], {}, False)
        me, where = game.accounts.register("홍길동", "hash")[0].id, Whereabouts("마을", 1, 2, 3, 4)
        changes = (
            Located(me, where),
            ItemMoved(Item(1, "검"), None, bag_of(me)),
            VariableSet(bag_of(me), "칭호", "용사"),
        )
        game.ledger.commit(0, [Entry("마을", changes)])
        game.ledger.commit(1, [Entry("마을", (ItemMoved(Item(1, "검", "weapon"), bag_of(me), bag_of(me)),))])
        saved = game.ledger.load(me)
    assert (saved.name, saved.whereabouts, saved.bag.items[0].kind) == ("홍길동", where, "검")
    assert saved.bag.variables == {"칭호": "용사"}


@on_postgres
@pytest.mark.parametrize("encoding", ["LATIN1", "EUC_KR"])
def test_a_narrow_encoding_is_refused_and_a_game_in_one_moves_out(store, url, run, postgres, monkeypatch, encoding):
    narrow = in_encoding(store, url, encoding)
    store.leases.release()
    for attempt in (lambda: open_store(narrow, world_id="w", serving=True), lambda: run("move", "--to", narrow)):
        with pytest.raises(GridholdError, match=f"is in {encoding}.*createdb"):
            attempt()
    with monkeypatch.context() as patch:
        patch.setattr(schema, "refuse_narrow_encoding", lambda *_: None)
        with open_store(narrow, world_id="w", serving=True) as game:
            game.accounts.register("Bjørn", "hash")
    target = postgres.new_database()
    run("move", "--to", target, db=narrow)
    assert "Bjørn" in run("admin", "list", db=target).output


@on_postgres
@pytest.mark.parametrize(
    "place",
    [
        "127.0.0.1:{down},127.0.0.1:{up}/{name}",
        "127.0.0.1,127.0.0.1/{name}?port={up}",
        "/{name}?host=127.0.0.1,127.0.0.1&port={down},{up}",
        "/{name}?host=127.0.0.1:{down}&host=127.0.0.1:{up}",
    ],
)
def test_the_first_of_several_hosts_that_answers_is_used(url, postgres, place):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        place = place.format(down=not_listening.getsockname()[1], up=postgres.port, name=parse_url(url).database)
        with open_store(f"{url.partition('@')[0]}@{place}", world_id="w", serving=True) as store:
            assert store.accounts.create_guest("")[0].id == 1
            assert "127.0.0.1" in store.description and postgres.password not in store.description


@pytest.mark.parametrize(
    ("place", "query"),
    [("[::1]:5433,b.invalid", "host=::1,b.invalid&port=5433,"), ("%2Frun%2Fpostgresql", "host=/run/postgresql")],
)
def test_hosts_are_read_as_libpq_reads_them(place, query):
    assert describe(parse_url(f"postgres://me:se,cret@{place}/game")) == f"postgresql://me@/game?{query}"
