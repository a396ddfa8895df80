"""One client's socket, on the sans-I/O core of websockets: the handshake, the message gate, and our own deadlines."""

from __future__ import annotations

import asyncio
import logging
import socket
from contextlib import suppress
from http import HTTPStatus
from time import monotonic
from typing import TYPE_CHECKING, cast

from websockets.exceptions import PayloadTooBig
from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol
from websockets.typing import Origin

from gridhold_server.net import addresses
from gridhold_server.net.limits import Bucket
from gridhold_server.net.link import Receiver, pack
from gridhold_shared.codec import BadMessage, WrongVersion, decode_request
from gridhold_shared.messages import Goodbye, GoodbyeCode
from gridhold_shared.requests import MAX_REQUEST_BYTES, Fetch

if TYPE_CHECKING:
    from gridhold_server.net.listener import Listener

log = logging.getLogger("gridhold")
_quiet_log = logging.Logger("websockets", logging.CRITICAL)  # its debug level would print passwords

KERNEL_BUFFER_BYTES = 64 * 1024  # left alone, the kernel hides megabytes of a stalled reader's backlog from us
MAX_HANDSHAKE_BYTES = 8 * 1024
SLICE_BYTES = 512  # parsed at a time, so that a flood is stopped after a few messages and not after a whole read
MAX_DISCARDED_BYTES = 2**20


