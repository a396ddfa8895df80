"""Counts, claims and rankings on both databases, and the order of their locks on PostgreSQL."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import text

from gridhold_server.model.ledger import (
    CLAIMS,
    MAX_NUMBER,
    WORLD,
    Entry,
    VariableAdded,
    VariableSet,
    XpGained,
    bag_of,
    variables_of,
)
from gridhold_server.store import Denied, renaming
from tests.store.marks import on_postgres


def test_additions_build_on_what_is_stored_and_on_each_other(store, commit):
    commit(VariableAdded(WORLD, "n", 2), VariableAdded(WORLD, "n", 3), VariableSet(WORLD, "m", 10))
    commit(VariableAdded(WORLD, "n", -1), VariableAdded(WORLD, "m", 1), zone="field")
    assert store.ledger.contents(WORLD).variables == {"n": 4, "m": 11}
    commit(VariableSet(WORLD, "n", None), VariableAdded(WORLD, "n", 7), VariableAdded(WORLD, "m", MAX_NUMBER))
    assert store.ledger.contents(WORLD).variables == {"n": 7, "m": MAX_NUMBER}


def test_an_addition_that_is_sent_again_counts_once(store):
    for _ in range(2):
        store.ledger.commit(1, [Entry("town", (VariableAdded(WORLD, "n", 1),))])
    assert store.ledger.contents(WORLD).variables == {"n": 1}


def test_a_ranking_has_only_the_numbers_of_characters_who_are_not_banned(store, commit):
    scores = {"Ann": 5, "Bob": 7, "Cat": 5, "Dan": "many", "Eve": True, "Fay": 9, "Gus": -1}
    ids = {name: store.accounts.register(name, "hash")[0].id for name in scores}
    commit(*(VariableSet(bag_of(ids[name]), "score", value) for name, value in scores.items()))
    commit(VariableSet(WORLD, "score", 99), VariableSet(variables_of("town"), "score", 99))
    store.accounts.ban(ids["Fay"])
    assert store.lasting.top("score", 9) == [("Bob", 7), ("Ann", 5), ("Cat", 5), ("Gus", -1)]
    assert store.lasting.top("score", 2) == [("Bob", 7), ("Ann", 5)]
    assert store.lasting.top("other", 2) == []


def test_a_claim_stays_with_its_winner_even_once_they_are_deleted(store, ann, bob):
    assert [store.lasting.claim("first", it) for it in (ann, bob, ann)] == [True, False, True]
    store.accounts.delete(ann)
    assert [store.lasting.claim(name, bob) for name in ("first", "second")] == [False, True]


def test_an_operator_sets_and_unsets_and_servers_hear_of_it(store, ann):
    for holder in WORLD, variables_of("town"), bag_of(ann):
        for value, left in ("용사", {"a": "용사"}), (None, {}):
            store.lasting.set(holder, "a", value)
            assert store.ledger.contents(holder).variables == left
    assert [it.kind for it in store.bulletins.poll()] == ["variable"] * 6
    with pytest.raises(Denied):
        store.lasting.set(bag_of(99), "a", 1)


@on_postgres
def test_servers_and_operators_that_write_at_once_lose_nothing_and_never_deadlock(store, connect, ann, bob):
    other, operator = connect(serving=True), connect()
    other.leases.join("ws://second", "content")
    other.leases.renew(["cave"], {}, False)
    rounds = range(30)

    def serve(server, zone, character):
        won = []
        for number in rounds:
            changes = XpGained(character, 1), VariableAdded(WORLD, "n", 1), VariableSet(WORLD, "last", zone)
            server.ledger.commit(number, [Entry(zone, changes)])
            won.append(server.lasting.claim(f"prize{number}", character))
            server.leases.renew([zone], {}, False)
        return won

    def operate():
        for number in rounds:
            operator.lasting.set((WORLD, bag_of(ann), variables_of("cave"))[number % 3], "last", number)
            operator.accounts.set_muted(bob, bool(number % 2))

    def rename():
        for number in rounds[:5]:
            assert renaming.follow(store.database, store.leases, {"variable": {"last": f"last{number}"}})

    with ThreadPoolExecutor(4) as pool:
        jobs = [pool.submit(serve, store, "town", ann), pool.submit(serve, other, "cave", bob)]
        anns, bobs, *_ = [job.result() for job in (*jobs, pool.submit(operate), pool.submit(rename))]
    assert store.ledger.contents(WORLD).variables["n"] == 2 * len(rounds)
    assert anns == [not it for it in bobs]
    assert store.ledger.contents(CLAIMS).variables == {f"prize{it}": ann if anns[it] else bob for it in rounds}


@on_postgres
@pytest.mark.parametrize("whose", ["world", "character"])
def test_an_operator_waits_for_a_rename_that_is_under_way(store, connect, commit, ann, monkeypatch, whose):
    holder, operator, rewrite, jobs = WORLD if whose == "world" else bag_of(ann), connect(), renaming._rewrite, []
    commit(VariableSet(holder, "old", 1))

    def rewrite_while_the_operator_sets(connection, renames):
        rewrite(connection, renames)
        jobs.append(pool.submit(operator.lasting.set, holder, "new", 2))
        while not (jobs[0].done() or connection.scalar(text("SELECT count(*) FROM pg_locks WHERE NOT granted"))):
            time.sleep(0.01)
        connection.execute(text("UPDATE characters SET condition = NULL"))  # as a rename of an effect goes on to do

    monkeypatch.setattr(renaming, "_rewrite", rewrite_while_the_operator_sets)
    with ThreadPoolExecutor(1) as pool:
        assert renaming.follow(store.database, store.leases, {"variable": {"old": "new"}})
        jobs[0].result()
    assert store.ledger.contents(holder).variables == {"new": 2}
