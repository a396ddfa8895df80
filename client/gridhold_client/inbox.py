"""From one connection's bytes to what a mirror takes: a scene's head waits for its assets, and the rest waits for it.

The clients of a process share what is parsed, and only one of them at a time fetches an asset.
"""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Lock
from typing import Final, Generic

from gridhold_client.fetching import GONE, Cache, Fetcher
from gridhold_shared.codec import Frame, decode_message
from gridhold_shared.messages import AnyMessage, Catalogue, Chart, Gizmos, Goodbye, Piece, Pong, SceneHead
from gridhold_shared.panels import Panel
from gridhold_shared.requests import Fetch
from gridhold_shared.scenes import Part, assemble, unpack_part

MAX_HELD_BYTES: Final = 32 * 2**20


class _Shelf(Generic[Part]):
    """The last few that were parsed, by hash."""

    def __init__(self, sort: type[Part], room: int) -> None:
        self._sort: type[Part] = sort
        self._room, self._lock = room, Lock()
        self.parts: dict[str, Part] = {}

    def get(self, digest: str, fetched: dict[str, bytes]) -> Part | None:
        with self._lock:
            if digest not in self.parts and digest in fetched:
                self.parts[digest] = unpack_part(self._sort, fetched[digest])
                if len(self.parts) > self._room:
                    del self.parts[next(iter(self.parts))]
            return self.parts.get(digest)


_catalogues, _charts = _Shelf(Catalogue, room=8), _Shelf(Chart, room=1024)
_claims: dict[str, Future[None]] = {}  # assets that some inbox is fetching; each ends when it stops, for any reason


class Inbox:
    def __init__(
        self, send: Callable[[Fetch], object], cache: Cache | None, wake_after: Callable[[Future[None]], object]
    ) -> None:
        """`wake_after` must see to it that some message comes once that future is done."""
        self._fetcher, self._wake_after = Fetcher(send, cache), wake_after
        self._head: SceneHead | None = None
        self._held: list[AnyMessage | Frame] = []
        self._held_bytes = 0
        self._claimed: dict[str, int] = {}  # sizes by hash
        self._awaited: set[Future[None]] = set()

    @property
    def waiting(self) -> bool:
        """The server has begun a scene that has not been given out yet."""
        return self._head is not None

    def take(self, data: bytes) -> list[AnyMessage | Frame]:
        """What is now ready, in order. Raises BadMessage, ValueError or TypeError."""
        message = decode_message(data)
        ready: list[AnyMessage | Frame] = []
        if isinstance(message, SceneHead):
            ready = self.abandon()
            self._head = message
        elif isinstance(message, Goodbye):
            return [*self.abandon(), message]
        elif message is None or (isinstance(message, Piece) and self._fetcher.take(message)):
            pass
        elif self._head is None or isinstance(message, Piece | Pong):
            ready = [message]
        else:
            self._held.append(message)
            self._held_bytes += len(data)
            if self._held_bytes > MAX_HELD_BYTES:
                raise ValueError("the scene's catalogue or chart did not arrive")
        return ready + self._advance(self._head) if self._head else ready

    def abandon(self) -> list[AnyMessage | Frame]:
        """Gives up the scene that it waits for. Returns what was held and does not depend on that."""
        return [message for message in self._finish() if not isinstance(message, list | Panel | Gizmos)]

    def _advance(self, head: SceneHead) -> list[AnyMessage | Frame]:
        fetcher = self._fetcher
        while True:
            catalogue = _catalogues.get(head.catalogue.hash, fetcher.complete)
            chart = _charts.get(head.chart.hash, fetcher.complete)
            if catalogue and chart:
                return [assemble(head, catalogue, chart), *self._finish()]
            lacking = {ref.hash: ref.size for ref, it in ((head.catalogue, catalogue), (head.chart, chart)) if not it}
            claimed = {digest: size for digest, size in lacking.items() if self._claim(digest)}
            if claimed == self._claimed:
                break
            self._keep_only(claimed)  # the cache on disk may have them, so look again
        if fetcher.error and fetcher.error != GONE:  # which means a reload, and another scene on its way
            raise ValueError("the scene's catalogue or chart is damaged or too large")
        return []

    def _claim(self, digest: str) -> bool:
        ours: Future[None] = Future()
        if digest in self._claimed or (claim := _claims.setdefault(digest, ours)) is ours:
            return True
        if claim not in self._awaited:
            self._awaited.add(claim)
            self._wake_after(claim)
        return False

    def _keep_only(self, claimed: dict[str, int]) -> None:
        for digest in self._claimed.keys() - claimed.keys():
            _claims.pop(digest).set_result(None)
        self._claimed = claimed
        self._fetcher.want(claimed)

    def _finish(self) -> list[AnyMessage | Frame]:
        held, self._held, self._held_bytes, self._head = self._held, [], 0, None
        self._awaited.clear()
        self._keep_only({})
        return held
