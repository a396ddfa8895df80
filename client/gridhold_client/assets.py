"""Fetches what each scene is drawn with, by content hash, and keeps it in a cache.

assets = Assets(client)      # before joining; it follows each Scene by itself
if assets.ready: image = assets.read(scene.sprites["hero"])
else: show(assets.error or assets.progress)
"""

from gridhold_client.client import Client
from gridhold_client.fetching import Cache, Fetcher
from gridhold_shared.codec import Frame
from gridhold_shared.errors import GridholdError
from gridhold_shared.messages import AnyMessage, Piece, Scene


class Assets:
    def __init__(self, client: Client, cache: Cache | None = None) -> None:
        """The client keeps its catalogues and charts in the same cache from now on."""
        self._client = client
        client.cache = cache or Cache()
        self._fetcher = Fetcher(client.send, client.cache)
        self._connection = client.connections
        client.hooks.append(self._on_message)
        if client.mirror.scene:
            self._on_message(client.mirror.scene)

    @property
    def error(self) -> str:
        """Why the present scene's assets cannot be had. The next Scene clears it."""
        return self._fetcher.error

    @property
    def ready(self) -> bool:
        """Whether `read` can give every asset of the present scene."""
        return self._client.mirror.scene is not None and self._fetcher.done

    @property
    def total_bytes(self) -> int:
        return self._fetcher.total_bytes

    @property
    def done_bytes(self) -> int:
        return self._fetcher.done_bytes

    @property
    def progress(self) -> float:
        """From 0 to 1."""
        return self.done_bytes / self.total_bytes if self.total_bytes else float(self.ready)

    def read(self, digest: str) -> bytes:
        """The verified bytes of an asset of the present scene. Raises KeyError if they are not here."""
        return self._fetcher.complete[digest]

    async def wait(self) -> None:
        """Until `ready`. Raises GridholdError with the `error`."""
        await self._client.until(lambda: self.ready or self.error)
        if self.error:
            raise GridholdError(self.error)

    def _on_message(self, message: AnyMessage | Frame) -> None:
        if isinstance(message, Scene):
            if self._connection != self._client.connections:
                self._connection = self._client.connections
                self._fetcher.reconnected()
            self._fetcher.want(message.assets)
        elif isinstance(message, Piece):
            self._fetcher.take(message)
