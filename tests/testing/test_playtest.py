import gc
import os
import subprocess
import sys
import threading
import weakref
from datetime import UTC, datetime

import pytest

from gridhold_server.content.problems import ContentError
from gridhold_server.testing import Playtest, Scenario
from tests.worlds import write_world

FILES = {
    "world.toml": """
        id = "test"
        start = "room"
        [zones.room.marks]
        p = { class = "portal", zone = "cave" }
        e = { class = "npc", name = "elder" }
        [zones.cave.marks]
        r = "rat"
    """,
    "maps/room.txt": "@..p.\n.....\n....e",
    "maps/cave.txt": "@.....r",
    "monsters/rat.toml": 'extends = "critter"\nhp = 7',
    "scripts/elder.py": """
        from gridhold_server import command, npc

        calls = []

        @npc
        async def elder(player):
            player.give("potion")
            await player.tell("Take this.")

        @command
        async def count(player):
            calls.append(1)
            player.notify(str(len(calls)))

        @command
        async def fail(player):
            raise KeyError("oops")
    """,
}


@pytest.fixture
def world(tmp_path):
    return write_world(tmp_path, FILES)


@pytest.fixture
def game(world):
    return Playtest(world)


def test_a_player_goes_through_a_portal_a_reload_and_a_crash(world):
    game = Playtest(world, seed=1, now="2030-01-01T23:59:00")
    ann, bob = game.join("ann"), game.join("bob")
    assert ann.walk_to((3, 0))
    assert (ann.zone, ann.travelled_to, bob.zone) == ("cave", "cave", "room")
    cave, rat = ann.scene, ann.scene["rat"]
    game.reload()
    game.crash()
    assert ann.scene is cave is game.scenes["cave"]
    assert (cave.monsters("rat"), cave.players, bob.scene.players, game.players) == ([rat], [ann], [bob], [ann, bob])
    assert ann.step("e") and bob.step("s") and rat.alive
    assert game.audit() == []


def test_its_player_is_a_scenarios(game):
    assert type(game.join("ann")) is type(Scenario("@").player)


def test_a_walk_goes_round_a_portal_that_it_does_not_end_on(game):
    ann = game.join("ann")
    assert ann.walk_to((4, 0))
    assert (ann.zone, ann.cell) == ("room", (4, 0))


def test_a_scene_shows_its_map_and_its_events_in_the_games_time(game):
    game.run(5)
    game.crash()
    ann = game.join("ann")
    ann.step("e")
    assert str(ann.scene).startswith(".@")
    assert [(event.time, event.value) for event in ann.scene.events("ann", "step")] == [(game.time, "E")]


def test_what_a_player_is_told_comes_after_the_commit(game):
    ann = game.join("ann")
    ann.walk_to((3, 2))
    game.server.worker.stalled = True
    ann.interact("elder")
    assert (ann.bag, ann.dialogue, ann.notices) == ({"potion": 1}, None, [])
    game.server.worker.stalled = False
    game.run(ticks=1)
    assert ann.dialogue.text == "Take this."
    assert ann.choose() and ann.panel is None


def test_set_up_is_saved_by_the_next_tick_and_a_crash_loses_the_rest(game):
    ann = game.join("ann")
    ann.give("sword")
    ann["met"] = True
    game.run(ticks=1)
    ann.give_gold(5)
    game.crash()
    assert (ann.bag, ann["met"], ann.gold) == ({"sword": 1}, True, 0)


def test_a_crash_closes_panels_and_loses_globals_and_conjured_monsters(game):
    ann = game.join("ann", admin=True)
    ann.command("/count")
    ann.command("/spawn rat")
    rat = ann.scene["rat"]
    ann.interact("elder")
    game.crash()
    ann.command("/count")
    assert (ann.panel, ann.notices[-1], rat.alive, ann.scene.monsters()) == (None, "1", False, [])


def test_one_who_has_left_stays_away_through_a_crash(game):
    ann = game.join("ann")
    ann.step("s")
    ann.leave()
    game.crash()
    assert not ann.scene.players
    with pytest.raises(AssertionError, match="ann has left"):
        ann.give("sword")
    ann.rejoin()
    assert (ann.scene.players, ann.cell) == ([ann], (0, 1))


