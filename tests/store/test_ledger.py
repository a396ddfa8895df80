import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import event

from gridhold_server.model.ledger import (
    MAX_GOLD,
    Character,
    Dropped,
    Entry,
    GoldChanged,
    Held,
    Item,
    ItemMoved,
    Located,
    VariableSet,
    Whereabouts,
    XpGained,
)
from gridhold_server.store import LeaseLost, LedgerConflict, StoreUnavailable
from gridhold_server.store.audit import Balance

GROUND = Dropped("town", 3, 4)
HOME = Whereabouts("town", 1, 2, 30, 4)


def test_a_character_comes_back_as_it_was_committed(store, commit, ann):
    assert store.ledger.load(ann) == Character(ann, "Ann")
    uid = (2**30 - 1) << 32 | 2**32 - 1
    variables = {"met": True, "count": 1, "note": "1 한\0"}
    commit(ItemMoved(uid, "검", None, Held(ann)), GoldChanged(ann, 10), XpGained(ann, 5), VariableSet(ann, "gone", 1))
    commit(*(VariableSet(ann, name, value) for name, value in variables.items()), VariableSet(ann, "gone", None))
    commit(ItemMoved(uid, "검", Held(ann), Held(ann, equipped=True)), GoldChanged(ann, -3), Located(ann, HOME))
    assert store.ledger.load(ann) == Character(ann, "Ann", 7, 5, (Item(uid, "검", True),), variables, HOME)
    assert store.ledger.load(ann).variables["met"] is True


def test_a_dropped_item_stays_on_the_ground_until_someone_takes_it(store, commit, ann, bob):
    commit(ItemMoved(1, "sword", None, Held(ann)), ItemMoved(1, "sword", Held(ann), GROUND))
    assert store.ledger.ground_items("town") == [(Item(1, "sword"), 3, 4)]
    assert store.ledger.ground_items("field") == []
    commit(ItemMoved(1, "sword", GROUND, Held(bob)))
    assert store.ledger.ground_items("town") == []
    assert store.ledger.load(bob).items == (Item(1, "sword"),)


def test_a_change_that_does_not_match_the_store_spoils_its_whole_batch(store, commit, ann, bob):
    commit(ItemMoved(1, "sword", None, Held(ann)), GoldChanged(ann, 5))
    before = store.ledger.load(ann), store.ledger.load(bob), store.audit()
    for wrong in [
        ItemMoved(1, "sword", None, Held(bob)),
        ItemMoved(1, "sword", Held(bob), GROUND),
        ItemMoved(1, "sword", GROUND, Held(bob)),
        ItemMoved(1, "crown", Held(ann), GROUND),
        ItemMoved(2, "sword", Held(ann), None),
        ItemMoved(1, "sword", Held(ann), Dropped("field", 1, 1)),
        GoldChanged(ann, -6),
        GoldChanged(ann, MAX_GOLD),
        GoldChanged(999, 1),
    ]:
        with pytest.raises(LedgerConflict):
            commit(GoldChanged(bob, 1), wrong)
    assert (store.ledger.load(ann), store.ledger.load(bob), store.audit()) == before


def test_a_retry_counts_once_whether_or_not_the_first_try_committed(store, ann, monkeypatch):
    dialect = store.database.engine.dialect

    def lose_the_reply(connection):
        connection.commit()
        lose_the_request(connection)

    def lose_the_request(_):
        raise dialect.loaded_dbapi.OperationalError("the connection broke")

    for number, failure in enumerate([lose_the_reply, lose_the_request]):
        entries = [Entry("town", (GoldChanged(ann, 5), ItemMoved(number, "sword", None, Held(ann))))]
        with monkeypatch.context() as patch, pytest.raises(StoreUnavailable):
            patch.setattr(dialect, "do_commit", failure)
            store.ledger.commit(number, entries)
        store.ledger.commit(number, entries)
    assert (store.audit().gold, store.audit().items) == (Balance(10, 0, 10, 0), {"sword": Balance(2, 0, 2, 0)})


def test_a_batch_with_a_zone_that_is_not_ours_writes_nothing_and_frees_its_number(store, ann):
    ours, theirs = (Entry(zone, (GoldChanged(ann, 5),)) for zone in ("town", "cave"))
    with pytest.raises(LeaseLost) as caught:
        store.ledger.commit(1, [ours, theirs])
    assert caught.value.zones == {"cave"}
    store.ledger.commit(1, [ours])
    assert store.ledger.load(ann).gold == 5


def test_a_character_whose_zone_is_gone_moves_on_with_items_of_unknown_kinds(store, commit, ann):
    commit(ItemMoved(1, "retired", None, Held(ann)), Located(ann, Whereabouts("demolished", 1, 1, 1, 1)))
    commit(Located(ann, HOME))
    assert store.ledger.load(ann) == Character(ann, "Ann", items=(Item(1, "retired"),), whereabouts=HOME)


def test_what_a_just_deleted_character_drops_belongs_to_whoever_picks_it_up(store, commit, ann, bob):
    commit(ItemMoved(1, "sword", None, Held(ann)), ItemMoved(2, "crown", None, GROUND), GoldChanged(ann, 5))
    store.accounts.delete(ann)
    commit(
        ItemMoved(1, "sword", Held(ann), GROUND),
        ItemMoved(2, "crown", GROUND, Held(ann)),
        GoldChanged(ann, -5),
        XpGained(ann, 1),
        Located(ann, HOME),
    )
    commit(ItemMoved(1, "sword", GROUND, Held(bob)))
    assert store.ledger.load(bob).items == (Item(1, "sword"),)
    assert store.audit().items == {"crown": Balance(0, 0, 1, 1), "sword": Balance(1, 0, 2, 1)}
    assert store.audit().faults == []


def test_random_play_balances_at_every_audit_while_an_operator_deletes_players(store, connect, commit):
    players = [store.accounts.create_guest("")[0].id for _ in range(12)]
    operator, dice, places = connect(), random.Random(1), {}

    def delete_and_audit(player):
        operator.accounts.delete(player)
        return operator.audit().faults

    def random_move():
        uid, destination = dice.randrange(30), dice.choice([None, GROUND, *map(Held, players)])
        source, places[uid] = places.get(uid), destination
        return ItemMoved(uid, f"kind{uid % 3}", source, destination)

    with ThreadPoolExecutor(1) as pool:
        audits = []
        for doomed in players[2:]:
            audits.append(pool.submit(delete_and_audit, doomed))
            for _ in range(3):
                commit(*(random_move() for _ in range(10)), GoldChanged(doomed, 3), Located(doomed, HOME))
    assert [audit.result() for audit in audits] == [[]] * 10
    assert store.audit().faults == []
    for player in players[:2]:
        expected = sorted(uid for uid, place in places.items() if place == Held(player))
        assert [item.uid for item in store.ledger.load(player).items] == expected


def test_a_large_batch_takes_no_more_statements_than_a_small_one(store, commit):
    players = [store.accounts.create_guest("")[0].id for _ in range(20)]
    statements = []
    event.listen(store.database.engine, "before_cursor_execute", lambda *call: statements.append(call[-1]))

    def cost(some):
        statements.clear()
        commit(*(each for p in some for each in (Located(p, HOME), XpGained(p, 1), ItemMoved(p, "a", None, Held(p)))))
        assert not any(statements), "an executemany is a statement for every row"
        return len(statements)

    assert cost(players[:1]) == cost(players[1:])
