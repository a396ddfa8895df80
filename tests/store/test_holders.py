from concurrent.futures import ThreadPoolExecutor

import pytest

from gridhold_server.model.ledger import (
    Condition,
    Contents,
    Entry,
    GoldMoved,
    Holder,
    Item,
    ItemMoved,
    Located,
    SavedEffect,
    VariableSet,
    Whereabouts,
    bag_of,
)
from gridhold_server.store import copying, open_store
from gridhold_server.store.audit import Balance
from gridhold_server.store.location import file_url
from gridhold_shared.clock import to_ticks
from tests.store.marks import on_postgres

SWORD = Item(1, "sword")
TOWN, WORLD = Holder("zone", zone="town"), Holder("world")


def fill(holder, number):
    """Changes that leave it with `filled(number)`."""
    return (
        ItemMoved(Item(number, "gem"), None, holder),
        GoldMoved(number, None, holder),
        VariableSet(holder, "n", number),
    )


def filled(number):
    return Contents((Item(number, "gem"),), number, {"n": number})


def test_a_trade_between_two_bags_creates_and_destroys_nothing(store, commit, ann, bob):
    commit(ItemMoved(SWORD, None, bag_of(ann)), GoldMoved(50, None, bag_of(bob)))
    before = store.audit()
    commit(ItemMoved(SWORD, bag_of(ann), bag_of(bob)), GoldMoved(30, bag_of(bob), bag_of(ann)))
    assert (store.ledger.load(ann).bag, store.ledger.load(bob).bag) == (Contents(gold=30), Contents((SWORD,), 20))
    assert store.audit() == before


def test_holders_of_any_kind_are_kept_apart_counted_and_backed_up(store, commit, ann, bob, tmp_path):
    theirs = [bag_of(ann), Holder("bank", ann), Holder("bank", bob), Holder("사물함", ann, "town")]
    holders = dict(enumerate([*theirs, TOWN, Holder("well", zone="town"), WORLD], 1))
    commit(*(change for number, holder in holders.items() for change in fill(holder, number)))
    assert (store.audit().gold, store.audit().items) == (Balance(10, 18, 28, 0), {"gem": Balance(4, 3, 7, 0)})
    assert [each.gold for each in store.accounts.list()] == [1, 0]
    assert copying.backup(store.database, tmp_path / "copy.db") == store.audit()
    with open_store(file_url(tmp_path / "copy.db"), world_id="w", serving=False) as copy:
        for number, holder in holders.items():
            assert store.ledger.contents(holder) == copy.ledger.contents(holder) == filled(number)


def test_each_zone_has_its_own_variables_which_change_type_and_go(store, commit):
    field = Holder("zone", zone="field")
    commit(VariableSet(field, "gate", 7), zone="field")
    for value in (1, True, "1", 0, None):
        commit(VariableSet(TOWN, "gate", "overwritten"), VariableSet(TOWN, "gate", value))
        assert repr(store.ledger.contents(TOWN).variables.get("gate")) == repr(value)
    assert (store.ledger.contents(TOWN), store.ledger.contents(field).variables) == (Contents(), {"gate": 7})


def test_all_of_a_deleted_characters_holders_are_destroyed_and_a_late_trade_still_balances(store, commit, ann, bob):
    bank = Holder("bank", ann)
    commit(*fill(bag_of(ann), 2), *fill(bank, 3), *fill(bag_of(bob), 4))
    store.accounts.delete(ann)
    assert (store.audit().gold, store.audit().items) == (Balance(4, 0, 9, 5), {"gem": Balance(1, 0, 3, 2)})
    commit(GoldMoved(2, bag_of(ann), bag_of(bob)), GoldMoved(1, bag_of(bob), bank), *fill(bank, 5))
    assert store.ledger.contents(bank) == store.ledger.contents(bag_of(ann)) == Contents()
    assert (store.audit().gold, store.audit().faults) == (Balance(5, 0, 11, 6), [])


@on_postgres
def test_two_servers_that_pay_into_the_world_lose_nothing(store, connect):
    other = connect(serving=True)
    other.leases.join("ws://second", "content")
    other.leases.renew(["cave"], {}, False)

    def pay(server, zone):
        for number in range(30):
            server.ledger.commit(number, [Entry(zone, (GoldMoved(1, None, WORLD),))])

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(pay, [store, other], ["town", "cave"]))
    assert store.ledger.contents(WORLD).gold == 60


@pytest.mark.parametrize("seconds", [600, -600])
def test_a_condition_wears_off_with_the_time_since_it_was_saved(store, commit, ann, wait, seconds):
    slow = SavedEffect("slow", {"times": {"speed": 0.5}}, 40, 7)
    saved = Condition({"slash": to_ticks(300), "meteor": to_ticks(900)}, (slow,), to_ticks(400), "제단")
    commit(Located(ann, Whereabouts("town", 1, 2, 0, 4, saved)))
    wait(seconds)
    loaded = store.ledger.load(ann).whereabouts.condition
    passed = saved.cooldowns["meteor"] - loaded.cooldowns["meteor"]
    leeway = 60 if store.shared else 0  # PostgreSQL's clock runs on
    assert to_ticks(max(0, seconds)) <= passed <= to_ticks(max(0, seconds + leeway))
    assert loaded == saved.after(passed)
    commit(Located(ann, Whereabouts("town", 1, 2, 9, 4)))
    assert store.ledger.load(ann).whereabouts.condition == Condition()
