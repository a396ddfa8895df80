"""The examples of the page on a world's own rules make one world, which plays as the page says."""

import re

import pytest

from gridhold_server.content.loader import load_world
from gridhold_server.content.problems import Problems
from gridhold_server.model.specs import EffectSpec, SideSpec, StatSpec
from gridhold_server.testing import Scenario
from tests.manual import examples, files_of, page
from tests.worlds import write_world

WOLF = {"monster": "hound", "title": "Wolf", "side": "wolves", "brain": "hunter", "hp": 5000}


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    return write_world(tmp_path_factory.mktemp("embers"), files_of("own-rules"))


def test_every_example_is_a_file_and_they_load_without_a_warning(world):
    problems = Problems()
    loaded = load_world(world, problems)
    assert len(files_of("own-rules")) == len(examples("own-rules"))
    assert problems.warnings == []
    assert set(loaded.monsters) == {"guard", "hound"}


def test_the_ruby_needs_a_warrior_of_level_three_and_two_can_be_worn(world):
    player = Scenario("@", world=world).player
    player.give("ruby", 3)
    assert player.press("Warrior")
    assert not player.use("ruby")
    player.give_xp(80)
    bare = player.max_hp
    assert player.use("ruby")
    assert player.use("ruby")
    assert player.equipped == ["ruby", "ruby"]
    assert (player.max_hp, player.stats["strength"], player.stats["crit"]) == (bare + 40, 11, pytest.approx(0.25))


def test_the_warriors_bash_follows_the_formula_and_stuns(world):
    scene = Scenario("@w", w=WOLF | {"defence": 2}, world=world, player={"stats": {"crit": 0.5}})
    scene.player.set_class("warrior")
    suffered = set()
    for _ in range(12):
        scene.player.hp = scene.player.max_hp
        scene.player.attack(at=scene["w"].cell)
        suffered.update(scene["w"].effects)
    assert {event.value for event in scene.events("w", "hurt")} == {8 + 9 - 2, (8 + 9) * 2 - 2}
    assert suffered == {"stun"}


def test_the_guard_fights_a_wolf(world):
    scene = Scenario("g..w..........@", g="guard", w=WOLF, world=world)
    scene.run_until(lambda: scene.events("g", "hurt") and scene.events("w", "hurt"))


def test_the_hound_fights_for_its_owner(world):
    scene = Scenario("@..w\n....", w=WOLF | {"monster": "guard", "skill": {"bash": {"effects": []}}}, world=world)
    scene.player.summon("hound")
    scene.run_until(lambda: scene.events("w", "hurt"))
    assert scene.player.pets == ["hound"]


@pytest.mark.parametrize("spec", [EffectSpec, SideSpec, StatSpec])
def test_every_key_is_on_the_page(spec):
    assert [key for key in spec.model_fields if not re.search(rf"`{key}`|\b{key} =", page("own-rules"))] == []
