"""What an author writes in a world's files either works or is reported."""

import json
import os
import re
import sys
import tomllib
import unicodedata

import pytest

from gridhold_server.content.loader import load_world
from gridhold_server.content.problems import ContentError, Problems
from gridhold_server.model.layout import Area
from gridhold_server.testing import Scenario
from gridhold_shared.errors import did_you_mean
from tests.content import tiled_kit as tiled
from tests.content.test_loader import API, OWN, errors, load, marked, warnings
from tests.worlds import write_world

BOUNTY = API + "@on_kill\nasync def bounty(player):\n    player.give_gold(5)\n"
MOLE = {"monsters/mole.toml": 'extends = "brawler"'}
OWN_BRAIN = API + "from gridhold_server.brains import *\n@brain\nasync def own(me, angry=True):\n    {}"


def placed(*tables, rows="@......\n..#....\n......."):
    return {"world.toml": f'id = "test"\nzones.room.objects = [{", ".join(tables)}]', "maps/room.txt": rows}


def own_brain(line, settings=""):
    return {"brains/own.py": OWN_BRAIN.format(line), "monsters/m.toml": OWN + settings}


def split(text):
    return unicodedata.normalize("NFD", text)


ROUTE = '{ class = "route", name = "r", points = [[0, 0], [3, 0]] }'
WARNED = [
    ({"monsters/m.toml": 'brain = "hunter"'}, 'has no skill, so it will fail. Write skills = ["punch"]'),
    ({"monsters/m.toml": 'brain = "wanderer"\nparams.follows = true'}, "has no skill"),
    (marked('{ monster = "brawler", skills = [] }'), "marks.w.skills: The brain 'hunter' attacks"),
    (own_brain("await hunter(me)"), "has no skill"),
    (own_brain("if angry: await me.use('bite')", 'skills = ["punch"]'), 'Write skills = ["punch", "bite"]'),
    (MOLE | {"art/mole.png.png": ""}, "Did you mean 'mole'?"),
    (MOLE | {"art/mole (1).png": ""}, "Did you mean 'mole'?"),
    (MOLE | {"art/moel.png": ""}, "Did you mean 'mole'?"),
    ({"art/palyer.png": ""}, "Did you mean 'player'?"),
    ({"skills/zap.toml": "", "art/zap.png": ""}, 'icon = "zap"'),
    *(({name: ""}, "does not end in .png") for name in ("art/mole.jpeg", "art/mole.bmp", "art/mole")),
    *(({f"monsters/archer{end}": ""}, "does not end in .toml") for end in ("", ".rtf", ".yaml", ".png")),
    *(({f"scripts/a{end}": ""}, "does not end in .py") for end in ("", ".rtf", ".py.html")),
    ({"maps/cave.rtf": ""}, "does not end in .tmx or"),
    ({"items/gem.toml.toml": ""}, "two endings"),
    ({"monsters/archr.toml": 'extends = "archer"'}, "name the file archer.toml"),
    ({"cave.tmx": ""}, "Move it into maps/"),
    ({"bounty.py": BOUNTY}, "Move it into brains/ or scripts/"),
    ({"sprites/mole.png": ""}, "Did you mean 'art'?"),
    ({"world.toml": 'id = "x"\nterrain.wall_layers = ["Walls"]'}, "terrain.wall_layers: 'Walls' marks nothing"),
    ({"world.toml": 'id = "x"\nterrain.low_properties = ["wet"]'}, "terrain.low_properties: 'wet' marks nothing"),
    ({"world.toml": 'id = "x"\nzones.room.marks.b = "wisp"'}, "puts nothing on the map"),
    (marked('{ monster = "wisp", at = [0, 0] }'), "the map says where"),
    (placed('{ class = "chest", at = [3, 0], size = [3, 1] }'), "takes one cell"),
    (placed('{ monster = "wisp", points = [[3, 0]] }'), "has points"),
    (placed('{ monster = "wisp", at = [5, 0], size = [9, 1] }'), "outside the map"),
    (placed('{ class = "start", name = "a", at = [3, 0], facing = "north" }'), "'facing' is ignored"),
    (placed('{ class = "region", name = "trap", at = [3, 0] }'), "has no script"),
    (placed(rows="@.@"), "Only the first start"),
    (placed(ROUTE), "No spawn has this route"),
    (placed(ROUTE, '{ monster = "brawler", at = [3, 0], route = "r" }'), "does not follow a route"),
    (placed(*['{ class = "portal", zone = "room", at = [3, 0] }'] * 2), "hides another portal"),
    (placed('{ class = "door", at = [3, 0], size = [3, 1] }', '{ class = "chest", at = [3, 0] }'), "leaves out [3, 0]"),
    ({"items/ring.toml": "attack = 2"}, "attack: This does nothing without a slot"),
    ({"skills/zap.toml": "radius = 2"}, "radius: This does nothing unless the shape is area"),
    ({"scripts/a.py": API + "for k in 'wisp', 'archer':\n @on_kill(k)\n async def a(p): ..."}, "'wisp' never runs"),
    ({"scripts/a.py": BOUNTY, "scripts/b.py": BOUNTY + "N = 1"}, "scripts/a.py has the same script, and both run"),
]  # fmt: skip


