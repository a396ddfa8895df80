"""The rules that every monster follows: leash, threat and calls for help."""

import math

import pytest

from tests.sim.kit import brawler, kind, play, room, thinking, times, trail, values


def test_pulled_beyond_its_leash_it_walks_home_unharmed_and_heals():
    scene = play("a...........@", a=brawler(leash=5))
    monster = scene["a"]
    scene.player.hit(monster, 10)
    scene.run_until(lambda: monster.state == "return")
    assert (monster.cell, monster.target, monster.threat) == ((6, 0), None, {})
    scene.player.hit(monster, 10)
    assert monster.hp == monster.max_hp - 10
    assert trail(monster, 3) == [(x, 0) for x in range(6, -1, -1)]
    assert (monster.state, monster.hp, monster.home) == ("idle", monster.max_hp, (0, 0))


def test_against_an_attacker_the_leash_replaces_the_give_up_distance():
    for name in "brawler", "sentry", "stalker", "skirmisher", "watcher":
        scene = play("a.............@", a=name)
        scene.player.hit(scene["a"])
        scene.run_until(lambda scene=scene: scene.events("player", "hurt"), within=8)


@pytest.mark.parametrize("ending", ["death", "logout"])
def test_when_its_target_is_gone_it_takes_the_next_attacker_and_then_goes_home(ending):
    scene = play("@...a...@.......@", a=brawler(), player={"hp": 8, "respawn": 60})
    first, second, _ = scene.players
    first.hit(scene["a"], 5)
    second.hit(scene["a"], 1)
    for player, successor in (first, second), (second, None):
        scene.run(0.6)
        if ending == "logout":
            player.leave()
        scene.run_until(lambda player=player: not player.alive)
        assert scene["a"].target is successor
    assert scene["a"].state == "return"
    scene.run_until(lambda: scene["a"].cell == (4, 0), within=2)


def test_it_changes_target_only_when_another_passes_110_percent_of_the_threat():
    scene = play("@...a...@", a=brawler())
    first, second = scene.players
    first.hit(scene["a"], 100)
    second.hit(scene["a"], 110)
    assert scene["a"].target is first
    second.hit(scene["a"], 1)
    assert (scene["a"].target, scene["a"].threat) == (second, {"player": 100, "player2": 111})


def test_any_attacker_outranks_a_player_who_was_only_noticed():
    scene = play("@.a......@", a=brawler())
    scene.run_until(lambda: scene["a"].target)
    scene.players[1].hit(scene["a"])
    assert scene["a"].target is scene.players[1]


def test_healing_an_attacker_earns_threat():
    scene = play("@@.......a", a=brawler())
    fighter, healer = scene.players
    fighter.hit(scene["a"], 5)
    fighter.hp -= 20
    healer.learn("mend")
    healer.attack("mend")
    assert (scene["a"].target, scene["a"].threat) == (healer, {"player": 5, "player2": 10})


def test_a_hit_calls_idle_allies_within_the_radius_and_the_call_does_not_spread():
    caller = brawler(help_radius=4)
    scene = play("f...nsa.r......@", a=caller, n=caller, f=caller, r="archer", s=kind("critter", leash=0))
    scene.player.hit(scene["a"])
    assert {monster.name for monster in scene.monsters() if monster.target} == {"a", "n", "r"}


@pytest.mark.parametrize("text_map", ["a..~..@", "a..#..@"])
def test_if_it_can_neither_reach_nor_shoot_an_attacker_for_3_seconds_it_returns(text_map):
    scene = play(text_map, a=brawler())
    scene.player.hit(scene["a"])
    assert 3 <= scene.run_until(lambda: scene["a"].state == "return") <= 3.6
    assert scene["a"].decisions[-1] == "returning: it can neither reach nor shoot any attacker"


def test_two_attackers_out_of_reach_cannot_hold_it_by_taking_turns():
    scene = play("@~..a..~@", a=brawler())
    for turn in range(4):
        scene.players[turn % 2].hit(scene["a"], 2**turn * 10)
        scene.run(1)
    assert "return" in values(scene, "a", "state")


