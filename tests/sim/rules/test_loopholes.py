"""Where the rules of sides, effects, classes and pets meet."""

from dataclasses import replace

import pytest

from gridhold_server.content.loader import load_world
from gridhold_server.content.problems import ContentError, Problems
from gridhold_server.model.inputs import Checkpoint
from gridhold_server.sim import checkpoint
from gridhold_server.testing import Playtest, Scenario
from tests.sim.kit import brawler
from tests.sim.own_rules import DUMMY, FILES, playing, world_in

KINDLE = {"skills/kindle.toml": 'shape = "area"\nrange = 0\nradius = 4\nmeets = "friends"\neffects = ["burn"]'}


def with_brain(body, monster=""):
    return KINDLE | {
        "brains/odd.py": f"from gridhold_server import brain\n@brain\nasync def odd(me):\n    {body}",
        "monsters/odd.toml": f'brain = "odd"\nskills = ["kindle"]\nloot = [{{ item = "sword" }}]\n{monster}',
    }


def test_a_short_dose_does_not_cut_a_long_one_short(tmp_path):
    scene, player = playing(tmp_path)
    player.apply("stun", seconds=10)
    player.apply("stun", seconds=0.1)
    scene.run(9)
    assert player.effects == ["stun"]


def test_coming_and_going_in_every_tick_escapes_no_pulse(tmp_path):
    _, player = playing(tmp_path)
    player.apply("burn", seconds=2)
    for _ in range(45):
        player.rejoin()
    assert (player.hp, player.effects) == (96, [])


def test_a_step_begun_at_a_crawl_does_not_long_outlast_the_effect(tmp_path):
    world = world_in(tmp_path, **{"effects/ice.toml": "times = { speed = 0 }\nseconds = 1"})
    scene = Scenario("@.......a", world=world, a=brawler())
    scene["a"].apply("ice")
    scene.player.hit(scene["a"], 0)
    scene.player.apply("ice")
    assert scene.player.step("e", 2)
    scene.run(1)
    assert scene.time < 4 and len(scene.events("a", "step")) > 1


def test_a_kill_cannot_strew_thousands_of_piles(tmp_path):
    hoarder = 'extends = "brawler"\nloot = [{ item = "herb", count = 1980 }, { item = "sword", count = 21 }]'
    with pytest.raises(ContentError, match="at most 20,") as raised:
        load_world(world_in(tmp_path, **{"monsters/hoarder.toml": hoarder}))
    assert [problem.key for problem in raised.value.problems] == ["loot[2].count"]


def test_a_friends_harmful_effect_starts_no_fight_and_wins_no_loot(tmp_path):
    guard = {"monster": "watchman", "hp": 5, "xp": 9, "loot": [{"item": "sword"}], "params": DUMMY["params"]}
    scene = Scenario("@..g", world=world_in(tmp_path, **KINDLE), g=guard)
    scene.player.summon("hound")
    scene.player.learn("kindle")
    scene.player.attack("kindle")
    scene.run(1.5)
    assert scene["hound"].hp < 200 and not (scene["hound"].target or scene["g"].target)
    scene.run_until(lambda: not scene["g"].alive)
    assert not (scene.player.xp or scene.events("sword"))


def test_a_monster_that_burns_itself_is_not_its_own_enemy_and_pays_those_who_fought(tmp_path):
    scene = Scenario("@..a", world=world_in(tmp_path, **with_brain("await me.use()", "hp = 9")), a="odd")
    scene.run(1.5)
    assert scene["a"].hp < 9 and not scene["a"].threat
    scene.player.hit(scene["a"])
    scene.run_until(lambda: not scene["a"].alive)
    assert scene.player.interact("sword")


def test_a_hunter_and_prey_that_both_go_home_do_not_start_again_at_once(tmp_path):
    hunter = {"monster": "stalker", "side": "players", "leash": 4}
    scene = Scenario("..............c.s#@", world=world_in(tmp_path), s=hunter, c={"monster": "critter", "hp": 999})
    scene.run_until(lambda: scene["s"].state == "return")
    scene.run_until(lambda: scene["s"].state != "return")
    for _ in range(100):
        scene.run(ticks=1)
        assert scene["s"].target is None
    scene.run_until(lambda: scene["s"].target, within=120)


def test_no_skill_touches_an_npc(tmp_path):
    files = with_brain("await me.use()", 'side = "bystanders"\nhp = 999')
    world = world_in(tmp_path, "\n@npc\nasync def crier(player): pass", **files)
    scene = Scenario("@..an", world=world, a="odd", n={"class": "npc", "name": "crier"})
    scene.run(3)
    assert scene.zone.objects.at(4, 0).hp and not scene.zone.objects.at(4, 0).effects


def test_a_pet_never_turns_on_an_owner_who_heals_its_enemy(tmp_path):
    scene, owner = playing(tmp_path, "@.@", pvp=True)
    owner.summon("hound")
    scene.players[1].hit(scene["hound"], 1)
    scene.players[1].hp = 10
    owner.learn("mend")
    owner.attack("mend", at=scene.players[1])
    assert scene.players[1].hp > 10 and [*scene["hound"].threat] == ["player2"]


