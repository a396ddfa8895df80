import itertools
import math
import random
from unittest.mock import Mock

import pytest

from gridhold_client.interpolation import MAX_BUFFER_S, TICK_S, JitterBuffer, Playback
from gridhold_server.net.outbox import MAX_HOLD_TICKS, Outbox
from gridhold_shared import events as op
from gridhold_shared.directions import Direction
from gridhold_shared.events import State, Travel
from tests.client.fakes import PACE_MS, enter, first_frame, mirror_of, scene

E, OTHER = Direction.E, 2


def watch(picture, frames, seconds, delay_s=lambda: 0, fps=100):
    """Yields the time, the other thing's actor and the events played, for each frame drawn."""
    mirror = mirror_of(picture)
    playback = Playback(mirror)
    playback.update(0)
    coming = [(frame[0] * TICK_S + delay_s(), frame) for frame in frames]
    for now in (count / fps for count in range(1, round(seconds * fps))):
        while coming and coming[0][0] <= now + 1e-9:
            mirror.apply(coming.pop(0)[1])
        events = playback.update(now)
        yield now, playback.actors.get(OTHER), events


def walking_east(steps, upstream_s=lambda: 0):
    """With the view following, so that chunk borders are crossed."""
    ticks = [math.ceil((step * PACE_MS / 1000 + upstream_s()) / TICK_S) for step in range(1, steps + 1)]
    return [[tick, op.VIEW, min(x // 16, 1), 0, E, OTHER] for x, tick in enumerate(ticks)]


@pytest.mark.parametrize("fps", [30, 60, 240])
@pytest.mark.parametrize("seed", range(3))
def test_another_player_walks_evenly_when_both_links_have_150_ms_and_jitter(fps, seed):
    rng = random.Random(seed)

    def one_way_s():
        return 0.075 + rng.uniform(0, 0.05)

    frames = watch("@" + "." * 47 + " p" + "." * 47, walking_east(45, one_way_s), 7, one_way_s, fps)
    shown = [actor.position[0] for now, actor, _ in frames if now > 1]
    speeds = [(after - before) * fps * PACE_MS / 1000 for before, after in itertools.pairwise(shown)]
    assert min(speeds) > 0.75 and max(speeds) < 1.3


@pytest.mark.parametrize("begins_at", range(20, 24))
def test_another_player_walks_on_when_the_server_begins_to_send_less_often(begins_at):
    frames, outbox, delays, held = walking_east(45), Outbox(), [], []
    link = Mock(write=lambda _: delays.append(0), hold=held.append)
    for tick in range(frames[-1][0] + MAX_HOLD_TICKS + 1):
        link.flush = lambda now=tick: (delays.extend((now - it) * TICK_S for it in held), held.clear())
        outbox.holding = tick >= begins_at
        outbox.send([(link, tick) for frame in frames if frame[0] == tick], ())
        outbox.release()
    watched = watch("@" + "." * 47 + " p" + "." * 47, frames, 6.5, iter(delays).__next__)
    shown = [actor.position[0] for now, actor, _ in watched if now > 0.7]
    speeds = [(after - before) * 100 * PACE_MS / 1000 for before, after in itertools.pairwise(shown)]
    assert max(delays) == MAX_HOLD_TICKS * TICK_S and min(speeds) > 0.7 and max(speeds) < 1.3


def test_steps_that_come_at_once_are_hurried_through_without_a_jump():
    shown = [actor.position[0] for _, actor, _ in watch("@.... p....", [[1, *[E, OTHER] * 4]], 0.75)]
    assert all(0 <= after - before < 0.13 for before, after in itertools.pairwise(shown)) and shown[-1] == 4


def test_a_window_that_was_frozen_catches_up_at_once():
    frames = list(watch("@" + "." * 47 + " p" + "." * 47, walking_east(30), 6, fps=0.4))
    assert frames[0][1].position[0] > 10


def test_events_keep_their_spacing_and_health_falls_with_the_hit():
    frames = [[1, op.FACE, OTHER, 0], [10, op.HURT, OTHER, 4], [14, op.STATE, OTHER, State.DEAD], [20, op.LEAVE, OTHER]]
    delays = iter([0.2, 0, 0.15, 0.05])
    watched = watch("@m", frames, 2, lambda: next(delays))
    played = [(now, event.op, event.actor.thing.hp) for now, _, events in watched for event in events]
    assert played == [(0.25, op.FACE, 10), (0.7, op.HURT, 6), (0.9, op.STATE, 6), (1.2, op.LEAVE, 6)]


def test_a_jump_arcs_and_a_teleport_snaps():
    frames = [[1, op.PLACE, OTHER, 3, 0, Travel.JUMP], [20, op.PLACE, OTHER, 9, 0, Travel.TELEPORT]]
    shown = [(actor.position[0], actor.height) for _, actor, _ in watch("@m~.......", frames, 1.5)]
    assert max(shown, key=lambda at: at[1]) == pytest.approx((2, 1), abs=0.05)
    assert {at for at in shown if at[0] >= 3} == {(3, 0), (9, 0)}


def test_a_projectile_flies_straight_and_stops_at_a_wall_though_its_end_is_not_heard():
    fired = [2, *enter(OTHER, "projectile", 0, 0, {"flight": [2, 0, 0, 10, 0]})]
    frames = watch("@.....#...", [fired, [4, op.PLACE, OTHER, 1, 0, Travel.FLIGHT]], 2)
    shown = {now: actor.position[0] for now, actor, _ in frames if actor}
    assert [shown[now] for now in (0.1, 0.25, 0.5, 1.9)] == pytest.approx([0, 1.5, 4, 5.5])


def test_actors_stay_through_a_reload_and_go_with_the_zone():
    mirror = mirror_of("@m")
    playback = Playback(mirror)
    counts = []
    for now, message in enumerate([[1], scene(), first_frame(), scene(zone="cave")]):
        mirror.apply(message)
        playback.update(now)
        counts.append(len(playback.actors))
    assert counts == [2, 2, 1, 0]


def test_the_buffer_deepens_for_a_late_frame_up_to_a_limit_and_then_drains():
    buffer, depths = JitterBuffer(), []
    for tick in range(300):
        buffer.update(tick * TICK_S, [] if 20 < tick < 40 else list(range(21, 41)) if tick == 40 else [tick])
        depths.append(buffer.depth_s)
    assert (depths[20], depths[40], depths[-1]) == pytest.approx((0, MAX_BUFFER_S, 0))
