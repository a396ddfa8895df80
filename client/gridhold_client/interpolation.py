"""Plays what the mirror hears a moment late, and so evenly. It does no I/O, and is told the time, in seconds.

    playback = Playback(client.mirror)
    for event in playback.update(now):   # once a frame: attacks, hits, deaths and leaving, as they fall due
        animate(event)
    for actor in playback.actors.values():
        draw(actor.thing, actor.position, actor.height)

The player is among the actors too. Draw that one where the Predictor says.
"""

import math
from collections import deque
from dataclasses import dataclass, field
from typing import Any, Final

from gridhold_client.mirror import Mirror, Thing
from gridhold_client.motion import Glide, Position
from gridhold_shared import events as op
from gridhold_shared.clock import TICK_MS
from gridhold_shared.events import Travel
from gridhold_shared.grid import WALL, Grid
from gridhold_shared.messages import Scene
from gridhold_shared.movement import jump_ms, step_ms

TICK_S: Final = TICK_MS / 1000
MEMORY_S: Final = 3.0  # for how long a late frame keeps the buffer deep
MAX_BUFFER_S: Final = 0.4
SHRINK_RATE: Final = 0.05  # seconds of buffer given up per second: playing 5% fast goes unseen
# Steps are announced on whole ticks, and a player's also carry the jitter of that player's own link.
SLACK_S: Final = TICK_S
PLAYER_SLACK_S: Final = 2 * TICK_S
MAX_BACKLOG_S: Final = 1.0  # an actor further behind skips ahead
MAX_FLIGHT_CELLS: Final = 64


@dataclass(slots=True)
class Actor:
    """A thing as it is to be drawn."""

    thing: Thing  # a copy, as of the last event played, so its hp and state agree with what is on screen
    position: Position  # in cells; whole numbers when standing
    height: float = 0.0  # of a jump, from 0 to 1
    moving: bool = False
    glides: deque[Glide] = field(default_factory=deque)
    free_at: float = -math.inf  # when its last glide ends
    flight_span: tuple[float, float] | None = None  # a projectile: when it was fired, and when it meets a wall


@dataclass(frozen=True, slots=True)
class Event:
    """An event of `gridhold_shared.events`, with the fields after the id. After LEAVE the actor is no longer listed."""

    op: int
    actor: Actor
    fields: list[Any]


class JitterBuffer:
    """Says when to play each tick: as late as the latest of the recent frames came."""

    def __init__(self) -> None:
        self.offset_s = -math.inf  # local time, less game time
        self.depth_s = 0.0  # how long the promptest frame is held
        self._samples: deque[tuple[float, float]] = deque()  # when a frame came, and its offset
        self._now = -math.inf

    def update(self, now: float, arrived_ticks: list[int]) -> None:
        samples = self._samples
        samples.extend((now, now - tick * TICK_S) for tick in arrived_ticks)
        # By the newest frame, not by the time: a quiet zone sends none, and that says nothing about the link.
        while samples and samples[0][0] < samples[-1][0] - MEMORY_S:
            samples.popleft()
        if samples:
            offsets = [offset for _, offset in samples]
            promptest = min(offsets)
            shrunk = self.offset_s - SHRINK_RATE * (now - self._now)
            self.offset_s = min(max(*offsets, shrunk), promptest + MAX_BUFFER_S)
            self.depth_s = self.offset_s - promptest
        self._now = now

    def due(self, tick: float) -> float:
        return tick * TICK_S + self.offset_s


