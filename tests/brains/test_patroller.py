import math
from itertools import pairwise

from tests.sim.kit import kind, play, room, times, trail, values


def sentry(numbers=(), **params):
    return kind("sentry", **dict(numbers), params=params)


def test_rule_1_it_patrols_to_reachable_cells_between_2_and_10_away_and_idles_there():
    wall = {(16, y): "#" for y in range(16)}
    scene = play(room(24, 16, wall | {(8, 8): "a", (23, 0): "@"}), a=sentry(sight_radius=0, patrol_chance=1))
    for _ in range(12):
        start = scene["a"].cell
        scene.run_until(lambda: scene["a"].state == "patrol")
        goal = scene["a"].gizmo.destination
        scene.run_until(lambda: scene["a"].state == "idle")
        assert scene["a"].cell == goal
        assert 2 < math.dist(start, goal) <= 10


def test_rule_1_each_second_of_waiting_gives_a_30_percent_chance():
    scene = play(room(12, 12, {(6, 6): "a", (0, 0): "@"}), a=sentry({"speed": 20}, sight_radius=0))
    scene.run(300)
    changes = scene.events("a", "state")
    waits = [round(later.time - earlier.time, 2) for earlier, later in pairwise(changes) if earlier.value == "idle"]
    assert all(wait == int(wait) for wait in waits)
    assert 0.22 < len(waits) / sum(waits) < 0.38


def test_rule_1_given_a_route_it_walks_that_there_and_back():
    route = {"class": "route", "name": "beat", "points": [[0, 0], [2, 0], [2, 2]]}
    scene = play("a..#@\n...#.\n...#.", a=sentry({"route": "beat"}, sight_radius=0), objects=[route])
    there = [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)]
    assert trail(scene["a"], 5)[:10] == [*there, *there[-2::-1], (1, 0)]


def test_rule_2_a_player_within_10_starts_a_chase_only_after_a_second():
    scene = play("a.........@", a=sentry(patrol_chance=0))
    assert 1 <= scene.run_until(lambda: scene["a"].target) <= 1.25


def test_rule_2_a_player_beyond_10_does_not():
    scene = play("a..........@", a=sentry(patrol_chance=0))
    scene.run(4)
    assert scene["a"].target is None


def test_rule_2_it_keeps_its_target_when_another_player_is_nearer():
    scene = play("a........@\n..........", a=sentry(patrol_chance=0))
    scene.run_until(lambda: scene["a"].target)
    nearer = scene.add_player((1, 1))
    scene.run_until(lambda: scene.events("player", "hurt"))
    assert nearer.hp == nearer.max_hp


def test_rule_2_it_lets_go_beyond_10_and_then_needs_another_second():
    scene = play("a....@..........", a=sentry(patrol_chance=0))
    scene.run_until(lambda: scene["a"].target)
    scene.player.teleport((15, 0))
    scene.run_until(lambda: not scene["a"].target, within=0.5)
    scene.player.teleport((5, 0))
    assert scene.run_until(lambda: scene["a"].target) >= 1


def test_rule_3_it_walks_until_it_faces_the_target_and_then_runs():
    scene = play("a........@", a=sentry({"facing": "west", "speed": 2}, patrol_chance=0, run_speed=5))
    scene.run(4)
    gaps = [round(later - earlier, 2) for earlier, later in pairwise(times(scene, "a", "step"))]
    assert gaps == [0.5] + [0.2] * 6


def test_rule_3_it_attacks_when_adjacent_even_on_a_diagonal():
    scene = play("a.\n.@", a=sentry(patrol_chance=0))
    scene.run(2)
    assert (values(scene, "a", "attack"), scene["a"].cell) == (["slash"], (0, 0))
    assert scene.events("player", "hurt")


def test_a_hit_does_not_wait_for_the_first_second():
    scene = play("a....@", a=sentry())
    scene.player.hit(scene["a"])
    scene.run_until(lambda: scene.events("a", "step"), within=0.25)


def test_its_gizmo_has_the_cone_in_which_it_runs():
    scene = play("a........@", a=sentry(patrol_chance=0))
    scene.run_until(lambda: scene["a"].state == "chase")
    assert (scene["a"].gizmo.cone, scene["a"].gizmo.circles) == ((30, 10), {"detect": 10, "attack": 1})
