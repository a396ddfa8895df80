"""Renames in the database, on both kinds."""

import pytest

from gridhold_server.model.ledger import (
    Condition,
    Entry,
    Fare,
    GoldMoved,
    Holder,
    Item,
    ItemMoved,
    Located,
    SavedEffect,
    VariableSet,
    Whereabouts,
    bag_of,
    ground_of,
)  # fmt: skip
from gridhold_server.store import LeaseLost, renaming
from gridhold_server.store.census import Census
from gridhold_shared.errors import GridholdError
from tests.store.marks import on_postgres

RENAMES = {
    "item": {"모자": "hat"}, "skill": {"zap": "bolt"}, "class": {"마법사": "mage"}, "effect": {"glow": "shine"},
    "monster": {"dog": "hound"}, "zone": {"town": "field"}, "variable": {"old": "new"}, "goal": {"old": "new"},
}  # fmt: skip


def follow(store, renames=RENAMES):
    return renaming.follow(store.database, store.leases, renames)


def variables(holder, **values):
    return [VariableSet(holder, name.replace("__", ":"), value) for name, value in values.items()]


def counts(store):
    census = Census(store.database)
    while census.step():
        pass
    return {key: dict(found) for key, found in census.counts.items()}


def test_every_place_follows(store, commit, ann):
    condition = Condition(
        {"zap": 9000}, (SavedEffect("glow", {}, 50, 5),), fares=(Fare(3, (("모자", 2),)),), pets=(("dog", 4),)
    )
    holders = [bag_of(ann), Holder("bank", ann), Holder("zone", zone="town"), Holder("world"), Holder("claims")]
    commit(
        Located(ann, Whereabouts("town", 1, 2, 3, 4, condition)),
        *(ItemMoved(Item(uid, "모자", count=2), None, holder) for uid, holder in enumerate(holders, 1)),
        *(GoldMoved(5, None, holder) for holder in holders),
        *(VariableSet(holder, "old", "kept") for holder in holders),
        *variables(
            bag_of(ann), class__="마법사", bar__="item:모자\n\nskill:zap\nskill:zapper", skill__zap=3, pet__dog=2
        ),
        *variables(bag_of(ann), goal__old="Go", older=1),
    )
    assert counts(store) == {
        ("item", "모자"): {"item": 12, "hotkey": 1}, ("skill", "zap"): {"character": 1, "hotkey": 1},
        ("skill", "zapper"): {"hotkey": 1}, ("class", "마법사"): {"character": 1}, ("effect", "glow"): {"character": 1},
        ("monster", "dog"): {"pet": 2}, ("zone", "town"): {"character": 1, "item": 2, "gold": 5, "value": 1},
        ("variable", "old"): {"value": 5}, ("variable", "older"): {"value": 1}, ("goal", "old"): {"character": 1},
    }  # fmt: skip
    assert follow(store)
    saved = store.ledger.load(ann)
    after = saved.whereabouts.condition
    assert (saved.whereabouts.zone, [*after.cooldowns], after.effects[0].name) == ("field", ["bolt"], "shine")
    assert (after.fares, after.pets) == ((Fare(3, (("hat", 2),)),), (("hound", 4),))
    assert saved.bag.variables == {
        "class:": "mage", "bar:": "item:hat\n\nskill:bolt\nskill:zapper", "skill:bolt": 3, "pet:hound": 2,
        "goal:new": "Go", "new": "kept", "older": 1,
    }  # fmt: skip
    for holder in holders:
        held = store.ledger.contents(holder._replace(zone=holder.zone and "field"))
        assert ([it.kind for it in held.items], held.gold, held.variables["new"]) == (["hat"], 5, "kept")
    assert ([*store.audit().items], store.audit().faults) == (["hat"], [])


def test_nothing_is_lost_where_both_names_are_saved(store, commit, ann):
    effects = SavedEffect("glow", {}, 90, 5), SavedEffect("shine", {}, 50, 5)
    for uid, zone in (1, "town"), (3, "field"):
        here = Holder("zone", zone=zone)
        dropped = [Item(uid + more, kind, cell=(1, 1)) for more, kind in enumerate(("모자", "hat"))]
        made = [ItemMoved(item, None, ground_of(zone)) for item in dropped]
        commit(*made, GoldMoved(uid, None, here), VariableSet(here, "n", uid), VariableSet(here, zone, 1), zone=zone)
    commit(
        Located(ann, Whereabouts("town", 1, 2, 3, 4, Condition({"zap": 9000, "bolt": 2000}, effects))),
        *variables(bag_of(ann), old=1, new=2, pet__dog=1, pet__hound=2, skill__zap=3, skill__bolt=-1),
    )
    assert follow(store)
    saved = store.ledger.load(ann)
    assert saved.bag.variables == {"old": 1, "new": 2, "pet:hound": 3, "skill:bolt": 3}
    assert saved.whereabouts.condition.effects == (SavedEffect("shine", {}, 90, 5),)
    assert saved.whereabouts.condition.cooldowns["bolt"] > 2000
    assert [it.kind for it in store.ledger.contents(ground_of("field")).items] == ["hat"] * 4
    field, town = (store.ledger.contents(Holder("zone", zone=zone)) for zone in ("field", "town"))
    assert (field.gold, field.variables, town.variables) == (4, {"n": 3, "town": 1, "field": 1}, {"n": 1})
    assert (store.audit().items["hat"].created, store.audit().faults) == (4, [])


def test_a_rename_is_made_once(store, commit, ann):
    commit(*variables(bag_of(ann), old=1, new=2))
    assert follow(store, {"variable": {"old": "new"}})
    commit(*variables(bag_of(ann), new=None))
    assert follow(store, {"variable": {"old": "new", "a": "b"}})
    assert store.ledger.load(ann).bag.variables == {"old": 1}


def test_a_failure_midway_changes_nothing(store, commit, ann, monkeypatch):
    commit(ItemMoved(Item(1, "모자"), None, bag_of(ann)), *variables(bag_of(ann), old=1))
    before = counts(store)
    monkeypatch.setattr(renaming, "_rewrite_conditions", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        follow(store)
    assert (counts(store), renaming.has_followed(store.database, RENAMES)) == (before, False)


@on_postgres
def test_it_waits_for_a_process_with_the_old_world_and_fences_one_that_stood_still(store, connect, ann, wait):
    other = connect(serving=True)
    other.leases.join("ws://second", "content")
    other.leases.renew(["cave"], {}, False)
    store.leases.set_content("renamed")
    for _ in range(2):
        store.leases.renew([], {}, False)
        assert not follow(store)
        wait(3)
    wait(1.5)
    store.leases.renew([], {}, False)
    wait(3)
    store.leases.renew([], {}, False)
    assert follow(store)
    with pytest.raises(LeaseLost):
        other.ledger.commit(1, [Entry("cave", (ItemMoved(Item(1, "모자"), None, bag_of(ann)),))])
    with pytest.raises(GridholdError, match="different content"):
        other.leases.renew(["cave"], {}, False)
