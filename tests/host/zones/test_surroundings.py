"""Variables, the clock and the store's answers in a whole game, through reloads and crashes."""

import pytest

from gridhold_server.host.zones import surroundings
from gridhold_server.model.ledger import WORLD, bag_of, variables_of
from gridhold_server.store import lasting
from gridhold_server.testing import Playtest
from tests.lasting import as_command, lasting_world

BELL = """
@every(minutes=1, zone="yard")
async def bell(here: Here):
    here["rung"] += 1
    here.world.announce(f"It is {here.now:%H:%M}")
"""


@pytest.fixture
def play(tmp_path):
    return lambda scripts, **options: Playtest(lasting_world(tmp_path, scripts), **options)


def stored(game, holder):
    return game.server.store.ledger.contents(holder).variables


def test_variables_and_named_objects_survive_a_crash(play):
    game = play(
        as_command("""
        player.here["pulls"] += 1
        player.world["king"] = player.name
        player.here.open("gate")
        player.here.show("hoard")
        player.here.hide("sage")
        """)
    )
    game.join("Ann").command("do")
    game.crash()
    hall = game.scenes["hall"]
    assert (hall.here["pulls"], game.world["king"]) == (1, "Ann")
    assert [hall.object(name).is_shown for name in ("hoard", "sage")] == [True, False]
    assert game.players[0].walk_to((7, 2))


def test_what_is_not_committed_is_neither_told_nor_kept(play):
    game = play(as_command('player.world["n"] += 1\nplayer.here.announce("Here")\nplayer.world.announce("All")'))
    ann, bob = game.join("Ann"), game.join("Bob")
    game.server.worker.stalled = True
    ann.command("do")
    game.run(1)
    assert game.world["n"] == 1
    game.crash()
    assert (game.world["n"], bob.notices) == (0, [])
    ann.command("do")
    game.run(ticks=2)
    assert (game.world["n"], bob.notices) == (1, ["Here", "All"])


def test_two_zones_that_change_one_variable_in_one_tick_lose_nothing(play):
    script = '@every(seconds=1, zone="{0}")\nasync def in_{0}(here):\n    here.world["n"] += 1\n'
    script += '    here.world["log"] = (here.world["log"] or "") + "{0}"[0]\n'
    game = play(script.format("hall") + script.format("yard"))
    game.run(3.5)
    assert stored(game, WORLD) == {"n": 6, "log": "hyhyhy"}


@pytest.mark.parametrize("remembered", [2, 100])
def test_a_zone_catches_up_on_however_many_changes_it_slept_through(play, monkeypatch, remembered):
    monkeypatch.setattr(surroundings, "MAX_REMEMBERED", remembered)
    game = play(as_command("name, value = text.split()\nplayer.world[name] = {'1': 1, 'yes': True}.get(value)"))
    ann = game.join("ann")
    for line in ("do gone 1", "do flag 1", "go yard", "do gone no", "do flag yes", "do a 1", "do b 1", "go hall"):
        ann.command(line)
        game.run(0.5)
    assert repr(sorted(game.scenes["hall"].zone.shared.variables.items())) == "[('a', 1), ('b', 1), ('flag', True)]"


def test_a_count_is_right_after_commits_of_unknown_outcome(play):
    game = play('@every(seconds=1)\nasync def count(here):\n    here.world["n"] += 1\n    here["n"] += 1')
    for failing in (True, False) * 4:
        game.server.flaky.failing = failing
        game.run(5.6)
    assert game.world["n"] == stored(game, WORLD)["n"] == game.scenes["hall"].here["n"] == 44


def test_a_schedule_runs_in_an_empty_zone_which_is_stepped_for_nothing_else(play):
    game = play(BELL, now="2030-01-01T12:00:30")
    ann, yard = game.join("Ann"), game.scenes["yard"]
    ticks = set()
    for _ in range(100):
        game.run(1)
        ticks.add(yard.zone.tick)
    assert ann.notices == ["It is 12:01", "It is 12:02"]
    assert len(ticks) == 3


