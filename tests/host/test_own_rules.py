"""A world's own rules in a whole game: through portals, logouts, crashes and reloads."""

import shutil

import pytest

from gridhold_server.testing import Playtest
from tests.sim import own_rules
from tests.worlds import ROOM, write_world

MANIFEST = own_rules.FILES["world.toml"].replace('id = "test"', 'id = "test"\n        start = "room"')
MANIFEST += '\n[zones.room.marks]\np = { class = "portal", zone = "yard" }'
FILES = own_rules.FILES | {
    "world.toml": MANIFEST,
    "maps/room.txt": ROOM.replace("@...", "@..p"),
    "maps/yard.txt": ROOM,
    "effects/ward.toml": "absorb = 30\nstacks = 3\nseconds = 60\nstats = { defence = 1 }",
    "monsters/cub.toml": 'extends = "hound"\nhp = 1000',
    "items/cap.toml": 'slot = "helmet"\nstats = { defence = 2 }',
    "scripts/play.py": "from gridhold_server import *\n@command\nasync def ouch(player, text): player.hurt(int(text))",
}


def veteran(folder, files=FILES):
    game = Playtest(write_world(folder, files))
    ann = game.join("Ann")
    ann.press("Warrior")
    ann.give("herb", 150)
    ann.give("cap")
    ann.use("cap")
    ann.apply("ward")
    ann.apply("ward")
    ann.command("ouch 45")
    ann.summon("cub")
    ann.scene["cub"].hp = 10
    game.run(3.5)  # in which wounds are saved
    return game, ann


def stacks(player):
    return sorted(item.count for item in player.body.player.bag.items.values() if item.kind == "herb")


def assert_whole(game, ann):
    assert (ann.class_name, ann.max_hp, ann.stats["defence"], stacks(ann)) == ("warrior", 150, 4, [51, 99])
    (cub,) = ann.scene.monsters()
    assert cub.kind == "cub" and cub.owner is ann and cub.hp < 500
    before = ann.hp
    ann.command("ouch 20")
    assert (before - ann.hp, ann.effects, game.audit()) == (5, [], [])


UPHEAVALS = {
    "portal": lambda game, ann: ann.walk_to((4, 1)),
    "logout": lambda game, ann: (ann.leave(), game.run(70), ann.rejoin()),
    "crash": lambda game, ann: game.crash(),
    "reload": lambda game, ann: game.reload(),
}


@pytest.mark.parametrize("names", [*UPHEAVALS, "portal crash reload logout"])
def test_class_effects_pets_and_stacks_outlast(tmp_path, names):
    game, ann = veteran(tmp_path)
    for name in names.split():
        UPHEAVALS[name](game, ann)
    assert ann.zone == ("yard" if "portal" in names else "room")
    assert_whole(game, ann)


def test_a_crash_neither_doubles_a_part_of_a_stack_nor_loses_what_one_bought(tmp_path):
    game, ann = veteran(tmp_path)
    ann.drop("herb", 30)
    ann.use("herb")
    ann.dismiss(ann.scene["cub"])
    game.run(ticks=3)
    game.crash()
    assert (ann.bag["herb"], ann.effects, ann.pets) == (119, ["regrowth", "ward"], [])
    assert ann.interact("herb") and (stacks(ann), game.audit()) == ([50, 99], [])


@pytest.mark.parametrize("online", [True, False])
def test_a_saved_character_is_offered_the_classes_that_a_world_gains(tmp_path, online):
    game = Playtest(write_world(tmp_path))
    ann = game.join("Ann")
    ann.give("sword")
    ann.use("sword")
    ann.give_xp(100)
    ann.give_gold(7)
    ann.learn("mend")
    if not online:
        ann.leave()
    write_world(tmp_path, {"world.toml": 'id = "test"\nplayer.classes = ["monk"]', "classes/monk.toml": "hp = 50"})
    game.reload()
    if not online:
        ann.rejoin()
    game.run(ticks=3)
    assert ann.press("Monk")
    game.run(ticks=3)
    game.crash()
    assert (ann.class_name, ann.equipped, ann.xp, ann.gold, ann.panel) == ("monk", ["sword"], 100, 7, None)
    assert "mend" in ann.skills and ann.max_hp == 74


def test_the_class_panel_is_still_open_after_a_reload(tmp_path):
    game = Playtest(write_world(tmp_path, FILES))
    ann = game.join("Ann")
    game.reload()
    game.run(ticks=3)
    assert ann.press("Mage") and ann.class_name == "mage"


LOSSES = {
    "class": (
        {"classes/warrior.toml": None, "items/helm.toml": None, "world.toml": MANIFEST.replace('"warrior", ', "")},
        lambda ann: (ann.class_name, ann.max_hp) == (None, 100),
    ),
    "slot": (
        {"world.toml": MANIFEST.replace('"helmet", ', ""), "items/helm.toml": None, "items/cap.toml": ""},
        lambda ann: (ann.equipped, ann.bag["cap"], ann.stats["defence"]) == ([], 1, 2),
    ),
    "stat": (
        {"world.toml": MANIFEST.replace("crit =", "luck ="), "items/ruby.toml": None},
        lambda ann: "crit" not in ann.stats,
    ),
    "effect": (
        {"effects/ward.toml": None},
        lambda ann: ann.stats["defence"] == 2 and not ann.body.details.get("effects"),
    ),
    "pet": ({"monsters/cub.toml": None}, lambda ann: not (ann.pets or ann.scene.monsters())),
    "stack": ({"items/herb.toml": "stack = 5"}, lambda ann: stacks(ann) == [51, 99]),
}


@pytest.mark.parametrize("online", [True, False], ids=["online", "offline"])
@pytest.mark.parametrize("loss", LOSSES)
def test_what_a_reload_takes_away_comes_back(tmp_path, loss, online):
    def reload_into(files):
        if not online:
            ann.leave()
        shutil.rmtree(folder)
        write_world(folder, files)
        game.reload()
        if not online:
            ann.rejoin()
        game.run(ticks=2)

    folder, (changes, is_as_promised) = tmp_path / "world", LOSSES[loss]
    game, ann = veteran(folder)
    reload_into(FILES | changes)
    assert is_as_promised(ann)
    reload_into(FILES)
    if loss == "slot":
        ann.use("cap")
    assert_whole(game, ann)


def test_an_effect_that_the_world_lost_runs_out(tmp_path):
    game, ann = veteran(tmp_path)
    (tmp_path / "effects/ward.toml").unlink()
    game.reload()
    game.run(60)
    assert not ann.effects


def test_a_formula_that_hangs_is_reported_once_and_is_off_until_a_reload(tmp_path):
    files = FILES | {"world.toml": MANIFEST + '\n[[zones.room.objects]]\nmonster = "wolf"\nat = [2, 2]'}
    formula = "from gridhold_server import damage\n@damage\ndef formula(hit):\n    {}"
    write_world(tmp_path, files | {"scripts/play.py": formula.format("while True: pass")})
    game = Playtest(tmp_path, allow_faults=True)
    ann = game.join("Ann")
    game.run_until(lambda: len(ann.scene.events("Ann", "hurt")) > 2)
    assert [(fault.culprit, fault.line) for fault in game.faults] == [("damage formula 'formula'", 4)]
    write_world(tmp_path, files | {"scripts/play.py": formula.format("return 1000")})
    game.reload()
    game.run_until(lambda: not ann.alive, within=3)