class Connection(asyncio.Protocol):
    def __init__(self, listener: Listener) -> None:
        self._listener, self._limits = listener, listener.limits
        origins = [None, *map(Origin, self._limits.origins)]
        self._websocket = ServerProtocol(origins=origins, max_size=MAX_REQUEST_BYTES, logger=_quiet_log)
        self._receiver: Receiver | None = None
        self._fragments = b""
        self._heard_at = now = monotonic()
        self._messages = Bucket(self._limits.messages_per_second, self._limits.message_burst, now)
        self._deadline: float | None = now + self._limits.hello_seconds
        self._unparsed_bytes = 0  # of the handshake, or thrown away after a goodbye
        self._congested = self._closing = False
        self._backlog, self._drained_at = 0, now
        self.address, self.exempt = "", False

    # The Link

    @property
    def backlog_bytes(self) -> int:
        return 0 if self._closing else self._transport.get_write_buffer_size()

    def write(self, framed: bytes) -> None:
        if self._closing:
            return
        try:
            self._transport.write(framed)
        except RuntimeError:  # uvloop has closed the socket and is about to tell us
            self._closing = True
        if self._congested:
            self._backlog += len(framed)
            if self.backlog_bytes > self._limits.send_buffer_bytes:
                self.abort("too_slow")

    def close(self, goodbye: Goodbye) -> None:
        """Keeps the socket a moment longer, as closing it with data unread would reset it and lose the goodbye."""
        if self._closing:
            return
        self._listener.drops[goodbye.code] += 1
        self.write(pack(goodbye))
        if self._websocket.state is State.OPEN:
            self._websocket.send_close(CloseCode.NORMAL_CLOSURE, goodbye.code)
        self._flush()
        self._linger()

    def logged_in(self) -> None:
        self._deadline = None

    # The asyncio.Protocol

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        try:
            self._peer = addresses.parse(transport.get_extra_info("peername")[0])
            transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_BUFFER_BYTES)
        except (OSError, TypeError, AttributeError):  # reset before we got to it
            self.abort()
            return
        # With no high-water mark, each write goes to the kernel at once, and any backlog at all is reported.
        self._transport.set_write_buffer_limits(high=0)
        self._listener.opened(self, self._peer)

    def connection_lost(self, error: Exception | None) -> None:
        self._closing = True
        self._listener.lost(self)
        self._release()

    def pause_writing(self) -> None:
        self._congested, self._backlog, self._drained_at = True, 0, monotonic()

    def resume_writing(self) -> None:
        self._congested = False

    def data_received(self, data: bytes) -> None:
        self._heard_at = monotonic()
        if self._receiver is None or self._closing:
            self._unparsed_bytes += len(data)
            if self._unparsed_bytes > (MAX_DISCARDED_BYTES if self._closing else MAX_HANDSHAKE_BYTES):
                self.abort(None if self._closing else "bad_handshake")
        for start in range(0, len(data), SLICE_BYTES):
            if self._closing:
                return
            self._parse(data[start : start + SLICE_BYTES])

    # Deadlines

    def check_deadlines(self, now: float) -> None:
        backlog = self.backlog_bytes if self._congested else 0
        if not backlog or backlog < self._backlog:
            self._drained_at = now
        self._backlog = backlog
        if now - self._drained_at > self._limits.stall_seconds:
            self.abort("too_slow")
        elif self._deadline is not None and now > self._deadline:
            if self._receiver and not self._closing:
                self._refuse("too_slow", "Logging in took too long.")
            else:
                self.abort(None if self._closing else "handshake_timeout")
        elif now - self._heard_at > self._limits.silence_seconds:
            self._refuse("too_slow", f"Nothing came from your client for {self._limits.silence_seconds:g} seconds.")

    def abort(self, reason: str | None = None) -> None:
        if reason and not self._closing:
            self._listener.drops[reason] += 1
        self._closing = True
        self._transport.abort()

    def _parse(self, data: bytes) -> None:
        websocket = self._websocket
        websocket.receive_data(data)
        for event in websocket.events_received():
            if self._closing:
                return
            if isinstance(event, Request):
                self._answer(event)
            else:
                self._take_frame(cast(Frame, event))
        if isinstance(websocket.parser_exc, PayloadTooBig):
            self._refuse("bad_message", f"A message is at most {MAX_REQUEST_BYTES} bytes.")
        elif websocket.parser_exc and self._receiver:
            self._refuse("bad_message", "That is not a valid WebSocket frame.")
        elif websocket.writes:
            self._flush()

    def _answer(self, request: Request) -> None:
        response = self._respond(request)
        self._websocket.send_response(response)
        self._flush()
        if response.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
            return
        try:
            client = addresses.client_behind(self._peer, request.headers.get_all("X-Forwarded-For"), self._limits)
        except ValueError:
            self._refuse("bad_message", "The proxy's X-Forwarded-For header is not a list of addresses.")
            return
        if self._listener.count_in(self, client):
            self._receiver = self._listener.accept(self)
        else:
            self._refuse("full", f"There are already {self._limits.max_per_address} connections from your address.")

    def _respond(self, request: Request) -> Response:
        if request.path.partition("?")[0] == "/healthz":
            healthy = self._listener.is_healthy()
            return self._websocket.reject(*((200, "ok\n") if healthy else (503, "The game is not running.\n")))
        if "Upgrade" not in request.headers:
            return self._websocket.reject(426, "This is a Gridhold server. Join it with: gridhold play URL\n")
        response = self._websocket.accept(request)
        if response.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
            self._listener.drops["origin" if response.status_code == HTTPStatus.FORBIDDEN else "bad_handshake"] += 1
        return response

    def _take_frame(self, frame: Frame) -> None:
        if not self._messages.take(self._heard_at):
            self._refuse("flood", f"Your client sent more than {self._limits.messages_per_second:g} messages a second.")
        elif frame.opcode is Opcode.TEXT:
            self._refuse("bad_message", "Messages must be binary (msgpack), not text.")
        elif frame.opcode is Opcode.BINARY or frame.opcode is Opcode.CONT:
            self._fragments += frame.data
            if frame.fin:
                payload, self._fragments = self._fragments, b""
                self._take_message(payload)

    def _take_message(self, payload: bytes) -> None:
        if self._receiver is None:
            return
        try:
            request = decode_request(payload)
            if self._deadline is not None and self._listener.greeted(self):
                self._deadline = self._heard_at + self._limits.login_seconds
            if type(request) is Fetch:
                self._messages.tokens += 1  # downloads have a limit of their own
            self._receiver.receive(request)
        except BadMessage as error:
            self._refuse("version" if isinstance(error, WrongVersion) else "bad_message", str(error))
        except Exception:
            log.exception("A message could not be handled, so its sender is dropped")
            self._refuse("bad_message", "The server could not handle that message.")

    def _refuse(self, code: GoodbyeCode, reason: str) -> None:
        self.close(Goodbye(code=code, reason=reason))

    def _flush(self) -> None:
        for data in self._websocket.data_to_send():
            if data:
                self.write(data)
            else:  # the protocol's way to say that it is over
                self._linger()

    def _linger(self) -> None:
        if self._closing:
            return
        self._closing, self._deadline, self._unparsed_bytes = True, monotonic() + self._limits.goodbye_seconds, 0
        asyncio.get_running_loop().call_soon(self._release)
        with suppress(OSError, RuntimeError):
            if self._transport.can_write_eof():
                self._transport.write_eof()
            else:
                self._transport.close()  # TLS has no half-close, but waits for the other side's close itself

    def _release(self) -> None:
        receiver, self._receiver = self._receiver, None
        if receiver:
            receiver.closed()
