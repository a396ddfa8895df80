"""What holds of a whole zone, whatever happens in it."""

import os
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from gridhold_server.model.inputs import Idle, Join, Leave, Teleport
from gridhold_server.model.ledger import Character, Located
from gridhold_server.sim.rules import whereabouts
from gridhold_server.sim.state.actors import Actor
from gridhold_server.testing import Scenario
from tests.sim.brawl import KINDS, brawl, random_map
from tests.sim.kit import brawler, dummy, kind, play, room, values

FIGHTERS = [name for name in KINDS if name != "critter"]


def check_invariants(zone):
    bodies = zone.objects.by_id.values()
    living = [body for body in bodies if isinstance(body, Actor) and body.hp]
    assert zone.objects.occupants == {body.spot: body for body in living}
    assert len(zone.objects.occupants) == len(living)
    assert not any(zone.grid.is_blocked(*body.cell) for body in living)
    assert all(zone.objects.chunk_at(*body.cell).bodies[body.id] is body for body in bodies)
    monsters = [body for body in bodies if isinstance(body, Actor) and body.kind.brain]
    assert zone.engaged == {monster.id: monster for monster in monsters if monster.target}
    for monster in zone.engaged.values():
        assert monster.hp
        assert all(zone.objects.by_id[player_id].alive for player_id in (monster.target.id, *monster.threat))
    assert zone.brains.awake == sum(not monster.asleep for monster in monsters)


@pytest.mark.parametrize("seed", range(4))
def test_in_random_play_the_cell_index_is_exact_every_target_is_here_and_homes_never_move(seed):
    homes = {}
    for scene in brawl(seed, ticks=500):
        check_invariants(scene.zone)
        assert all(homes.setdefault(it.body.id, it.home) == it.home for it in scene.monsters())
    dead = {event.who for event in scene.events(what="state") if event.value == "dead"}
    assert dead & {"player", "player2"}
    assert dead & set("abcdefg")


def test_the_same_seed_and_inputs_give_the_same_state_whatever_the_hash_seed():
    command, root = [sys.executable, "-m", "tests.sim.brawl"], Path(__file__).parents[2]
    runs = [
        subprocess.Popen(command, cwd=root, env=os.environ | {"PYTHONHASHSEED": seed}, stdout=subprocess.PIPE)
        for seed in ("1", "2")
    ]
    first, second = (run.communicate()[0].split() for run in runs)
    assert first == second
    assert len(set(first)) == 2  # the two seeds of the zone


@pytest.mark.parametrize("name", FIGHTERS)
def test_on_any_map_an_attacked_monster_strikes_back_or_goes_home_in_bounded_time(name):
    for seed in range(12):
        scene = play(random_map(Random(seed), 14, 10, "@a", walls=0.25, water=0.15), a=kind(name, hp=500), seed=seed)
        scene.player.hit(scene["a"])
        scene.run_until(lambda it=scene: it.events("player", "hurt") or "return" in values(it, "a", "state"), within=20)


def test_a_target_walled_off_on_ground_too_wide_to_search_does_not_freeze_a_monster():
    pen = {(39 + x, 40 + y): "#" for x in range(3) for y in range(3)}
    scene = play(room(80, 80, pen | {(40, 41): "@", (34, 41): "a"}), a=kind("sentry", leash=100, speed=10))
    scene.player.hit(scene["a"])
    scene.run_until(lambda: scene["a"].state == "return", within=5)
    assert "cannot reach player: out of search budget" in scene["a"].decisions


SITUATIONS = {
    "idle": ("brawler", lambda scene: True),
    "patrol": ("critter", lambda scene: scene["a"].state == "patrol"),
    "hit": ("brawler", lambda scene: scene["a"].state == "hit"),
    "chase": ("brawler", lambda scene: scene["a"].state == "chase"),
    "attack": ("brawler", lambda scene: scene["a"].body.cast),
    "flee": ("critter", lambda scene: scene["a"].state == "flee"),
    "return": (kind("brawler", leash=2), lambda scene: scene["a"].state == "return"),
    "dead": (kind("brawler", hp=1, respawn=1), lambda scene: scene["a"].state == "dead"),
    "arrow in flight": ("archer", lambda scene: scene.zone.projectiles),
}


