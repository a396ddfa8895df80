"""One client's socket, on the sans-I/O core of websockets: the message gate, and our own deadlines.

HTTP --> waiting for hello --> logging in --> playing        any of them --> closing --> gone
"""

from __future__ import annotations

import asyncio
import logging
import re
import socket
import ssl
from collections import Counter
from collections.abc import Callable
from http import HTTPStatus
from time import perf_counter
from typing import Protocol, cast

from websockets.datastructures import Headers
from websockets.frames import CloseCode, Frame, Opcode, apply_mask  # type: ignore[attr-defined]  # C where it is built
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from gridhold_server.net import addresses
from gridhold_server.net.deliveries import Deliveries
from gridhold_server.net.encryption import Encryption
from gridhold_server.net.handshake import Reception
from gridhold_server.net.limits import Bucket, Limits
from gridhold_server.net.link import Link, Receiver, pack
from gridhold_server.net.origins import Arrival
from gridhold_server.net.outlet import Outlet
from gridhold_server.net.reply import Reply
from gridhold_server.net.turns import FRAMES_PER_TURN, Turns
from gridhold_server.net.visit import Visit, VisitHooks
from gridhold_shared.codec import BadMessage, WrongVersion, decode_request
from gridhold_shared.language import Text
from gridhold_shared.messages import Goodbye, GoodbyeCode
from gridhold_shared.phrasebooks import SERVER_PLACES, engine_language
from gridhold_shared.requests import MAX_REQUEST_BYTES, Fetch
from gridhold_shared.translation import AS_WRITTEN

log = logging.getLogger("gridhold")

KERNEL_BUFFER_BYTES = 64 * 1024  # left alone, the kernel hides megabytes of a stalled reader's backlog from us
MAX_DISCARDED_BYTES = 2**20  # after a goodbye
TLS_SLICE_BYTES = 4096  # decrypted at a time, so that a flood is stopped early and not after a whole read
_WHOLE_BINARY, _MASKED, _LENGTH = 0x82, 0x80, 0x7F  # in a frame's first and second byte
_TLS_HANDSHAKE = b"\x16"
_TOO_BIG = f"A message is at most {MAX_REQUEST_BYTES} bytes."


class Gatekeeper(Protocol):
    """What a connection needs of its Listener, which keeps the limits that span connections."""

    limits: Limits
    drops: Counter[str]
    turns: Turns
    accept: Callable[[Link], Receiver]
    deliveries: Deliveries
    reception: Reception

    def opened(self, connection: Connection, peer: addresses.Address) -> None: ...
    def count_in(self, connection: Connection, peer: addresses.Address, peer_port: int, headers: Headers) -> bool: ...
    def may_have(self, size: int, arrival: Arrival, peer_port: int) -> bool: ...
    def greeted(self, connection: Connection) -> bool: ...
    def dismissed(self, connection: Connection, reason: str | None) -> None: ...
    def lost(self, connection: Connection) -> None: ...


