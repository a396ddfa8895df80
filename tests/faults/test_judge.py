from types import SimpleNamespace

import pytest

from bench.faults.judge import Deal, Judge, Request
from bench.faults.wealth import ENDOWMENT, RUBY_PRICE, Wealth


def show(judge, name, *uids, gold=0, xp=0, rubies=0, connection=1):
    bag = [SimpleNamespace(uid=uid, kind="potion", count=1) for uid in uids]
    bag.append(SimpleNamespace(uid=0, kind="ruby", count=rubies))
    judge.shown(name, SimpleNamespace(gold=gold, xp=xp, bag=bag), connection)


@pytest.fixture
def judge():
    judge = Judge()
    show(judge, "ann", 7)
    return judge


def test_an_item_may_change_hands_before_its_owner_hears_of_it(judge):
    judge.record("ann").asked[7] = Request("drop", 1)
    show(judge, "bob", 7)
    show(judge, "ann", connection=2)
    assert (judge.violations, judge.census([]), judge.changed_hands) == ([], [], 1)


def test_an_item_that_leaves_unasked_is_lost(judge):
    show(judge, "ann", connection=2)
    assert judge.violations == ["ann lost item 7"]


def test_a_request_that_a_crash_undid_excuses_no_later_loss(judge):
    judge.record("ann").asked[7] = Request("drop", 1)
    show(judge, "ann", 7, connection=2)
    show(judge, "ann", connection=3)
    assert judge.violations == ["ann lost item 7"]


def test_gold_and_experience_may_not_go_back(judge):
    show(judge, "bob", gold=5, xp=3)
    show(judge, "bob", gold=4, xp=2)
    assert judge.violations == ["bob was shown 5 gold, and later 4", "bob was shown 3 experience, and later 2"]


def test_an_item_in_two_bags_is_doubled(judge):
    show(judge, "bob", 7)
    assert judge.violations == ["bob and ann both have item 7"]


def test_an_item_in_a_bag_and_on_the_ground_is_doubled(judge):
    assert judge.census([7]) == ["item 7 is in 2 places, and should be in 1"]


def test_a_dropped_item_must_be_somewhere(judge):
    judge.record("ann").asked[7] = Request("drop", 1)
    show(judge, "ann")
    assert (judge.census([7]), judge.census([])) == ([], ["item 7 is in 0 places, and should be in 1"])


def test_a_used_item_may_not_come_back(judge):
    judge.record("ann").asked[7] = Request("use", 1)
    show(judge, "ann")
    show(judge, "ann", 7, connection=2)
    assert judge.violations == ["ann has item 7, which was used up"]


@pytest.mark.parametrize(
    ("bob_then", "cid_then", "finding"),
    [((6, 6), (6, 6), ""), ((8, 4), (4, 8), ""), ((8, 6), (4, 6), "no whole deal"), ((8, 4), (6, 6), "only one side")],
)
def test_a_trade_happens_whole_and_for_both_or_not_at_all(bob_then, cid_then, finding):
    judge = Judge()
    for name, bought, (rubies, prices) in ("bob", 2, bob_then), ("cid", -2, cid_then):
        judge.record(name).wealth = Wealth(ENDOWMENT.rubies, ENDOWMENT.prices)
        judge.record(name).deals.append(Deal(Wealth(bought, -bought), 1))
        show(judge, name, rubies=rubies, gold=prices * RUBY_PRICE, connection=2)
    findings = " ".join(judge.violations + judge.census([]))
    assert finding in findings and bool(findings) == bool(finding)


def test_a_party_begins_and_ends_only_when_asked_and_its_members_agree(judge):
    judge.record("ann").party_asked.add(True)
    judge.shown_party("ann", True)
    assert judge.violations == [] and len(judge.party_census({"ann": []})) == 1
    assert len(judge.party_census({"ann": ["ann", "bob"], "bob": []})) == 1
    judge.shown_party("ann", False)
    assert judge.violations == ["ann is out of a party, and nobody asked for that"]