@pytest.mark.parametrize("situation", SITUATIONS)
@pytest.mark.parametrize("event", ["death", "logout", "portal", "reload"])
def test_whatever_it_is_doing_a_monster_outlasts_its_targets_going(situation, event):
    monster, has_come = SITUATIONS[situation]
    scene = play("...............#.\n....a....@.....#@\n...............#.", a=monster, player={"respawn": 60})
    if situation not in ("idle", "patrol"):
        scene.player.hit(scene["a"])
    scene.run_until(lambda: has_come(scene))
    match event:
        case "death":
            scene.player.kill()
        case "logout" | "portal":
            scene.step(Leave(1, "town" if event == "portal" else ""))
        case "reload":
            scene.reload()
            scene.run(1)
            check_invariants(scene.zone)
            scene.player.leave()
    for _ in range(80):
        check_invariants(scene.zone)
        scene.step()
    assert (scene["a"].alive, scene["a"].target) == (True, None)
    assert scene["a"].state in ("idle", "patrol")


def test_a_reload_does_not_end_a_fight():
    scene = play("a.........@", a=brawler())
    scene.player.hit(scene["a"], 7)
    scene.run(1)
    scene.reload()
    scene.run_until(lambda: scene.events("player", "hurt"))
    assert scene["a"].threat == {"player": 7}


def test_a_player_who_comes_back_through_a_portal_is_not_ambushed():
    scene = play("a.........@#@", a=brawler())
    scene.player.hit(scene["a"])
    scene.run_until(lambda: scene.events("player", "hurt"))
    scene.player.rejoin()
    left = scene.time
    scene.run(5)
    assert (scene.events("player", "hurt", since=left), scene["a"].cell) == ([], (0, 0))


def test_a_step_a_spawn_and_an_arrival_that_want_one_cell_each_get_their_own():
    scene = play("..a@.", a=dummy(hp=1, respawn=1))
    scene.player.hit(scene["a"])
    scene.run(ticks=18)
    scene.player.step("w")
    scene.add_player((2, 0))
    scene.run(0.1)
    assert sorted(it.cell for it in (*scene.players, scene["a"])) == [(1, 0), (2, 0), (3, 0)]
    check_invariants(scene.zone)


def test_an_idle_player_blocks_neither_the_start_nor_the_way_to_a_portal():
    scene = play("@.p", p={"class": "portal", "zone": "town"})
    late = scene.add_player()
    assert late.cell == (1, 0)
    assert scene.player.step("e", 2)
    assert scene.player.travelled_to == "town"
    assert late.step("e", 2)
    assert late.travelled_to == "town"


def test_monsters_that_nobody_sees_sleep_and_wake_as_a_player_comes_near():
    scene = play(room(64, 3, {(0, 0): "@", (40, 1): "a"}), a="critter")
    scene.run(5)
    assert (scene.zone.brains.awake, scene.events("a")) == (0, [])
    scene.player.teleport((16, 0))
    scene.run_until(lambda: scene.events("a", "step"))


def test_a_monster_that_is_left_behind_goes_home_heals_and_sleeps():
    scene = play(room(64, 1, {(8, 0): "@", (0, 0): "a"}), a=brawler())
    scene.player.hit(scene["a"], 9)
    scene.run(1.5)
    scene.player.teleport((63, 0))
    scene.run(0.5)
    assert (scene["a"].cell, scene["a"].hp, scene["a"].target, scene.zone.brains.awake) == ((0, 0), 10_000, None, 0)


def test_an_empty_zone_falls_quiet_and_catches_up_on_its_respawns():
    scene = play("a.b...@", a=dummy(hp=1, respawn=60), b="watcher")
    scene.player.hit(scene["a"])
    scene.player.leave()
    scene.run_until(lambda: scene.zone.is_quiet, within=3)
    assert not scene.zone.brains.wheel
    scene.step(Idle(2000))
    assert scene["a"].alive


@pytest.mark.parametrize("zone", ["field", "dungeon"])
def test_the_starter_worlds_monsters_run_without_a_fault(zone):
    scene = Scenario(zone=zone, player={"hp": 10**6})
    for monster in scene.monsters()[::3]:
        scene.player.teleport(monster.cell)
        scene.run(1)
    assert scene.zone.counters.monster_attacks


def test_a_crowds_positions_are_saved_over_several_ticks_and_nobody_is_skipped_as_others_leave(monkeypatch):
    monkeypatch.setattr(whereabouts, "LOCATED_IN_A_TICK", 3)
    zone, saved = play("@" + "." * 40).zone, []
    zone.step([Join(Character(number, f"p{number}")) for number in range(11, 20)])
    zone.step([Teleport(number, 10 + number, 0) for number in range(11, 20)])
    while zone.tick < whereabouts.LOCATE_EVERY_TICKS:
        changes = zone.step([Leave(11)] if len(saved) == 2 else []).changes
        if located := {it.character for it in changes if isinstance(it, Located)} - {11}:
            saved.append(located)
    assert max(map(len, saved)) == 3 and set(range(12, 20)) <= set().union(*saved)
