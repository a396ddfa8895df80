"""Sound effects and music. With no audio device there are none, which is no error."""

import contextlib
import logging
import math
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Final, NamedTuple

import pygame
from pygame.mixer import Channel, Sound

from gridhold_client.window.decoding import decode, decode_cleanly
from gridhold_client.window.preferences import Preferences

log = logging.getLogger("gridhold")

EARSHOT_CELLS: Final = 14
MIN_GAP_MS: Final = 70  # between two plays of one sound, so that a crowd is no louder than a duel
FADE_S: Final = 1.5
MUSIC_CHANNELS: Final = 2
EFFECT_CHANNELS: Final = 12
DECODED_AT_ONCE_BYTES: Final = 64 * 2**10  # a larger file would cost a frame, so a thread decodes it
MAX_KEPT_S: Final = 30  # a longer sound is forgotten once it is heard no more

Library = Callable[[str], bytes | None]  # a sound's file by its name, or None while it is not here


class _Decoded(NamedTuple):
    file: bytes
    sound: Future[Sound | None]


@dataclass(slots=True)
class _Deck:
    channel: Channel
    name: str = ""
    sound: Sound | None = None
    level: float = 0


class Audio:
    def __init__(self, preferences: Preferences | None = None) -> None:
        self.preferences = preferences or Preferences.load()
        self.library: Library = lambda _: None
        self.seeking = False  # through a replay, which makes no sound
        self._decoded: dict[str, _Decoded] = {}
        self._decoder = ThreadPoolExecutor(1)
        self._played_ms: dict[str, int] = {}
        self._decks: list[_Deck] = []
        self._awaited = ""
        self._updated_at = 0.0
        with contextlib.suppress(pygame.error):
            pygame.mixer.init()
            pygame.mixer.set_num_channels(MUSIC_CHANNELS + EFFECT_CHANNELS)
            pygame.mixer.set_reserved(MUSIC_CHANNELS)
            self._decks = [_Deck(Channel(number)) for number in range(MUSIC_CHANNELS)]

    @property
    def music(self) -> dict[str, float]:
        """What is playing, and how far each has faded in."""
        return {deck.name: deck.level for deck in self._decks if deck.sound}

    def toggle_mute(self) -> None:
        self.preferences.choose(muted=not self.preferences.muted)

    def play(self, name: str, dx: float = 0, dy: float = 0) -> None:
        """From a place that many cells from the listener. One that is not here yet is missed."""
        loudness = self._volume(self.preferences.sounds) * (1 - math.hypot(dx, dy) / EARSHOT_CELLS)
        now_ms = pygame.time.get_ticks()
        too_soon = now_ms - self._played_ms.get(name, -MIN_GAP_MS) < MIN_GAP_MS
        if too_soon or loudness <= 0 or not (sound := self._sound(name)):
            return
        self._played_ms[name] = now_ms
        if channel := sound.play():
            pan = dx / EARSHOT_CELLS
            channel.set_volume(loudness * min(1 - pan, 1), loudness * min(1 + pan, 1))

    def play_when_here(self, name: str) -> None:
        self.play(name)
        self._awaited = name if self._volume(self.preferences.sounds) and not self._sound(name) else ""

    def update(self, music: str, now: float) -> None:
        """Once a frame. Other music plays on until this is here; with none named, it fades out."""
        step, self._updated_at = min(abs(now - self._updated_at), 0.1) / FADE_S, now
        if self._awaited:
            self.play_when_here(self._awaited)
        volume = self._volume(self.preferences.music)
        wanted = self._sound(music) if music and volume else None
        if wanted and all(deck.sound is not wanted for deck in self._decks):
            deck = min(self._decks, key=lambda deck: deck.level)
            deck.name, deck.sound, deck.level = music, wanted, 0
            deck.channel.play(wanted, loops=-1, fade_ms=50)  # which would begin at full volume
        for deck in self._decks:
            if deck.sound and (wanted or not (music and volume and self._is_coming(music))):
                deck.level = min(max(deck.level + (step if deck.sound is wanted else -step), 0), 1)
            deck.channel.set_volume(volume * math.sin(deck.level * math.pi / 2))
            if deck.sound and deck.sound is not wanted and not deck.level:
                deck.channel.stop()
                deck.sound = None
                self._forget_long_sounds(but=music)

    def close(self) -> None:
        self._decoder.shutdown(cancel_futures=True)
        pygame.mixer.quit()

    def _volume(self, percent: int) -> float:
        return 0 if self.preferences.muted or self.seeking or not self._decks else percent / 100

    def _is_coming(self, name: str) -> bool:
        return name not in self._decoded or not self._decoded[name].sound.done()

    def _sound(self, name: str) -> Sound | None:
        if not (self._decks and (file := self.library(name))):
            return None
        if name not in self._decoded or self._decoded[name].file != file:
            if len(file) > DECODED_AT_ONCE_BYTES:
                future = self._decoder.submit(_decoded_by, decode_cleanly, name, file)
            else:
                future = Future()
                future.set_result(_decoded_by(decode, name, file))
            self._decoded[name] = _Decoded(file, future)
        return None if self._is_coming(name) else self._decoded[name].sound.result()

    def _forget_long_sounds(self, but: str) -> None:
        for name, (_, future) in list(self._decoded.items()):
            sound = future.result() if future.done() and name != but else None
            if sound and sound.get_length() > MAX_KEPT_S and not sound.get_num_channels():
                del self._decoded[name]


def _decoded_by(decoder: Callable[[bytes], Sound], name: str, file: bytes) -> Sound | None:
    try:
        return decoder(file)
    except pygame.error as error:
        log.warning("The sound %r cannot be played: %s", name, error)
        return None
