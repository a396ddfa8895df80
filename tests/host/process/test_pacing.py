from itertools import pairwise

import pytest

from gridhold_server.host.process.pacing import Pacer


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
