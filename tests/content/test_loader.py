import unicodedata

import pytest

from gridhold_server import load_map
from gridhold_server.content.loader import load_world
from gridhold_server.content.manifest import STARTER
from gridhold_server.content.problems import ContentError, Problems
from tests.content import tiled_kit as tiled
from tests.worlds import warnings_in, write_world

WOLF = 'brain = "hunter"\nskills = ["bite"]\n'
API = "from gridhold_server import *\n"
OWN = 'brain = "own"\n'
BRAIN = API + "@brain\nasync def own(me, {}): await me.wait(1)"


def load(folder, files):
    return load_world(write_world(folder, files))


def errors(folder, files):
    with pytest.raises(ContentError) as refusal:
        load(folder, files)
    return [str(problem) for problem in refusal.value.problems]


def warnings(folder, files):
    return warnings_in(write_world(folder, files))


def marked(meaning):
    return {"world.toml": f'id = "test"\nzones.room.marks.w = {meaning}', "maps/room.txt": "@.w.w"}


def tiled_world(folder, *things):
    """Each thing is an object's attributes and its properties."""
    inner = (
        f'<object id="{n}" x="8" y="8" {it}>{tiled.properties(**values)}</object>'
        for n, (it, values) in enumerate(things, 1)
    )
    tiled.write_map(folder / "maps", tiled.layer([[1, 1, 1]]) + tiled.objects("".join(inner)))
    return {"maps/room.txt": None}


def test_the_starter_loads_without_a_warning():
    problems = Problems()
    assert set(load_world(None, problems).zones) == {"town", "field", "dungeon", "chapel"}
    assert problems.warnings == []


