import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import event

from gridhold_server.model.ledger import (
    MAX_GOLD,
    Character,
    Condition,
    Contents,
    Entry,
    GoldMoved,
    Holder,
    Item,
    ItemMoved,
    Located,
    VariableSet,
    Whereabouts,
    XpGained,
    bag_of,
    ground_of,
)
from gridhold_server.store import LeaseLost, LedgerConflict, StoreUnavailable
from gridhold_server.store.audit import Balance

GROUND = ground_of("town")
HOME = Whereabouts("town", 1, 2, 30, 4)


def test_a_character_comes_back_as_it_was_committed(store, commit, ann):
    assert store.ledger.load(ann) == Character(ann, "Ann")
    uid = (2**30 - 1) << 32 | 2**32 - 1
    variables = {"met": True, "count": 1, "note": "1 한\0", "no": False, "zero": 0, "empty": "", "most": 2**63 - 1}
    commit(
        ItemMoved(Item(uid, "검"), None, bag_of(ann)),
        GoldMoved(10, None, bag_of(ann)),
        XpGained(ann, 5),
        VariableSet(bag_of(ann), "gone", 1),
    )
    commit(
        *(VariableSet(bag_of(ann), name, value) for name, value in variables.items()),
        VariableSet(bag_of(ann), "gone", None),
    )
    commit(
        ItemMoved(Item(uid, "검", "weapon"), bag_of(ann), bag_of(ann)),
        GoldMoved(3, bag_of(ann), None),
        Located(ann, HOME),
    )
    assert store.ledger.load(ann) == Character(
        ann, "Ann", 5, Contents((Item(uid, "검", "weapon"),), 7, variables), HOME
    )
    assert repr(store.ledger.load(ann).bag.variables) == repr(dict(sorted(variables.items())))


def test_a_dropped_item_stays_on_the_ground_until_someone_takes_it(store, commit, ann, bob):
    lying = Item(1, "sword", cell=(0, 0), dropped_by=ann)
    commit(ItemMoved(Item(1, "sword"), None, bag_of(ann)), ItemMoved(lying, bag_of(ann), GROUND))
    assert store.ledger.contents(GROUND) == Contents((lying,))
    assert store.ledger.contents(ground_of("field")) == Contents()
    commit(ItemMoved(Item(1, "sword"), GROUND, bag_of(bob)))
    assert store.ledger.contents(GROUND) == Contents()
    assert store.ledger.load(bob).bag.items == (Item(1, "sword"),)


def test_parts_of_a_stack_move_and_join_other_stacks(store, commit, ann, bob):
    lying = Item(2, "herb", cell=(0, 0), dropped_by=ann, count=40)
    commit(*(ItemMoved(Item(uid, "herb", count=90), None, bag_of(who)) for uid, who in ((1, ann), (3, bob))))
    commit(ItemMoved(lying, bag_of(ann), GROUND, out_of=1), ItemMoved(Item(1, "herb", count=5), bag_of(ann), None))
    assert store.ledger.contents(GROUND).items == (lying,)
    commit(
        ItemMoved(Item(3, "herb", count=9), GROUND, bag_of(bob), out_of=2),
        ItemMoved(Item(2, "herb", count=31), GROUND, bag_of(bob)),
        ItemMoved(Item(1, "herb", count=4), None, bag_of(ann), out_of=4),
    )
    held = [{it.uid: it.count for it in store.ledger.load(who).bag.items} for who in (ann, bob)]
    assert held == [{1: 49}, {2: 31, 3: 99}] and store.ledger.contents(GROUND) == Contents()
    assert store.audit().items["herb"] == Balance(held=179, dropped=0, created=184, destroyed=5)


