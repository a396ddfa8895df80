from itertools import pairwise

import pytest

from gridhold_server.testing import Scenario
from tests.sim.kit import STILL, brawler, kind, play, room, times, trail, values

ARCHER = kind("archer", params=STILL)


def test_rule_1_it_notices_a_player_within_5_cells_in_a_second():
    scene = play(room(9, 9, {(0, 0): "a", (3, 4): "@"}), a=brawler())
    scene.run_until(lambda: scene["a"].target, within=1.05)


def test_rule_1_it_ignores_a_player_beyond_5_cells():
    scene = play(room(9, 9, {(0, 0): "a", (5, 1): "@"}), a=brawler())
    scene.run(5)
    assert scene["a"].target is None


def test_rule_1_it_looks_only_once_a_second():
    delays = set()
    for ticks in range(5, 25, 5):
        scene = play("a.......@", a=brawler())
        scene.run(ticks=ticks)
        scene.player.teleport((4, 0))
        scene.run_until(lambda scene=scene: scene["a"].target, within=1)
        delays.add(scene.zone.tick % 20)
    assert len(delays) == 1


def test_rule_1_searches_are_staggered_between_monsters():
    scene = play("a.b\n.@.\nc.d", **dict.fromkeys("abcd", brawler()))
    scene.run(1.1)
    assert len({times(scene, mark, "state")[0] for mark in "abcd"}) == 4


def test_rule_1_it_takes_the_nearest_player():
    scene = play("@...a..@", a=brawler())
    scene.run_until(lambda: scene["a"].target)
    assert scene["a"].target is scene.players[1]


def test_rule_1_between_searches_it_idles_and_strolls_near_home():
    scene = play(room(26, 13, {(6, 6): "a", (25, 6): "@"}), a="brawler")
    cells = trail(scene["a"], 40)
    assert len(cells) > 10
    assert all(abs(x - 6) <= 4 and abs(y - 6) <= 4 for x, y in cells)
    assert set(values(scene, "a", "state")) == {"idle", "patrol"}


@pytest.mark.parametrize(("chance", "least", "most"), [(0.3, 2.7, 4.2), (0.05, 13, 30)])
def test_rule_1_each_idle_second_has_its_chance_of_a_stroll(chance, least, most):
    scene = play(room(26, 13, {(6, 6): "a", (25, 6): "@"}), a=kind("brawler", params={"stroll_chance": chance}))
    scene.run(600)
    changes = zip(times(scene, "a", "state"), values(scene, "a", "state"), strict=True)
    rests = [ended - began for (began, state), (ended, _) in pairwise(changes) if state == "idle"]
    assert least < sum(rests) / len(rests) < most


def test_rule_2_a_brawler_turns_to_an_adjacent_target_and_punches_once_a_second():
    scene = play("@a", a=brawler())
    scene.run(5)
    assert (scene["a"].cell, scene["a"].facing.name) == ((1, 0), "W")
    assert set(values(scene, "a", "attack")) == {"punch"}
    assert {round(later - earlier, 2) for earlier, later in pairwise(times(scene, "player", "hurt"))} == {1}


def test_rule_2_an_archer_shoots_along_a_row_from_5_cells():
    scene = play("a....@", a=ARCHER)
    scene.run(3)
    assert scene["a"].cell == (0, 0)
    assert values(scene, "player", "hurt")


@pytest.mark.parametrize("monster", [brawler(), ARCHER])
def test_rule_2_it_never_attacks_on_a_diagonal(monster):
    scene = play("a..\n.@.\n...", a=monster)
    scene.run_until(lambda: scene.events("a", "attack"))
    assert scene["a"].cell in [(1, 0), (0, 1)]


def test_rule_2_an_archer_does_not_shoot_at_a_wall_between():
    scene = play("a.#.@\n.....", a=ARCHER)
    scene.run_until(lambda: scene.events("a", "attack"))
    assert scene["a"].cell in [(3, 0), (4, 1)]


def test_rule_2_an_archer_shoots_over_water():
    scene = play("a.~~@", a=ARCHER)
    scene.run_until(lambda: scene.events("player", "hurt"), within=3)


def test_rule_3_it_goes_round_a_wall_in_four_directions():
    scene = play("a.#.@\n..#..\n.....", a=brawler())
    scene.run_until(lambda: scene.events("player", "hurt"), within=5)
    assert len(steps := values(scene, "a", "step")) == 7
    assert set(steps) <= {"N", "E", "S", "W"}


def test_rule_3_it_plans_again_in_each_cell():
    scene = play("....a....@", a=brawler())
    scene.run_until(lambda: scene.events("a", "step"))
    scene.player.teleport((0, 0))
    scene.run(0.35)
    assert values(scene, "a", "step") == ["E", "W"]


def test_rule_3_an_archer_closes_the_shorter_axis_first():
    scene = play(room(6, 4, {(0, 0): "a", (4, 2): "@"}), a=ARCHER)
    assert trail(scene["a"], 4) == [(0, 0), (0, 1), (0, 2)]
    assert scene.events("player", "hurt")


def test_rule_4_with_no_path_it_drops_the_target_and_idles():
    scene = play("a.#.@", a=brawler())
    scene.run(3.2)
    assert (scene["a"].cell, scene["a"].state) == ((0, 0), "idle")
    assert "gave up: no path to player" in scene["a"].decisions


def test_rule_4_it_follows_a_path_of_10_cells_counting_its_own():
    scene = play("a#.@\n.#..\n.#..\n....", a=brawler())
    scene.run_until(lambda: scene.events("player", "hurt"), within=5)


def test_rule_4_it_gives_up_on_a_path_of_11_cells():
    scene = play("a#..@\n.#...\n.#...\n.....", a=brawler())
    scene.run(4)
    assert scene["a"].cell == (0, 0)
    assert "gave up: path of 11 cells is over 10" in scene["a"].decisions


def test_a_player_behind_a_wall_does_not_hide_one_who_is_in_the_open():
    scene = Scenario("@#a....@", a=brawler())
    scene.run_until(lambda: scene.events("player2", "hurt"), within=5)


def test_its_gizmo_has_the_circles_the_leash_the_path_and_the_target():
    scene = play("a....@", a=brawler())
    scene.run_until(lambda: scene.events("a", "step"))
    gizmo = scene["a"].gizmo
    assert gizmo.circles == {"detect": 5, "attack": 1}
    assert (gizmo.state, gizmo.home, gizmo.leash, gizmo.target) == ("chase", (0, 0), 14, scene.player.body.id)
    assert (gizmo.path, gizmo.destination) == ([(2, 0), (3, 0), (4, 0), (5, 0)], (5, 0))
