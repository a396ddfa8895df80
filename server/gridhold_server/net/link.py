"""The seam between the game and its clients. A socket stands behind it, or in a simulation a queue."""

import struct
from bisect import bisect_left
from collections.abc import Iterable
from typing import Protocol

from gridhold_shared.codec import encode
from gridhold_shared.messages import Goodbye, WireMessage
from gridhold_shared.requests import AnyRequest
from gridhold_shared.translation import AS_WRITTEN, Language

_MEDIUM_HEADER, _LONG_HEADER = struct.Struct("!BBH").pack, struct.Struct("!BBQ").pack
_SHORT_HEADERS = [bytes((0x82, length)) for length in range(126)]


class Link(Protocol):
    address: str  # what limits per address count it under
    exempt: bool
    language: Language  # that its player reads
    private: bool  # nobody on the network can read it

    @property
    def backlog_bytes(self) -> int: ...

    def write(self, framed: bytes) -> None:
        """Never waits and never raises. What is held goes first."""

    def hold(self, framed: bytes) -> None:
        """Until the next `write`, `flush` or `close`. It is for the Outbox, which sees that one comes."""

    def flush(self) -> None: ...

    def close(self, goodbye: Goodbye) -> None: ...

    def logged_in(self) -> None: ...


class Receiver(Protocol):
    def receive(self, request: AnyRequest) -> None: ...

    def closed(self) -> None:
        """Called once, whichever side ended the link, and never from inside `write` or `close`."""


def framed(payload: bytes) -> bytes:
    """A binary WebSocket message. A server's are not masked, so the same bytes can go to any number of clients."""
    length = len(payload)
    if length < 126:
        return _SHORT_HEADERS[length] + payload
    return (_MEDIUM_HEADER(0x82, 126, length) if length < 65536 else _LONG_HEADER(0x82, 127, length)) + payload


def pack(message: WireMessage, language: Language = AS_WRITTEN) -> bytes:
    return framed(encode(message, language=language))


def payload_bytes(frames: Iterable[bytes]) -> int:
    lengths = sorted(map(len, frames))
    medium, long = (len(lengths) - bisect_left(lengths, least) for least in (128, 65540))
    return sum(lengths) - 2 * len(lengths) - 2 * medium - 6 * long
