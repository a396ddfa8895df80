import pytest

from gridhold_server.model.inputs import Act, Reconnect, StorePaused
from gridhold_server.model.ledger import MAX_GOLD
from gridhold_server.sim import checkpoint
from gridhold_server.sim.rules.trade import MAX_KINDS, WARY_TICKS
from gridhold_server.testing import Scenario
from gridhold_shared.requests import Drop, Press
from tests.trading import FILES, begin
from tests.worlds import write_world


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    return write_world(tmp_path_factory.mktemp("market"), FILES)


@pytest.fixture
def scene(world):
    scene = Scenario("@@@.......#.", world=world)
    ann, bob, _ = scene.players
    ann.give("sword")
    ann.give("berry", 7)
    bob.give_gold(100)
    begin(ann, bob)
    return scene


@pytest.fixture
def ann(scene):
    return scene.players[0]


@pytest.fixture
def bob(scene):
    return scene.players[1]


def acceptance(player, character, seq=900):
    return Act(character, Press(seq=seq, panel=player.trade.number, action=player.trade.acceptance))


def test_nothing_moves_until_both_have_accepted_and_then_all_does_in_one_entry(scene, ann, bob):
    assert ann.offer("sword") and bob.offer_gold(30) and ann.accept()
    assert (bob.trade.partner, bob.trade.theirs) == ("player", ({"sword": 1}, 0, True))
    assert ann.trade.theirs == ({}, 30, False)
    assert (ann.bag["sword"], bob.gold) == (1, 100)
    assert scene.step(acceptance(bob, 2)).waiting == {1, 2}
    assert (ann.bag, ann.gold, bob.bag, bob.gold) == ({"berry": 7}, 30, {"sword": 1}, 70)
    assert (ann.panel, bob.panel, ann.notices[-1]) == (None, None, "You have traded with player2.")


def test_one_player_cannot_begin_it_alone_nor_with_one_who_is_busy_or_far(scene, ann):
    cid = scene.players[2]
    cid.command("trade player")
    assert cid.notices[-1] == "player is trading with someone else."
    ann.press("Cancel")
    cid.command("trade player")
    assert cid.panel is ann.panel is None
    cid.teleport((9, 0))
    ann.command("trade player3")
    assert (ann.panel, ann.notices[-1]) == (None, "To trade, stand near each other with nothing in between.")


def test_nothing_is_traded_through_a_wall(world):
    ann, bob = Scenario("@#@", world=world).players
    begin(ann, bob)
    assert ann.panel is None


