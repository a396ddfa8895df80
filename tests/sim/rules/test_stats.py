from random import Random

import pytest

from gridhold_shared.requests import Use
from tests.sim.own_rules import DUMMY, doing, playing


def test_a_stat_has_its_default_unless_a_class_or_monster_sets_it(tmp_path):
    scene, player = playing(tmp_path, "@.a.b", a=DUMMY | {"stats": {"strength": 9, "hp": 7}}, b=DUMMY)
    assert (player.stats["strength"], scene["a"].stats["strength"], scene["b"].stats["strength"]) == (5, 9, 5)
    assert scene["a"].max_hp == 7


def test_a_slot_that_stands_twice_takes_two_of_a_stack_and_a_stat_stops_at_its_limit(tmp_path):
    _, player = playing(tmp_path)
    player.give("ruby", 5)
    bag = player.body.player.bag.items
    for _ in range(3):
        assert player.send(Use, uid=next(item.uid for item in bag.values() if not item.slot))
    assert (player.equipped, player.bag, len(bag)) == (["ruby", "ruby"], {"ruby": 5}, 3)
    assert (player.stats["crit"], player.max_hp) == (0.75, 140)


def test_putting_health_on_and_off_heals_nobody(tmp_path):
    _, player = playing(tmp_path)
    player.give("ruby")
    player.hp = 50
    for _ in range(4):
        assert player.use("ruby") and player.hp == 50


def test_an_item_says_which_requirement_is_not_met(tmp_path):
    _, player = playing(tmp_path)
    player.give("helm")
    assert not player.use("helm") and player.notices[-1] == "That is only for: Warrior."
    player.set_class("warrior")
    assert not player.use("helm") and player.notices[-1] == "That needs level 2."
    player.give_xp(30)
    player.apply("mire")
    assert not player.use("helm") and player.notices[-1] == "That needs Strength 11."
    player.scene.run(6)
    assert player.use("helm")


def test_two_halvings_make_a_quarter_and_an_ending_buff_takes_only_its_own(tmp_path):
    scene, player = playing(tmp_path)
    player.apply("slow", seconds=1)
    player.apply("mire", seconds=2)
    assert player.stats["speed"] == 1.5
    scene.run(1)
    assert player.stats["speed"] == 3
    scene.run(1)
    assert player.stats["speed"] == 6


@pytest.mark.parametrize("seed", range(5))
def test_after_anything_each_stat_equals_a_fresh_calculation(tmp_path, seed):
    scene, player = playing(tmp_path)
    player.give("ruby", 3)
    random, bag = Random(seed), lambda: player.body.player.bag.items
    deeds = [
        lambda: player.send(Use, uid=random.choice([*bag()])),
        lambda: player.apply(random.choice(["might", "mire"]), seconds=random.uniform(0.1, 2)),
        lambda: player.give_xp(random.randrange(40)),
        lambda: player.set_class(random.choice(["warrior", "mage"])),
        lambda: scene.run(0.5),
        scene.reload,
        player.rejoin,
    ]
    for _ in range(60):
        hp, level, had_class = player.hp, player.level, player.class_name
        random.choice(deeds)()
        rubies, gained = player.equipped.count("ruby"), player.level - 1
        might = player.body.effects["might"].stacks if "might" in player.effects else 0
        strength = (9 + 2 * gained if player.class_name == "warrior" else 5) + 3 * might
        health = {None: 100, "warrior": 150, "mage": 60}[player.class_name] + 12 * gained + 20 * rubies + 10 * might
        assert player.stats["strength"] == strength * (0.5 if "mire" in player.effects else 1)
        assert (player.max_hp, player.stats["crit"]) == (health, min(0.75, 0.05 + 0.5 * rubies))
        assert rubies <= (1 if player.class_name == "mage" else 2) and player.bag == {"ruby": 3}
        assert player.hp <= hp or player.level > level or not had_class


@pytest.mark.parametrize(
    ("line", "report"),
    [('player.stats["strenght"]', "There are: hp, mana"), ('player.stats["strength"] = 1', "cannot be set")],
)
def test_a_script_can_only_read_stats_that_exist(tmp_path, line, report):
    scene, player = playing(tmp_path, script=doing(line), allow_faults=True)
    player.command("do")
    assert report in scene.faults[0].message and scene.faults[0].line == 3
