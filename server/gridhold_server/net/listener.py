"""The listening socket, and the limits that span connections."""

import asyncio
import errno
import logging
import socket
import ssl
from collections import Counter
from collections.abc import Callable
from time import perf_counter

from websockets.datastructures import Headers

from gridhold_server.net import addresses, forwarding
from gridhold_server.net.accepting import start_accepting
from gridhold_server.net.connection import Connection
from gridhold_server.net.deliveries import Deliveries
from gridhold_server.net.handshake import Reception
from gridhold_server.net.limits import Limits
from gridhold_server.net.link import Link, Receiver
from gridhold_server.net.origins import Arrival
from gridhold_server.net.turns import Turns
from gridhold_shared.errors import GridholdError

log = logging.getLogger("gridhold")

SWEEP_SECONDS = 0.5
BACKLOG = 1024
CROWD = 32
BROWSER_SOCKETS = 6  # that one browser opens to load a page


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


class _Tally:
    def __init__(self) -> None:
        self._addresses: dict[Connection, str] = {}
        self._counts: Counter[str] = Counter()

    def add(self, connection: Connection) -> int:
        """Gives how many its address now has."""
        self._addresses[connection] = connection.address
        self._counts[connection.address] += 1
        return self._counts[connection.address]

    def remove(self, connection: Connection) -> None:
        if address := self._addresses.pop(connection, None):
            self._counts[address] -= 1
            if not self._counts[address]:
                del self._counts[address]


class Listener:
    def __init__(self, limits: Limits, accept: Callable[[Link], Receiver], reception: Reception) -> None:
        self.limits, self.accept, self.reception = limits, accept, reception
        self.tls: ssl.SSLContext | None = None  # for the connections to come
        self.connections: dict[Connection, None] = {}
        self.drops: Counter[str] = Counter()  # by reason
        self.turns, self.deliveries = Turns(), Deliveries(limits)
        self._strangers: dict[Connection, None] = {}  # that have not said hello, or are closing; oldest first
        self._sockets, self._websockets = _Tally(), _Tally()
        self._warned_of_proxy = False
        self._port = 0
        self._stop_accepting: Callable[[], object] | None = None

    async def start(self, listening: socket.socket, tls: ssl.SSLContext | None) -> None:
        self._port, self.tls = listening.getsockname()[1], tls
        self._stop_accepting = await start_accepting(listening, lambda: Connection(self, self.tls), BACKLOG)
        self._sweep(excusable_after=0)

    def stop_accepting(self) -> None:
        if self._stop_accepting:
            self._stop_accepting()

    def close(self) -> None:
        self.stop_accepting()
        self._stop_accepting = None
        for connection in list(self.connections):
            connection.abort()

    def is_crowded_and_calm(self) -> bool:
        """Many are playing, and none is arriving, leaving or part way through a burst, which take several turns."""
        return len(self.connections) >= CROWD and not (self._strangers or self.turns.are_waiting)

    def opened(self, connection: Connection, peer: addresses.Address) -> None:
        """Sockets count from their first moment. A few over the limit get as far as being told why they are refused."""
        self.connections[connection] = None
        is_proxy = addresses.is_among(peer, self.limits.trusted_proxies)
        most = (2 + (BROWSER_SOCKETS if self.reception.site else 0)) * self.limits.max_per_address
        if not is_proxy and self._count(self._sockets, connection, peer) > most:
            connection.abort("too_many_from_address")  # and so it pushes out nobody else
        else:
            self._add_stranger(connection)

    def count_in(self, connection: Connection, peer: addresses.Address, peer_port: int, headers: Headers) -> bool:
        """Once the handshake has shown who is behind a proxy. False if that address has too many connections."""
        client = forwarding.client_of(peer, headers, self.limits)
        direct = forwarding.is_direct(headers, peer_port, self._port, self.limits)
        count = self._count(self._websockets, connection, client, direct=direct)
        is_proxy = peer.is_loopback or (not peer.is_global and ("X-Forwarded-For" in headers or "Forwarded" in headers))
        if count and is_proxy and client == peer and not self._warned_of_proxy:
            self._warned_of_proxy = True
            log.warning(
                "%s looks like a proxy or tunnel, whose players all share the limits of one address. Have it send "
                "X-Forwarded-For and name it in --trusted-proxies, or raise --max-per-address.",
                peer,
            )
        return count <= self.limits.max_per_address

    def may_have(self, size: int, arrival: Arrival, peer_port: int) -> bool:
        """Counts an HTTP reply of that size against whoever asked for it."""
        try:
            client = forwarding.client_of(arrival.peer, arrival.headers, self.limits)
        except ValueError:
            client = arrival.peer
        direct = forwarding.is_direct(arrival.headers, peer_port, self._port, self.limits)
        is_exempt = addresses.is_exempt(client, self.limits, direct=direct)
        return is_exempt or self.deliveries.allows(addresses.counted_as(client), size)

    def greeted(self, connection: Connection) -> bool:
        """True the first time."""
        was_stranger = connection in self._strangers
        self._strangers.pop(connection, None)
        return was_stranger

    def dismissed(self, connection: Connection, reason: str | None) -> None:
        if reason:
            self.drops[reason] += 1
        self._add_stranger(connection)

    def lost(self, connection: Connection) -> None:
        self._sockets.remove(connection)
        self._websockets.remove(connection)
        self.connections.pop(connection, None)
        self._strangers.pop(connection, None)

    def _add_stranger(self, connection: Connection) -> None:
        self._strangers[connection] = None
        if len(self._strangers) > self.limits.max_handshakes:
            oldest = next(iter(self._strangers))
            del self._strangers[oldest]
            oldest.abort("too_many_handshakes")

    def _count(self, tally: _Tally, connection: Connection, address: addresses.Address, *, direct: bool = True) -> int:
        connection.address = addresses.counted_as(address)
        connection.exempt = addresses.is_exempt(address, self.limits, direct=direct)
        return 0 if connection.exempt else tally.add(connection)

    def _sweep(self, excusable_after: float) -> None:
        """After a stall of our own, the sockets are read once more before anyone is called late."""
        if self._stop_accepting:
            now = perf_counter()
            stalled = 0 < excusable_after < now
            next_excusable_after = 0 if stalled else now + 3 * SWEEP_SECONDS
            asyncio.get_running_loop().call_later(SWEEP_SECONDS, self._sweep, next_excusable_after)
            for connection in [] if stalled else list(self.connections):
                connection.check_deadlines(now)