# Each mistake gives exactly one error, which begins with its place and holds those words.
MISTAKES = [
    ({"world.toml": 'id = "my game"'}, "world.toml: id", "letters"),
    ({"world.toml": 'id = "x"\n[player]\nhpp = 1'}, "world.toml: player.hpp", "Did you mean 'hp'?"),
    ({"world.toml": 'id = "x"\n[player]\nstart = "room"'}, "world.toml: player.start", "before the first [heading]"),
    ({"world.toml": 'id = "x"\n[player]\nlevels = [5, 5]'}, "world.toml: player", "greater"),
    ({"world.toml": 'id = "x"\nplayer.skills = ["bwo"]'}, "world.toml: player.skills", "Did you mean 'bow'?"),
    ({"world.toml": 'id = "x"\nstart = "rom"'}, "world.toml: start", "Did you mean 'room'?"),
    ({"world.toml": 'id = "x"\nzones.rom.safe = true'}, "world.toml: zones.rom", "Did you mean 'room'?"),
    ({"maps/cave.txt": "@"}, "world.toml: start", 'start = "cave"'),
    ({"maps/room.txt": None}, "maps", "needs a map"),
    ({"maps/room.txt": "###\n#@\n###"}, "maps/room.txt: line 2", "equally long"),
    ({"maps/room.txt": "@. ."}, "maps/room.txt: line 1, column 3", "means nothing"),
    ({"maps/room.txt": "@x"}, "maps/room.txt: row 1", "[zones.room.marks]"),
    ({"maps/room.txt": "##"}, "maps/room.txt", "no floor"),
    ({"maps/room.txt": "." * 2049}, "maps/room.txt", "at most 2048"),
    (marked('"brawlr"'), "world.toml: zones.room.marks.w.monster", "Did you mean 'brawler'?"),
    (marked("5"), "world.toml: zones.room.marks.w", "must be"),
    (marked('{ monster = "wisp", cuont = 2 }'), "world.toml: zones.room.marks.w.cuont", "Did you mean 'count'?"),
    (marked('{ monster = "wisp", hp = 0 }'), "world.toml: zones.room.marks.w.hp", "greater than or equal to 1"),
    (marked('{ class = "protal", zone = "room" }'), "world.toml: zones.room.marks.w.class", "'portal'"),
    (marked('{ class = "portal", zone = "room", start = "x" }'), "world.toml: zones.room.marks.w.start", "no start"),
    ({"monsters/wolf.toml": "hp = 5"}, "monsters/wolf.toml: brain", "required"),
    ({"monsters/wolf.toml": 'brian = "hunter"'}, "monsters/wolf.toml: brian", "Did you mean 'brain'?"),
    ({"monsters/wolf.toml": "brain =\xa0'hunter'"}, "monsters/wolf.toml", "no-break space"),
    ({"monsters/wolf.toml": 'brain = "ｈｕｎｔｅｒ"'}, "monsters/wolf.toml: brain", "Did you mean 'hunter'?"),
    ({"monsters/wolf.toml": f"```toml\n{WOLF}```"}, "monsters/wolf.toml", "Remove the ``` lines"),
    ({"monsters/wolf.toml": "brain = hunter"}, "monsters/wolf.toml", "quotes"),
    ({"monsters/wolf.toml": WOLF + 'hp = "5"'}, "monsters/wolf.toml: hp", "without quotes"),
    ({"monsters/wolf.toml": WOLF + "speed = nan"}, "monsters/wolf.toml: speed", "finite"),
    ({"monsters/wolf.toml": WOLF + 'gold = "5"'}, "monsters/wolf.toml: gold", "list"),
    ({"monsters/wolf.toml": WOLF + "[params]\nhp = 5"}, "monsters/wolf.toml: params.hp", "before the first"),
    ({"monsters/wolf.toml": WOLF + "params.max_pth = 5"}, "monsters/wolf.toml: params.max_pth", "'max_path'?"),
    ({"monsters/wolf.toml": WOLF + "params.stroll_chance = 2"}, "monsters/wolf.toml: params.stroll_chance", "less"),
    ({"monsters/wolf.toml": WOLF + "skill.bite.damge = 2"}, "monsters/wolf.toml: skill.bite.damge", "'damage'?"),
    ({"monsters/wolf.toml": WOLF + 'loot = [{ item = "plet" }]'}, "monsters/wolf.toml: loot[1].item", "'pelt'?"),
    ({"monsters/wolf.toml": WOLF + 'sprite = "stalkr"'}, "monsters/wolf.toml: sprite", "'stalker'?"),
    ({"monsters/wolf.toml": 'extends = "wolf"'}, "monsters/wolf.toml: extends", "leads back"),
    ({"monsters/wolf.toml": 'extends = "stalkr"'}, "monsters/wolf.toml: extends", "'stalker'?"),
    ({"monsters/a/wolf.toml": WOLF, "monsters/b/Wolf.toml": WOLF}, "monsters/b/Wolf.toml", "same name"),
    ({"skills/zap.toml": "heal = 1\ndamage = 1"}, "skills/zap.toml", "either heals"),
    ({"items/gem.toml": "", "art/gem.png": "text"}, "art/gem.png", "must be a PNG"),
    ({"brains/own.py": "\nx = (", "monsters/m.toml": OWN}, "brains/own.py: line 2", "SyntaxError"),
    ({"brains/own.py": "import time\ntime.sleep(0)"}, "brains/own.py: line 2", "stop the whole server"),
    ({"brains/own.py": "@brain\nasync def own(me): ..."}, "brains/own.py: line 1", "Add: from gridhold_server"),
    ({"brains/own.py": "from gridhold_server import brian"}, "brains/own.py: line 1", "Did you mean 'brain'?"),
    ({"brains/own.py": API + "@brain\ndef own(me): ..."}, "brains/own.py: line 2", "async def"),
    ({"brains/own.py": BRAIN.format("n=1"), "monsters/m.toml": OWN + 'params.n = "1"'}, "monsters/m", "a number"),
    ({"brains/own.py": BRAIN.format("n"), "monsters/m.toml": OWN}, "monsters/m.toml: params.n:", "required"),
    ({"scripts/a.py": "import b", "scripts/b.py": ""}, "scripts/a.py: line 1", "'from . import b'"),
    ({"scripts/a.py": "from . import b", "scripts/b.py": "\n1 / 0"}, "scripts/b.py: line 2", "ZeroDivisionError"),
    ({"scripts/a.py": API + "@on_join\nasync def a(player, *, x): ..."}, "scripts/a.py: a", "(player)"),
    ({"scripts/a.py": API + "@on_kill('wsp')\nasync def a(p): ..."}, "scripts/a.py: a", "'wisp'?"),
    ({"scripts/a.py": API + "@on_kill\nasync def a(p): ...\n" * 2}, "scripts/a.py: line 5", "hides"),
]  # fmt: skip


