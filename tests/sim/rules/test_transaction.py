from contextlib import suppress

import pytest

from gridhold_server.model.ledger import MAX_GOLD, GoldMoved, ItemMoved
from gridhold_server.sim.rules import inventory
from gridhold_server.sim.rules.transaction import Refused, Transaction
from tests.sim.kit import play


@pytest.fixture
def market():
    """Ann has a sword and Bob 30 gold."""
    scene = play("@@", player={"bag_size": 1})
    scene.players[0].give("sword")
    scene.players[1].give_gold(30)
    scene.run(ticks=1)
    return scene, *scene.zone.players.values()


def trade(change, ann, bob, price):
    change.move_item(*ann.bag.items.values(), ann.bag, bob.bag)
    change.notify(bob, "Yours.")
    change.move_gold(price, bob.bag, ann.bag)


def test_changes_over_two_holders_are_one_entry_for_which_both_wait(market):
    scene, ann, bob = market
    with Transaction(scene.zone) as change:
        trade(change, ann, bob, 30)
    outcome = scene.step()
    assert [type(it) for it in outcome.changes] == [ItemMoved, GoldMoved]
    assert (outcome.waiting, ann.bag.gold, bob.bag.count("sword")) == ({1, 2}, 30, 1)


@pytest.mark.parametrize("obstacle", ["cannot afford", "bag is full", "no more gold"])
def test_one_refusal_undoes_all_and_tells_nobody(market, obstacle):
    scene, ann, bob = market
    scene.players[1].give("pelt", obstacle == "bag is full")
    scene.players[0].give_gold(MAX_GOLD * (obstacle == "no more gold"))
    scene.run(ticks=1)
    before = ann.bag.contents(), bob.bag.contents()
    with pytest.raises(Refused, match=obstacle), Transaction(scene.zone) as change:
        trade(change, ann, bob, 30 + (obstacle == "cannot afford"))
    outcome = scene.step()
    assert (ann.bag.contents(), bob.bag.contents()) == before
    assert not (outcome.changes or outcome.messages or outcome.waiting)


def test_a_part_fails_by_itself_but_stands_only_with_the_whole(market):
    scene, ann, bob = market
    whole = Transaction(scene.zone)
    whole.set_variable(scene.zone.ground, "trades", 1)
    with suppress(Refused), whole.nested() as part:
        trade(part, ann, bob, 31)
    with whole.nested() as part:
        trade(part, ann, bob, 20)
        inventory.gain_xp(part, ann, 30)
    assert (ann.bag.gold, ann.level, scene.zone.ground.variables) == (20, 2, {"trades": 1})
    whole.roll_back()
    assert (ann.bag.gold, ann.level, ann.bag.count("sword"), scene.zone.ground.variables) == (0, 1, 1, {})
