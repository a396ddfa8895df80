"""What stands in for sockets and threads: queues that deliver on the tick that a seed chooses."""

from collections import deque
from collections.abc import Callable
from functools import lru_cache, partial
from random import Random
from typing import Any, TypeVar

from gridhold_server.host.game import Game
from gridhold_server.net.link import pack
from gridhold_shared.codec import BadMessage, Frame, decode_message, decode_request, encode
from gridhold_shared.messages import AnyMessage, Belongings, Catalogue, Chart, Goodbye, SceneHead
from gridhold_shared.requests import Request
from gridhold_shared.scenes import assemble, unpack_part
from gridhold_shared.translation import AS_WRITTEN

Result = TypeVar("Result")

_unpacked = lru_cache(64)(unpack_part)  # a client keeps them too, and unpacking costs as much as hundreds of ticks


class Delay:
    """Runs actions in order, each after a delay that now and then jumps to `burst_ticks`."""

    def __init__(self, random: Random | None = None, usual_ticks: int = 0, burst_ticks: int = 0) -> None:
        self._random, self._usual_ticks, self._burst_ticks = random or Random(0), usual_ticks, burst_ticks
        self._queue: deque[tuple[int, Callable[[], object]]] = deque()
        self._now = 0

    def put(self, action: Callable[[], object]) -> None:
        bursts = self._burst_ticks and self._random.random() < 0.01
        self._queue.append((self._now + (self._burst_ticks if bursts else self._usual_ticks), action))

    def tick(self) -> None:
        while self._queue and self._queue[0][0] <= self._now:
            self._queue.popleft()[1]()
        self._now += 1

    def clear(self) -> None:
        self._queue.clear()


class VirtualWorker:
    """A job and its answer are two events, so a crash can fall between a commit and the news of it."""

    def __init__(self, delay: Delay | None = None) -> None:
        self.waiting = 0
        self.stalled = False
        self._delay = delay or Delay()

    def submit(
        self,
        job: Callable[[], Result],
        done: Callable[[Result], object],
        failed: Callable[[Exception], object],
        *,
        urgent: bool = False,
    ) -> None:
        def run() -> None:
            reply: tuple[Callable[[Any], object], object]
            try:
                reply = done, job()
            except Exception as error:
                reply = failed, error
            self._delay.put(lambda: self._report(*reply))

        self.waiting += 1
        self._delay.put(run)

    def tick(self) -> None:
        if not self.stalled:
            self._delay.tick()

    def _report(self, callback: Callable[[Any], object], result: object) -> None:
        self.waiting -= 1
        callback(result)


class Wire:
    """One connection. The game sees it as a Link; the bytes are the real ones, in both directions."""

    backlog_bytes = 0
    language = AS_WRITTEN

    def __init__(
        self,
        game: Game,
        hear: Callable[[AnyMessage | Frame], object],
        up: Delay | None = None,
        down: Delay | None = None,
        address: str = "",
    ) -> None:
        self.address, self.exempt = address or "127.0.0.1", not address
        self.private = True
        self.up, self.down = up or Delay(), down or Delay()
        self.open = True
        self.on_sent: Callable[[AnyMessage | Frame], object] = lambda _: None  # as the game hands it over
        self._game, self._hear, self._has_hung_up = game, hear, False
        self._belongings: Belongings | None = None
        self.held: list[AnyMessage | Frame | Callable[[], object]] = []
        self.session = game.accept(self)

    def send(self, request: Request) -> None:
        data = encode(request)
        self.up.put(lambda: self._arrive(data))

    def hang_up(self, *, noticed: bool = True) -> None:
        """From the client's side. Unnoticed, the server is left with a half-open connection."""
        self.down.clear()
        self._has_hung_up = True
        if noticed:
            self.up.put(self._closed)

    def tick(self) -> None:
        self.down.tick()
        self.up.tick()

    def write(self, framed: bytes) -> None:
        self.hold(framed)
        self.flush()

    def hold(self, framed: bytes) -> None:
        if self.open:
            message = self._read(framed[2 if framed[1] < 126 else 4 if framed[1] == 126 else 10 :])
            self.on_sent(message)
            self.held.append(message)

    def flush(self) -> None:
        for it in self.held:
            self.down.put(partial(self._deliver, it))
        self.held.clear()

    def once_heard(self, action: Callable[[], object]) -> None:
        """It runs when the client has all that was written or held so far, and nothing later."""
        if self.held:
            self.held.append(action)
        else:
            self.down.put(action)

    def close(self, goodbye: Goodbye) -> None:
        self.write(pack(goodbye, self.language))
        self.open = False
        self.up.put(self._closed)

    def logged_in(self) -> None:
        pass

    def _read(self, data: bytes) -> AnyMessage | Frame:
        """As a client's hooks are given it, if that client has every asset in its cache."""
        message = decode_message(data)
        assert message is not None
        if isinstance(message, SceneHead):
            assets = self._game.world.assets
            catalogue: Any = _unpacked(Catalogue, assets[message.catalogue.hash])
            chart: Any = _unpacked(Chart, assets[message.chart.hash])
            return assemble(message, catalogue, chart)
        if isinstance(message, Belongings):
            message = self._belongings = message.after(self._belongings)
        return message

    def _deliver(self, it: AnyMessage | Frame | Callable[[], object]) -> None:
        if self._has_hung_up:
            return
        if callable(it):
            it()
        else:
            self._hear(it)

    def _arrive(self, data: bytes) -> None:
        if self.open:
            try:
                self.session.receive(decode_request(data))
            except BadMessage as error:
                self.close(Goodbye(code="bad_message", reason=str(error)))

    def _closed(self) -> None:
        self.open = False
        self.session.closed()