class Connection(asyncio.Protocol):
    """Is the Link that the game gets."""

    __slots__ = (
        "__weakref__", "_awaiting_turn", "_closing", "_deadline", "_discarded_bytes", "_encryption", "_fragments",
        "_heard_at", "_limits", "_listener", "_messages", "_outlet", "_peer", "_peer_port", "_receiver", "_tls",
        "_transport", "_unread", "_visit", "_websocket", "address", "exempt", "language", "private", "write",
    )  # fmt: skip

    def __init__(self, listener: Gatekeeper, tls: ssl.SSLContext | None) -> None:
        self._listener, self._limits = listener, listener.limits
        self._tls = tls  # until the first byte shows whether the client wants it
        self._visit: Visit | None = None  # until the handshake
        self._websocket: ServerProtocol | None = None  # from then on
        self._receiver: Receiver | None = None  # from the end of the handshake
        self._unread = b""  # the beginning of a frame
        self._fragments: bytes | None = None  # the beginning of a message
        self._heard_at = now = perf_counter()
        self._encryption: Encryption | None = None
        self._messages = Bucket(self._limits.messages_per_second, self._limits.message_burst, now)
        self._deadline: float | None = now + self._limits.hello_seconds
        self._discarded_bytes = 0
        self._closing = self._awaiting_turn = False
        self.language = AS_WRITTEN
        self.address, self.exempt, self.private = "", False, False

    # The Link

    @property
    def backlog_bytes(self) -> int:
        return self._outlet.backlog_bytes

    write: Callable[[bytes], None]  # the outlet's own, which saves a call for each client in each tick

    def hold(self, framed: bytes) -> None:
        self._outlet.held += framed

    def flush(self) -> None:
        if self._outlet.held:
            self._outlet.write(b"")

    def close(self, goodbye: Goodbye) -> None:
        if self._closing:
            return
        assert self._websocket
        self._outlet.write(pack(goodbye, self.language))
        if self._websocket.state is State.OPEN:
            self._websocket.send_close(CloseCode.NORMAL_CLOSURE, goodbye.code)
        self._outlet.write(b"".join(self._websocket.data_to_send()))
        self._linger(goodbye.code)

    def logged_in(self) -> None:
        if not self._closing:
            self._deadline = None

    # The asyncio.Protocol

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        limit_bytes, self._transport = self._limits.send_buffer_bytes, cast(asyncio.Transport, transport)
        self._outlet = Outlet(self._transport, limit_bytes, lambda: self.abort("too_slow"))
        self.write = self._outlet.write
        hooks = VisitHooks(self._answer, self._upgrade, self._extend_deadline, self._linger, self.abort)
        self._visit = Visit(self._outlet, self._listener.deliveries, hooks)
        try:
            host, self._peer_port = transport.get_extra_info("peername")[:2]
            self._peer = addresses.parse(host)
            raw = transport.get_extra_info("socket")
            raw.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_BUFFER_BYTES)
            raw.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # asyncio does not, for a socket that it is given
        except (OSError, TypeError, AttributeError):  # reset before we got to it
            self.abort()
        else:
            self._listener.opened(self, self._peer)

    def data_received(self, data: bytes) -> None:
        self._heard_at = perf_counter()
        if self._tls:
            # No browser takes a self-made certificate without a warning, so the page is also served without TLS.
            if data[:1] == _TLS_HANDSHAKE or not self._listener.reception.site:
                self._encryption = self._outlet.encryption = Encryption(self._tls, self._heard_at)
            self._tls = None
        if self._closing:
            self._discarded_bytes += len(data)
            if self._discarded_bytes > MAX_DISCARDED_BYTES:
                self.abort()
        elif self._encryption:
            self._decrypt(self._encryption, data)
        else:
            self._take(data)

    def resume_writing(self) -> None:
        if self._visit:  # not from within this call: if it ends the stream, asyncio does so again, which can raise
            asyncio.get_running_loop().call_soon(self._resume_visit)

    def _resume_visit(self) -> None:
        if self._visit:
            self._visit.go_on()

    def eof_received(self) -> None:
        self._linger()  # for its deadline, as the transport would wait for ever to send a backlog

    def connection_lost(self, error: Exception | None) -> None:
        self._closing = True
        # These refer back to their owners. The server seldom looks for old cycles, so they would pile up for hours.
        self._outlet.lost()
        self._visit = None
        if self._websocket:
            self._websocket.parser.close()
        self._listener.lost(self)
        self._release()

    # Deadlines

    def check_deadlines(self, now: float) -> None:
        limits = self._limits
        if self._outlet.stalled_seconds(now) > limits.stall_seconds:
            self.abort("too_slow")
        elif self._deadline is not None and now > self._deadline:
            if self._receiver and not self._closing:
                self._refuse("too_slow", Text("Logging in took too long."))
            elif self._visit and self._visit.is_resting and not self._closing:
                self._linger()
            else:
                self.abort("handshake_timeout")
        elif self._receiver and now - self._heard_at > limits.silence_seconds:
            self._refuse(
                "too_slow",
                Text(
                    "Nothing came from your client for {seconds:g} seconds.",
                    seconds=limits.silence_seconds,
                ),
            )

    def abort(self, reason: str | None = None) -> None:
        if reason and not self._closing:
            self._listener.drops[reason] += 1
        self._closing = True
        self._outlet.abort()

    # From bytes to requests

    def _decrypt(self, encryption: Encryption, data: bytes) -> None:
        for start in range(0, len(data), TLS_SLICE_BYTES):
            try:
                plain = encryption.decrypt(data[start : start + TLS_SLICE_BYTES], self._heard_at)
            except ssl.SSLError:
                self._outlet.write_unencrypted(encryption.replies())  # the alert that says why
                self.abort("bad_tls")
                return
            self._outlet.write_unencrypted(encryption.replies())
            if plain:
                self._take(plain)
            if encryption.flooded:
                self.abort("flood")
            elif encryption.ended:
                self._linger()
            if self._closing:
                return

    def _take(self, data: bytes) -> None:
        if self._awaiting_turn:
            self._unread += data
        elif self._receiver:
            self._take_frames(self._unread + data)
        elif self._visit:
            self._visit.take(data)

    def _await_turn(self) -> None:
        self._awaiting_turn = True
        if not self._transport.is_closing():
            self._transport.pause_reading()
        self._listener.turns.wait(self._take_turn)

    def _take_turn(self) -> None:
        self._awaiting_turn = False
        self._take_frames(self._unread)
        if not (self._awaiting_turn or self._transport.is_closing()):
            self._transport.resume_reading()

    def _arrival(self, request: Request) -> Arrival:
        return Arrival(request.headers, self._peer, encrypted=self._encryption is not None)

    def _answer(self, request: Request) -> tuple[Reply | None, str | None]:
        arrival = self._arrival(request)
        reply, refusal = self._listener.reception.answer(request, arrival)
        if reply and not refusal and not self._listener.may_have(len(reply.body), arrival, self._peer_port):
            too_many = "Too many requests have come from your address. Wait a moment, then load the page again."
            return Reply.sentence(HTTPStatus.TOO_MANY_REQUESTS, too_many, Retry_After="5"), "page_flood"
        return reply, refusal

    def _extend_deadline(self) -> None:
        self._deadline = perf_counter() + self._limits.stall_seconds

    def _upgrade(self, websocket: ServerProtocol, request: Request, rest: bytes) -> None:
        if self._visit and self._visit.answered:  # a proxy may use a socket that has long been open
            self._deadline = perf_counter() + self._limits.hello_seconds
        self._visit, self._websocket = None, websocket
        self.private = self._listener.reception.origins.is_private(self._arrival(request))
        response = websocket.accept(request)
        websocket.send_response(response)
        self._flush("bad_handshake")
        if response.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
            return
        wanted = re.split("[,;]", ",".join(request.headers.get_all("Accept-Language")), maxsplit=1)[0]
        self.language = engine_language(wanted, *SERVER_PLACES)  # for a refusal before the hello is read
        try:
            admitted = self._listener.count_in(self, self._peer, self._peer_port, request.headers)
        except ValueError:
            self._refuse("bad_message", "The proxy's X-Forwarded-For or Forwarded header is not a list of addresses.")
            return
        if not admitted:
            self._refuse(
                "full",
                Text(
                    "There are already {n} connections from your address.",
                    n=self._limits.max_per_address,
                ),
            )
        elif not self._closing:
            request.headers.clear()  # which the library would keep for as long as the socket
            self._receiver = self._listener.accept(self)
            self._take_frames(rest)

    def _take_frames(self, data: bytes) -> None:
        """Cuts the stream into frames.

        Nearly every frame is one whole binary message. Those are unmasked here, as the library's parser would
        nearly double the cost of an input. All others go to it whole, and it judges them.
        """
        at, size, taken = 0, len(data), 0
        while at + 2 <= size and not self._closing:
            if taken == FRAMES_PER_TURN:
                self._await_turn()
                break
            masked, length, start = data[at + 1] & _MASKED, data[at + 1] & _LENGTH, at + 2
            if length >= 126:
                start += 2 if length == 126 else 8
                length = int.from_bytes(data[at + 2 : start])
            end = start + (4 if masked else 0) + length
            if length > MAX_REQUEST_BYTES:
                self._refuse("bad_message", _TOO_BIG)
            elif end > size:
                break
            elif not self._messages.take(self._heard_at):
                rate = self._limits.messages_per_second
                self._refuse("flood", Text("Your client sent more than {rate:g} messages a second.", rate=rate))
            elif data[at] == _WHOLE_BINARY and masked and self._fragments is None:
                self._take_message(apply_mask(data[start + 4 : end], data[start : start + 4]))
            else:
                self._take_unusual_frame(data[at:end])
            at, taken = end, taken + 1
        self._unread = b"" if self._closing else data[at:]

    def _take_unusual_frame(self, data: bytes) -> None:
        websocket = self._websocket
        assert websocket
        websocket.receive_data(data)
        for frame in cast(list[Frame], websocket.events_received()):
            if frame.opcode is Opcode.TEXT:
                self._refuse("bad_message", "Messages must be binary (msgpack), not text.")
            elif frame.opcode is Opcode.BINARY or frame.opcode is Opcode.CONT:
                payload = (self._fragments or b"") + frame.data
                self._fragments = None if frame.fin else payload
                if frame.fin:
                    self._take_message(payload)
        if websocket.parser_exc:
            too_big = websocket.close_sent and websocket.close_sent.code == CloseCode.MESSAGE_TOO_BIG
            self._refuse("bad_message", _TOO_BIG if too_big else "That is not a valid WebSocket frame.")
        self._flush()

    def _take_message(self, payload: bytes) -> None:
        assert self._receiver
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
            self._refuse("bad_message", Text("The server could not handle that message."))

    # Ending

    def _refuse(self, code: GoodbyeCode, reason: str) -> None:
        self.close(Goodbye(code=code, reason=reason))

    def _flush(self, reason: str | None = None) -> None:
        assert self._websocket
        for data in self._websocket.data_to_send():
            if data:
                self._outlet.write(data)
            else:  # the protocol's way to say that it is over
                self._linger(reason)

    def _linger(self, reason: str | None = None) -> None:
        """Keeps the socket a moment longer, as closing it with data unread would reset it and lose our last words."""
        if self._closing:
            return
        self._closing, self._deadline = True, perf_counter() + self._limits.goodbye_seconds
        asyncio.get_running_loop().call_soon(self._release)
        self._outlet.end()
        self._listener.dismissed(self, reason)

    def _release(self) -> None:
        receiver, self._receiver = self._receiver, None
        if receiver:
            receiver.closed()
