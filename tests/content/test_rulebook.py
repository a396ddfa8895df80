import pytest

from gridhold_server.content.loader import load_world
from gridhold_server.content.problems import ContentError, Problems
from gridhold_server.testing import Scenario
from tests.sim.own_rules import FILES, world_in
from tests.worlds import write_world

MANIFEST = FILES["world.toml"]


def errors_of(folder, files, script=""):
    with pytest.raises(ContentError) as caught:
        load_world(world_in(folder, script, **files))
    return [str(problem) for problem in caught.value.problems]


def test_a_world_with_all_of_it_has_no_warning(tmp_path):
    problems = Problems()
    fair = {"skills/bash.toml": FILES["skills/bash.toml"] + "\ncooldown = 3"}
    load_world(world_in(tmp_path, "\n@damage\ndef formula(hit): return 'fire' in hit.skill.tags", **fair), problems)
    assert not problems.warnings


@pytest.mark.parametrize(
    ("file", "text", "what", "valid"),
    [
        ("items/x.toml", 'slot = "ring"\nstats = { strenght = 1 }', "stat 'strenght'", "strength"),
        ("items/x.toml", 'slot = "boots"', "slot 'boots'", "armour, helmet, ring, weapon"),
        ("items/x.toml", 'requires = { classes = ["bard"] }', "class 'bard'", "mage, warrior"),
        ("items/x.toml", "requires = { stats = { luck = 1 } }", "stat 'luck'", "crit"),
        ("items/x.toml", 'effects = ["haste"]', "effect 'haste'", "regrowth"),
        ("skills/x.toml", 'effects = [{ name = "haste" }]', "effect 'haste'", "regrowth"),
        ("effects/x.toml", "times = { luck = 2 }", "stat 'luck'", "crit"),
        ("classes/x.toml", "per_level = { luck = 2 }", "stat 'luck'", "crit"),
        ("classes/x.toml", 'immune = ["haste"]', "effect 'haste'", "stun"),
        ("monsters/x.toml", 'extends = "brawler"\nside = "wolfs"', "side 'wolfs'", "monsters, players, wolves"),
        ("monsters/x.toml", 'extends = "brawler"\nstats = { luck = 1 }', "stat 'luck'", "crit"),
        ("monsters/x.toml", 'extends = "brawler"\n[skill.punch]\neffects = ["haste"]', "effect 'haste'", "stun"),
        ("world.toml", MANIFEST.replace('"mage"]', '"bard"]'), "class 'bard'", "mage, warrior"),
        ("world.toml", MANIFEST.replace('"monsters"]', '"orcs"]'), "side 'orcs'", "cattle"),
    ],
)
def test_an_unknown_name_is_reported_with_its_file_and_the_valid_ones(tmp_path, file, text, what, valid):
    (error,) = errors_of(tmp_path, {file: text})
    assert error.startswith(file) and f"There is no {what}" in error and valid in error.partition("There are:")[2]


@pytest.mark.parametrize(
    ("old", "new", "report"),
    [
        ("strength = 5", "strength = 5\n        hp = 50", "Set it under [player]"),
        ("strength = 5", "strength = 5\n        speed = { max = 99 }", "must lie from"),
        ("strength = 5", "strength = { min = 2, max = 1 }", "'min' is over 'max'"),
        ("cattle = {}", 'cattle = { enemies = ["cattle"] }', "its own enemy"),
    ],
)
def test_a_rule_that_cannot_work_is_refused(tmp_path, old, new, report):
    assert report in errors_of(tmp_path, {"world.toml": MANIFEST.replace(old, new)})[0]


@pytest.mark.parametrize(
    ("script", "report"),
    [
        ("\n@damage\nasync def formula(hit): return 1", "with no 'async'"),
        ("\n@damage\ndef one(hit): return 1\n@damage\ndef two(hit): return 2", "already has the damage formula"),
        ("\n@on_level('high')\nasync def grown(player): pass", "a level from 2 up"),
    ],
)
def test_a_declaration_that_cannot_work_is_refused(tmp_path, script, report):
    assert report in errors_of(tmp_path, {}, script)[0]


def test_names_in_code_are_checked_too(tmp_path):
    script = """
        @damage
        def formula(hit): return hit.victim.stats["luck"]
        @command
        async def do(player): player.apply("haste"); player.set_class("bard")
    """
    problems = Problems()
    load_world(world_in(tmp_path, script), problems)
    in_code = [it for it in problems.warnings if it.file == "scripts/play.py"]
    assert [it.message.split("'")[1] for it in in_code] == ["luck", "haste", "bard"]


def test_a_class_builds_on_the_player_table_and_its_own_keys_win(tmp_path):
    manifest = MANIFEST.replace("hp_regen = 0", "speed = 9\n        stats = { hp = 70, crit = 0.2 }")
    stats = load_world(world_in(tmp_path, **{"world.toml": manifest})).classes["warrior"].kind.stats
    assert (stats["hp"], stats["speed"], stats["crit"], stats["strength"]) == (150, 9, 0.2, 9)


def test_a_world_can_do_without_the_starters_kinds(tmp_path):
    files = {"world.toml": 'id = "own"\ninherit = false', "skills/jab.toml": "damage = 1\nslow = {}"}
    world = load_world(write_world(tmp_path, files))
    assert ([*world.skills], world.monsters, world.items, world.player.skills) == (["jab"], {}, {}, [])


def test_the_starter_brings_no_stat_slot_side_or_class_into_a_world(tmp_path):
    world = load_world(write_world(tmp_path, {}))
    assert ([*world.rules.stats], world.rules.slots) == (
        ["hp", "mana", "speed", "attack", "defence"],
        ("weapon", "armour"),
    )
    assert ([*world.rules.enemies], world.classes, world.formula) == (["players", "monsters", "bystanders"], {}, None)


def test_the_starters_weapons_cannot_be_worn_in_a_world_without_their_slot(tmp_path):
    player = Scenario(world=write_world(tmp_path, {"world.toml": 'id = "own"\n[player]\nslots = ["hand"]'})).player
    player.give("sword")
    assert not player.use("sword") and player.notices == ["You have nowhere to wear that."]
