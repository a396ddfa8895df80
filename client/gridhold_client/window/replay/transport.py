"""Which moment of a recording is on screen, and how fast that moves."""

from typing import Final

from gridhold_client.interpolation import TICK_S, JitterBuffer
from gridhold_client.window.audio import Audio
from gridhold_client.window.replay.reel import Reel
from gridhold_client.window.world.view import WorldView
from gridhold_shared.clock import to_ticks
from gridhold_shared.grid import Cell
from gridhold_shared.recording_reader import Damaged, Recording

SPEEDS: Final = (0.125, 0.25, 0.5, 1, 2, 4, 8, 16)
RUN_UP_TICKS: Final = to_ticks(1.5)  # played unseen before a seek's goal, so that steps and blows are under way
MAX_FRAME_S: Final = 0.1  # a machine that cannot keep up plays slower


class _OnTime(JitterBuffer):
    """A file has no jitter: each tick is due at its own time."""

    def update(self, now: float, arrived_ticks: list[int]) -> None:
        self.offset_s = 0.0


class Transport:
    def __init__(self, recording: Recording, audio: Audio) -> None:
        self.recording, self._audio = recording, audio
        self.position = float(recording.first_tick)  # in ticks
        self.last_tick = recording.last_tick
        self.paused = False
        self.speed: float = 1
        self.damage = ""
        self._shown_at = self.position
        self._wind_to(recording.first_tick, (0, 0))

    @property
    def at_end(self) -> bool:
        return self.position >= self.last_tick

    def toggle(self) -> None:
        self.paused = not self.paused
        if self.at_end and not self.paused:
            self.seek(self.recording.first_tick)

    def change_speed(self, notches: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + notches, 0), len(SPEEDS) - 1)]

    def step(self, ticks: int) -> None:
        self.paused = True
        self.seek(self.position + ticks)

    def seek(self, tick: float) -> None:
        """It takes effect in `update`, so a drag along the timeline costs one seek a frame."""
        self.position = min(max(int(tick), self.recording.first_tick), self.last_tick)

    def update(self, passed_s: float, camera: Cell) -> None:
        jumped = not 0 <= self.position - self._shown_at <= RUN_UP_TICKS
        if not (self.paused or jumped):
            self.position = min(self.position + min(passed_s, MAX_FRAME_S) * self.speed / TICK_S, self.last_tick)
        while not self._reach(camera, rewind=jumped):
            jumped = True
        self._shown_at = self.position
        self.paused |= self.at_end
        self.view.update(self.position * TICK_S)

    def _reach(self, camera: Cell, *, rewind: bool) -> bool:
        """False if damage was in the way, in which case the recording now ends before it."""
        try:
            if rewind:
                self._wind_to(int(self.position), camera)
            self.reel.look_at(camera)
            self.reel.advance(self.position)
        except Damaged as error:
            if self.position <= self.recording.first_tick:
                raise
            self.damage = str(error)
            self.position = self.last_tick = max(min(error.tick, int(self.position)) - 1, self.recording.first_tick)
            return False
        return True

    def _wind_to(self, goal: int, camera: Cell) -> None:
        began = max(goal - RUN_UP_TICKS, self.recording.first_tick - 1)
        self.reel = Reel(self.recording, began)
        self.reel.look_at(camera)
        self.view = WorldView(self.reel.seen, self._audio)
        self.view.playback.buffer = _OnTime()
        self._audio.seeking = True
        try:
            for tick in range(began, goal + 1):
                self.reel.advance(tick)
                self.view.update(tick * TICK_S)
        finally:
            self._audio.seeking = False
