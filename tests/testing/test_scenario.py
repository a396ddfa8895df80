import os
import subprocess
import sys

import pytest

from gridhold_server.testing import Event, Scenario
from gridhold_shared.errors import GridholdError
from tests.sim.kit import dummy, thinking
from tests.worlds import write_world


def test_an_archer_shoots_from_where_it_stands():
    scene = Scenario(
        """
        #########
        #a...@..#
        #########
        """,
        a="archer",
        seed=1,
    )
    scene.run(seconds=3)
    assert scene.player.hp < scene.player.max_hp
    assert scene["a"].cell == (1, 1)


def test_it_runs_a_worlds_own_monsters_and_notices_when_their_files_change(tmp_path):
    source = "from gridhold_server import brain\n@brain\nasync def talker(me):\n    me.say({!r})\n    await me.wait(9)"
    for word in "hello", "goodbye":
        write_world(tmp_path, {"monsters/imp.toml": 'brain = "talker"', "brains/talker.py": source.format(word)})
        scene = Scenario("i.@", i="imp", world=tmp_path)
        scene.run(1)
        assert scene.events("i") == [Event(0.05, "i", "say", word)]


def test_it_has_the_events_of_a_players_first_tick():
    scene = Scenario("@.")
    scene.player.step("e")
    assert scene.history == [Event(0.05, "player", "step", "E")]


def test_monsters_are_found_by_mark_or_kind():
    scene = Scenario("aab@", a="critter", b="archer")
    assert scene["b"] is scene["archer"]
    assert len(scene.monsters("a")) == 2
    with pytest.raises(KeyError, match="2 monsters are 'a'"):
        scene["a"]


def test_a_players_variables_read_like_a_dictionary():
    player = Scenario("@").player
    player["met"] = True
    assert (player["met"], player["other"], "met" in player, "other" in player) == (True, 0, True, False)


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({}, "Say what 'a' on the map is"),
        ({"a": "brawlr"}, "Did you mean 'brawler'"),
        ({"a": {"monster": "brawler", "hp": -1}}, "hp"),
        ({"a": "brawler", "player": {"sped": 3}}, "Did you mean 'speed'"),
    ],
)
def test_a_wrong_setting_is_explained(settings, advice):
    with pytest.raises((ValueError, GridholdError), match=advice):
        Scenario("a@", **settings)


def test_a_fault_in_a_brain_fails_the_test():
    async def broken(me):
        raise KeyError("oops")

    with pytest.raises(AssertionError, match=r"test_scenario.py:\d+: brain 'broken': KeyError"):
        thinking(broken).run(1)


def test_run_until_fails_when_the_time_is_up():
    with pytest.raises(AssertionError, match="within 2 seconds"):
        Scenario("@").run_until(lambda: False, within=2)


def test_the_report_keeps_the_decisions_of_a_monster_that_has_died():
    scene = Scenario("a.@", a=dummy(hp=2))
    scene.player.hit(scene["a"])
    scene.player.hit(scene["a"])
    assert "turned on player: threat 1" in scene.report()


FAILING_TEST = """
from gridhold_server.testing import Scenario

def test_it():
    monster = Scenario("a.#.@", a="brawler")["a"]
    monster.scene.run(1)
    assert monster.target
"""


def test_a_failed_test_prints_the_map_and_the_decisions(tmp_path):
    (tmp_path / "test_it.py").write_text(FAILING_TEST)
    command = [sys.executable, "-m", "pytest", "-p", "gridhold_cli.pytest_plugin", "--assert=plain"]
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    output = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True).stdout
    assert "\na.#.@\n" in output
    assert "gave up: no path to player" in output
    assert "waiting on  hunter.py:" in output


def test_its_date_moves_with_its_time():
    scene = Scenario("@", now="2030-01-01T23:59:00")
    scene.run(61)
    assert scene.now.isoformat() == "2030-01-02T00:00:01+00:00"


def test_players_and_monsters_have_stats():
    scene = Scenario("a.@", a=dummy(hp=7), player={"hp": 55})
    scene.player.stats["hp"] = 1  # a copy
    assert (scene["a"].stats["hp"], scene.player.stats["hp"]) == (7, 55)
