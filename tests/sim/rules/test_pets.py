import pytest

from gridhold_shared.requests import Dismiss
from tests.sim.kit import brawler, room
from tests.sim.own_rules import DUMMY, playing

COMMANDS = """
    @command
    async def pet(player, text): player["came"] = player.summon(text or "hound")
    @command
    async def shoo(player, text): player.dismiss(text or None)
    @on_kill
    async def count(player): player["kills"] += 1
"""


def keeping(folder, text_map="@...", pet="hound", **settings):
    scene, player = playing(folder, text_map, COMMANDS, **settings)
    player.command(f"pet {pet}")
    return scene, player


@pytest.mark.parametrize("pet", ["hound", "brawler", "critter", "watcher"])
def test_a_pet_follows_whatever_its_brain(tmp_path, pet):
    scene, player = keeping(tmp_path, room(60, 3, {(0, 1): "@"}), pet)
    player.walk_to((59, 1))
    scene.run(2)
    assert scene[pet].distance_to(player) <= 6 and not scene.events(pet, "move")


def test_a_pet_is_brought_to_an_owner_who_is_suddenly_far(tmp_path):
    scene, player = keeping(tmp_path, room(60, 3, {(0, 1): "@"}))
    player.teleport((58, 1))
    assert scene["hound"].distance_to(player) < 2


def test_a_pet_with_no_room_beside_its_owner_keeps_out_of_their_fight(tmp_path):
    scene, player = keeping(tmp_path, "@" + "." * 20 + "a#.#", a=DUMMY)
    player.teleport((23, 0))
    player.hit(scene["a"], 1)
    assert scene["hound"].distance_to(player) > 12 and scene["hound"].target is None


@pytest.mark.parametrize("pet", ["hound", "brawler"])
def test_a_pet_takes_up_its_owners_fight_and_the_owner_has_the_credit(tmp_path, pet):
    prize = DUMMY | {"hp": 20, "xp": 10, "loot": [{"item": "sword"}]}
    scene, player = keeping(tmp_path, "@........a\n@.........", pet, a=prize)
    player.hit(scene["a"], 0)
    scene.run_until(lambda: not scene["a"].alive, within=20)
    assert (player.xp, player["kills"]) == (10, 1)
    assert not scene.players[1].interact("sword") and player.interact("sword")


def test_pets_are_limited_saved_with_their_wounds_and_dismissed(tmp_path):
    scene, player = keeping(tmp_path)
    player.command("pet critter")
    player.command("pet")
    assert (player.pets, player["came"]) == (["critter", "hound"], False)
    scene["hound"].hp = 7
    scene.reload()
    player.leave()
    assert not scene.monsters()
    player.rejoin()
    assert sorted((pet.kind, pet.hp) for pet in scene.monsters())[1] == ("hound", 7)
    scene.run(25)
    assert scene["hound"].hp == 200
    player.command("shoo critter")
    assert player.send(Dismiss, id=scene["hound"].body.id)
    player.rejoin()
    assert not (player.pets or scene.monsters())


def test_nobody_else_can_dismiss_a_pet(tmp_path):
    scene, _ = keeping(tmp_path, "@..@")
    assert not scene.players[1].send(Dismiss, id=scene["hound"].body.id)


def test_a_pet_that_dies_is_gone_and_pays_nobody(tmp_path):
    scene, player = keeping(tmp_path, "@..@", pvp=True)
    scene.players[1].hit(scene["hound"], 999)
    scene.run(2)
    assert (player.pets, scene.players[1].xp, player.notices[-1]) == ([], 0, "Your Hound has died.")
    assert not scene.events("gold")


def test_pets_wait_out_their_owners_death(tmp_path):
    scene, player = keeping(tmp_path)
    player.kill()
    assert not scene.monsters() and player.pets == ["hound"]
    scene.run_until(lambda: player.alive)
    assert scene.monsters("hound")


@pytest.mark.parametrize("pvp", [False, True])
def test_a_pet_blocks_no_player(tmp_path, pvp):
    scene, owner = keeping(tmp_path, "@..@", pvp=pvp)
    assert scene["hound"].cell == (1, 0) and scene.players[1].step("w", 2) and scene.players[1].step("e", 2)
    assert owner.step("e", 2)


def test_an_owners_blows_never_meet_their_pet(tmp_path):
    scene, player = keeping(tmp_path, pvp=True)
    player.attack("combo", at=scene["hound"])
    assert scene["hound"].hp == 200


def test_a_monster_fights_a_pet_and_goes_home_when_its_owner_leaves(tmp_path):
    scene, player = keeping(tmp_path, "@...a", a=brawler())
    scene.run_until(lambda: scene.events("hound", "hurt"))
    player.leave()
    assert scene["a"].target is None


def test_a_pet_with_no_cell_to_stand_on_comes_when_there_is_one(tmp_path):
    scene, player = keeping(tmp_path, "@@")
    assert player.pets == ["hound"] and not scene.monsters()
    scene.players[1].leave()
    scene.run_until(lambda: scene.monsters("hound"), within=2)