@pytest.mark.parametrize(("files", "place", "words"), MISTAKES, ids=[f"{it[1]} {it[2]}" for it in MISTAKES])
def test_a_mistake_is_reported_once_with_its_place_and_cure(tmp_path, files, place, words):
    [error] = errors(tmp_path, files)
    assert error.startswith(place) and words in error


def test_every_mistake_is_reported_at_once(tmp_path):
    files = {
        "world.toml": 'id = "x"\ntitel = "X"',
        "monsters/wolf.toml": 'brain = "huntr"\nhp = -1\nskills = ["bit"]',
        "items/gem.toml": "=",
        "maps/room.txt": "@?",
    }
    places = [error.partition(".toml: ")[2].partition(":")[0] or error[:13] for error in errors(tmp_path, files)]
    assert sorted(places) == ["This is not valid TOML", "brain", "hp", "maps/room.txt", "skills", "titel"]


@pytest.mark.parametrize("slip", ['brain = "huntr"', "brain = 5", "hp = 5", WOLF + "hp = 0", WOLF + 'allies = ["x"]'])
def test_a_mistake_is_not_repeated_for_what_extends_or_spawns_it(tmp_path, slip):
    heirs = {"monsters/cub.toml": 'extends = "wolf"', "monsters/pup.toml": 'extends = "cub"'}
    [error] = errors(tmp_path, marked('{ monster = "pup", xp = 1 }') | heirs | {"monsters/wolf.toml": slip})
    assert error.startswith("monsters/wolf.toml")


def test_an_error_in_an_inherited_file_says_whose_it_is(tmp_path):
    found = errors(tmp_path, {"brains/own.py": BRAIN.format("").replace("own", "watcher")})
    assert found[0].startswith("the starter's monsters/watcher.toml: params.scan_range")


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"monsters/wolf.toml.txt": WOLF}, "does not end in .toml"),
        ({"monster/wolf.toml": WOLF}, "Did you mean 'monsters'?"),
        ({"wolf.toml": WOLF}, "Move it into monsters/"),
        ({"scripts/a.py": "import random\nx = random.random"}, "line 2: random.random makes tests and replays differ"),
        (marked('{ class = "npc", name = "ghost" }'), "no script or sprite"),
    ],
)
def test_what_will_not_work_as_it_looks_is_a_warning(tmp_path, files, words):
    [warning] = warnings(tmp_path, files)
    assert words in warning


def test_slips_in_a_script_are_found_before_it_runs(tmp_path):
    script = """\
        from gridhold_server import npc
        @npc
        async def sage(player):
            player.tell("Hello")
            await player.give("potoin")
            player.notfy("Hello")
    """
    assert sorted(warnings(tmp_path, {"scripts/a.py": script})) == [
        "scripts/a.py: line 4: 'await' is missing before player.tell(...).",
        "scripts/a.py: line 5: There is no item 'potoin'. Did you mean 'potion'?",
        "scripts/a.py: line 5: player.give(...) does not wait, so remove 'await'.",
        "scripts/a.py: line 6: player has no 'notfy'. Did you mean 'notify'?",
        "scripts/a.py: sage: This never runs, as there is no npc 'sage'.",
    ]