def test_a_monster_on_its_way_home_takes_no_effect_from_a_friend(tmp_path):
    world = world_in(tmp_path, **with_brain("await me.use()", "hp = 999"))
    scene = Scenario("@.........b\n.......a...", world=world, a="odd", b=brawler() | {"hp": 999, "leash": 7})
    scene.player.hit(scene["b"])
    scene.run_until(lambda: scene["b"].state == "return")
    while scene["b"].state == "return":
        assert not scene["b"].effects
        scene.run(ticks=1)


def test_pets_beyond_a_new_classes_limit_wait_and_do_not_heal_meanwhile(tmp_path):
    scene = Scenario("@...", world=world_in(tmp_path, **{"classes/mage.toml": "max_pets = 0"}))
    player = scene.player
    player.summon("hound")
    scene["hound"].hp = 7
    player.set_class("mage")
    scene.reload()
    player.rejoin()
    assert player.pets == ["hound"] and not scene.monsters()
    player.set_class("warrior")
    scene.run(ticks=1)
    assert [pet.hp for pet in scene.monsters()] == [7]


def test_a_pet_that_finds_no_cell_at_a_login_keeps_its_wounds(tmp_path):
    scene, player = playing(tmp_path, "@.")
    player.summon("hound")
    scene["hound"].hp = 7
    player.leave()
    other = scene.add_player((1, 0))
    player.rejoin()
    other.leave()
    scene.run_until(lambda: scene.monsters())
    assert scene.monsters()[0].hp < 20


def test_full_stacks_are_not_poured_about_whenever_gear_comes_off(tmp_path):
    _, player = playing(tmp_path)
    player.give("herb", 99 * 3)
    player.give("sword")
    player.drop("herb", 5)
    player.use("sword")
    player.use("sword")
    assert [item.count for item in player.body.player.bag.items.values()] == [94, 99, 99, 1]


def test_a_fight_ends_when_a_reload_makes_peace(tmp_path):
    manifest = FILES["world.toml"] + '\n[[zones.room.objects]]\nmonster = "wolf"\nat = [4, 1]'
    game = Playtest(world_in(tmp_path, **{"world.toml": manifest}))
    ann = game.join("Ann")
    ann.hit(ann.scene["wolf"])
    world_in(tmp_path, **{"world.toml": manifest.replace('["players", "monsters"]', "[]")})
    game.reload()
    assert not (ann.scene["wolf"].target or ann.scene["wolf"].threat)


def test_a_shot_in_flight_has_a_stat_that_a_reload_adds(tmp_path):
    formula = '\n@damage\ndef formula(hit): return hit.attacker.stats["{}"]'
    scene, player = playing(tmp_path / "old", "@......a", formula.format("strength"), a=DUMMY)
    player.attack("spark", at=scene["a"])
    scene.step(Checkpoint())
    manifest = FILES["world.toml"].replace("strength = 5", "strength = 5\nluck = 7")
    new = load_world(world_in(tmp_path / "new", formula.format("luck"), **{"world.toml": manifest}))
    old = scene.zone.world
    zone = checkpoint.restore(replace(old, rules=new.rules, formula=new.formula), checkpoint.save(scene.zone))
    assert not [fault for _ in range(20) for fault in zone.step().faults]
    assert zone.objects.at(7, 0).hp == 993


def test_what_an_npc_has_summoned_outlasts_a_checkpoint(tmp_path):
    files = with_brain('me.summon("critter", 1 - me.summons)\n    await me.wait(99)')
    world = world_in(tmp_path, "\n@npc\nasync def crier(player): pass", **files)
    scene = Scenario("@..n..", world=world, n={"class": "npc", "name": "crier", "brain": "odd"})
    scene.run(1)
    scene.step(Checkpoint())
    saved = checkpoint.save(scene.zone)
    assert scene.monsters("critter") and checkpoint.save(checkpoint.restore(scene.zone.world, saved)) == saved


@pytest.mark.parametrize(("line", "bearers"), [("", [0, 1]), ("harmful = true", [1, 0]), ("harmful = false", [0, 1])])
def test_an_effect_says_whom_a_weapon_gives_it_to_or_check_asks(tmp_path, line, bearers):
    files = {
        "effects/mark.toml": f'tint = "#ff0000"\n{line}',
        "items/brand.toml": 'slot = "weapon"\neffects = ["mark"]',
    }
    load_world(world := world_in(tmp_path, **files), problems := Problems())
    assert any("not clear who" in str(it) for it in problems.warnings) == (not line)
    scene = Scenario("@a", world=world, a=DUMMY)
    scene.player.give("brand")
    scene.player.use("brand")
    scene.player.attack("combo", at=scene["a"])
    assert [len(scene["a"].effects), len(scene.player.effects)] == bearers


@pytest.mark.parametrize(("line", "leash"), [("", 8), ("leash = 14", 14)])
def test_a_pet_keeps_nearer_than_a_monster_unless_its_file_says(tmp_path, line, leash):
    world = world_in(tmp_path, **{"monsters/hound.toml": f'brain = "companion"\nskills = ["punch"]\n{line}'})
    scene = Scenario("@..", world=world)
    scene.player.summon("hound")
    scene.run(ticks=1)
    assert scene["hound"].gizmo.leash == leash
