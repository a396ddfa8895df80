"""Files that are each valid, but do not do what their author meant."""

import pytest

from gridhold_server.content.problems import ContentError
from tests.worlds import warnings_in, write_world

WARD = {"effects/ward.toml": "absorb = 20"}
FREEZE = {"effects/freeze.toml": 'blocks = ["move"]\nseconds = 2', "skills/shard.toml": 'effects = ["freeze"]'}
YETI = 'brain = "hunter"\nskills = ["shard"]\n'
RESISTANCE = "[stats]\nfire_res = { min = -1, max = 1, percent = true }\n"
NOVA = {"skills/nova.toml": "damage = 9\ncost = 70"}
FIRE = {"skills/ember.toml": 'damage = 1\ntags = ["fire"]'}


def manifest(text):
    return {"world.toml": f'id = "test"\n{text}'}


def script(text):
    return {"scripts/play.py": f"from gridhold_server import *\n{text}"}


def formula(value):
    return script(f"@damage\ndef formula(hit): return {value}")


def pyro(text="", player=""):
    return manifest(f'[player]\nclasses = ["pyro"]\n{player}') | {"classes/pyro.toml": text}


def spawn(changes):
    return f'[[zones.room.objects]]\nclass = "spawn"\nmonster = "yeti"\nat = [5, 2]\n{changes}'


def warnings_of(folder, files):
    return warnings_in(write_world(folder, files))


MISTAKES = [
    (WARD | {"skills/ward.toml": 'effects = ["ward"]'}, "skills/ward.toml: effects", 'shape = "self"'),
    ({"skills/pose.toml": 'shape = "self"'}, "skills/pose.toml", "does nothing"),
    (
        manifest(RESISTANCE + "[player]\nstats = { fire_res = 25 }\nclasses = ['pyro']") | {"classes/pyro.toml": ""},
        "world.toml: player.stats.fire_res",
        "For 25%, write 0.25",
    ),
    (
        pyro("stats = { fire_res = -200 }", RESISTANCE),
        "classes/pyro.toml: stats.fire_res",
        "under the 'min' of fire_res, and would count as -1",
    ),
    (
        manifest(RESISTANCE + spawn("hp = 9"))
        | {
            "monsters/yeti.toml": 'extends = "brawler"\nstats = { fire_res = 90 }',
            "monsters/cub.toml": 'extends = "yeti"',
        },
        "monsters/yeti.toml: stats.fire_res",
        "write 0.9",
    ),
    (manifest("[stats]\nhp = { max = 500 }\n[player]\nhp = 600"), "world.toml: player.hp", "count as 500"),
    (script("def formula(hit: Hit): return 1"), "scripts/play.py: line 2", "write @damage above it"),
    (
        FIRE | {"skills/flare.toml": 'damage = 1\ntags = ["fier"]'} | formula('"fire" in hit.skill.tags'),
        "skills/flare.toml: tags",
        "Did you mean 'fire'?",
    ),
    ({"effects/burn.toml": 'damage = 1\ntags = ["fire"]'}, "effects/burn.toml: tags", "Test for it"),
    (FIRE | formula('"Fire" in hit.skill.tags'), "scripts/play.py: line 3", "no tag 'Fire'. Did you mean 'fire'?"),
    (
        FIRE
        | script('ALL = ("fire", "ice")\n@damage\ndef f(hit):\n for it in ALL:\n  if it in hit.skill.tags: return 1'),
        "scripts/play.py: line 2",
        "no tag 'ice'",
    ),
    (NOVA | manifest('[player]\nskills = ["nova"]'), "world.toml: player.skills", "never have over 57"),
    (
        NOVA | pyro('skills = ["jab"]') | {"skills/jab.toml": 'damage = 1\nnext = "nova"'},
        "classes/pyro.toml: skills",
        "'nova' costs 70",
    ),
    (pyro(player='mana = 0\nskills = ["punch"]'), "world.toml: player.mana", "mana_per_level = 0"),
    (pyro('mana = 0\nskills = ["punch"]'), "classes/pyro.toml: mana", "mana_per_level = 0"),
    (manifest("inherit = false"), "world.toml: player.skills", "players have no skill"),
    (pyro() | {"classes/cryo.toml": ""}, "classes/cryo.toml", 'classes = ["pyro", "cryo"]'),
    ({"items/crown.toml": "requires = { level = 11 }"}, "items/crown.toml: requires.level", "top level is 10"),
    (
        pyro("levels = [5]") | {"items/crown.toml": 'requires = { level = 3, classes = ["pyro"] }'},
        "items/crown.toml",
        "top level is 2",
    ),
    (pyro() | script('def f(player): return player.class_name == "piro"'), "scripts/play.py", "Did you mean 'pyro'?"),
    (pyro() | formula('hit.victim.class_name in ("pyro", "bard")'), "scripts/play.py", "no class 'bard'"),
    (pyro() | script('def f(p):\n match p.class_name:\n  case "Pyro": pass'), "scripts/play.py: line 4", "'Pyro'"),
    (
        manifest('inherit = false\n[player]\nskills = ["jab"]')
        | {"skills/jab.toml": "damage = 1", "monsters/imp.toml": 'brain = "hunter"'},
        "monsters/imp.toml",
        'Write skills = ["jab"].',
    ),
    (
        manifest("inherit = false\n[player]\nskills = []") | {"monsters/imp.toml": 'brain = "hunter"'},
        "monsters/imp.toml",
        "and make skills/punch.toml",
    ),
    (FREEZE | manifest(spawn("hp = 9")) | {"monsters/yeti.toml": YETI}, "monsters/yeti.toml: skills", "'cooldown'"),
    (FREEZE | pyro('skills = ["shard"]'), "classes/pyro.toml: skills", "may never move again"),
]