def test_a_kind_inherits_all_but_the_title_and_merges_tables(tmp_path):
    kind = load(tmp_path, {"monsters/heir.toml": 'extends = "warden"\nhp = 5\nparams.minions = 1'}).monsters["heir"]
    assert (kind.spec.hp, kind.spec.sprite, kind.spec.title) == (5, "warden", "")
    assert kind.params == {"minion": "wisp", "minions": 1}


def test_another_brain_or_other_skills_leave_their_settings_behind(tmp_path):
    kind = load(tmp_path, {"monsters/heir.toml": 'extends = "warden"\n' + WOLF}).monsters["heir"]
    assert (kind.params, list(kind.skills)) == ({}, ["bite"])


def test_a_file_can_extend_the_starters_of_its_own_name(tmp_path):
    monsters = load(tmp_path, {"monsters/brawler.toml": 'extends = "brawler"\nspeed = 9'}).monsters
    assert (monsters["brawler"].spec.skills, monsters["archer"].spec.speed) == (["punch"], 9)


def test_a_spawn_changes_only_its_own_monsters(tmp_path):
    world = load(tmp_path, marked('{ monster = "brawler", hp = 7, params.max_path = 3, skill.punch.damage = 1 }'))
    kind = next(iter(world.zones["room"].spawns.values())).kind
    assert (kind.spec.hp, kind.skills["punch"].spec.damage) == (7, 1)
    assert kind.params == {"max_path": 3, "search_radius": 5}
    assert world.monsters["brawler"].spec.hp != 7 and world.skills["punch"].spec.damage != 1


def test_a_tiled_spawn_takes_properties_of_any_type_and_its_monster_from_its_name(tmp_path):
    values = {"count": "2", "hp": 7, "params.max_path": "3", "skills": "[&quot;bite&quot;]", "title": "12", "route": ""}
    world = load(tmp_path, tiled_world(tmp_path, ('type="spawn" name="Brawler"', values | {"monster": ""})))
    [spawn] = world.zones["map"].spawns.values()
    assert (spawn.count, spawn.kind.spec.hp, spawn.kind.spec.title) == (2, 7, "12")
    assert (spawn.kind.params["max_path"], list(spawn.kind.skills)) == (3, ["bite"])


def test_tiled_objects_that_cannot_be_used_are_warnings_with_suggestions(tmp_path):
    things = (
        ('type="spawn" name="brawlr"', {}),
        ('type="spawn" name="wisp"', {"cuont": 2}),
        ('type="portal"', {"zome": "map"}),
        ('type="route" name="round"', {}),
    )
    found = "\n".join(warnings(tmp_path, tiled_world(tmp_path, *things)))
    assert all(words in found for words in ("'brawler'?", "'count'?", "(it has 'zome')", "polyline"))


def test_brain_parameters_can_be_tuples_enums_and_lists(tmp_path):
    brain = BRAIN.format("post=(1, 1), way: Direction = Direction.N, words: list[str] = [], copy=1")
    monster = 'brain = "own"\nparams = { post = [2, 3], way = 2, words = ["Hi"], copy = 1.5 }'
    params = load(tmp_path, {"brains/own.py": brain, "monsters/m.toml": monster}).monsters["m"].params
    assert (params["post"], params["way"].name, params["words"], params["copy"]) == ((2, 3), "E", ["Hi"], 1.5)


