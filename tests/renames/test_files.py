"""What `was` and `[renamed]` may say."""

import pytest

from gridhold_server.content.loader import load_world
from gridhold_server.content.problems import ContentError, Problems
from tests.worlds import ROOM, write_world

ID = 'id = "test"\n'
RAT = 'brain = "wanderer"\nhp = 1\nloot = [{ item = "pelt" }]'


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"items/a.toml": 'was = ["b"]', "items/b.toml": ""}, "items/a.toml: was: The item 'b' still exists"),
        ({"items/a.toml": 'was = ["c"]', "items/b.toml": 'was = ["C"]'}, "The item 'a' also was 'c'"),
        ({"items/a.toml": 'was = ["b"]', "items/b.toml": 'was = ["a"]'}, "The item 'a' still exists"),
        ({"skills/a.toml": 'was = ["A"]'}, "'a' is this skill's present name"),
        ({"items/a.toml": 'was = "b"'}, "items/a.toml: was: This must be a list"),
        ({"items/a.toml": 'was = [""]'}, "items/a.toml: was[1]"),
        ({"items/a.toml": '[stats]\nwas = ["b"]'}, "stats.was: This key is in the table above it"),
        ({"effects/a.toml": 'was = ["slow"]'}, "'slow' cannot be renamed"),
        ({"items/a.toml": 'was = ["pelt"]', "monsters/m.toml": RAT}, "It is now 'a'."),
        ({"world.toml": ID + 'start = "room"\n[zones.room]\nwas = ["b"]', "maps/b.txt": ROOM}, "exists, in maps/b.txt"),
        ({"world.toml": ID + '[renamed]\na = "b"\nb = "a"'}, "renamed.a: This goes round in a circle, 'a' to 'b' to"),
        ({"world.toml": ID + '[renamed]\na = "a"'}, "in a circle"),
        ({"world.toml": ID + '[renamed]\na = "skill:b"'}, "'a' cannot become 'skill:b'"),
        ({"world.toml": ID + '[renamed]\na = ""'}, "'a' cannot become ''"),
        ({"world.toml": ID + "[renamed]\na = 3"}, "renamed.a: This must be text in quotes"),
    ],
)  # fmt: skip
def test_what_is_ambiguous_is_refused(tmp_path, files, said):
    with pytest.raises(ContentError) as raised:
        load_world(write_world(tmp_path, files))
    assert said in str(raised.value)


def test_was_is_not_inherited_and_each_sort_has_its_own_names(tmp_path):
    files = {"items/a.toml": 'was = ["X", "y"]', "items/b.toml": 'extends = "a"', "skills/c.toml": 'was = ["x", "b"]'}
    renames = load_world(write_world(tmp_path, files)).renames
    assert renames == {"item": {"x": "a", "y": "a"}, "skill": {"x": "c", "b": "c"}}


def test_variables_keep_their_case_and_a_chain_leads_to_its_end(tmp_path):
    text = ID + '[Renamed]\nOld = "Mid"\nMid = "New"\n"Act 1: rats" = "Rats"'
    renames = load_world(write_world(tmp_path, {"world.toml": text})).renames
    assert [*renames["variable"].items()] == [("Mid", "New"), ("Old", "New")]  # the more recent takes the name
    assert renames["goal"] == {"Old": "New", "Mid": "New", "Act 1: rats": "Rats"}


def test_what_was_the_starters_takes_its_place_in_the_starters_files(tmp_path):
    starter = load_world()
    renamed = {"items": starter.items, "monsters": starter.monsters, "skills": starter.skills}
    renamed["effects"] = starter.rules.effects.keys() - {"slow", "poison"}
    for folder, names in renamed.items():
        files = {f"{folder}/my_{name}.toml": f'extends = "{name}"\nwas = ["{name}"]' for name in names}
        files = {name: text for name, text in files.items() if folder != "monsters" or "warden" not in name}
        world = load_world(write_world(tmp_path / folder, files), Problems())
        match folder:
            case "items":
                assert "pelt" not in world.items
                assert "my_pelt" in {loot.item for kind in world.monsters.values() for loot in kind.reward.loot}
            case "monsters":
                assert world.monsters["warden"].params["minion"] == "my_wisp"
            case "skills":
                assert world.player.skills == [f"my_{name}" for name in load_world(tmp_path / "items").player.skills]
