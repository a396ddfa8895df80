"""The manual's recipes are the starter's own files, which the starter's tests play."""

import runpy
import shutil

import pytest

from gridhold_server.content.manifest import STARTER
from gridhold_server.model.ledger import MAX_NUMBER
from gridhold_server.sim.api.everywhere import MAX_RANKED
from gridhold_server.sim.api.here import MAX_SPAWNED
from gridhold_server.sim.api.hero import Here
from gridhold_server.sim.api.variables import MAX_VARIABLES
from gridhold_server.store.lasting import MAX_CLAIMS
from gridhold_server.testing import Scenario
from tests.manual import examples, files_of, page
from tests.worlds import write_world

RECIPES = {"lasting": ("lever", "daily", "barrow"), "panels": ("smith", "board", "banker")}


@pytest.mark.parametrize(("name", "script"), [(name, it) for name, scripts in RECIPES.items() for it in scripts])
def test_a_recipe_is_the_starters_own(name, script):
    file = f"scripts/{script}.py"
    assert files_of(name)[file] == (STARTER / file).read_text(encoding="utf-8")


def test_the_lever_works_on_a_text_map(tmp_path):
    [marks] = examples("lasting", "toml")
    files = {"maps/room.txt": None, "maps/dungeon.txt": "#l###\n#@g.#\n#####", "world.toml": f'id = "test"\n{marks}'}
    world = write_world(tmp_path, files | {"scripts/lever.py": files_of("lasting")["scripts/lever.py"]})
    player = Scenario(world=world).player
    assert not player.walk_to((3, 1))
    assert player.interact("lever") and player.walk_to((3, 1))


def test_the_pages_own_test_passes(tmp_path):
    test = shutil.copytree(STARTER, tmp_path / "world") / "tests/test_king.py"
    test.write_text(files_of("lasting")["tests/test_king.py"], encoding="utf-8")
    runpy.run_path(test)["test_the_king_rises_on_the_quarter_hour"]()


def test_the_page_has_every_member_of_here_and_the_codes_limits():
    text = page("lasting")
    assert [it for it in dir(Here) if not it.startswith("_") and f"`{it}" not in text and f" {it}(" not in text] == []
    limits = text.partition("## Limits")[2]
    assert all(f" {it:,}" in limits for it in (MAX_NUMBER, MAX_RANKED, MAX_SPAWNED, MAX_VARIABLES, MAX_CLAIMS))
