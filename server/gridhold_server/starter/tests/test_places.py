from pathlib import Path

import pytest

from gridhold_server.testing import Scenario

WORLD = Path(__file__).parent.parent


def visit(zone):
    return Scenario(world=WORLD, zone=zone, player={"hp": 10_000}).player


def test_the_trader_sells_potions():
    player = visit("town")
    player.give_gold(20)
    player.interact("trader")
    player.choose("Health potion")
    assert (player.gold, player.bag) == (8, {"potion": 1})


@pytest.mark.parametrize(
    ("class_name", "weapon", "mantle"),
    [("knight", "Sword", "Crimson"), ("ranger", "Hazel bow", "Forest"), ("mystic", "Rowan staff", "Midnight")],
)
def test_the_trader_has_a_weapon_and_a_mantle_for_each_class(class_name, weapon, mantle):
    player = visit("town")
    player.set_class(class_name)
    player.give_gold(80 + 260 + 700)
    player.interact("trader")
    for ware in weapon, f"{mantle} mantle", "Gilded mantle":
        player.choose(ware)
    assert (player.gold, player.bag.total()) == (0, 3)


@pytest.mark.parametrize("name", ["mage", "guard", "signpost"])
def test_the_townsfolk_can_be_reached_and_talk(name):
    player = visit("town")
    assert player.interact(name) and player.dialogue


def test_the_wardens_door_needs_the_key_and_both_wards_broken():
    player = visit("dungeon")

    def try_door():
        player.teleport((30, 23))
        return player.interact("warden_door") and player.step("n")

    assert not try_door()
    player.give("key")
    for ward in ("west_ward", "east_ward"):
        assert not try_door()
        assert any(player.interact(ward) for _ in range(5))  # a monster may be in the way
        player.choose("Break it")
    assert try_door()


@pytest.mark.parametrize(
    ("zone", "chest", "prize"), [("field", "camp_chest", "leather_armour"), ("dungeon", "vault_chest", "keen_stone")]
)
def test_a_chest_can_be_walked_to_and_pays_once(zone, chest, prize):
    player = visit(zone)
    for _ in range(5):  # a monster may be in the way
        player.interact(chest)
    assert player.bag == {prize: 1}


def test_the_island_is_one_jump_from_the_east_bank():
    player = visit("field")
    player.teleport((44, 53))
    assert not player.interact("island_chest")
    player.teleport((44, 53))
    assert player.jump("w") and player.interact("island_chest")
    assert player.gold == 50


def test_a_watchers_eye_leads_home():
    player = visit("dungeon")
    player.give("eye")
    player.use("eye")
    player.choose("Yes")
    assert (player.travelled_to, player.bag) == ("town", {})
