"""TLS on a socket that is already accepted.

The event loops' own TLS tells us of a socket only after its handshake, so until then no limit would count it, and
gives each one a buffer of 256 KiB.
"""

import ssl
from contextlib import suppress

from gridhold_server.net.limits import Bucket

RECORD_BYTES = 16 * 1024
# Bytes that are not the client's messages. Without a limit, records that carry nothing would be a flood for free.
WRAPPING_BYTES_PER_SECOND = RECORD_BYTES
WRAPPING_BURST_BYTES = 2 * RECORD_BYTES


class Encryption:
    def __init__(self, context: ssl.SSLContext, now: float) -> None:
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._tls = context.wrap_bio(self._incoming, self._outgoing, server_side=True)
        self._wrapping = Bucket(WRAPPING_BYTES_PER_SECOND, WRAPPING_BURST_BYTES, now)
        self.ended = False  # by the other side
        self.flooded = False

    def decrypt(self, data: bytes, now: float) -> bytes:
        """Also does the handshake, so `replies` may have more to send. Raises SSLError."""
        self._incoming.write(data)
        plain = b""
        try:  # `suppress` would add three calls to every input
            while self._incoming.pending and not self.ended:
                record = self._tls.read(RECORD_BYTES)
                plain, self.ended = plain + record, not record
        except ssl.SSLWantReadError:
            pass
        self.flooded = not self._wrapping.take(now, len(data) - len(plain))
        return plain

    def encrypt(self, data: bytes) -> bytes:
        self._tls.write(data)
        return self._outgoing.read()

    def replies(self) -> bytes:
        return self._outgoing.read()

    def farewell(self) -> bytes:
        with suppress(ssl.SSLError):  # it would like to read the other side's, which we do not wait for
            self._tls.unwrap()
        return self._outgoing.read()
