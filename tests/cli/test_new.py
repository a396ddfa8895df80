import json
import re
import subprocess
import sys
from typing import get_args

import pytest

from gridhold_cli.new import TEMPLATES, new
from gridhold_server.content.loader import load_world
from gridhold_server.content.manifest import STARTER
from gridhold_server.content.plans import ChestSpec, DoorSpec, NpcSpec, PortalSpec, SpawnSpec
from gridhold_server.content.problems import Problems
from gridhold_server.model.layout import MarkerClass
from gridhold_shared.errors import GridholdError


@pytest.mark.parametrize("source", ["", "starter"])
def test_a_new_world_loads_cleanly_under_a_name_of_its_own(tmp_path, source):
    new(tmp_path / "나의 game", source)
    problems = Problems()
    world = load_world(tmp_path / "나의 game", problems)
    assert (world.id[:5], world.title, problems.warnings) == ("game-", "나의 Game", [])
    assert {".gitignore", "README.md", "tests", "world.tiled-project"} <= {it.name for it in tmp_path.glob("*/*")}


def test_the_starters_copy_is_tested_by_its_own_tests(tmp_path):
    new(tmp_path, "starter")
    assert {it.name for it in tmp_path.glob("tests/*.py")} == {it.name for it in STARTER.glob("tests/*.py")}
    (tmp_path / "items/potion.toml").write_text("price = 9999")
    command = [sys.executable, "-m", "pytest", "-q", "-k", "sells_potions or wardens_door"]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "1 failed, 1 passed" in output


def test_two_worlds_of_one_name_have_different_databases(tmp_path):
    for parent in "ab":
        new(tmp_path / parent / "game")
    assert load_world(tmp_path / "a/game").id != load_world(tmp_path / "b/game").id


@pytest.mark.parametrize("name", ["내게임", "_My.Game (2)", "-", "007"])
def test_the_compose_project_has_a_valid_name_that_is_not_the_folders(tmp_path, name):
    new(tmp_path / name)
    folder = (tmp_path / name).rename(tmp_path / "renamed")
    names = re.findall(r'(?m)^name: "([a-z0-9][a-z0-9_-]*)"$', (folder / "compose.yaml").read_text(encoding="utf-8"))
    assert names == [load_world(folder).id]


def test_nothing_is_written_over(tmp_path):
    (tmp_path / ".gitignore").write_text("mine")
    new(tmp_path)
    assert (tmp_path / ".gitignore").read_text() == "mine"
    with pytest.raises(GridholdError, match="not empty"):
        new(tmp_path)
    with pytest.raises(GridholdError, match="Cannot write"):
        new(tmp_path / "README.md")


def test_a_checkouts_user_is_told_to_use_its_launcher(tmp_path, monkeypatch, capsys):
    (tmp_path / "run.py").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "prefix", str(tmp_path.resolve() / ".venv"))
    monkeypatch.setattr(sys, "argv", ["gridhold_cli/__main__.py"])
    new(tmp_path.relative_to(tmp_path) / "game")
    assert " run.py test game\n" in capsys.readouterr().out


def test_the_tiled_project_has_the_engines_classes_and_defaults():
    """Tiled saves no property that is left at its default."""
    types = json.loads((TEMPLATES / "project/world.tiled-project").read_bytes())["propertyTypes"]
    classes = {it["name"]: {m["name"]: m["value"] for m in it["members"]} for it in types if it["type"] == "class"}
    specs = {"spawn": SpawnSpec, "portal": PortalSpec, "npc": NpcSpec, "chest": ChestSpec, "door": DoorSpec}
    assert classes["spawn"].pop("side") == ""  # a key of its monster, which has the default
    for name in get_args(MarkerClass):
        fields = specs[name].model_fields if name in specs else {}
        defaults = {key: "" if field.is_required() else field.default for key, field in fields.items()}
        for table in "params", "data":  # each key is a property of its own, such as params.sight_radius
            defaults.pop(table, None)
        assert classes[name] == defaults