@pytest.mark.parametrize(("files", "words"), WARNED, ids=[words for _, words in WARNED])
def test_what_would_do_nothing_is_pointed_out_and_the_world_still_loads(tmp_path, files, words):
    [warning] = warnings(tmp_path, files)
    assert words in warning


@pytest.mark.parametrize(
    "files",
    [
        {"monsters/m.toml": 'brain = "wanderer"'},
        own_brain("await wanderer(me, follows=False)"),
        own_brain("if angry: await me.use('bite')", "params.angry = false"),
        placed(ROUTE, '{ monster = "sentry", at = [3, 0], route = "r" }'),
        dict.fromkeys(("art/hero.psd", "art/spare.png", "art/LICENSE", "items/README.md", "scripts/lines.json"), ""),
        {"monsters/archers.toml": 'extends = "archer"'} | marked('"archers"'),
    ],
)
def test_what_is_no_mistake_is_not_pointed_out(tmp_path, files):
    assert warnings(tmp_path, files) == []


def test_editors_leftovers_are_no_part_of_a_world(tmp_path):
    names = "~$a.toml a.toml.bak a.toml.orig a.toml~ #a.toml# a_BACKUP_4711.toml Thumbs.db desktop.ini __MACOSX/a.toml"
    clean = load(tmp_path, {}).content_hash
    assert warnings(tmp_path, {f"monsters/{name}": "=" for name in names.split()}) == []
    assert load(tmp_path, {}).content_hash == clean


def test_a_misnamed_manifest_is_pointed_out(tmp_path):
    assert "Rename world.toml.txt to" in errors(tmp_path, {"world.toml": None, "world.toml.txt": ""})[0]


@pytest.mark.parametrize(
    ("copy", "edit"),
    [
        ("bounty - Copy", ""),
        ("bounty - 복사본", "N = 1"),
        ("bounty (1)", "N = 1"),
        ("bounty_old", "N = 1"),
        ("old/pay", ""),
    ],
)
def test_a_copied_script_pays_once_and_both_files_are_named(tmp_path, copy, edit):
    [warning] = warnings(tmp_path, {"scripts/bounty.py": BOUNTY, f"scripts/{copy}.py": BOUNTY + edit})
    assert warning.startswith(f"scripts/{copy}.py") and "copy of scripts/bounty.py" in warning
    scene = Scenario("@a", world=tmp_path, a={"monster": "brawler", "gold": 0})
    scene.player.hit(scene["a"], 999)
    scene.run(1)
    assert scene.player.gold == 5


def test_a_door_has_a_leaf_on_each_of_its_floor_cells(tmp_path):
    world = load(tmp_path, placed('{ class = "door", name = "gate", at = [1, 1], size = [5, 1] }'))
    leaves = world.zones["room"].placements
    assert sorted(leaf.cell for leaf in leaves) == [(1, 1), (3, 1), (4, 1), (5, 1)]
    assert {(leaf.name, leaf.area) for leaf in leaves} == {("gate", Area(1, 1, 5, 1))}


def test_globals_are_lost_at_a_reload_and_between_scenarios(tmp_path):
    code = """
        from enum import Enum
        from gridhold_server import brain, on_join
        Mood = Enum("Mood", "CALM ANGRY")
        starts = []
        @on_join
        async def greet(player):
            starts.append("script")
        @brain
        async def own(me, mood: Mood):
            await me.wait(0.5)
            starts.append("brain")
            me.memory["seen"] = f"{starts} {mood is Mood.ANGRY}"
            await me.wait(99)
    """
    write_world(tmp_path, {"brains/own.py": code, "monsters/m.toml": OWN + "params.mood = 2"})
    for meaning in ("m", {"monster": "m", "hp": 5}):
        scene = Scenario("@.a", world=tmp_path, a=meaning)
        scene.run(1)
        assert scene["a"].memory["seen"] == "['script', 'brain'] True"
        scene.reload()
        scene.run(1)
        assert scene["a"].memory["seen"] == "['brain'] True"


@pytest.mark.parametrize(("in_names", "in_text"), [(split, str), (str, split), (split, split)])
def test_hangul_matches_whether_it_is_composed_or_not(tmp_path, in_names, in_text):
    script = "from .깊이 import N\n@on_kill('두더지')\nasync def a(player): player.give('흙')\n"
    script += "@npc('촌장')\nasync def b(p): ..."
    files = {
        "world.toml": 'id = "x"\nstart = "굴"\n[zones."굴".marks]\n"두" = "두더지"\n'
        'n = { class = "npc", name = "촌장" }',
        "maps/굴.txt": "@두n\n...",
        "monsters/두더지.toml": 'extends = "brawler"\nskills = ["할퀴기"]\nskill."할퀴기".damage = 2',
        "monsters/왕.toml": 'extends = "두더지"',
        "skills/할퀴기.toml": "",
        "items/흙.toml": "",
        "scripts/깊이.py": "N = 1",
        "scripts/a.py": API + script,
    }
    assert warnings(tmp_path, {in_names(name): in_text(text) for name, text in files.items()}) == []
    assert Scenario(world=tmp_path, zone=in_text("굴"))[in_text("두더지")].kind == "두더지"


