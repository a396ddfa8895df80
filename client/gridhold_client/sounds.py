"""Fetches a world's sounds behind the game: the short ones once the art is in, and a long one when it is asked for."""

from typing import Final

from gridhold_client.assets import Assets
from gridhold_client.client import Client
from gridhold_client.fetching import Fetcher
from gridhold_shared.codec import Frame
from gridhold_shared.messages import AnyMessage, Piece, Scene

MAX_OUTSTANDING: Final = 2  # frames queue behind pieces
MAX_LONG_KEPT: Final = 4


class Sounds:
    def __init__(self, client: Client, assets: Assets) -> None:
        self._client, self._assets = client, assets
        self._fetcher = Fetcher(client.send, client.cache, MAX_OUTSTANDING)
        self._connection = client.connections
        self._asked_for: list[str] = []  # long ones, the latest first
        self._is_stale = True
        client.hooks.append(self._on_message)

    def read(self, name: str) -> bytes | None:
        """None while it is not here."""
        scene = self._client.mirror.scene
        if not (scene and (sound := scene.sounds.get(name))):
            return None
        if sound.long and name not in self._asked_for:
            self._asked_for, self._is_stale = [name, *self._asked_for][:MAX_LONG_KEPT], True
        return self._fetcher.complete.get(sound.hash)

    def _on_message(self, message: AnyMessage | Frame) -> None:
        if isinstance(message, Piece):
            self._fetcher.take(message)
        elif isinstance(message, Scene):
            self._is_stale = True
            if self._connection != self._client.connections:
                self._connection = self._client.connections
                self._fetcher.reconnected()

    def fetch(self) -> None:
        """Once a frame."""
        if self._is_stale and self._assets.ready:
            self._is_stale, sounds = False, self._client.scene.sounds
            long = [sounds[name] for name in self._asked_for if name in sounds]
            self._fetcher.want({it.hash: it.size for it in (*(it for it in sounds.values() if not it.long), *long)})