class Playback:
    def __init__(self, mirror: Mirror) -> None:
        self.actors: dict[int, Actor] = {}
        self.tick = 0.0  # the game time on screen, to compare with Details.ticks
        self.buffer = JitterBuffer()
        self._mirror = mirror
        self._scene: Scene | None = None
        self._waiting: deque[tuple[int, int, Thing, list[Any]]] = deque()
        self._arrived_ticks: list[int] = []
        self._now = -math.inf
        self._restart()
        for thing in mirror.things.values():
            self._on_event(op.ENTER, thing, [])
        mirror.listeners.append(self._on_event)

    def update(self, now: float) -> list[Event]:
        """Moves every actor to where it is at `now`, and returns the events that have fallen due, in order."""
        scene = self._mirror.scene
        if scene and self._scene and scene is not self._scene:
            self._waiting.clear()
            if scene.zone_id != self._scene.zone_id:  # after a reload the old actors stay until the new ones come
                self._restart()
        self.buffer.update(now, self._arrived_ticks)
        self._arrived_ticks = []
        played = []
        while self._waiting and (due := self.buffer.due(self._waiting[0][0])) <= now + 1e-6:
            _, code, thing, fields = self._waiting.popleft()
            # A late event begins now, not part of the way through.
            played.append(self._play(code, thing, fields, max(due, self._now)))
        for actor in self.actors.values():
            if actor.flight_span:
                _fly(actor, actor.flight_span, now)
            elif actor.glides:
                _glide(actor, now)
        if self.buffer.offset_s > -math.inf:
            self.tick = max(self.tick, (now - self.buffer.offset_s) / TICK_S)
        self._now = now
        return played

    def _restart(self) -> None:
        self._scene, self.buffer, self.tick = self._mirror.scene, JitterBuffer(), 0.0
        self.actors.clear()
        self._waiting.clear()
        self._arrived_ticks = []

    def _on_event(self, code: int, thing: Thing | None, fields: list[Any]) -> None:
        if self._mirror.scene is not self._scene:
            self._restart()
        tick = self._mirror.tick
        if not self._arrived_ticks or self._arrived_ticks[-1] != tick:
            self._arrived_ticks.append(tick)
        if thing:
            self._waiting.append((tick, code, _copy(thing), fields))

    def _play(self, code: int, thing: Thing, fields: list[Any], at: float) -> Event:
        if code == op.ENTER:
            actor = self.actors[thing.id] = Actor(thing, thing.cell)
            if flight := thing.details.get("flight"):
                fired = self.buffer.due(flight[0])
                actor.flight_span = fired, fired + _seconds_to_wall(self._mirror.grid, flight)
            return Event(code, actor, fields)
        actor = self.actors[thing.id]
        if code == op.LEAVE:
            del self.actors[thing.id]
        elif code <= op.LAST_STEP:
            _add_glide(actor, thing, at, step_ms(thing.pace_ms, code))
        elif code == op.PLACE and fields[2] == Travel.JUMP:
            _add_glide(actor, thing, at, jump_ms(thing.pace_ms), jump=True)
        elif code == op.PLACE and fields[2] == Travel.SWAP:
            _add_glide(actor, thing, at, thing.pace_ms)
        elif code == op.PLACE:
            _put(actor, thing.cell)
        actor.thing = thing
        return Event(code, actor, fields)


def _copy(thing: Thing) -> Thing:
    return Thing(
        thing.id, thing.kind, thing.x, thing.y, thing.facing, thing.state, thing.hp, thing.pace_ms, thing.details
    )


def _put(actor: Actor, position: Position) -> None:
    actor.glides.clear()
    actor.position, actor.height, actor.moving, actor.free_at = position, 0.0, False, -math.inf


def _add_glide(actor: Actor, moved: Thing, at: float, duration_ms: int, *, jump: bool = False) -> None:
    """Joins the move to the one before, a little faster or slower, so that a walk is unbroken and keeps up."""
    if actor.free_at - at > MAX_BACKLOG_S:
        _put(actor, actor.thing.cell)
    slack_s = PLAYER_SLACK_S if moved.kind.category == "player" else SLACK_S
    start = max(actor.free_at, at + min(slack_s, at - actor.free_at))
    usual_s, early_s = max(duration_ms, 1) / 1000, at + slack_s - start
    actor.free_at = start + min(max(usual_s + early_s / 3, usual_s / 2), usual_s * 1.25)
    actor.glides.append(Glide(actor.thing.cell, moved.cell, start, actor.free_at, jump))


def _glide(actor: Actor, now: float) -> None:
    glides = actor.glides
    while len(glides) > 1 and glides[0].end <= now:
        glides.popleft()
    glide = glides[0]
    actor.position, actor.moving = glide.at(now), glide.start <= now < glide.end
    actor.height = glide.height(now) if glide.jump else 0.0
    if glide.end <= now:
        glides.clear()


def _fly(actor: Actor, span: tuple[float, float], now: float) -> None:
    if flight := actor.thing.details.get("flight"):
        _, x, y, speed_x, speed_y = flight
        flown_s = max(min(now, span[1]) - span[0], 0)
        actor.position, actor.moving = (x + speed_x * flown_s, y + speed_y * flown_s), True


def _seconds_to_wall(grid: Grid, flight: list[float]) -> float:
    """So that a projectile whose end is heard late does not fly on through the wall."""
    _, x, y, speed_x, speed_y = flight
    stride_s = 0.25 / (math.hypot(speed_x, speed_y) or 1)
    for strides in range(1, 4 * MAX_FLIGHT_CELLS):
        seconds = strides * stride_s
        if grid.terrain(round(x + speed_x * seconds), round(y + speed_y * seconds)) == WALL:
            break
    return seconds
