"""The listening socket, and the limits that span connections."""

import asyncio
import errno
import socket
import ssl
from collections import Counter
from collections.abc import Callable
from time import monotonic

from gridhold_server.net import addresses
from gridhold_server.net.connection import Connection
from gridhold_server.net.limits import Limits
from gridhold_server.net.link import Link, Receiver
from gridhold_shared.errors import GridholdError

SWEEP_SECONDS = 0.5
BACKLOG = 1024


def bind(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=BACKLOG, dualstack_ipv6=host == "::")
    except OSError as error:
        raise cannot_listen(error, host, port) from None


def cannot_listen(error: OSError, host: str, port: int, option: str = "--") -> GridholdError:
    """`option` is what the names of the host and port options begin with."""
    if error.errno == errno.EADDRINUSE:
        return GridholdError(f"Port {port} is in use: stop what is using it, or choose another with {option}port.")
    reason = str(error.strerror).partition(" (")[0]
    return GridholdError(f"Cannot listen on {host} port {port}: {reason}. Check {option}host and {option}port.")


class Listener:
    def __init__(self, limits: Limits, accept: Callable[[Link], Receiver], is_healthy: Callable[[], bool]) -> None:
        self.limits, self.accept, self.is_healthy = limits, accept, is_healthy
        self.connections: dict[Connection, str | None] = {}  # with the address that each is counted under
        self.drops: Counter[str] = Counter()  # by reason
        self._silent: dict[Connection, None] = {}  # that have not said hello, oldest first
        self._per_address: Counter[str] = Counter()
        self._server: asyncio.Server | None = None

    async def start(self, listening: socket.socket, tls: ssl.SSLContext | None) -> None:
        self._server = await asyncio.get_running_loop().create_server(
            lambda: Connection(self),
            sock=listening,
            backlog=BACKLOG,
            ssl=tls,
            ssl_handshake_timeout=self.limits.hello_seconds if tls else None,
            ssl_shutdown_timeout=self.limits.goodbye_seconds if tls else None,
        )
        self._sweep()

    def stop_accepting(self) -> None:
        if self._server:
            self._server.close()

    def close(self) -> None:
        self.stop_accepting()
        self._server = None
        for connection in list(self.connections):
            connection.abort()

    def opened(self, connection: Connection, peer: addresses.Address) -> None:
        self.connections[connection] = self._silent[connection] = None
        if len(self._silent) > self.limits.max_handshakes:
            oldest = next(iter(self._silent))
            del self._silent[oldest]
            oldest.abort("too_many_handshakes")
        # Sockets count from their first moment. A few over the limit get as far as being told why they are refused.
        is_proxy = addresses.is_among(peer, self.limits.trusted_proxies)
        if not is_proxy and self._count(connection, peer) > 2 * self.limits.max_per_address:
            connection.abort("too_many_from_address")

    def count_in(self, connection: Connection, client: addresses.Address) -> bool:
        """Once the handshake has shown who is behind a proxy. False if that address has too many connections."""
        return self._count(connection, client) <= self.limits.max_per_address

    def greeted(self, connection: Connection) -> bool:
        """True the first time."""
        was_silent = connection in self._silent
        self._silent.pop(connection, None)
        return was_silent

    def lost(self, connection: Connection) -> None:
        self._uncount(connection)
        self.connections.pop(connection, None)
        self._silent.pop(connection, None)

    def _count(self, connection: Connection, address: addresses.Address) -> int:
        self._uncount(connection)
        connection.address, connection.exempt = addresses.counted_as(address), addresses.is_exempt(address, self.limits)
        if connection.exempt:
            return 0
        self.connections[connection] = connection.address
        self._per_address[connection.address] += 1
        return self._per_address[connection.address]

    def _uncount(self, connection: Connection) -> None:
        if address := self.connections.get(connection):
            self.connections[connection] = None
            self._per_address[address] -= 1
            if not self._per_address[address]:
                del self._per_address[address]

    def _sweep(self) -> None:
        if self._server:
            asyncio.get_running_loop().call_later(SWEEP_SECONDS, self._sweep)
            now = monotonic()
            for connection in list(self.connections):
                connection.check_deadlines(now)