@pytest.mark.parametrize("count", range(1, 8))
def test_part_of_a_stack_tops_up_the_others_stack(scene, ann, bob, count):
    bob.give("berry", 3)
    assert ann.offer("berry", count) and ann.accept() and bob.accept()
    assert (ann.bag["berry"], bob.bag["berry"]) == (7 - count, 3 + count)
    assert len(scene.zone.players[2].bag.items) == -(-(3 + count) // 5)


def test_what_one_lacks_wears_or_may_not_trade_cannot_be_offered(ann, bob):
    ann.give("token")
    ann.use("sword")
    refused = ann.offer("sword"), ann.offer("token"), ann.offer("berry", 8), ann.offer_gold(1), ann.offer("berry", -1)
    assert not any(refused) and not ann.accept()
    assert ann.notices[-5:-1] == [
        "You are wearing this. Take it off to offer it.",
        "This cannot be traded.",
        "You have only 7 of that to offer.",
        "You have only 0 gold.",
    ]
    assert bob.trade.theirs == ({}, 0, False)


def test_a_spare_is_traded_and_the_one_that_is_worn_stays(ann, bob):
    ann.use("sword")
    ann.give("sword")
    assert ann.offer("sword") and not ann.offer("sword") and ann.accept() and bob.accept()
    assert (ann.equipped, bob.equipped, bob.bag) == (["sword"], [], {"sword": 1})


def test_an_offer_has_a_limit_of_kinds(ann):
    for number in range(MAX_KINDS + 1):
        ann.give(f"gem{number}")
        assert ann.offer(f"gem{number}") == (number < MAX_KINDS)


def at(command, act):
    return lambda ann: (ann.command(command), act(ann), ann.press(None))


@pytest.mark.parametrize(
    ("part_with", "left"),
    [
        (lambda ann: ann.use("sword"), {"berry": 7}),
        (lambda ann: ann.use("berry"), {"sword": 1, "berry": 6}),
        (lambda ann: ann.drop("berry", 2), {"sword": 1, "berry": 5}),
        (lambda ann: ann.take_back("berry"), {"sword": 1}),
        (at("vault", lambda ann: ann.deposit("sword")), {"berry": 7}),
        (
            at("store", lambda ann: (ann.press("Sell"), ann.press("sword"))),
            {"berry": 7},
        ),
    ],
    ids=["worn", "used", "dropped", "taken back", "banked", "sold"],
)
def test_an_offer_follows_its_items_and_both_acceptances_go(scene, ann, bob, part_with, left):
    assert ann.offer("sword") and ann.offer("berry", 7) and bob.accept()
    part_with(ann)
    assert bob.trade.theirs == ann.trade.mine == (left, 0, False)
    assert not bob.trade.mine.accepted
    assert ann.accept() and bob.accept() and bob.bag == left


def test_an_offer_of_gold_follows_the_purse(ann, bob):
    assert bob.offer_gold(80) and ann.accept()
    at("vault", lambda bob: bob.deposit_gold(50))(bob)
    assert (ann.trade.theirs.gold, ann.trade.mine.accepted) == (50, False)


def test_an_acceptance_of_offers_that_have_since_changed_is_refused(scene, ann, bob):
    assert ann.offer("sword") and bob.offer_gold(100)
    late = acceptance(bob, 2)
    assert ann.take_back("sword") and ann.offer("sword") and ann.accept()
    scene.run(ticks=WARY_TICKS)
    scene.step(late)
    assert not bob.answers[900] and bob.gold == 100


@pytest.mark.parametrize("accepted_first", [0, 1])
def test_an_item_that_is_dropped_in_the_tick_of_the_last_acceptance_is_not_paid_for(scene, ann, bob, accepted_first):
    assert ann.offer("sword") and bob.offer_gold(100) and scene.players[accepted_first].accept()
    drop = Act(1, Drop(seq=899, uid=next(iter(scene.zone.players[1].bag.items))))
    scene.step(drop, acceptance(ann, 1) if accepted_first else acceptance(bob, 2))
    assert (bob.gold, bob.trade.theirs) == (100, ({}, 0, False))


def test_a_smaller_offer_cannot_be_accepted_by_a_click_that_was_meant_for_the_last(scene, ann, bob):
    assert ann.offer("sword") and bob.offer_gold(100) and bob.offer_gold(10) and bob.accept()
    assert "now offers less" in ann.dialogue.text and not ann.press("Accept")
    scene.run(ticks=WARY_TICKS)
    assert ann.press("Accept") and ann.gold == 10


def test_an_acceptance_can_be_withdrawn(ann, bob):
    assert ann.offer("sword") and ann.accept() and ann.press("Not yet") and bob.accept()
    assert not bob.bag


def test_a_full_bag_undoes_all_of_it_and_says_whose(scene, ann, bob):
    bob.give("gem0", 3)
    assert ann.offer("sword") and ann.offer("berry") and bob.offer_gold(5) and ann.accept()
    assert not scene.step(acceptance(bob, 2)).changes
    assert (ann.bag, ann.gold, bob.bag) == ({"sword": 1, "berry": 7}, 0, {"gem0": 3})
    assert (ann.dialogue.text, bob.dialogue.text) == ("player2 has no room for this.", "Your bag has no room for this.")
    assert (
        ann.trade.stuck
        and bob.offer("gem0")
        and not ann.trade.stuck
        and ann.accept()
        and bob.accept()
        and bob.bag["sword"]
    )


def test_two_full_bags_can_swap_place_for_place(ann, bob):
    ann.give("gem1")
    bob.give("gem0", 4)
    assert ann.offer("sword") and bob.offer("gem0") and ann.accept() and bob.accept()
    assert (ann.bag["gem0"], bob.bag["sword"]) == (1, 1)


def test_a_full_purse_undoes_all_of_it_unless_as_much_leaves(ann, bob):
    ann.give_gold(MAX_GOLD)
    assert ann.offer("sword") and bob.offer_gold(5) and ann.accept() and bob.accept()
    assert (bob.bag, bob.gold, ann.dialogue.text) == ({}, 100, "You can carry no more gold.")
    assert ann.offer_gold(5) and ann.accept() and bob.accept()
    assert (ann.gold, bob.gold, bob.bag) == (MAX_GOLD, 100, {"sword": 1})


def test_a_fight_moves_the_panel_aside(ann, bob):
    bob.command("ouch")
    assert (ann.panel.optional, bob.panel.optional) == (False, True)


def test_a_new_connection_finds_the_trade_but_no_acceptance(scene, ann, bob):
    assert ann.offer("sword") and ann.accept()
    scene.step(Reconnect(1))
    assert bob.trade.theirs == ({"sword": 1}, 0, False)


def test_while_saving_is_paused_it_can_only_be_cancelled(scene, ann, bob):
    assert ann.offer("sword") and ann.accept()
    scene.step(StorePaused(True))
    assert not bob.accept() and ann.press("Cancel")
    assert (bob.panel, bob.notices[-1]) == (None, "player has called off the trade.")


def test_it_goes_on_from_a_checkpoint(scene, ann, bob):
    assert ann.offer("berry", 3) and bob.offer_gold(9) and ann.accept()
    twin = checkpoint.restore(scene.zone.world, checkpoint.save(scene.zone))
    assert twin.trades == scene.zone.trades and twin.trades[1] is twin.trades[2]
    last = acceptance(bob, 2)
    assert twin.step([last]).changes == scene.step(last).changes != []


def test_the_choice_of_a_class_comes_back_after_it():
    ann, bob = Scenario("@@", player={"classes": ["knight"]}).players
    begin(ann, bob)
    assert ann.panel.name == "trade" and bob.press(None)
    assert ann.panel.name == bob.panel.name == "class"
