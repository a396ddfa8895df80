"""Sound effects. With no audio device there are none, which is no error."""

import contextlib
import io
import math
from importlib.resources import files
from typing import Final

import pygame

EARSHOT_CELLS: Final = 14
MIN_GAP_MS: Final = 70  # between two plays of one sound, so that a crowd is no louder than a duel
VOLUME: Final = 0.6


class Audio:
    def __init__(self) -> None:
        self.muted = False
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        self._played_ms: dict[str, int] = {}
        with contextlib.suppress(pygame.error):
            pygame.mixer.init()
            for file in (files(__package__) / "sounds").iterdir():
                if file.name.endswith(".wav"):
                    self._sounds[file.name.removesuffix(".wav")] = pygame.mixer.Sound(io.BytesIO(file.read_bytes()))

    def play(self, name: str, dx: float = 0, dy: float = 0) -> None:
        """From a place that many cells from the listener."""
        loudness = VOLUME * (1 - math.hypot(dx, dy) / EARSHOT_CELLS)
        now_ms = pygame.time.get_ticks()
        too_soon = now_ms - self._played_ms.get(name, -MIN_GAP_MS) < MIN_GAP_MS
        if self.muted or too_soon or loudness <= 0 or name not in self._sounds:
            return
        self._played_ms[name] = now_ms
        if channel := self._sounds[name].play():
            pan = dx / EARSHOT_CELLS
            channel.set_volume(loudness * min(1 - pan, 1), loudness * min(1 + pan, 1))
