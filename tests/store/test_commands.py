import json

import pytest

from gridhold_server.content.manifest import read_world_id
from gridhold_server.model.ledger import (
    GoldMoved,
    Item,
    ItemMoved,
    bag_of,
)
from gridhold_server.store import default_url, open_store, verify_password
from gridhold_server.store.location import file_url
from gridhold_shared.errors import GridholdError
from tests.store.marks import on_sqlite


def test_audit_exits_1_and_names_what_is_off(run, store, commit, ann):
    commit(GoldMoved(5, None, bag_of(ann)), ItemMoved(Item(1, "[/sword]"), None, bag_of(ann)))
    assert run("audit").exit_code == 0
    with store.database.write() as connection:
        connection.exec_driver_sql("UPDATE items SET kind = 'crown'")
        connection.exec_driver_sql("UPDATE purses SET gold = 2")
    assert (run("audit").exit_code, run("audit", "--json").exit_code) == (1, 1)
    faults = ["gold: 3 missing", "[/sword]: 1 missing", "crown: 1 too many"]
    assert json.loads(run("audit", "--json").stdout)["faults"] == faults
    assert all(fault in run("audit").output for fault in faults)


@on_sqlite
@pytest.mark.parametrize("arguments", [["audit"], ["backup", "never.db"], ["admin", "list"]])
def test_a_database_that_does_not_exist_is_refused(run, tmp_path, arguments):
    with pytest.raises(GridholdError, match="no saved game"):
        run(*arguments)
    assert list(tmp_path.iterdir()) == []


@on_sqlite
def test_without_db_the_starter_worlds_own_file_is_meant(run, tmp_path, monkeypatch):
    monkeypatch.setenv("GRIDHOLD_DATA", str(tmp_path))
    with open_store(default_url(read_world_id(None)), world_id=read_world_id(None), serving=True) as store:
        store.accounts.create_guest("손님")
        assert "손님" in run("admin", "list", db=None).output


@on_sqlite
def test_backup_restore_and_move_carry_a_game_along(run, ann, tmp_path, postgres):
    restored, target = file_url(tmp_path / "restored.db"), postgres.new_database()
    assert "Audit passed" in run("backup", tmp_path / "copy.db").output
    assert "Audit passed" in run("restore", tmp_path / "copy.db", db=restored).output
    output = run("move", "--to", target, db=restored).output
    assert "Audit passed" in output and postgres.password not in output
    assert [row["name"] for row in json.loads(run("admin", "list", "--json", db=target).stdout)["accounts"]] == ["Ann"]


@on_sqlite
def test_roles_and_bans_are_given_and_taken_by_name(run, store, ann):
    for give, take, flag in [("grant", "revoke", "admin"), ("ban", "unban", "banned")]:
        run("admin", give, "ANN")
        assert flag in run("admin", "list").output
        run("admin", take, "ann")
        assert not getattr(store.accounts.get(ann), flag)
    with pytest.raises(GridholdError, match="no account named 'nobody'"):
        run("admin", "ban", "nobody")


@on_sqlite
def test_delete_asks_first(run, store, ann, bob):
    run("admin", "delete", "ann", stdin="n\n")
    run("admin", "delete", "bob", "--yes")
    assert [listing.account.id for listing in store.accounts.list()] == [ann]


@on_sqlite
def test_a_password_comes_from_standard_input_as_an_editor_saved_it(run, store, ann):
    output = run("admin", "password", "ann", stdin="\ufeff새 비밀번호 123 \r\n".encode()).output
    for bad in (b"short\n", b"x" * 10_000, b"\xff\xfe" * 9):
        with pytest.raises(GridholdError, match="password"):
            run("admin", "password", "ann", stdin=bad)
    assert verify_password(store.accounts.password_hash("ann"), "새 비밀번호 123 ")
    assert "123" not in output
