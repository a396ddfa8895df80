"""One WebSocket to a server: opening it safely, and adding delay to it on request."""

import asyncio
import contextlib
import errno
import hashlib
import random
import socket
import ssl
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, Final, Literal

import truststore
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from gridhold_client.address import Address
from gridhold_shared.errors import GridholdError
from gridhold_shared.language import Text
from gridhold_shared.messages import GoodbyeCode
from gridhold_shared.requests import SOURCE_PORT_HEADER
from gridhold_shared.text import printable
from gridhold_shared.translation import tidy_tag

MAX_MESSAGE_BYTES: Final = 16 * 2**20
OPEN_TIMEOUT_S: Final = 10
CLOSE_TIMEOUT_S: Final = 1

# The server's reasons, and the client's own: "left" is a call of `close`, and "insecure" a secret that was not sent.
Code = GoodbyeCode | Literal["unreachable", "lost", "certificate", "insecure", "protocol", "left"]


class Disconnected(GridholdError):
    """A connection was refused or has ended. Its text is a sentence for the player."""

    def __init__(self, code: Code, reason: str) -> None:
        super().__init__(reason)
        self.code: Code = code


@dataclass(frozen=True, slots=True)
class Lag:
    """Added to every round trip, half each way: `lag_ms`, and at random up to `jitter_ms` more."""

    lag_ms: float = 0
    jitter_ms: float = 0

    def one_way_s(self) -> float:
        return (self.lag_ms + random.uniform(0, self.jitter_ms)) / 2000


class _DelayLine:
    """A queue whose items come out late, and in order, as over TCP. None marks the end."""

    def __init__(self, lag: Lag) -> None:
        self._lag = lag
        self._items: asyncio.Queue[tuple[float, bytes | None]] = asyncio.Queue()

    def put(self, data: bytes | None) -> None:
        self._items.put_nowait((time.perf_counter() + self._lag.one_way_s(), data))

    async def get(self) -> bytes | None:
        due, data = await self._items.get()
        if (wait_s := due - time.perf_counter()) > 0:
            await asyncio.sleep(wait_s)
        return data


class Connection:
    """Carries encoded messages. It knows nothing of what they mean."""

    def __init__(self, websocket: ClientConnection, lag: Lag) -> None:
        self._websocket = websocket
        self._outgoing = _DelayLine(lag)
        self._incoming = None if lag == Lag() else _DelayLine(lag)
        self._writer = asyncio.create_task(self._write())
        self._reader = asyncio.create_task(self._read_ahead(self._incoming.put)) if self._incoming else None

    @classmethod
    async def open(cls, address: Address, lag: Lag, language: str = "") -> "Connection":
        """Raises Disconnected, with the cause and the cure."""
        try:
            websocket = await connect(
                address.socket_url,
                ssl=tls_context(pinned=bool(address.fingerprint)) if address.secure else None,
                create_connection=_checking(address),
                proxy=None if address.loopback else True,
                additional_headers={"Accept-Language": tag} if (tag := tidy_tag(language)) else None,
                compression=None,
                ping_interval=None,  # the protocol's own Ping measures the whole way to the game and back
                max_size=MAX_MESSAGE_BYTES,
                open_timeout=OPEN_TIMEOUT_S,
                close_timeout=CLOSE_TIMEOUT_S,
            )
        except (OSError, EOFError, ImportError, WebSocketException) as error:  # ImportError: a SOCKS proxy is set
            raise _explain(address, error) from None
        return cls(websocket, lag)

    def send(self, data: bytes) -> None:
        self._outgoing.put(data)

    async def receive(self) -> bytes | None:
        """The next message, or None once the connection has ended."""
        return await (self._incoming.get() if self._incoming else self._read())

    def abort(self) -> None:
        """Ends it at once, without waiting for a peer that may be gone."""
        self._writer.cancel()
        self._websocket.transport.abort()

    async def close(self) -> None:
        """Ends it after what was sent has left."""
        self._outgoing.put(None)
        try:
            await asyncio.wait([self._writer], timeout=CLOSE_TIMEOUT_S)
        finally:
            self.abort()

    async def _read(self) -> bytes | None:
        try:
            return await self._websocket.recv(decode=False)
        except ConnectionClosed:
            return None

    async def _read_ahead(self, put: Callable[[bytes | None], None]) -> None:
        while (data := await self._read()) is not None:
            put(data)
        put(None)

    async def _write(self) -> None:
        with contextlib.suppress(ConnectionClosed):
            while (data := await self._outgoing.get()) is not None:
                await self._websocket.send(data)
            await self._websocket.close()


@cache
def tls_context(*, pinned: bool) -> ssl.SSLContext:
    if not pinned:
        return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE  # the fingerprint takes their place
    return context


def _checking(address: Address) -> type[ClientConnection]:
    class CheckedConnection(ClientConnection):
        async def handshake(self, additional_headers: Any = None, *args: Any, **kwargs: Any) -> None:
            """Runs between the TLS handshake and the first byte of HTTP."""
            if address.fingerprint:
                certificate = self.transport.get_extra_info("ssl_object").getpeercert(binary_form=True)
                if hashlib.sha256(certificate or b"").hexdigest() != address.fingerprint:
                    raise Disconnected(
                        "certificate",
                        Text(
                            "The certificate of {place} does not match the fingerprint in the URL, so it may be "
                            "another server. Nothing was sent. Ask its operator for the current URL.",
                            place=address.place,
                        ),
                    )
            try:
                headers = {SOURCE_PORT_HEADER: str(self.local_address[1]), **(additional_headers or {})}
                await super().handshake(headers, *args, **kwargs)
            except InvalidStatus as error:
                # Raised as our own error so that no redirect is followed: it could lead a password anywhere.
                raise _explain(address, error) from None

    return CheckedConnection


def _explain(address: Address, error: Exception) -> Disconnected:
    place = address.place
    match error:
        case ssl.SSLCertVerificationError():
            return Disconnected(
                "certificate",
                Text(
                    "This computer does not trust the certificate of {place}. Use the whole URL that the server "
                    "printed, with its #sha256= part.",
                    place=place,
                ),
            )
        case InvalidStatus(response=response) if response.status_code in (429, 503):
            return Disconnected(
                "busy", Text("{place} takes no more connections at the moment. Try again shortly.", place=place)
            )
        case InvalidStatus(response=response):
            reason = Text(
                "{place} answered with HTTP status {status_code}, not with a game. Check the URL.",
                place=place,
                status_code=response.status_code,
            )
        case socket.gaierror():
            reason = Text("The name {host} was not found. Check the address and your network.", host=address.host)
        case TimeoutError():
            reason = Text(
                "{place} did not answer. Check the address, your network and the server's firewall.", place=place
            )
        case ssl.SSLError() | ConnectionResetError() if address.secure:
            reason = Text(
                "{place} did not complete a TLS handshake. If it serves plain WebSockets, use ws://.", place=place
            )
        case WebSocketException() | EOFError() | ConnectionResetError():
            reason = Text(
                "{place} did not answer as a game server. If it uses TLS, use the wss:// URL that it printed.",
                place=place,
            )
        case OSError(errno=errno.EMFILE):
            reason = Text("This process may open no more connections. Raise its limit on open files (ulimit -n).")
        case ImportError():
            reason = Text("The proxy in your settings cannot be used: {error}.", error=printable(str(error)))
        case _:
            reason = Text("Nothing answers at {place}. Check the address, and that the server is running.", place=place)
    return Disconnected("unreachable", reason)