def test_a_part_that_does_not_match_its_stacks_is_refused(store, commit, ann, bob):
    stacks = (1, "herb", ann), (2, "ruby", ann), (3, "herb", bob)
    commit(*(ItemMoved(Item(uid, kind, count=9), None, bag_of(who)) for uid, kind, who in stacks))
    before = store.ledger.load(ann), store.ledger.load(bob), store.audit()
    for wrong in [
        ItemMoved(Item(4, "herb", count=10), bag_of(ann), GROUND, out_of=1),
        ItemMoved(Item(4, "herb", count=0), bag_of(ann), GROUND, out_of=1),
        ItemMoved(Item(4, "herb", count=-1), bag_of(ann), GROUND, out_of=1),
        ItemMoved(Item(4, "herb", count=0), None, bag_of(ann)),
        ItemMoved(Item(1, "herb", count=-9), None, bag_of(ann), out_of=4),
        ItemMoved(Item(4, "herb"), bag_of(ann), GROUND, out_of=2),
        ItemMoved(Item(4, "herb"), bag_of(ann), GROUND, out_of=3),
        ItemMoved(Item(2, "herb"), bag_of(ann), bag_of(ann), out_of=1),
        ItemMoved(Item(3, "herb"), bag_of(ann), GROUND, out_of=1),
        ItemMoved(Item(1, "herb"), bag_of(ann), GROUND),  # one uid in two places
        ItemMoved(Item(1, "herb"), None, bag_of(ann)),
    ]:
        with pytest.raises(LedgerConflict):
            commit(wrong)
    assert (store.ledger.load(ann), store.ledger.load(bob), store.audit()) == before


def test_a_deleted_accounts_stacks_are_destroyed_and_what_its_body_still_drops_is_kept(store, commit, ann):
    commit(*(ItemMoved(Item(uid, "herb", count=99), None, bag_of(ann)) for uid in (1, 2)))
    store.accounts.delete(ann)
    assert store.audit().items["herb"] == Balance(held=0, dropped=0, created=198, destroyed=198)
    commit(ItemMoved(Item(3, "herb", cell=(0, 0), count=7), bag_of(ann), GROUND, out_of=1))
    assert store.audit().items["herb"] == Balance(held=0, dropped=7, created=205, destroyed=198)


def test_a_change_that_does_not_match_the_store_spoils_its_whole_batch(store, commit, ann, bob):
    commit(ItemMoved(Item(1, "sword"), None, bag_of(ann)), GoldMoved(5, None, bag_of(ann)))
    before = store.ledger.load(ann), store.ledger.load(bob), store.audit()
    for wrong in [
        ItemMoved(Item(1, "sword"), None, bag_of(bob)),
        ItemMoved(Item(1, "sword"), bag_of(bob), GROUND),
        ItemMoved(Item(1, "sword"), GROUND, bag_of(bob)),
        ItemMoved(Item(1, "crown"), bag_of(ann), GROUND),
        ItemMoved(Item(2, "sword"), bag_of(ann), None),
        ItemMoved(Item(1, "sword"), bag_of(ann), ground_of("field")),
        GoldMoved(6, bag_of(ann), None),
        GoldMoved(MAX_GOLD, None, bag_of(ann)),
        GoldMoved(1, None, bag_of(999)),
        GoldMoved(1, None, bag_of(0)),
        GoldMoved(6, bag_of(ann), bag_of(bob)),
        GoldMoved(-1, bag_of(ann), bag_of(bob)),
        GoldMoved(1, Holder("bank", ann), bag_of(ann)),
        GoldMoved(1, bag_of(ann), Holder("zone", zone="field")),
        ItemMoved(Item(1, "sword"), Holder("bank", ann), None),
        VariableSet(Holder("zone", zone="field"), "pulls", 1),
        VariableSet(Holder("bank", 999), "opened", True),
    ]:
        with pytest.raises(LedgerConflict):
            commit(GoldMoved(1, None, bag_of(bob)), wrong)
    assert (store.ledger.load(ann), store.ledger.load(bob), store.audit()) == before


def test_a_retry_counts_once_whether_or_not_the_first_try_committed(store, ann, monkeypatch):
    dialect = store.database.engine.dialect

    def lose_the_reply(connection):
        connection.commit()
        lose_the_request(connection)

    def lose_the_request(_):
        raise dialect.loaded_dbapi.OperationalError("the connection broke")

    for number, failure in enumerate([lose_the_reply, lose_the_request]):
        entries = [
            Entry("town", (GoldMoved(5, None, bag_of(ann)), ItemMoved(Item(number, "sword"), None, bag_of(ann))))
        ]
        with monkeypatch.context() as patch, pytest.raises(StoreUnavailable):
            patch.setattr(dialect, "do_commit", failure)
            store.ledger.commit(number, entries)
        store.ledger.commit(number, entries)
    assert (store.audit().gold, store.audit().items) == (Balance(10, 0, 10, 0), {"sword": Balance(2, 0, 2, 0)})


