"""The player's moves."""

from itertools import count, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridhold_server.model.inputs import Act
from gridhold_server.sim.rules import intents
from gridhold_shared.requests import Attack, Step
from tests.sim.kit import dummy, play, room, times, tune, values


@pytest.mark.parametrize("text_map", ["@#", "@~", "@a", "@"])
def test_a_step_into_a_wall_low_ground_a_monster_or_the_edge_is_refused_and_only_turns(text_map):
    scene = play(text_map, a=dummy())
    assert not scene.player.step("e")
    assert (scene.player.cell, scene.player.facing.name) == ((0, 0), "E")


@pytest.mark.parametrize(("side", "allowed"), [(".", True), ("a", True), ("#", False), ("~", False)])
def test_a_diagonal_step_needs_both_sides_clear_of_walls_and_low_ground(side, allowed):
    assert play(f"@{side}\n..", a=dummy()).player.step("se") == allowed


def test_a_diagonal_step_takes_root_two_as_long():
    durations = []
    for direction in "e", "se":
        scene = play(room(12, 12, {(0, 0): "@"}), player={"speed": 2})
        scene.player.step(direction, 11)
        durations.append(scene.time - times(scene, "player", "step")[0])
    assert durations == pytest.approx([5, 5 * 2**0.5], abs=0.051)


@pytest.mark.parametrize(
    ("text_map", "landing"), [("@~.", 2), ("@~~.", 0), ("@#.", 0), ("@..", 0), ("@~#", 0), ("@~a", 0)]
)
def test_a_jump_crosses_exactly_one_low_cell_to_free_floor(text_map, landing):
    scene = play(text_map, a=dummy())
    assert scene.player.jump("e") == bool(landing)
    assert scene.player.cell == (landing, 0)


def test_friendly_players_swap_cells():
    first, second = play("@@").players
    assert first.step("e")
    assert (first.cell, second.cell) == ((1, 0), (0, 0))


def test_players_do_not_swap_where_they_can_fight():
    assert not play("@@", pvp=True).player.step("e")


def test_two_players_who_walk_in_file_never_push_each_other_back():
    scene = play("@@" + "." * 20)
    scene.run(1)
    scene.step(Act(2, Step(seq=1, direction=2)), Act(1, Step(seq=1, direction=2)))
    scene.run(1)
    scene.step(Act(2, Step(seq=2, direction=2)))
    scene.step(Act(1, Step(seq=2, direction=2)))
    for seq in range(3, 15):
        scene.step(Act(1, Step(seq=seq, direction=2)))
        scene.step(Act(2, Step(seq=seq, direction=2)))
        scene.run(ticks=2)
    assert not scene.events(what="move", since=2)
    assert min(player.cell for player in scene.players) > (12, 0)


def test_a_player_who_has_stopped_walking_can_be_passed():
    behind, ahead = play("@@..").players
    ahead.step("e")
    assert behind.step("e", 3)


def test_the_combo_has_four_hits_of_which_the_last_is_strongest_and_then_starts_again():
    scene = play("@a", a=dummy())
    for _ in range(5):
        scene.player.attack()
    assert values(scene, "player", "attack") == ["combo", "combo_2", "combo_3", "combo_4", "combo"]
    damages = values(scene, "a", "hurt")
    assert damages[3] > max(damages[:3])


def test_a_press_after_the_window_starts_the_combo_again():
    scene = play("@a", a=dummy())
    scene.player.attack()
    scene.run(1)
    scene.player.attack()
    assert values(scene, "player", "attack") == ["combo", "combo"]


@pytest.mark.parametrize("cell", [(x, y) for x in range(3) for y in range(3) if (x, y) != (1, 1)])
def test_a_swing_with_no_enemy_ahead_turns_to_an_adjacent_one(cell):
    scene = play(room(3, 3, {(1, 1): "@", cell: "a"}), a=dummy())
    scene.player.attack()
    assert scene.events("a", "hurt")


def test_a_swing_keeps_to_an_enemy_ahead():
    scene = play("a@b", a=dummy(), b=dummy())
    scene.player.turn("w")
    scene.player.attack()
    assert [event.who for event in scene.events(what="hurt")] == ["a"]


def test_the_bow_shoots_in_eight_directions():
    scene = play(room(5, 5, {(0, 0): "@", (4, 4): "a"}), a=dummy())
    scene.player.attack("bow", at=scene["a"])
    scene.run_until(lambda: scene.events("a", "hurt"), within=1)


def test_a_skill_without_diagonals_takes_the_nearest_of_four_directions():
    scene = play(room(6, 5, {(0, 4): "@"}))
    tune(scene, "bow", diagonals=False)
    scene.player.attack("bow", at=(5, 1))
    assert scene.player.facing.name == "E"


def test_a_skill_costs_mana_and_is_refused_without_it():
    scene = play("@..", player={"mana": 10, "mana_regen": 0})
    scene.player.learn("fireball")
    assert [scene.player.attack("fireball") for _ in range(2)] == [True, False]
    assert (scene.player.mana, scene.player.notices) == (2, ["Not enough mana."])


def test_an_empty_slot_is_refused():
    assert not play("@").player.send(Attack, slot=8)


def test_intents_past_the_queues_limit_are_refused():
    scene = play("@" + "." * 50)
    scene.step(*(Act(1, Step(seq=seq, direction=2)) for seq in range(1, 41)))
    assert [seq for seq, applied in scene.player.answers.items() if not applied] == list(
        range(intents.MAX_QUEUED + 1, 41)
    )


@given(st.lists(st.lists(st.sampled_from("ssa"), max_size=6), min_size=30, max_size=30), st.integers(0, 40))
def test_sending_faster_gains_no_attacks_and_no_distance_beyond_the_bank(bursts, rested_ticks):
    scene, seq = play("@" + "." * 40, player={"speed": 5}), count(1)
    scene.run(ticks=rested_ticks)
    for burst in bursts:
        sent = (Step(seq=next(seq), direction=2) if it == "s" else Attack(seq=next(seq), slot=1) for it in burst)
        scene.step(*(Act(1, intent) for intent in sent))
    steps, attacks = times(scene, "player", "step"), times(scene, "player", "attack")
    for first, began in enumerate(steps):
        assert all(taken * 0.2 <= time - began + 0.501 for taken, time in enumerate(steps[first:]))
    assert all(later - earlier > 0.699 for earlier, later in pairwise(attacks))


def test_steps_that_come_in_a_burst_after_a_delay_catch_up():
    scene = play("@....", player={"speed": 5})
    scene.run(1)
    scene.step(*(Act(1, Step(seq=seq, direction=2)) for seq in (1, 2, 3)))
    scene.run(ticks=2)
    assert scene.player.cell == (3, 0)