def test_commands_are_the_engines_too_and_wait_for_their_turn(game):
    ann, boss = game.join("ann"), game.join("boss", admin=True)
    for _ in range(10):
        ann.command("/who")
    ann.command("/kick boss")
    boss.command("/kick ann Bye.")
    assert ann.notices == [
        *["2 online: ann, boss"] * 10,
        "/kick is for admins.",
        "You were kicked by an admin. Bye.",
    ]
    ann.rejoin()
    assert ann.step("s")


def test_a_reload_reads_the_files_again(game, world):
    ann = game.join("ann")
    ann.walk_to((3, 0))
    rat = ann.scene["rat"]
    (world / "monsters/rat.toml").write_text('extends = "critter"\nhp = 70')
    game.reload()
    assert rat.hp == rat.stats["hp"] == 70


@pytest.mark.parametrize(
    ("file", "text", "advice"),
    [("monsters/rat.toml", "hp = -1", "rat.toml"), ("world.toml", FILES["world.toml"].replace("test", "new"), "id")],
)
def test_a_broken_world_raises_and_the_old_one_keeps_running(game, world, file, text, advice):
    ann = game.join("ann")
    write_world(world, FILES | {file: text})
    with pytest.raises(ContentError, match=advice):
        game.reload()
    assert ann.walk_to((3, 0))
    assert ann.scene["rat"].hp == 7


def test_a_fault_fails_the_test_unless_it_is_allowed(world):
    with pytest.raises(AssertionError, match=r"elder.py:\d+: .*KeyError"):
        Playtest(world).join("ann").command("/fail")
    game = Playtest(world, allow_faults=True)
    game.join("ann").command("/fail")
    assert ["oops" in fault.message for fault in game.faults] == [True]


def test_the_audit_finds_an_item_that_was_lost(game):
    game.join("ann").give("sword")
    game.run(ticks=1)
    with game.server.store.database.write() as connection:
        connection.exec_driver_sql("DELETE FROM items")
    assert game.audit() == ["sword: 1 missing"]


def test_a_name_that_cannot_be_had_is_explained(game):
    game.join("ann")
    with pytest.raises(ValueError, match="Ann is taken"):
        game.join("Ann")


@pytest.mark.parametrize("now", ["2030-01-01T23:59:00", "2030-01-02T08:59+09:00", datetime(2030, 1, 1, 23, 59)])
def test_the_date_moves_with_the_time_and_is_the_stores(world, now):
    game = Playtest(world, now=now)
    game.run(60)
    assert (game.time, game.now) == (60, datetime(2030, 1, 2, tzinfo=UTC))
    assert game.server.store.database.now() == game.now.timestamp()
    assert game.join("ann").scene.now == game.now


@pytest.mark.parametrize("kit", [Playtest, Scenario])
@pytest.mark.parametrize("now", ["tomorrow", "2030-13-01", 5, None])
def test_a_date_that_is_none_is_explained(kit, now):
    with pytest.raises(ValueError, match="now takes a datetime or text"):
        kit(now=now)


def test_a_seed_always_gives_the_same_game():
    def history(seed):
        game = Playtest(seed=seed)
        ann = game.join("ann", admin=True)
        ann.command("/teleport field")
        game.run(3)
        game.crash()
        game.run(3)
        return ann.scene.history

    assert history(1) == history(1) != history(2)


def test_it_leaves_no_file_or_thread_and_is_freed(world):
    files, threads = set(world.rglob("*")), set(threading.enumerate())
    game = Playtest(world)
    game.join("ann").interact("elder")
    game.crash()
    assert (set(world.rglob("*")), set(threading.enumerate()) - threads) == (files, set())
    game = weakref.ref(game)
    gc.collect()
    assert game() is None


FAILING_TEST = """
from gridhold_server.testing import Playtest

def test_it():
    game = Playtest("world")
    ann, bob = game.join("ann"), game.join("bob")
    ann.walk_to((3, 0))
    assert not ann.scene.monsters()
"""


def test_a_failed_test_prints_each_zone_that_has_a_player_once(tmp_path):
    write_world(tmp_path / "world", FILES)
    (tmp_path / "test_it.py").write_text(FAILING_TEST)
    command = [sys.executable, "-m", "pytest", "-p", "gridhold_cli.pytest_plugin", "--assert=plain"]
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    output = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True).stdout
    assert [output.count(text) for text in ("In room. After", "In cave. After", "\nrat: <rat")] == [1, 1, 1]