MEANT = [
    script("STORY = " + " + ".join(['"line"'] * 600)),
    WARD | {"skills/ward.toml": 'effects = ["ward"]\nshape = "self"'},
    WARD | {"skills/ward.toml": 'effects = ["ward"]\nmeets = "enemies"'},
    {"effects/mark.toml": "stats = { attack = 1 }\nharmful = true", "skills/mark.toml": 'effects = ["mark"]'},
    manifest(RESISTANCE + "[player]\nstats = { fire_res = 1 }"),
    manifest("[stats]\nhp = { max = 5 }"),
    script("def bonus(hit: Hit): return 1\nRULES = [bonus]"),
    FIRE | formula('"fire" in hit.skill.tags'),
    FIRE | manifest(RESISTANCE) | formula('sum(hit.victim.stats[tag + "_res"] for tag in hit.skill.tags)'),
    {"effects/burn.toml": 'damage = 1\ntags = ["fire"]'} | formula('"fire" in hit.skill.tags'),
    NOVA | manifest('[player]\nskills = ["nova"]\nmana = 43'),
    NOVA | manifest('[player]\nskills = ["nova"]') | {"items/rod.toml": 'slot = "weapon"\nstats = { mana = 13 }'},
    NOVA | manifest('[player]\nskills = ["nova"]') | {"effects/trance.toml": "times = { mana = 2 }"},
    manifest('[player]\nskills = ["punch"]\nmana = 0\nmana_per_level = 3'),
    manifest("inherit = false\n[player]\nskills = []"),
    pyro('extends = "caster"') | {"classes/caster.toml": ""},
    {"classes/cryo.toml": ""} | script('@command\nasync def chill(player): player.set_class("Cryo")'),
    {"classes/cryo.toml": "", "monsters/sage.toml": 'extends = "brawler"\ndata = { teaches = ["cryo"] }'},
    {"items/crown.toml": "requires = { level = 10 }"},
    FREEZE | {"monsters/yeti.toml": YETI + "[skill.shard]\ncooldown = 5"},
    FREEZE | {"monsters/yeti.toml": YETI, "skills/shard.toml": 'effects = [{ name = "freeze", chance = 0.1 }]'},
]


@pytest.mark.parametrize(("files", "place", "cure"), MISTAKES, ids=[cure for *_, cure in MISTAKES])
def test_a_mistake_is_warned_of_once_with_its_place_and_cure(tmp_path, files, place, cure):
    (warning,) = warnings_of(tmp_path, files)
    assert warning.startswith(place) and cure in warning


@pytest.mark.parametrize("files", MEANT)
def test_what_only_looks_like_one_is_left_alone(tmp_path, files):
    assert warnings_of(tmp_path, files) == []


def test_a_default_beyond_its_own_limits_is_refused(tmp_path):
    with pytest.raises(ContentError, match=r"stats\.crit\.default: 10 is over the 'max' of crit"):
        warnings_of(tmp_path, manifest("[stats]\ncrit = { default = 10, max = 0.75 }"))


@pytest.mark.parametrize("tint", ["red", "ff6020", "#f60"])
def test_a_wrong_tint_is_told_the_form_of_a_colour(tmp_path, tint):
    with pytest.raises(ContentError, match='tint: This must be a colour as "#rrggbb"'):
        warnings_of(tmp_path, {"effects/burn.toml": f'tint = "{tint}"'})
