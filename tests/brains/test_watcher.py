import pytest

from tests.sim.kit import kind, play, room, times, trail, values


def watcher(facing="east", **params):
    return kind("watcher", hp=1000, facing=facing, params=params)


@pytest.mark.parametrize(
    ("text_map", "seen"),
    [
        ("a.......@", True),
        ("a...~...@", True),
        ("a........@", False),
        ("a...#...@", False),
        ("a...\n...@", False),
        ("@a..", False),
    ],
)
def test_rule_1_it_sees_only_along_its_ray_up_to_its_range_or_a_wall(text_map, seen):
    scene = play(text_map, a=watcher())
    scene.run(1.5)
    assert any(decision.startswith("saw") for decision in scene["a"].decisions) == seen


def test_rule_1_idle_it_turns_a_quarter_every_2_seconds():
    scene = play("a...\n...@", a=watcher())
    scene.run(8.1)
    assert values(scene, "a", "turn") == ["S", "W", "N", "E"]
    assert times(scene, "a", "turn") == [2.05, 4.05, 6.05, 8.05]


def test_rule_1_a_player_can_pass_behind_it():
    scene = play("@...\n....\n.a..\n....\n....", a=watcher())
    assert scene.player.step("s", 4)
    assert scene["a"].decisions == []


def test_rule_1_it_sees_a_player_who_runs_across_its_ray():
    scene = play("......@\na......\n.......", a=watcher())
    scene.player.step("s", 2)
    assert scene["a"].target is scene.player


def test_rule_2_it_attacks_within_its_attack_distance():
    scene = play("a.......@", a=watcher())
    scene.run_until(lambda: scene.events("player", "hurt"))
    assert scene["a"].cell == (5, 0)


def test_rule_2_it_goes_to_where_it_last_saw_the_player():
    scene = play(room(9, 5, {(0, 0): "a", (6, 0): "@"}), a=watcher(search_time=0.1))
    scene.run(ticks=1)
    scene.player.teleport((4, 4))
    assert trail(scene["a"], 1.9) == [(x, 0) for x in range(1, 7)]


def test_rule_2_it_does_not_fire_again_at_a_player_who_has_stepped_off_its_ray():
    scene = play("a..@\n....", a=watcher())
    scene.run(0.9)
    scene.player.teleport((1, 1))
    scene.run(2)
    assert len(scene.events("a", "attack")) == 1


def test_rule_3_it_searches_on_the_way_it_faces_for_a_set_time_and_then_idles():
    scene = play(room(16, 3, {(0, 0): "a", (5, 0): "@"}), a=watcher(search_time=2))
    scene.run(ticks=1)
    scene.player.teleport((0, 2))
    scene.run_until(lambda: not scene["a"].target)
    assert (scene["a"].cell, scene["a"].state) == ((11, 0), "idle")
    assert scene["a"].decisions[-1] == "gave up: lost sight of the target"


def test_rule_4_it_sees_nothing_while_hit():
    scene = play("a...\n@..@", a=watcher() | {"stagger": 1})
    scene.player.hit(scene["a"])
    scene.players[1].teleport((3, 0))
    scene.run(0.5)
    assert (scene["a"].gizmo.ray, scene["a"].memory) == ([], {})


def test_rule_4_it_sees_nothing_while_dead():
    scene = play("a...\n@...", a=watcher())
    scene.player.hit(scene["a"], 1000)
    scene.player.teleport((2, 0))
    scene.run(3)
    assert scene["a"].target is None
    assert not scene.events("a", "attack")


def test_hit_from_behind_while_it_searches_it_turns_round_at_once():
    scene = play(room(16, 2, {(0, 0): "a", (5, 0): "@"}), a=watcher())
    scene.run(ticks=1)
    scene.player.teleport((0, 1))
    scene.run(2)
    scene.player.hit(scene["a"])
    scene.run_until(lambda: "W" in scene["a"].facing.name, within=0.3)


def test_its_gizmo_has_the_ray_up_to_a_wall():
    scene = play("a..#.\n....@", a=watcher())
    scene.run(ticks=1)
    assert scene["a"].gizmo.ray == [(1, 0), (2, 0)]
