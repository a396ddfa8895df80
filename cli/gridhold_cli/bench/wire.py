"""The least that a real client is. The client library decodes all that it sees, which costs more than serving it."""

import asyncio
import base64
import os
import ssl
from typing import Self, cast

from websockets.frames import Frame, Opcode

from gridhold_shared.codec import decode_message, encode
from gridhold_shared.messages import Goodbye, SceneHead, Welcome
from gridhold_shared.requests import Hello

ANSWER_SECONDS = 60
_MSGPACK_MAPS = {*range(0x80, 0x90), 0xDE, 0xDF}  # the first byte of every message but a frame


def masked(payload: bytes, opcode: Opcode = Opcode.BINARY) -> bytes:
    return Frame(opcode, payload).serialize(mask=True)


def upgrade_request(*headers: str) -> bytes:
    key = base64.b64encode(os.urandom(16)).decode()
    usual = "Host: localhost", "Upgrade: websocket", "Connection: Upgrade", "Sec-WebSocket-Version: 13"
    return "\r\n".join(["GET / HTTP/1.1", *usual, f"Sec-WebSocket-Key: {key}", *headers, "", ""]).encode()


class Wire(asyncio.Protocol):
    """A WebSocket to a server on loopback. It counts frames' bytes, and leaves reading them to `take_frame`."""

    def __init__(self) -> None:
        self.received_bytes = 0  # WebSocket payload
        self.welcome: Welcome | None = None
        self.goodbye: Goodbye | None = None
        # Each of these is also set when the connection ends.
        self.upgraded, self.placed, self.ended = asyncio.Event(), asyncio.Event(), asyncio.Event()
        self._unread = b""
        self._in_handshake = True

    async def open(self, port: int, tls: ssl.SSLContext | None = None) -> Self:
        await asyncio.get_running_loop().create_connection(lambda: self, "127.0.0.1", port, ssl=tls)
        self.transport.write(upgrade_request())
        await asyncio.wait_for(self.upgraded.wait(), ANSWER_SECONDS)
        return self

    async def enter(self, hello: Hello) -> bool:
        """True once the player is in a zone."""
        self.send(masked(encode(hello)))
        await asyncio.wait_for(self.placed.wait(), ANSWER_SECONDS)
        return not self.ended.is_set()

    @property
    def why_ended(self) -> str:
        return self.goodbye.reason if self.goodbye else "The connection was lost."

    def send(self, data: bytes) -> None:
        if not self.transport.is_closing():
            self.transport.write(data)

    def take_frame(self, payload: bytes) -> None:
        pass

    def take_scene(self, scene: SceneHead) -> None:
        self.placed.set()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def connection_lost(self, error: Exception | None) -> None:
        for event in (self.upgraded, self.placed, self.ended):
            event.set()

    def data_received(self, data: bytes) -> None:
        data, at = self._unread + data, 0
        if self._in_handshake:
            _, blank_line, rest = data.partition(b"\r\n\r\n")
            if not blank_line:
                self._unread = data
                return
            data, self._in_handshake = rest, False
            self.upgraded.set()
        while at + 2 <= len(data):
            start, length = at + 2, data[at + 1]
            if length >= 126:
                start += 2 if length == 126 else 8
                length = int.from_bytes(data[at + 2 : start])
            if start + length > len(data):
                break
            if data[at] == 0x80 | Opcode.BINARY:
                self.received_bytes += length
                (self.take_message if data[start] in _MSGPACK_MAPS else self.take_frame)(data[start : start + length])
            at = start + length
        self._unread = data[at:]

    def take_message(self, payload: bytes) -> None:
        match decode_message(payload):
            case Welcome() as welcome:
                self.welcome = welcome
            case SceneHead() as scene:
                self.take_scene(scene)
            case Goodbye() as goodbye:
                self.goodbye = goodbye
