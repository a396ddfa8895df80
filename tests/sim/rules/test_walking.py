from itertools import pairwise

import pytest

from gridhold_server.sim.rules import walking
from tests.sim.kit import brawler, dummy, kind, play, room, thinking, times, trail, values


def test_a_monster_goes_round_another_creature():
    scene = play("a.d.@\n.....", a=brawler(), d=dummy())
    scene.run_until(lambda: scene.events("player", "hurt"), within=5)


def test_a_monster_that_is_blocked_by_a_creature_waits_and_keeps_its_target():
    scene = play("a.d.@", a=brawler(), d=dummy(hp=1))
    scene.player.hit(scene["a"])
    scene.run(8)
    assert (scene["a"].cell, scene["a"].state, scene["a"].target) == ((1, 0), "chase", scene.player)
    scene.player.hit(scene["d"])
    scene.run_until(lambda: scene.events("player", "hurt"), within=1.5)


def test_a_chase_goes_round_a_creature_that_steps_into_its_path():
    scene = play("a.........@\n...........", a=brawler())
    scene.player.hit(scene["a"])
    scene.run(1)
    scene.add_player((6, 0))
    scene.run_until(lambda: scene.events("player", "hurt"), within=3.5)


def test_a_brain_that_tries_to_attack_before_each_step_of_a_long_chase_is_not_taken_for_stuck():
    async def eager(me):
        target = await me.search(within=20)
        while not await me.attack(target):
            await me.approach(target)

    scene = thinking(eager, "a...........@", a=brawler(speed=1))
    scene.run_until(lambda: scene.events("player", "hurt"), within=15)
    assert not [decision for decision in scene["a"].decisions if decision.startswith("gave up")]


def test_a_pack_surrounds_its_target():
    scene = play(".....\n.....\nabcd.\n...@.\n.....", **dict.fromkeys("abcd", brawler()))
    scene.run(6)
    assert {monster.cell for monster in scene.monsters()} == {(3, 2), (2, 3), (4, 3), (3, 4)}


def test_a_monster_with_eight_directions_lines_up_for_a_skill_with_four():
    scene = play("a..\n...\n..@", a=brawler(directions=8))
    scene.run_until(lambda: scene.events("player", "hurt"), within=3)


@pytest.mark.parametrize("speed", [1, 3.3, 7, 20])
def test_a_monsters_speed_is_exact_though_steps_fall_on_ticks(speed):
    async def march(me):
        while True:
            await me.step(2, speed=speed)

    scene = thinking(march, "a" + "." * 15 + "\n" + "." * 15 + "@")
    scene.run_until(lambda: scene["a"].cell == (15, 0), within=15)
    steps = times(scene, "a", "step")
    assert steps[-1] - steps[0] == pytest.approx(14 / speed, abs=0.051)


def test_a_monsters_diagonal_step_takes_root_two_as_long():
    async def march(me):
        await me.walk_to((5, 5), speed=1)

    scene = thinking(march, room(6, 6, {(0, 0): "a", (5, 0): "@"}))
    scene.run(6)
    assert {round(b - a, 2) for a, b in pairwise(times(scene, "a", "step"))} <= {1.4, 1.45}
    assert values(scene, "a", "step") == ["SE"] * 5


def test_a_walk_that_is_too_long_for_one_search_is_made_in_parts(monkeypatch):
    monkeypatch.setattr(walking, "PATH_WORK_PER_SEARCH", 6)

    async def travel(me):
        await me.walk_to((13, 0), speed=20)

    scene = thinking(travel, "a..#...#...#..\n.............@")
    scene.run_until(lambda: scene["a"].cell == (13, 0), within=2)


def test_monsters_take_turns_when_a_ticks_path_work_is_spent(monkeypatch):
    monkeypatch.setattr("gridhold_server.sim.running.brains.PATH_WORK_PER_TICK", 1)
    scene = play("a.......\nb.......\nc......@", **dict.fromkeys("abc", brawler(help_radius=4, stagger=0)))
    scene.player.hit(scene["a"])
    scene.run(0.2)
    assert sorted(times(scene, mark, "step")[0] for mark in "abc") == [0.05, 0.1, 0.15]


def test_a_route_that_leaves_the_view_is_walked_to_its_end():
    route = {"class": "route", "name": "beat", "points": [[28, 0], [38, 0]]}
    sentry = kind("sentry", route="beat", speed=10)
    scene = play(room(48, 1, {(0, 0): "@", (28, 0): "a"}), a=sentry, objects=[route])
    assert max(trail(scene["a"], 3)) == (38, 0)
