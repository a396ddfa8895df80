from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from gridhold_server.model.ledger import TRADES, bag_of
from gridhold_server.store import copying, open_store
from gridhold_server.store.errors import Refusal
from gridhold_server.store.location import file_url
from gridhold_server.store.memberships import Rank
from tests.store.marks import on_postgres, on_sqlite


@pytest.fixture
def owls(store, ann, bob):
    """Ann leads a party and a guild with Bob and the guest Cat, who is an officer, and whom she ignores."""
    cat = store.accounts.create_guest("Cat")[0].id
    store.groups.found_guild(ann, "Owls")
    guild = store.society.ties(ann).groups[0].id
    for member in (bob, cat):
        store.groups.join_guild(member, ann, guild, 10)
        store.groups.join_party(member, ann, 5)
    store.groups.appoint(ann, "guild", "cat", Rank.OFFICER)
    store.society.set_ignored(ann, "cat", True)
    return guild


def party(store, account):
    return [[*it.members.values()] for it in store.society.ties(account).groups if it.kind == "party"]


@pytest.mark.parametrize(("how", "size"), [("delete", 2), ("ban", 3)])
def test_losing_a_leader_leaves_a_working_guild_and_party(store, ann, bob, owls, how, size):
    getattr(store.accounts, how)(ann)
    assert store.society.guilds() == [("Owls", "Cat", size)]
    assert party(store, bob) == [[("Bob", Rank.LEADER), ("Cat", Rank.MEMBER)]]


def test_a_guest_who_is_renamed_or_expires_is_followed(store, clock, ann, owls):
    version = store.society.news(0, [], []).version
    store.accounts.register("Cat", "hash")
    assert len(store.society.news(version, [], []).changed) == 2
    clock.seconds += 8 * 86_400
    assert store.accounts.expire_guests([]) == 1
    assert store.society.guilds() == [("Owls", "Ann", 2)] and store.society.ties(ann).ignores == set()


@on_sqlite
@pytest.mark.parametrize("name", ["OWLS", "0wls", "Owl\u0455", "x", "two words", "a" * 17])
def test_a_guilds_name_follows_the_rules_for_names(store, owls, name):
    with pytest.raises(Refusal):
        store.groups.found_guild(store.accounts.create_guest("")[0].id, name)


def test_a_backup_holds_groups_and_ignoring(store, ann, owls, tmp_path):
    copying.backup(store.database, tmp_path / "copy.db")
    with open_store(file_url(tmp_path / "copy.db"), world_id="w", serving=False) as copy:
        assert sorted(copy.society.ties(ann).groups) == sorted(store.society.ties(ann).groups)
        assert copy.society.ties(ann).ignores == {3}


@on_sqlite
def test_an_operator_lists_renames_and_disbands_guilds(run, store, owls):
    assert run("admin", "rename-guild", "owls", "부엉이").exit_code == 0
    assert run("admin", "guilds").output == "부엉이: 3 members, led by Ann\n"
    assert run("admin", "disband-guild", "부엉이", "--yes").exit_code == 0
    assert store.society.lasting([owls]) == set()


@on_postgres
def test_processes_that_accept_at_once_cannot_overfill_a_party(store, connect, ann):
    def join(other, account):
        with suppress(Refusal):
            other.groups.join_party(account, ann, 3)

    accounts = [store.accounts.create_guest("")[0].id for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(join, [connect() for _ in accounts], accounts))
    assert len(party(store, ann)[0]) == 3


@on_postgres
def test_those_in_another_process_are_online_until_it_dies(store, connect, ann, bob, owls, request):
    other = connect(serving=True)
    other.leases.join("ws://second", "content")
    other.society.publish_online(frozenset([ann, bob]))
    other.society.publish_online(frozenset([bob]))
    assert store.society.online_elsewhere() == ["Bob"]
    assert [it.name for it in store.society.roster(ann, [3], 0, 8).members if it.online] == ["Cat", "Bob"]
    request.getfixturevalue("wait")(8)
    assert store.society.online_elsewhere() == []


def test_the_trades_of_deleted_accounts_add_up(store, ann, bob):
    for account in ann, bob:
        store.lasting.set(bag_of(account), TRADES, 3)
    for account in ann, bob:
        store.accounts.delete(account)
        assert store.audit().trades == 3