def test_a_batch_with_a_zone_that_is_not_ours_writes_nothing_and_frees_its_number(store, ann):
    ours, theirs = (Entry(zone, (GoldMoved(5, None, bag_of(ann)),)) for zone in ("town", "cave"))
    with pytest.raises(LeaseLost) as caught:
        store.ledger.commit(1, [ours, theirs])
    assert caught.value.zones == {"cave"}
    store.ledger.commit(1, [ours])
    assert store.ledger.load(ann).bag.gold == 5


def test_a_character_whose_zone_is_gone_moves_on_with_items_of_unknown_kinds(store, commit, ann):
    commit(ItemMoved(Item(1, "retired"), None, bag_of(ann)), Located(ann, Whereabouts("demolished", 1, 1, 1, 1)))
    commit(Located(ann, HOME))
    assert store.ledger.load(ann) == Character(ann, "Ann", bag=Contents((Item(1, "retired"),)), whereabouts=HOME)


def test_what_a_just_deleted_character_drops_belongs_to_whoever_picks_it_up(store, commit, ann, bob):
    commit(
        ItemMoved(Item(1, "sword"), None, bag_of(ann)),
        ItemMoved(Item(2, "crown"), None, GROUND),
        GoldMoved(5, None, bag_of(ann)),
    )
    store.accounts.delete(ann)
    commit(
        ItemMoved(Item(1, "sword"), bag_of(ann), GROUND),
        ItemMoved(Item(2, "crown"), GROUND, bag_of(ann)),
        GoldMoved(5, bag_of(ann), None),
        XpGained(ann, 1),
        Located(ann, HOME),
    )
    commit(ItemMoved(Item(1, "sword"), GROUND, bag_of(bob)))
    assert store.ledger.load(bob).bag.items == (Item(1, "sword"),)
    assert store.audit().items == {"crown": Balance(0, 0, 1, 1), "sword": Balance(1, 0, 2, 1)}
    assert store.audit().faults == []


def test_random_play_balances_at_every_audit_while_an_operator_deletes_players(store, connect, commit):
    players = [store.accounts.create_guest("")[0].id for _ in range(12)]
    operator, dice, places = connect(), random.Random(1), {}

    def delete_and_audit(player):
        operator.accounts.delete(player)
        return operator.audit().faults

    def random_move():
        uid, destination = dice.randrange(30), dice.choice([None, GROUND, *map(bag_of, players)])
        source, places[uid] = places.get(uid), destination
        return ItemMoved(Item(uid, f"kind{uid % 3}"), source, destination)

    with ThreadPoolExecutor(1) as pool:
        audits = []
        for doomed in players[2:]:
            audits.append(pool.submit(delete_and_audit, doomed))
            for _ in range(3):
                commit(*(random_move() for _ in range(10)), GoldMoved(3, None, bag_of(doomed)), Located(doomed, HOME))
    assert [audit.result() for audit in audits] == [[]] * 10
    assert store.audit().faults == []
    for player in players[:2]:
        expected = sorted(uid for uid, place in places.items() if place == bag_of(player))
        assert [item.uid for item in store.ledger.load(player).bag.items] == expected


def test_a_large_batch_takes_no_more_statements_than_a_small_one(store, commit):
    players = [store.accounts.create_guest("")[0].id for _ in range(20)]
    statements = []
    event.listen(store.database.engine, "before_cursor_execute", lambda *call: statements.append(call[-1]))

    def changes(player):
        bag = bag_of(player)
        yield Located(player, Whereabouts("town", 1, 1, 1, 1, Condition({"slash": 9})))
        yield from (XpGained(player, 1), ItemMoved(Item(player, "a"), None, bag), GoldMoved(1, None, bag))
        yield from (VariableSet(bag, "kept", 1), VariableSet(bag, "gone", None))

    def cost(some):
        statements.clear()
        commit(*(change for player in some for change in changes(player)))
        assert not any(statements), "an executemany is a statement for every row"
        return len(statements)

    assert cost(players[:1]) == cost(players[1:])