@pytest.mark.parametrize("upset", ["reload", "crash"])
@pytest.mark.parametrize("back_to", ["12:01:00", "12:00:58", "11:59:58"])
def test_a_schedule_does_not_run_twice_even_if_the_clock_steps_back(play, upset, back_to):
    game = play(BELL, now="2030-01-01T12:00:59")
    game.run(1.2)
    game.now = f"2030-01-01T{back_to}"
    getattr(game, upset)()
    game.run(5)
    assert game.scenes["yard"].here["rung"] == 1
    game.now = "2030-01-01T12:01:59"
    game.run(2)
    assert game.scenes["yard"].here["rung"] == 2


def test_times_missed_while_the_server_was_down_are_skipped(play):
    game = play(BELL, now="2030-01-01T12:00:59")
    game.now = "2030-01-01T15:00:01"
    game.crash()
    game.run(5)
    assert game.scenes["yard"].here["rung"] == 0


def test_a_clock_that_leaps_runs_a_schedule_once_and_one_that_was_years_ahead_is_not_waited_for(play):
    game = play(BELL, now="2030-01-01T12:00:30")
    game.now = "2040-01-01T12:00:30"
    game.run(2)
    assert game.scenes["yard"].here["rung"] == 1
    game.now = "2030-01-01T12:05:58"
    game.run(3)
    assert game.scenes["yard"].here["rung"] == 2


def test_a_script_waits_in_an_empty_zone(play):
    game = play(
        '@every(day="12:00")\nasync def noon(here):\n    await here.wait(3)\n    here["late"] = here.now.second',
        now="2030-01-01T11:59:59",
    )
    game.run(5)
    assert game.scenes["hall"].here["late"] == 3


def test_a_ranking_has_the_offline_and_what_the_script_just_did(play):
    game = play(as_command('player["score"] = int(text)\nplayer.notify(str(await player.world.top("score", 3)))'))
    for name, score in ("Ann", 5), ("Bob", 7), ("Cat", -1), ("Dan", 5):
        player = game.join(name)
        player.command(f"do {score}")
        game.run(ticks=3)
        player.leave()
    assert player.notices == ["[('Bob', 7), ('Ann', 5), ('Dan', 5)]"]


CLAIM = as_command("if await player.world.claim(text) and player.once(text):\n    player.give_gold(100)")


@pytest.mark.parametrize("ticks", range(4))
def test_a_claim_has_one_winner_whenever_the_crash_comes(play, ticks):
    game = play(CLAIM)
    ann, bob = game.join("Ann"), game.join("Bob")
    game.server.worker.stalled = True
    ann.command("do first")
    game.server.worker.stalled = False
    game.run(ticks=ticks)
    game.crash()
    for player in bob, ann, bob:
        player.command("do first")
        game.run(1)
    assert (ann.gold, bob.gold) == ((100, 0) if ticks else (0, 100))


def test_claims_have_a_limit(play, monkeypatch):
    monkeypatch.setattr(lasting, "MAX_CLAIMS", 1)
    game = play(CLAIM, allow_faults=True)
    ann = game.join("Ann")
    for name in "first", "second":
        ann.command(f"do {name}")
        game.run(1)
    assert ann.gold == 100
    assert "at most 1 claims" in str(game.faults[0])


def test_what_an_operator_sets_reaches_the_running_game(play):
    game = play(as_command('player.notify(str((player["a"], player.here["a"], player.world["a"])))'))
    ann = game.join("Ann")
    for holder, value in (bag_of(1), 1), (variables_of("hall"), "two"), (WORLD, True):
        game.server.store.lasting.set(holder, "a", value)
    game.run(1)
    ann.command("do")
    game.world["a"] = None
    ann.command("do")
    assert ann.notices == ["(1, 'two', True)", "(1, 'two', 0)"]
