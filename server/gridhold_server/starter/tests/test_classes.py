from pathlib import Path

import pytest

from gridhold_server.testing import Playtest, Scenario

WORLD = Path(__file__).parent.parent
MASTERIES = {"knight": "sweeping_blow", "ranger": "arrow_storm", "mystic": "falling_star"}


def arena(class_name, rows, **marks):
    """Its mark d is a monster that stands still unless it is provoked, and is hard to kill."""
    dummy = {"monster": "brawler", "hp": 1000, "params": {"search_radius": 0, "stroll_chance": 0}}
    scene = Scenario(rows, world=WORLD, **{"d": dummy} | marks)
    scene.player.set_class(class_name)
    return scene, scene.player


@pytest.mark.parametrize("name", MASTERIES)
def test_a_newcomer_chooses_a_class_and_learns_its_mastery_at_level_4(name):
    game = Playtest(WORLD)
    player = game.join("ann")
    game.run_until(lambda: player.panel)
    player.press(name.title())
    assert player.class_name == name
    for xp, learned in ((159, False), (1, True)):
        player.give_xp(xp)
        game.run(ticks=2)
        assert (MASTERIES[name] in player.skills) == learned


def test_a_veteran_without_a_class_plays_on_and_catches_up_after_choosing():
    scene = Scenario("@", world=WORLD)
    player = scene.player
    player.give_xp(300)
    scene.run(ticks=2)
    assert (player.level, player.max_hp, player.skills) == (5, 148, ["combo", "bow"])
    player.set_class("ranger")
    player.rejoin()
    scene.run(ticks=2)
    assert "arrow_storm" in player.skills


def test_a_knight_stuns_and_then_shelters_behind_the_shield():
    scene, knight = arena("knight", "@d")
    knight.attack("shield_bash", at=scene["d"])
    scene.run(seconds=1.3)
    assert not scene.events("d", "attack")
    knight.attack("shield_wall")
    hp = knight.hp
    scene.run_until(lambda: len(scene.events("player", "outcome")) == 3)
    assert knight.hp >= hp


def test_a_ranger_pins_a_foe_and_each_arrow_bleeds_it_faster():
    scene, ranger = arena("ranger", "@.....d")
    foe = scene["d"]
    ranger.attack("snare_shot", at=foe)
    scene.run_until(lambda: "snared" in foe.effects)
    for _ in range(3):
        ranger.attack("barbed_arrow", at=foe)
    scene.run(seconds=0.5)
    assert foe.distance_to(ranger) >= 5
    hp = foe.hp
    scene.run(seconds=2)
    assert hp - foe.hp == 2 * 3 * 2  # seconds, stacks, and the damage of each


def test_a_mystic_slows_a_crowd():
    scene, mystic = arena("mystic", "@....ddd")
    mystic.attack("rime_ring", at=(6, 0))
    assert [(foe.hp < 1000, list(foe.effects)) for foe in scene.monsters()] == [(True, ["slow"])] * 3


def test_a_mystics_rain_heals_friends_and_not_foes():
    scene, mystic = arena("mystic", "@.@.d")
    mystic.attack("soothing_rain")
    assert ["soothed" in it.effects for it in (*scene.players, scene["d"])] == [True, True, False]


def test_a_mystics_light_heals_the_friend_at_whom_it_is_aimed():
    scene, mystic = arena("mystic", "@..@...@")
    for player in scene.players:
        player.hp = 10
    mystic.attack("guiding_light", at=(7, 0))
    assert [player.hp > 30 for player in scene.players] == [False, False, True]
