from itertools import groupby, pairwise

from tests.sim.kit import kind, play, room, times, trail, values


def gaps(scene, since=0):
    return {round(later - earlier, 2) for earlier, later in pairwise(times(scene, "a", "step", since))}


def test_rule_1_at_each_interval_it_turns_by_a_random_angle_and_ambles_that_way():
    critter = kind("critter", leash=100, params={"turn_every": 2, "wander_speed": 2})
    scene = play(room(48, 48, {(24, 24): "a", (16, 16): "@"}), a=critter)
    scene.run(24)
    legs = [len(list(steps)) for _, steps in groupby(values(scene, "a", "step"))]
    assert len(legs) >= 8
    assert min(legs[:-1]) >= 3
    assert gaps(scene) <= {0.5, 0.7, 0.75}


def test_rule_1_it_stays_inside_its_leash():
    scene = play(room(15, 15, {(7, 7): "a", (0, 0): "@"}), a=kind("critter", leash=3))
    assert all((x - 7) ** 2 + (y - 7) ** 2 <= 9 for x, y in trail(scene["a"], 30))


def test_rule_2_a_critter_does_not_follow():
    scene = play("a.@", a="critter")
    scene.run(5)
    assert set(values(scene, "a", "state")) <= {"idle", "patrol"}


def test_rule_2_a_stalker_pursues_faster_and_attacks_when_adjacent():
    scene = play("a.....@", a=kind("stalker", speed=5))
    scene.run_until(lambda: scene["a"].state == "chase")
    began = scene.time
    scene.run_until(lambda: scene.events("a", "attack"))
    assert (gaps(scene, began), scene["a"].cell) == ({0.2}, (5, 0))


def test_rule_3_when_the_player_leaves_the_circle_it_wanders_at_wander_speed():
    scene = play(room(30, 9, {(4, 4): "a", (8, 4): "@"}), a=kind("stalker", params={"wander_speed": 1}))
    scene.run_until(lambda: scene["a"].state == "chase")
    scene.player.teleport((29, 4))
    scene.run_until(lambda: not scene["a"].target, within=0.4)
    began = scene.time
    scene.run(5)
    assert scene["a"].state == "patrol"
    assert min(gaps(scene, began)) in (1, 1.4)  # straight or diagonal


def test_rule_2_it_does_not_dawdle_through_a_slow_step_once_it_has_noticed_someone():
    scene = play(room(9, 9, {(4, 4): "a", (8, 4): "@"}), a=kind("stalker", params={"wander_speed": 0.2}))
    scene.run_until(lambda: scene["a"].state == "chase", within=0.6)


def test_a_critter_flees_from_an_attacker_and_never_returns_or_heals():
    scene = play(room(20, 3, {(0, 1): "@", (1, 1): "~", (4, 1): "a"}), a=kind("critter", leash=6))
    scene.player.hit(scene["a"])
    scene.run(2)
    assert (scene["a"].state, scene["a"].cell) == ("flee", (10, 1))
    scene.run(3)
    assert "return" not in values(scene, "a", "state")
    assert (scene["a"].target, scene["a"].hp) == (None, scene["a"].max_hp - 1)


def test_a_critter_that_is_hit_again_flees_for_the_whole_time_again():
    scene = play("@a..............", a="critter")
    scene.player.hit(scene["a"])
    scene.run(2)
    scene.player.hit(scene["a"])
    assert scene.run_until(lambda: not scene["a"].target) >= 3


def test_a_stalkers_gizmo_has_its_sight_circle_and_a_critters_has_none():
    scene = play("a.b............@", a="stalker", b="critter")
    scene.run(ticks=1)
    assert (scene["a"].gizmo.circles, scene["b"].gizmo.circles) == ({"detect": 6, "attack": 1}, {})