def test_names_in_a_tiled_map_match_in_either_form(tmp_path):
    tiled.paint_noise(tmp_path / "돌.png", 16, 16)
    path = tiled.write_map(
        tmp_path, tiled.layer([[1, 0, 0]], split("담")), tilesets=tiled.tileset(image=split("돌.png"))
    )
    assert tiled.terrain(path, wall_layers=("담",)) == ["#.."] and tiled.warnings(path) == []


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not allow such a name")
@pytest.mark.parametrize("name", ["monsters/%s.toml", "maps/%s.txt", "scripts/%s.py", "art/%s.png", "items/%s/a.toml"])
def test_a_file_name_that_is_not_utf8_gets_a_sentence(tmp_path, name):
    name %= os.fsdecode("늑대".encode("cp949"))
    [error] = errors(tmp_path, {name: "@"})
    assert "is not UTF-8" in error and error.encode()
    if name.startswith("maps"):
        with pytest.raises(ContentError, match="is not UTF-8"):
            load_world(tmp_path / name)


@pytest.mark.parametrize(("zone", "mark"), [("초원", "늑"), ("dark  wood", "b"), ("v1.2", "7"), ("king's", "b")])
def test_advice_works_when_it_is_pasted(tmp_path, zone, mark):
    files = {f"maps/{zone}.txt": f"@{mark}", "maps/room.txt": None, "maps/힣.txt": "@"}
    said = "\n".join(errors(tmp_path, files))
    heading, line = re.search(r"under (.*) in world.toml, such as (.*)\.", said).groups()
    text = "\n".join(['id = "x"', re.search(r"such as (start = .*)\.", said)[1], heading, line])
    assert tomllib.loads(text)["start"] == zone
    assert len(load(tmp_path, {"world.toml": text}).zones[zone].spawns) == 1


def test_a_key_that_needs_quotes_says_so(tmp_path):
    for heading in ("[zones.초원]", "[zones.dark wood]"):
        assert "needs quotes" in errors(tmp_path, {"world.toml": heading})[0]


def test_advice_on_an_import_from_another_folder_works(tmp_path):
    [error] = errors(tmp_path, {"scripts/a.py": "import b", "brains/b.py": ""})
    assert warnings(tmp_path, {"scripts/a.py": re.search(r"write '(.*?)'", error)[1]}) == []


@pytest.mark.parametrize(
    "files",
    [{"items/a.toml": "shield = 1"}, {"items/a.toml": "weight = 1"}, marked('{ monster = "wisp", shield = 1 }')],
)
def test_a_key_with_no_near_match_lists_the_valid_ones(tmp_path, files):
    [error] = errors(tmp_path, files)
    assert "The keys are: " in error and "attack, defence" in error


@pytest.mark.parametrize(
    ("typed", "meant"), [("health", "heal"), ("defense", "defence"), ("radius", "help_radius"), ("늑데", "늑대")]
)
def test_a_slip_is_still_recognised(typed, meant):
    assert f"'{meant}'" in did_you_mean(typed, ["heal", "defence", "help_radius", "늑대", "attack"])


XML_PROPERTIES = """<properties>
    <property name="skills" type="list"><item value="bite"/></property>
    <property name="gold" type="list"><item type="int" value="2"/><item type="int" value="4"/></property>
    <property name="params" type="class">
        <properties><property name="Max_Path" type="int" value="3"/></properties>
    </property>
    <property name="loot" type="list">
        <item type="class"><properties><property name="item" value="pelt"/></properties></item>
    </property>
</properties>"""
JSON_PROPERTIES = [
    {"name": "skills", "type": "list", "value": [{"type": "string", "value": "bite"}]},
    {"name": "gold", "type": "list", "value": [{"type": "int", "value": 2}, {"type": "int", "value": 4}]},
    {"name": "params", "type": "class", "value": {"Max_Path": 3}},
    {"name": "loot", "type": "list", "value": [{"type": "class", "value": {"item": "pelt"}}]},
]


def test_tileds_list_and_class_properties_are_read(tmp_path):
    tiled.write_map(tmp_path / "maps", tiled.objects(f'<object type="spawn" name="brawler">{XML_PROPERTIES}</object>'))
    layers = [{"objects": [{"type": "spawn", "name": "brawler", "properties": JSON_PROPERTIES}]}]
    as_json = json.dumps({"width": 3, "height": 1, "tilewidth": 16, "tileheight": 16, "layers": layers})
    problems = Problems()
    files = {"world.toml": 'id = "x"\nstart = "map"', "maps/other.tmj": as_json}
    world = load_world(write_world(tmp_path, files), problems)
    for zone in ("map", "other"):
        [kind] = (spawn.kind for spawn in world.zones[zone].spawns.values())
        assert (list(kind.skills), kind.spec.gold, kind.spec.loot[0].item) == (["bite"], [2, 4], "pelt")
        assert kind.params == {"max_path": 3, "search_radius": 5}
    assert problems.warnings == []