def test_files_load_as_windows_and_macos_save_them(tmp_path):
    files = {
        "World.TOML": 'ID = "Test"\n[Zones.Room.Marks]\nW = "늑대"\n',
        "Maps/Room.TXT": "\n  @.W  \n  ...\n\n",
        unicodedata.normalize("NFD", "Monsters/늑대.toml"): 'Brain = "OWN"\n',
        "Monsters/._늑대.toml": "\0",
        "Maps/_notes.txt": "Not a map.",
        "Brains/Own.PY": BRAIN.format(""),
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert [spawn.kind.name for spawn in load_world(tmp_path).zones["room"].spawns.values()] == ["늑대"]


@pytest.mark.parametrize("name", ["world.toml", "maps/room.txt", "scripts/a.py"])
def test_another_encoding_is_refused_with_the_cure(tmp_path, name):
    write_world(tmp_path, {"scripts/a.py": ""}).joinpath(name).write_text("# 늑대", encoding="utf-16")
    with pytest.raises(ContentError, match=f"{name}: .*Save it again as UTF-8"):
        load_world(tmp_path)


def test_a_second_load_sees_an_edit_to_an_imported_file(tmp_path):
    brain = "from .numbers import N\n" + BRAIN.format("n=N")
    for number in (1, 2):
        files = {"brains/own.py": brain, "brains/numbers.py": f"N = {number}", "monsters/m.toml": OWN}
        assert load(tmp_path, files).monsters["m"].brain.function.__defaults__ == (number,)


def test_a_worlds_files_are_enough_to_load_it_again_elsewhere(tmp_path):
    first, copy = tmp_path / "first", tmp_path / "copy"
    tiled.paint_noise(first / "vendor/pack/sheet.png", 64, 64)
    tiled.write_map(
        first / "maps", tiled.layer([[1, 2, 3]]), tilesets='<tileset firstgid="1" source="../vendor/a.tsx"/>'
    )
    files = {"vendor/a.tsx": tiled.tileset(image="pack/sheet.png"), "art/hero.psd": "large", ".env": "secret"}
    world = load(first, files | {"maps/room.txt": None})
    assert set(world.files) == {"world.toml", "maps/map.tmx", "vendor/a.tsx", "vendor/pack/sheet.png"}
    for name, data in world.files.items():
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        (copy / name).write_bytes(data)
    assert load_world(copy).content_hash == world.content_hash


def test_a_bare_map_loads_though_its_objects_name_zones_that_are_not_there():
    problems = Problems()
    world = load_world(STARTER / "maps/town.tmx", problems)
    assert world.start_zone == "town" and {"town.tmx", "tiles.tsx", "tiles.png"} <= set(world.files)
    assert any("no zone 'field'" in warning.message for warning in problems.warnings)


def test_a_map_with_no_start_begins_in_its_largest_room(tmp_path):
    assert load(tmp_path, {"maps/room.txt": "...#.#....."}).zones["room"].starts["start"].centre == (6, 0)


def test_a_moving_ai_map_is_known_by_its_header(tmp_path):
    path = tmp_path / "a.map"
    path.write_text("type octile\nheight 2\nwidth 3\nmap\n.@T\nGSW\n")
    grid = load_map(path)
    assert [grid.is_blocked(x, y) for y in (0, 1) for x in range(3)] == [False, True, True, False, False, True]
    path.write_text("type octile\nheight 3\nwidth 3\nmap\n.@T\nGSW\n")
    with pytest.raises(ContentError, match="header says 3x3"):
        load_map(path)


def test_a_file_that_is_saved_while_the_world_loads_is_not_lost(tmp_path):
    saves_meanwhile = """
        from pathlib import Path
        manifest = Path(__file__).parents[1] / "world.toml"
        if "hp" not in manifest.read_text():
            manifest.write_text('id = "test"\\n[player]\\nhp = 7')
    """
    assert load_world(write_world(tmp_path, {"scripts/editor.py": saves_meanwhile})).player.hp == 7


def test_misspelt_items_in_panels_are_warned_of(tmp_path):
    script = 'from gridhold_server import Items, Tile\ndef wares():\n    return Items(["swrod"], Tile("potoin"), "key")'
    assert sorted(warnings(tmp_path, {"scripts/a.py": script})) == [
        "scripts/a.py: line 3: There is no item 'potoin'. Did you mean 'potion'?",
        "scripts/a.py: line 3: There is no item 'swrod'. Did you mean 'sword'?",
    ]
