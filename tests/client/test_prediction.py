import itertools
import math
import random
from collections import deque
from types import SimpleNamespace

import pytest

from gridhold_client import Route
from gridhold_client.prediction import MAX_AHEAD_MS, Predictor
from gridhold_shared import events as op
from gridhold_shared.clock import TICK_MS
from gridhold_shared.directions import Direction
from gridhold_shared.events import State, Travel
from gridhold_shared.movement import BANK_MS
from tests.client.fakes import ME, PACE_MS, enter, first_frame, mirror_of, scene

E = Direction.E


class Player:
    """A predictor whose intents go into a list."""

    def __init__(self, picture):
        self.mirror, self.sent, self.now, self.connected = mirror_of(picture), [], 0.0, True
        self.step, self.jump, self.turn = (self._sender(verb) for verb in ("step", "jump", "turn"))
        self.predictor = Predictor(self.mirror, self)
        self.predictor.update(0)

    def _sender(self, verb):
        def send(direction):
            self.sent += [(verb, direction)] * self.connected
            return SimpleNamespace(seq=len(self.sent) * self.connected)

        return send

    def hold(self, direction, seconds, **keys):
        """The positions shown, at 100 frames a second."""
        shown = []
        for _ in range(round(seconds * 100)):
            self.now += 0.01
            self.predictor.update(self.now, direction, **keys)
            shown.append(self.predictor.position)
        return shown


def walk_east(fps, delay_s, seconds=8):
    """Against a server that times steps by the rules, over a link whose delay each way is `delay_s(now)`."""
    player, shown = Player("@" + "." * 99), []
    up, down, heard, x, free_ms, tick, longest_queue = deque(), deque(), 0, 0, 0, 0, 0
    for frame in range(fps * seconds):
        now = frame / fps
        while (tick + 1) * TICK_MS <= now * 1000:
            tick += 1
            longest_queue = max(longest_queue, sum(due * 1000 <= tick * TICK_MS for due in up))
            events = []
            while up and max(up[0] * 1000, free_ms) <= tick * TICK_MS:
                up.popleft()
                x, free_ms = x + 1, max(free_ms, tick * TICK_MS - BANK_MS) + PACE_MS
                events += [op.APPLIED, x, op.VIEW, x // 16, 0, E, ME]
            down.append((now + delay_s(now), [tick, *events]))
        while down and down[0][0] <= now:
            player.mirror.apply(down.popleft()[1])
        player.predictor.update(now, E)
        up.extend(now + delay_s(now) for _ in player.sent[heard:])
        heard = len(player.sent)
        shown.append(player.predictor.position[0])
    return shown, longest_queue


def bursts(seed):
    delays = random.Random(seed).choices([0, 0, 0.05, 0.25, 0.5], k=99)
    return lambda now: delays[int(now / 0.7)]


@pytest.mark.parametrize("fps", [30, 60, 240])
@pytest.mark.parametrize("delay_s", [lambda _: 0, lambda _: 0.25, bursts(1), bursts(2)])
def test_a_free_walk_has_one_speed_whatever_the_frame_rate_and_the_delay(fps, delay_s):
    shown, longest_queue = walk_east(fps, delay_s)
    speeds = [(after - before) * fps for before, after in itertools.pairwise(shown)]
    assert speeds == pytest.approx([1000 / PACE_MS] * len(speeds))
    assert longest_queue < 8


def test_a_silent_server_stops_the_walk_without_a_step_back():
    player = Player("@" + "." * 30)
    shown = player.hold(E, 4)
    assert shown == sorted(shown) and shown[-1] == (math.ceil(MAX_AHEAD_MS / PACE_MS), 0)


def test_tapping_is_no_faster_than_holding():
    player = Player("@" + "." * 30)
    for _ in range(50):
        player.hold(E, 0.01)
        player.hold(None, 0.01)
    assert len(player.sent) == math.ceil(1000 / PACE_MS)


def test_a_step_begun_at_a_crawl_ends_soon_after_the_slow():
    player = Player("@..")
    player.mirror.me.pace_ms = 20_000
    player.hold(E, 0.5)
    player.mirror.me.pace_ms = 200
    shown = player.hold(None, 1.1)
    assert shown == sorted(shown) and shown[0][0] < 0.1 and shown[-1] == (1, 0)


def test_a_refused_step_glides_back():
    player = Player("@..")
    player.hold(E, 0.1)
    player.mirror.apply([1, op.REFUSED, 1, *enter(2, "monster", 1, 0)])
    shown = player.hold(E, 0.5)
    assert 0.4 < shown[1][0] < 0.7 and shown == sorted(shown, reverse=True) and shown[-1] == (0, 0)


def test_a_teleport_snaps_and_carries_the_steps_still_on_their_way():
    player = Player("@.... .....")
    player.hold(E, 0.2)
    player.mirror.apply([1, op.APPLIED, 1, E, ME, op.PLACE, ME, 2, 1, Travel.TELEPORT])
    shown = player.hold(None, 0.1)
    player.mirror.apply([2, op.APPLIED, 2, E, ME])
    assert set(shown + player.hold(None, 0.1)) == {(3, 1)}


def test_a_wall_turns_the_player_once():
    player = Player("@ #")
    player.hold(Direction.S, 1)
    assert player.sent == [("turn", Direction.S)] and player.predictor.facing == Direction.S


def test_a_diagonal_slides_along_a_wall():
    assert Player("@.. ###").hold(Direction.SE, 1)[-1] == (2, 0)


def test_a_jump_pressed_during_a_step_follows_it_in_an_arc():
    player = Player("@.~.")
    player.hold(E, 0.05)
    player.hold(E, 0.01, jump=True)
    player.hold(None, 0.27)
    assert player.predictor.height == pytest.approx(1) and player.predictor.position == pytest.approx((2, 0))
    assert player.sent == [("step", E), ("jump", E)]


def test_no_step_follows_the_one_into_a_portal_into_the_next_zone():
    player = Player("@P..")
    player.hold(E, 2)
    player.mirror.apply(scene(zone="cave"))
    player.mirror.apply(first_frame(2, 1))
    assert player.hold(None, 0.01) == [(2, 1)] and len(player.sent) == 1


def test_a_portal_that_turns_the_player_back_can_be_left():
    player = Player("@P.")
    player.hold(E, 0.5)
    player.mirror.apply([1, op.APPLIED, 1, E, ME])
    assert player.hold(E, 1)[-1] == (2, 0)


def test_the_dead_and_the_disconnected_stand_still():
    dead, offline = Player("@.."), Player("@..")
    dead.mirror.apply([1, op.STATE, ME, State.DEAD])
    offline.connected = False
    assert set(dead.hold(E, 1) + offline.hold(E, 1)) == {(0, 0)}


def test_a_route_is_followed_to_its_end_even_in_long_frames():
    player = Player("@#. .#. ...")
    route = Route(player.mirror, (2, 0))
    for frame in range(10):
        player.predictor.follow(frame * 0.24, route)
    assert player.predictor.position == (2, 0) and len(player.sent) == 6
