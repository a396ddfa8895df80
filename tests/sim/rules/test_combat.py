import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridhold_shared.sight import can_see
from tests.sim.kit import brawler, dummy, kind, play, room, times, tune, values


def hurt(scene):
    return {event.who for event in scene.events(what="hurt")}


def test_damage_is_the_skills_plus_attack_less_defence_and_at_least_1():
    scene = play("a@b", a=dummy(defence=2), b=dummy(defence=100), player={"attack": 3})
    scene.player.attack(at=scene["a"])
    scene.player.attack(at=scene["b"])
    assert [event.value for event in scene.events(what="hurt")] == [6 + 3 - 2, 1]


def test_a_melee_skill_with_range_hits_the_first_enemy_ahead():
    scene = play("@.ab", a=dummy(), b=dummy())
    tune(scene, "combo", range=3)
    scene.player.attack(at=scene["b"])
    assert hurt(scene) == {"a"}


def test_a_line_keeps_to_a_direction_and_a_shot_goes_where_it_is_aimed():
    scene = play("@.....l\n......s", l=dummy(), s=dummy())
    scene.player.learn("fireball")
    for skill in "bow", "fireball":
        scene.player.attack(skill, at=scene["s"])
        scene.run(1)
    assert [event.who for event in scene.events(what="hurt")] == ["l", "s"]


def test_an_area_hits_every_enemy_in_its_radius_that_its_centre_can_see():
    scene = play("@...a.b.f\n....#....\n....w....", **dict.fromkeys("abfw", dummy()))
    scene.player.learn("slam")
    scene.player.attack("slam", at=scene["a"])
    assert hurt(scene) == {"a", "b"}


def test_an_area_aimed_past_a_wall_lands_before_it():
    scene = play("@..#a", a=dummy())
    scene.player.learn("slam")
    scene.player.attack("slam", at=scene["a"])
    assert (values(scene, "warning", "appear"), hurt(scene)) == ([(2, 0)], set())


def test_healing_meets_only_its_own_side_and_stops_at_full_health():
    scene = play("@@a", a=dummy())
    healer, friend = scene.players
    healer.hp, friend.hp, scene["a"].hp = healer.max_hp - 5, 1, 1
    healer.learn("mend")
    healer.attack("mend")
    assert (healer.hp, friend.hp, scene["a"].hp) == (healer.max_hp, 36, 1)


@pytest.mark.parametrize("skill", ["combo", "bow", "fireball", "slam"])
def test_no_attack_squeezes_between_two_diagonal_walls(skill):
    scene = play("@#\n#a", a=dummy())
    scene.player.learn(skill)
    assert scene.player.attack(skill, at=scene["a"])
    scene.run(1)
    assert not hurt(scene)


@given(st.randoms(use_true_random=True), st.sampled_from(["combo", "bow", "fireball", "slam"]))
def test_an_aimed_attack_never_passes_a_wall(random, skill):
    cells = random.sample([(x, y) for x in range(5) for y in range(5)], 8)
    scene = play(room(5, 5, dict(zip(cells, "@a######", strict=True))), a=dummy())
    tune(scene, skill, range=8, radius=0)
    scene.player.learn(skill)
    scene.player.attack(skill, at=scene["a"])
    scene.run(0.6)
    visible = can_see(scene.zone.grid, *cells[:2])
    assert bool(hurt(scene)) == visible if skill in ("fireball", "slam") else visible or not hurt(scene)


def test_a_hit_staggers_a_monster_and_breaks_its_wind_up():
    scene = play("a@", a=brawler())
    scene.run_until(lambda: scene.events("a", "attack"))
    scene.player.hit(scene["a"])
    assert (scene["a"].state, len(scene.events("a", "interrupt"))) == ("hit", 1)
    scene.run(0.4)
    assert scene["a"].state == "attack"
    assert not scene.events("player", "hurt")


def test_a_hit_in_every_tick_cannot_keep_a_monster_from_striking():
    scene = play("a@", a=brawler(stagger_immunity=0))
    for _ in range(100):
        scene.player.hit(scene["a"])
    assert len(scene.events("player", "hurt")) >= 3


def test_a_hit_breaks_a_players_wind_up_but_they_can_still_walk():
    scene = play("a@..", a=brawler(), player={"stagger": 1})
    scene.player.learn("glare")
    scene.run_until(lambda: scene.events("a", "attack"))
    scene.player.attack("glare", at=scene["a"])
    assert (scene.player.state, len(scene.events("player", "interrupt"))) == ("hit", 1)
    assert scene.player.step("e")
    assert scene.player.state == "hit"
    assert not scene.player.attack()
    assert hurt(scene) == {"player"}


