"""A socket for as long as it speaks HTTP: any number of requests, of which the last may ask for a WebSocket."""

import logging
from collections.abc import Callable
from typing import NamedTuple, cast

from websockets.http11 import Request
from websockets.server import ServerProtocol

from gridhold_server.net.deliveries import SLICE_BYTES, Deliveries
from gridhold_server.net.handshake import MAX_HANDSHAKE_BYTES
from gridhold_server.net.outlet import Outlet
from gridhold_server.net.reply import Reply
from gridhold_shared.requests import MAX_REQUEST_BYTES

_quiet_log = logging.Logger("websockets", logging.CRITICAL)  # its debug level would print passwords


class VisitHooks(NamedTuple):
    answer: Callable[[Request], tuple[Reply | None, str | None]]  # as a Reception does
    upgrade: Callable[[ServerProtocol, Request, bytes], None]  # with what came after the request
    progressed: Callable[[], None]  # a slice was sent
    end: Callable[[str | None], None]
    abort: Callable[[str], None]


class Visit:
    def __init__(self, outlet: Outlet, deliveries: Deliveries, hooks: VisitHooks) -> None:
        self._outlet, self._deliveries, self._hooks = outlet, deliveries, hooks
        self._unread = b""
        self._unsent = memoryview(b"")
        self._refusal: str | None = None
        self.answered = self._queued = self._last = False

    @property
    def is_resting(self) -> bool:
        """It has had all that it asked for."""
        return self.answered and not (self._unread or self._unsent or self._outlet.backlog_bytes)

    def take(self, data: bytes) -> None:
        self._unread += data
        head, blank_line, _ = self._unread.partition(b"\r\n\r\n")
        too_long = len(self._unread if self.answered else head) > MAX_HANDSHAKE_BYTES
        if too_long or not self._unread[:1].isalpha():  # such as TLS, whose client would wait in vain
            self._hooks.abort("bad_handshake")
        elif self.answered:
            self.go_on()
        elif blank_line:  # at once, so that players and health checks never queue behind the page
            self._read_request()

    def go_on(self) -> None:
        """Also for when the socket has taken what was waiting."""
        if self._queued or self._outlet.backlog_bytes:
            return
        if self._last and not self._unsent:  # not sooner, as a socket that is closing has little time left
            self._hooks.end(self._refusal)
        elif self._unsent or b"\r\n\r\n" in self._unread:
            self._queued = True
            self._deliveries.wait(self._take_turn)

    def _take_turn(self) -> None:
        self._queued = False
        if self._outlet.open and self._unsent:
            self._send_slice()
        elif self._outlet.open:
            self._read_request()

    def _read_request(self) -> None:
        head, blank_line, self._unread = self._unread.partition(b"\r\n\r\n")
        websocket = ServerProtocol(max_size=MAX_REQUEST_BYTES, logger=_quiet_log)
        websocket.receive_data(head + blank_line)
        request = cast(Request | None, next(iter(websocket.events_received()), None))
        reply, self._refusal = self._hooks.answer(request) if request else (_NOT_HTTP, "bad_handshake")
        if request and reply is None:
            rest, self._unread = self._unread, b""
            self._hooks.upgrade(websocket, request, rest)
            return
        assert reply
        websocket.parser.close()  # which refers back to it
        if len(self._unread) > MAX_HANDSHAKE_BYTES:
            self._hooks.abort("bad_handshake")
            return
        body = b"" if request and request.method == "HEAD" else reply.body
        self.answered, self._last = True, not (request and reply.status in (200, 404) and _wants_more(request))
        self._outlet.write(reply.head(last=self._last) + body[:SLICE_BYTES])
        self._unsent = memoryview(body)[SLICE_BYTES:]
        self._sent()

    def _send_slice(self) -> None:
        self._outlet.write(bytes(self._unsent[:SLICE_BYTES]))
        self._unsent = self._unsent[SLICE_BYTES:]
        self._sent()

    def _sent(self) -> None:
        self._hooks.progressed()
        self.go_on()


_NOT_HTTP = Reply.sentence(400, "That is not a request that this server understands.")


def _wants_more(request: Request) -> bool:
    closes = "close" in ",".join(request.headers.get_all("Connection")).lower()
    return request.protocol == "HTTP/1.1" and not closes and not request.path.startswith("/healthz")
