from itertools import pairwise

import pytest

from gridhold_server.host.process.pacing import Pacer, Strain


def tick_times(costs):
    now, pacer, times = 100.0, Pacer(100.0), []
    for cost in costs:
        times.append(now)
        now += cost
        now += pacer.rest_after_tick(now)
    return times, pacer


def test_uneven_ticks_still_come_twenty_a_second():
    times, pacer = tick_times([0.005, 0.08, 0.01, 0.03] * 100 + [0])
    assert (times[-1] - times[0], pacer.overloaded) == (pytest.approx(20), False)


def test_after_a_long_stall_the_game_does_not_race_to_catch_up():
    times, pacer = tick_times([30] + [0.001] * 200)
    assert sum(time < times[1] + 1 for time in times[1:]) <= 23
    assert not pacer.overloaded


def test_an_overloaded_game_slows_evenly_says_so_and_still_rests():
    times, pacer = tick_times([0.1] * 150)
    assert {round(later - earlier, 3) for earlier, later in pairwise(times)} == {0.102}
    assert pacer.overloaded


def strained(loads):
    """For each tick: what it costs, what holding saves of that, and the share of the core that the server gets."""
    now = cpu = spared = 0.0
    pacer, strain, states = Pacer(now), Strain(now, cpu), []
    for cost, saving, share in loads:
        saved = saving if strain.is_on else 0
        now, cpu, spared = now + (cost - saved) / share, cpu + cost - saved, spared + saved / share
        rest = pacer.rest_after_tick(now)
        strain.note_tick(rest, now, cpu, spared)
        now += rest
        states.append(strain.is_on)
    return states, now


def test_it_sends_less_often_before_the_game_slows_and_stops_only_when_the_load_is_gone():
    states, seconds = strained([(0.047, 0.03, 1)] * 600 + [(0.02, 0.01, 1)] * 400)
    assert all(states[40:600]) and not any(states[840:]) and seconds == pytest.approx(50)


def test_it_also_sends_less_often_on_a_core_that_it_shares():
    states, _ = strained([(0.03, 0.015, 0.5)] * 600)
    assert all(states[40:])


def test_a_busy_server_and_one_long_stall_are_no_strain():
    states, _ = strained([(0.035, 0.01, 1)] * 50 + [(0.27, 0, 1)] + [(0.025, 0.01, 1)] * 100)
    assert not any(states)
