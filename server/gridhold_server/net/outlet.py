"""The sending half of a socket."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from gridhold_server.net.encryption import Encryption


class Outlet:
    """Never waits and never raises. It calls `overflowed` when more than `limit_bytes` are waiting to be read."""

    __slots__ = (
        "_limit_bytes", "_moved_at", "_overflowed", "_sent", "_transport", "_written", "encryption", "held", "open",
    )  # fmt: skip

    def __init__(self, transport: asyncio.Transport, limit_bytes: int, overflowed: Callable[[], object]) -> None:
        self._transport = transport
        self.encryption: Encryption | None = None
        self._limit_bytes, self._overflowed = limit_bytes, overflowed
        self._written = self._sent = 0
        self._moved_at: float | None = None
        self.open = True
        self.held = b""  # to go before the next write, in the same call
        transport.set_write_buffer_limits(high=0)  # or uvloop would put off small writes until the tick is over

    @property
    def backlog_bytes(self) -> int:
        return self._transport.get_write_buffer_size() if self.open else 0

    def write(self, data: bytes) -> None:
        """Runs once for each client in each tick."""
        if self.held:
            data, self.held = self.held + data, b""
        if self.open:
            transport = self._transport
            try:
                transport.write(self.encryption.encrypt(data) if self.encryption else data)
            except (RuntimeError, OSError):  # uvloop has closed the socket and is about to say so, or TLS has ended
                self.abort()
            else:
                if backlog := transport.get_write_buffer_size():
                    self._written += len(data)  # what went at once cannot have stalled
                    if backlog > self._limit_bytes:
                        self._overflowed()

    def write_unencrypted(self, data: bytes) -> None:
        if data and self.open and not self._transport.is_closing():
            self._transport.write(data)

    def stalled_seconds(self, now: float) -> float:
        """For how long data has waited with none of it read, as far as the calls of this method have seen."""
        backlog = self.backlog_bytes
        if self._moved_at is None or not backlog or self._written - backlog > self._sent:
            self._moved_at = now
        self._sent = self._written - backlog
        return now - self._moved_at

    def end(self) -> None:
        """After what was written. The socket can still be read."""
        if self.open:
            self.write_unencrypted(self.encryption.farewell() if self.encryption else b"")
            self.open = False
            with suppress(OSError, RuntimeError):
                self._transport.write_eof()

    def lost(self) -> None:
        self.open, self._overflowed = False, lambda: None

    def abort(self) -> None:
        self.open = False
        self._transport.abort()
