"""The pages on brains and testing say what the code does."""

import inspect
import re

import pytest

from gridhold_server import Monster, brains
from gridhold_server.testing import Playtest, Scenario, ScriptedPlayer, WatchedMonster
from tests.manual import examples, files_of, page
from tests.worlds import write_world


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    monsters = {f"monsters/{name}.toml": f'brain = "{name}"\nskills = ["punch"]' for name in ("sleeper", "chief")}
    return write_world(tmp_path_factory.mktemp("world"), files_of("brains") | monsters)


def test_the_coward_fights_until_it_is_badly_hurt(world):
    scene = Scenario("....g.....\n.........@", g="goblin", world=world)
    scene.run_until(lambda: scene.events("player", "hurt"))
    scene["g"].hp = 1
    scene.run_until(lambda: scene["g"].state == "flee", within=1)


@pytest.mark.parametrize(
    ("wake", "words"),
    [(lambda scene: scene.player.hit(scene["s"]), "Ouch!"), (lambda scene: scene.player.step("w"), "Who is there?")],
)
def test_the_sleeper_knows_what_woke_it(world, wake, words):
    scene = Scenario("s.@", s="sleeper", world=world)
    scene.run(5)
    wake(scene)
    scene.run_until(lambda: scene.events("player", "hurt"), within=2)
    assert [event.value for event in scene.events("s", "say")] == [words]


def test_the_chief_summons_once(world):
    scene = Scenario("c...@\n.....", c="chief", world=world, player={"hp": 1000})
    scene.player.hit(scene["c"], 20)
    scene.run(2)
    scene.reload()
    scene.run(2)
    assert len(scene.monsters("goblin")) == 2


@pytest.mark.parametrize(
    ("api", "name"),
    [(Monster, "brains"), *((kit, "testing") for kit in (Scenario, Playtest, ScriptedPlayer, WatchedMonster))],
)
def test_the_reference_has_every_public_name(api, name):
    mentioned = set(re.findall(r"[`.](\w+)[`(]", page(name)))
    assert {member for member in dir(api) if not member.startswith("_")} - mentioned == set()


@pytest.mark.parametrize("name", brains.__all__)
def test_each_behaviours_table_has_its_parameters_and_defaults(name):
    section = page("behaviours").split(f"## {name}\n")[1].split("\n#")[0]
    _, *parameters = inspect.signature(getattr(brains, name).function).parameters.values()
    defaults = [(it.name, str(it.default).lower().removesuffix(".0")) for it in parameters]
    assert re.findall(r"^\| `(\w+)` \| (\S+) \|", section, re.MULTILINE) == defaults


def test_the_example_tests_pass():
    names = {}
    exec("\n".join(examples("testing", "python")), names)
    tests = [function for name, function in names.items() if name.startswith("test_")]
    assert len(tests) == 4
    for test in tests:
        test()


def test_the_example_report_is_what_a_failure_prints():
    [report] = examples("testing", "text")
    scene = Scenario("\n".join(report.splitlines()[1:5]), a="brawler")
    scene.run(1)
    assert scene.report().startswith(report)


def test_the_example_of_finding_a_path_holds(tmp_path, monkeypatch):
    (tmp_path / "yard.txt").write_text(".#.\n...")
    monkeypatch.chdir(tmp_path)
    code = examples("brains", "python")[-1]
    exec(code, {})
