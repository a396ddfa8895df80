"""Follows the tutorials as a reader would, and loads the examples of the reference pages."""

import re
import subprocess
import sys

import pytest

from gridhold_cli.new import new
from gridhold_server.content.loader import load_world
from gridhold_server.content.problems import ContentError, Problems
from gridhold_server.model.specs import ItemSpec, MonsterSpec, PlayerSpec, SkillSpec
from gridhold_server.testing import Scenario
from tests.manual import examples, page
from tests.processes import PYTEST
from tests.worlds import write_world


def follow(text, folder):
    """A block that follows "`path`:" is that file, or with "end of" is added to it."""
    for at_end, name, code in re.findall(r"(end of\s)?`([\w/]+\.\w+)`:\n\n```\w+\n(.*?)```", text, re.DOTALL):
        path = folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(path.read_text() + code if at_end else code)
    for name, old, changed in re.findall(r"In `(\S+)`, change `(.*?)` to `(.*?)`", text):
        (folder / name).write_text((folder / name).read_text().replace(old, changed))
    problems = Problems()
    load_world(folder, problems)
    assert problems.warnings == []


def run_tests(folder):
    command = [sys.executable, *PYTEST, folder.name]
    return subprocess.run(command, cwd=folder.parent, capture_output=True, text=True).stdout


@pytest.fixture
def mygame(tmp_path):
    new(tmp_path / "mygame")
    return tmp_path / "mygame"


def test_the_first_monster_passes_its_tests(mygame):
    follow(page("first-monster").partition("## 7.")[0], mygame)
    assert "4 passed" in run_tests(mygame)


def test_the_first_monsters_last_change_does_what_it_says(mygame):
    follow(page("first-monster"), mygame)
    scene = Scenario(world=mygame)
    scene.player.hit(scene["spider"], damage=30)
    scene.run(seconds=4)
    assert {event.value for event in scene.events("spider", "say")} == {"No more running!"}
    assert scene["spider"].distance_to(scene.player) < 2
    assert scene.zone.world.monsters["spider"].params == {"trap_radius": 5}


def test_the_first_monsters_sample_error_is_real(mygame):
    with pytest.raises(ContentError) as refusal:
        follow(page("first-monster").replace('brain = "ambusher"', 'brain = "ambuser"'), mygame)
    assert f"error: {refusal.value}\n" in page("first-monster")


def test_the_first_quest_passes_its_tests_after_the_first_monster(mygame):
    follow(page("first-monster") + page("first-quest"), mygame)
    assert "6 passed" in run_tests(mygame)


def test_the_examples_of_the_reference_pages_make_a_world(tmp_path):
    manifest, chief, axe, marks, gatekeeper, helm, renamed = examples("worlds", "toml")
    files = {
        "world.toml": manifest + marks.replace("[zones.cave.marks]\n", gatekeeper) + renamed,
        "maps/old_mine.txt": "@",
        "items/iron_helm.toml": helm,
        "maps/town.txt": "@",
        "maps/arena.txt": "@",
        "maps/crypt.txt": "@",
        "maps/cave.txt": examples("worlds", "text")[0].replace("@.", "@k"),
        "monsters/chief.toml": chief,
        "items/axe.toml": axe,
        "skills/meteor.toml": examples("skills", "toml")[0],
        "scripts/examples.py": examples("scripts", "python")[0],
    }
    world = load_world(write_world(tmp_path, files))
    assert (len(world.zones["cave"].spawns), len(world.scripts)) == (3, 3)
    assert (world.renames["item"], world.renames["zone"]) == ({"helmet": "iron_helm"}, {"mine": "old_mine"})


@pytest.mark.parametrize(
    ("spec", "name"),
    [(PlayerSpec, "worlds"), (MonsterSpec, "worlds"), (ItemSpec, "worlds"), (SkillSpec, "skills")],
)
def test_every_key_is_in_the_reference(spec, name):
    assert [key for key in spec.model_fields if not re.search(rf"`\[?{key}\b", page(name))] == []
