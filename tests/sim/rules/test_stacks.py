from gridhold_server.model.inputs import Join, Leave
from gridhold_server.model.ledger import ItemMoved
from gridhold_server.testing import Scenario
from tests.sim.own_rules import DUMMY, doing, playing, world_in


def stacks(player):
    return [item.count for item in player.body.player.bag.items.values()]


def test_a_stack_takes_one_place_and_a_full_bag_of_them_is_thirty_changes(tmp_path):
    scene, player = playing(tmp_path, script=doing('player.give("herb", 30 * 99)'))
    player.command("do")
    assert stacks(player) == [99] * 30 and player.bag == {"herb": 2970}
    assert sum(isinstance(change, ItemMoved) for change in scene.ledger) == 30


def test_gifts_top_up_and_takings_empty_the_smallest_first(tmp_path):
    _, player = playing(tmp_path, script=doing('player.take("herb", 10); player.take("herb", 999)'))
    player.give("herb", 60)
    player.give("herb", 45)
    assert stacks(player) == [99, 6]
    player.command("do")
    assert stacks(player) == [95]


def test_part_of_a_stack_can_be_dropped_and_joins_the_takers_stack_in_a_full_bag(tmp_path):
    scene, giver = playing(tmp_path, "@@", player={"bag_size": 1})
    taker = scene.players[1]
    giver.give("herb", 50)
    taker.give("herb", 80)
    assert giver.drop("herb", 19) and taker.interact("herb")
    assert giver.drop("herb", 2) and not taker.interact("herb")
    assert (stacks(giver), stacks(taker), [it.count for it in scene.zone.ground.items.values()]) == ([29], [99], [2])


def test_loot_that_stacks_falls_in_stacks(tmp_path):
    scene, player = playing(tmp_path, "@a", a=DUMMY | {"gold": 0, "loot": [{"item": "herb", "count": 100}]})
    player.hit(scene["a"], 1000)
    assert len(scene.events("herb", "appear")) == 2
    assert player.interact("herb") and player.interact("herb") and stacks(player) == [99, 1]


def test_a_shop_sells_into_a_stack_and_buys_out_of_one(tmp_path):
    _, player = playing(tmp_path, script=doing('await player.shop("herb")'), player={"bag_size": 1})
    player.give_gold(12)
    player.command("do")
    assert all(player.choose(choice) for choice in ("Herb", "Herb", "Herb", "Sell", "Herb"))
    assert (stacks(player), player.gold) == ([2], 2)


def test_items_that_were_saved_singly_are_stacked_once_their_kind_stacks(tmp_path):
    scene = Scenario(world=world_in(tmp_path))
    scene.player.give("potion", 5)
    world_in(tmp_path, **{"items/potion.toml": 'extends = "potion"\nstack = 3'})
    later = Scenario(world=tmp_path)
    later.player.leave()
    later.step(Join(*scene.step(Leave(1)).departures))
    assert stacks(later.player) == [3, 2]


def test_what_is_not_tradeable_is_picked_up_only_by_whoever_dropped_it(tmp_path):
    scene, player = playing(tmp_path, "@@")
    player.give("token")
    assert player.drop("token") and not scene.players[1].interact("token") and player.interact("token")
