from itertools import pairwise

from tests.sim.kit import kind, play, room, times, trail, values


def skirmisher(**params):
    return kind("skirmisher", hp=1000, params=params)


def test_rule_1_at_each_interval_it_stands_or_drifts_in_a_random_direction():
    scene = play(room(31, 15, {(7, 7): "a", (30, 7): "@"}), a=skirmisher(tracking_radius=0))
    scene.run(60)
    assert set(values(scene, "a", "state")) == {"idle", "patrol"}
    assert len(set(values(scene, "a", "step"))) >= 5
    assert min(later - earlier for earlier, later in pairwise(times(scene, "a", "state"))) > 1.99


def test_rule_2_it_follows_a_player_inside_its_tracking_radius():
    scene = play("a.......@", a=skirmisher(shoot_chance=1))
    scene.run(3)
    assert (scene["a"].target, scene["a"].cell) == (scene.player, (4, 0))


def test_rule_2_it_idles_when_the_player_leaves_that_radius():
    scene = play("a......@........", a=skirmisher())
    scene.run_until(lambda: scene["a"].state == "chase")
    scene.player.teleport((15, 0))
    scene.run(0.5)
    assert scene["a"].target is None
    assert scene["a"].decisions[-1] == "gave up: player is farther than 8"


def test_rule_3_it_stops_waits_and_fires_one_bullet_at_any_angle():
    scene = play("#a#..\n.....\n....@", a=skirmisher(shoot_chance=1))
    noticed = scene.run_until(lambda: scene["a"].target)
    scene.player.teleport((scene["a"].cell[0] + 1, scene["a"].cell[1] + 2))
    scene.run_until(lambda: scene.events("player", "hurt"), within=2)
    assert times(scene, "a", "attack")[0] - noticed > 0.49
    assert values(scene, "a", "attack") == ["bullet"]
    assert len(scene.events("bullet", "appear")) == 1


def test_rule_3_it_needs_sight_to_fire():
    scene = play("a#@\n.#.\n...", a=skirmisher(shoot_chance=1))
    scene.run_until(lambda: scene.events("a", "attack"))
    assert scene["a"].cell[0] == 2


def test_rule_3_or_it_runs_directly_away_for_a_set_time():
    scene = play(room(15, 15, {(7, 7): "a", (9, 9): "@"}), a=skirmisher(shoot_chance=0, drift_speed=20, run_time=1))
    scene.run_until(lambda: scene["a"].target)
    scene.player.teleport((scene["a"].cell[0] + 2, scene["a"].cell[1] + 2))
    scene.run_until(lambda: scene["a"].state == "flee")
    began = scene.time
    scene.run(0.95)
    assert values(scene, "a", "step", since=began) == ["NW"] * 4
    assert 0.05 <= scene.run_until(lambda: scene["a"].state != "flee") <= 0.3


def test_rule_3_running_it_aims_again_at_each_step():
    scene = play("........a.@.....", a=skirmisher(shoot_chance=0, run_time=2))
    scene.run_until(lambda: scene["a"].state == "flee")
    began = scene.time
    scene.player.teleport((0, 0))
    scene.run(0.25)
    assert values(scene, "a", "step", since=began) == ["W", "E"]


def test_rule_3_running_it_slides_along_a_wall():
    scene = play("#####\n#...#\n#...#\n#...#\n#a..#\n##.@#", a=skirmisher(shoot_chance=0, drift_speed=20))
    scene.run_until(lambda: scene["a"].state == "flee")
    assert trail(scene["a"], 0.5)[-1] == (1, 1)


def test_rule_3_the_choice_is_the_toss_of_a_coin():
    scene = play("a..@", a=skirmisher())
    scene.run(100)
    shots, runs = len(scene.events("a", "attack")), values(scene, "a", "state").count("flee")
    assert 0.35 < shots / (shots + runs) < 0.65


def test_rule_4_after_a_shot_it_decides_again_where_it_stands():
    scene = play("a...@", a=skirmisher(shoot_chance=1))
    scene.run_until(lambda: scene.events("a", "attack"))
    assert len(trail(scene["a"], 3)) == 1
    assert len(scene.events("a", "attack")) >= 3


def test_rule_4_after_a_shot_it_follows_a_player_who_has_left_the_attack_radius():
    scene = play("a..@....", a=skirmisher(shoot_chance=1))
    scene.run_until(lambda: scene.events("a", "attack"))
    scene.player.teleport((7, 0))
    assert trail(scene["a"], 2)[-1] == (3, 0)


def test_rule_4_after_running_it_follows_again():
    scene = play("..........a...@", a=skirmisher(shoot_chance=0))
    scene.run_until(lambda: scene["a"].state == "flee")
    scene.run_until(lambda: scene["a"].state != "flee")
    assert (scene["a"].state, scene["a"].facing.name) == ("chase", "E")


def test_it_shoots_back_at_an_attacker_whom_it_cannot_come_near():
    scene = play("a~~~~~@", a=skirmisher())
    scene.player.hit(scene["a"])
    scene.run(5)
    assert len(scene.events("player", "hurt")) >= 4
    assert scene["a"].hp < scene["a"].max_hp


def test_its_gizmo_has_both_radii_before_it_has_met_anyone():
    scene = play("a..............@", a=skirmisher())
    scene.run(ticks=1)
    assert scene["a"].gizmo.circles == {"detect": 8, "attack": 4}