def test_a_punch_misses_a_player_who_steps_away_during_the_wind_up():
    scene = play("a@.", a=brawler())
    scene.run_until(lambda: scene.events("a", "attack"))
    scene.player.step("e")
    scene.run(0.5)
    assert not hurt(scene)


def test_a_new_target_does_not_cut_short_the_recovery_from_an_attack():
    scene = play("@a.....@", a=brawler(stagger=0, skill={"punch": {"recovery": 1}}))
    scene.run_until(lambda: scene.events("a", "attack"))
    scene.players[1].hit(scene["a"])
    scene.run_until(lambda: scene.events("a", "step"))
    assert round(scene.time - times(scene, "a", "attack")[0], 2) == 0.35 + 1


@pytest.mark.parametrize("skill", ["combo", "bow", "slam"])
@pytest.mark.parametrize("pvp", [False, True])
def test_players_hurt_each_other_only_where_the_zone_allows_it_and_never_themselves(skill, pvp):
    scene = play("@@", pvp=pvp)
    scene.player.learn(skill)
    scene.player.attack(skill, at=scene.players[1])
    scene.run(0.5)
    assert hurt(scene) == ({"player2"} if pvp else set())


def test_in_a_safe_zone_players_are_neither_noticed_nor_hurt():
    scene = play("a@", a=brawler(), safe=True)
    scene.run(2)
    assert scene["a"].target is None
    scene.player.attack()
    scene.run(2)
    assert hurt(scene) == {"a"}


def test_a_dead_monster_does_nothing_frees_its_cell_and_respawns():
    scene = play("a@.", a=brawler(hp=5, respawn=3))
    scene.run_until(lambda: scene.events("a", "attack"))
    scene.player.hit(scene["a"], 5)
    assert scene["a"].state == "dead"
    assert scene.player.step("w")
    assert scene.player.step("e")
    scene.run_until(lambda: scene["a"].alive)
    assert (scene["a"].cell, scene["a"].hp, hurt(scene)) == ((0, 0), 5, {"a"})
    assert round(scene.time - times(scene, "a", "hurt")[0], 1) in (2.9, 3)


def test_a_dead_player_does_nothing_and_respawns_whole_at_the_start():
    scene = play("@..........a", a=brawler(), player={"hp": 8, "respawn": 2})
    player = scene.player
    player.teleport((10, 0))
    scene.run_until(lambda: player.state == "dead")
    died = scene.time
    assert not player.step("w")
    assert not player.attack()
    scene.run_until(lambda: player.alive)
    assert (player.cell, player.hp, player.state, round(scene.time - died, 2)) == ((0, 0), 8, "idle", 2)


def test_health_comes_back_only_out_of_a_fight():
    scene = play("a@", a=brawler(hp=1), player={"hp_regen": 3})
    scene.run_until(lambda: hurt(scene))
    scene.player.hit(scene["a"])
    scene.run(4.5)
    assert not scene.events("player", "heal")
    scene.run(4)
    assert values(scene, "player", "heal") == [3, 3, 2]


def test_poison_hurts_each_second_for_its_time_and_a_second_dose_does_not_stack():
    scene = play("@a", a=dummy())
    scene.player.learn("bite")
    scene.player.attack("bite")
    scene.player.attack("bite")
    assert scene["a"].effects == ["poison"]
    scene.run(5)
    assert (sorted(values(scene, "a", "hurt")), scene["a"].effects) == ([2, 2, 2, 2, 6, 6], [])


def test_a_kill_by_poison_is_the_poisoners():
    scene = play("@a", a=dummy(hp=8, xp=5))
    scene.player.learn("bite")
    scene.player.attack("bite")
    scene.run_until(lambda: not scene["a"].alive, within=1)
    assert scene.player.xp == 5


def test_slow_lowers_a_players_speed_until_it_wears_off():
    scene = play("a.@", a=kind("watcher", facing="east"), player={"speed": 5})
    scene.run_until(lambda: scene.player.effects == ["slow"])
    scene.player.hit(scene["a"], 1000)
    assert scene.player.body.pace_ms == 333
    assert 1.9 <= scene.run_until(lambda: not scene.player.effects) <= 2
    assert scene.player.body.pace_ms == 200


def test_slow_lowers_a_monsters_speed():
    scene = play("a.......@", a=brawler(speed=5, params={"search_radius": 0, "stroll_chance": 0}))
    tune(scene, "glare", range=8)
    scene.player.learn("glare")
    scene.player.attack("glare", at=scene["a"])
    scene.run_until(lambda: len(scene.events("a", "step")) == 4)
    steps = times(scene, "a", "step")
    assert steps[-1] - steps[0] == pytest.approx(1, abs=0.051)
