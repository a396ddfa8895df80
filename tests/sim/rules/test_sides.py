import pytest

from gridhold_server.sim.rules import threat
from tests.sim.kit import brawler, kind
from tests.sim.own_rules import DUMMY, playing

FAR = "\n" + "#" * 9 + "\n@........"  # a player who only watches
PRIZE = {"hp": 30, "xp": 10, "gold": 5, "loot": [{"item": "sword"}]}


@pytest.mark.parametrize("name", ["brawler", "archer", "skirmisher", "sentry", "watcher", "stalker", "hound"])
@pytest.mark.parametrize("side", ["players", "wolves"])
def test_each_built_in_brain_fights_monsters_from_another_side(tmp_path, name, side):
    scene, _ = playing(tmp_path, "g..a....." + FAR, g=kind(name, side=side, facing="east"), a=DUMMY)
    scene.run_until(lambda: scene.events("a", "hurt"), within=30)


def test_a_guard_leaves_players_alone_and_its_kill_gives_nobody_anything(tmp_path):
    scene, player = playing(tmp_path, "@g..a", g="watchman", a=brawler(**PRIZE), safe=True)
    scene.run_until(lambda: not scene["a"].alive, within=20)
    scene.run(5)
    assert (player.hp, player.xp) == (100, 0) and not scene.events(what="appear")
    assert scene["g"].target is None and scene["g"].hp == 500


def test_one_who_helped_a_guard_has_the_experience_but_no_loot(tmp_path):
    scene, player = playing(tmp_path, "@...ga", g="watchman", a=brawler(**PRIZE))
    player.hit(scene["a"], 1)
    scene.run_until(lambda: not scene["a"].alive, within=20)
    assert player.xp == 10 and not scene.events("sword")


def test_wolves_fight_both_and_turn_on_whoever_hurts_them_most(tmp_path):
    scene, player = playing(tmp_path, "@.wa", w="wolf", a=brawler())
    scene.run_until(lambda: scene.events("a", "hurt") and scene.events("w", "hurt"))
    assert scene["w"].target is scene["a"]
    player.hit(scene["w"], 100)
    scene.run_until(lambda: scene.events("player", "hurt"))


def test_a_call_for_help_brings_its_own_against_an_attacker_of_any_side(tmp_path):
    pack = DUMMY | {"help_radius": 8, "stagger": 0}
    scene, _ = playing(tmp_path, "ga.....b." + FAR, g="watchman", a=pack, b=pack)
    scene.run_until(lambda: scene["b"].target is scene["g"])


def test_an_area_skill_meets_all_enemies_and_no_friend_or_neutral(tmp_path):
    sides = {"a": "monsters", "w": "wolves", "g": "players", "c": "cattle"}
    scene, player = playing(tmp_path, "@..aw\n...gc", **{mark: DUMMY | {"side": side} for mark, side in sides.items()})
    player.learn("slam")
    player.attack("slam", at=(3, 0))
    assert {event.who for event in scene.events(what="hurt")} == {"a", "w"}


def test_a_guard_that_is_led_beyond_its_leash_returns_and_is_forgotten(tmp_path):
    scene, _ = playing(tmp_path, "g...a...." + FAR, g=kind("watchman", leash=2, skills=["punch"]), a=DUMMY)
    scene["g"].body.threat[scene["a"].body.id] = 1
    threat.turn_on(scene.zone, scene["g"].body, scene["a"].body, "to test")
    scene.run_until(lambda: scene["g"].state == "return")
    scene.run_until(lambda: scene["g"].cell == (0, 0))


@pytest.mark.parametrize("side", ["players", "cattle"])
def test_whom_a_player_cannot_fight_makes_way(tmp_path, side):
    scene, player = playing(tmp_path, "@g.", g=DUMMY | {"side": side})
    assert player.step("e", 2) and scene["g"].cell == (0, 0)


def test_one_at_the_edge_of_a_view_leaves_the_sleepers_beyond_it_alone(tmp_path):
    guard = brawler(side="players", leash=14)
    scene, _ = playing(tmp_path, "@" + "." * 29 + "g.a.", g=guard, a=brawler())
    scene.run(5)
    assert scene["g"].target is None and not scene.events("g", "attack")
