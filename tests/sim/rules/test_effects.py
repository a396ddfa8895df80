import pytest

from gridhold_shared import events as op
from gridhold_shared.clock import TICKS_PER_SECOND
from tests.sim.kit import brawler, values
from tests.sim.own_rules import DUMMY, doing, playing


def test_doses_stack_up_to_a_limit_and_each_renews(tmp_path):
    scene, _ = playing(tmp_path, "@.a", a=DUMMY)
    for _ in range(5):
        scene["a"].apply("burn")
        scene.run(1)
    scene.run(5)
    assert values(scene, "a", "hurt") == [2, 4, 6, 6, 6, 6, 6, 6] and not scene["a"].effects


def test_effects_that_begin_and_end_together_are_told_once_each_time(tmp_path):
    names = ["might", "mire", "regrowth", "shield"]
    scene, player = playing(tmp_path)
    for name in names:
        player.apply(name, seconds=2)
    told = [
        fields[1].get("effects")
        for _ in range(3 * TICKS_PER_SECOND)
        for events in scene.zone.step().events.values()
        for code, fields in op.read_events(events)
        if code == op.DETAILS
    ]
    assert told == [names, None]


def test_an_item_heals_over_time_and_one_of_its_stack_is_used(tmp_path):
    scene, player = playing(tmp_path)
    player.give("herb", 3)
    player.hp = 10
    assert player.use("herb")
    scene.run(5)
    assert (player.hp, player.bag) == (25, {"herb": 2})


def test_a_shield_takes_damage_until_it_is_used_up_also_across_a_logout(tmp_path):
    scene, player = playing(tmp_path, script=doing("player.hurt(20)"))
    assert player.attack("guard_up")
    player.command("do")
    assert (player.hp, values(scene, "player", "outcome")) == (100, ["absorbed"])
    player.rejoin()
    player.command("do")
    assert (player.hp, player.effects) == (90, [])


@pytest.mark.parametrize(
    ("effect", "allowed"),
    [("stun", [False, False, False]), ("root", [False, True, True]), ("silence", [True, True, False])],
)
def test_an_effect_blocks_what_it_says_until_it_ends(tmp_path, effect, allowed):
    scene, player = playing(tmp_path, "@..")
    player.apply(effect, seconds=3)
    assert [player.step("e"), player.attack("bow"), player.attack("spark")] == allowed
    scene.run(3)
    assert player.step("e") and player.attack("spark")


def test_a_stunned_monster_does_nothing_and_then_fights_on(tmp_path):
    scene, player = playing(tmp_path, "@a", a=brawler())
    assert player.attack("bash")
    began = scene.time
    scene.run_until(lambda: scene.events("player", "hurt"))
    assert 2 <= scene.time - began < 3


def test_a_rooted_monster_neither_moves_nor_gives_up_but_strikes_what_it_can_reach(tmp_path):
    scene, player = playing(tmp_path, "@..a", a=brawler())
    scene["a"].apply("root", seconds=20)
    for _ in range(6):
        player.hit(scene["a"])
        scene.run(1)
    assert (scene["a"].cell, scene["a"].target) == ((3, 0), player)
    player.step("e", 2)
    scene.run_until(lambda: scene.events("player", "hurt"), within=2)


def test_a_stun_breaks_a_wind_up(tmp_path):
    scene, _ = playing(tmp_path, "@a", a=brawler(skill={"punch": {"windup": 1, "interruptible": False}}))
    scene.run_until(lambda: scene["a"].body.cast)
    scene["a"].apply("stun", seconds=2)
    scene.run(2)
    assert scene.events("a", "interrupt") and not scene.events("player", "hurt")


def test_the_immune_take_the_hit_but_not_the_effect(tmp_path):
    scene, player = playing(tmp_path, "@a", a=DUMMY | {"immune": ["stun"]})
    player.attack("bash")
    assert (scene["a"].hp, scene["a"].effects, values(scene, "a", "outcome")) == (999, [], ["immune"])


def test_a_dose_takes_by_its_chance(tmp_path):
    punch = {
        "windup": 0,
        "cooldown": 0.2,
        "recovery": 0,
        "effects": [{"name": "mire", "seconds": 0.05, "chance": 0.25}],
    }
    scene, player = playing(tmp_path, "@a", a=brawler(skill={"punch": punch}), player={"hp": 10**6})
    mired = sum(scene.run(ticks=1) or bool(player.effects) for _ in range(1000))
    assert 0.15 < mired / len(scene.events("player", "hurt")) < 0.35


def test_a_skill_for_friends_meets_its_own_side_alone(tmp_path):
    scene, player = playing(tmp_path, "g@@a", a=DUMMY, g=DUMMY | {"side": "players"})
    player.attack("bless")
    assert [it.effects for it in (*scene.players, scene["g"], scene["a"])] == [["might"]] * 3 + [[]]


def test_a_worn_items_effects_go_with_its_wearers_hits(tmp_path):
    scene, player = playing(tmp_path, "@a", a=DUMMY)
    player.give("brand")
    assert player.use("brand") and not player.effects and player.attack()
    assert (scene["a"].effects, player.effects) == (["burn"], ["might"])


def test_a_script_can_cure_and_can_kill_in_the_middle_of_a_dialogue(tmp_path):
    line = 'player["cured"] = player.cure("burn"); await player.tell("Oh."); player.hurt(999); await player.tell("No.")'
    _, player = playing(tmp_path, script=doing(line), safe=True)
    player.apply("burn")
    player.command("do")
    assert (player["cured"], player.effects) == (True, [])
    assert player.choose() and not player.alive and player.dialogue is None