def test_an_archer_that_can_shoot_an_attacker_stays():
    scene = play("a...~~~@", a="archer")
    scene.player.hit(scene["a"])
    scene.run(8)
    assert "return" not in values(scene, "a", "state")
    assert len(scene.events("player", "hurt")) >= 4


def test_it_turns_from_an_attacker_it_cannot_reach_to_one_it_can():
    scene = play("@~..a....@", a=brawler())
    scene.players[0].hit(scene["a"], 100)
    scene.players[1].hit(scene["a"], 1)
    scene.run_until(lambda: scene.events("player2", "hurt"), within=3)


@pytest.mark.parametrize("provoked", [True, False])
def test_a_brain_that_never_walks_still_lets_go_of_a_target_out_of_reach(provoked):
    async def turret(me):
        await me.attack(await me.search(within=2))

    scene = thinking(turret, "a@......")
    scene.run_until(lambda: scene["a"].target)
    if provoked:
        scene.player.hit(scene["a"])
    scene.player.teleport((7, 0))
    scene.run_until(lambda: not scene["a"].target, within=4.5)


def test_a_short_leash_does_not_blind_a_monster_that_shoots():
    scene = play("a....@", a=kind("archer", leash=0, params={"stroll_chance": 0}))
    scene.run_until(lambda: scene.events("player", "hurt"), within=3)


def test_a_return_to_a_taken_home_ends_at_the_nearest_free_cell():
    scene = play("a......@\n........", a=brawler(leash=3, params={"search_radius": 0, "stroll_chance": 0}))
    scene.player.hit(scene["a"])
    scene.run_until(lambda: scene["a"].state == "return")
    scene.player.teleport((0, 0))
    scene.run_until(lambda: scene["a"].state == "idle", within=3)
    assert (scene["a"].distance_to((0, 0)), scene["a"].home) == (1, (0, 0))
    assert len(trail(scene["a"], 3)) == 1


def test_a_return_that_is_blocked_still_ends_in_12_seconds():
    scene = play("a.........@", a=brawler(leash=4))
    scene.player.hit(scene["a"])
    scene.run_until(lambda: scene["a"].state == "return")
    scene.player.teleport((2, 0))
    scene.run_until(lambda: scene["a"].state == "idle", within=12.1)
    assert scene["a"].cell == (0, 0)


@pytest.mark.parametrize("name", ["brawler", "archer", "sentry", "stalker", "skirmisher", "watcher"])
def test_a_player_on_any_cell_of_the_leash_ring_causes_no_pacing(name):
    # The other seven eighths of the ring are mirror images.
    ring = [(6 + x, 6 + y) for x in range(7) for y in range(x + 1) if 3 < math.hypot(x, y) <= 5.5]
    for cell in ring:
        scene = play(room(13, 13, {(6, 6): "a", cell: "@"}), a=kind(name, leash=4))
        scene.player.hit(scene["a"])
        scene.run(10)
        assert values(scene, "a", "state").count("return") <= 1, cell
        assert len([text for text in scene["a"].decisions if text.startswith("gave up")]) <= 3, cell


def test_a_hit_is_answered_as_the_stagger_ends_and_not_at_the_next_search():
    for ticks in range(1, 21, 4):
        scene = play("a.......@", a=brawler(stagger=0.25))
        scene.run(ticks=ticks)
        struck = scene.time
        scene.player.hit(scene["a"])
        scene.run(0.5)
        assert round(times(scene, "a", "step")[0] - struck, 2) == 0.25


def test_a_stagger_cuts_a_slow_step_short():
    scene = play(room(9, 9, {(4, 4): "a", (0, 0): "@"}), a=kind("critter", params={"wander_speed": 0.2}))
    scene.run_until(lambda: scene.events("a", "step"))
    scene.player.hit(scene["a"])
    scene.run_until(lambda: scene["a"].state == "flee", within=0.25)


def test_a_target_that_steps_away_during_the_cooldown_is_followed_in_that_tick():
    scene = play("a@..", a=brawler())
    scene.run_until(lambda: scene.events("player", "hurt"))
    scene.run(0.25)
    scene.player.step("e")
    assert times(scene, "a", "step") == times(scene, "player", "step")
