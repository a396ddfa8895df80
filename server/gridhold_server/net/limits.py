"""What one client, and all of them together, may cost."""

from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Network

Network = IPv4Network | IPv6Network
MAX_COPIES = 500


@dataclass(frozen=True, slots=True)
class Limits:
    max_players: int = 2000
    max_copies: int = MAX_COPIES  # of zones, open at once
    max_per_address: int = 16
    exempt: tuple[Network, ...] = ()  # from limits per address, as programs on this machine are
    trusted_proxies: tuple[Network, ...] = ()  # who are believed about their clients; by default, loopback
    relayed: bool = False  # players are known to come through loopback, so a local program must show that it is one
    origins: tuple[str, ...] = ()  # web pages that may connect, beside the game's own
    page_slices_per_second: float = 2000  # of HTTP replies, to everyone together
    max_handshakes: int = 1024  # sockets that have not said hello, or are closing; past it the oldest is dropped
    hello_seconds: float = 5
    login_seconds: float = 20
    silence_seconds: float = 30
    messages_per_second: float = 60
    message_burst: float = 120
    send_buffer_bytes: int = 2**20
    stall_seconds: float = 10  # with data waiting and none of it read
    goodbye_seconds: float = 2  # for a refused client to read why


class Bucket:
    """Allows a steady rate, and a burst after a quiet spell."""

    __slots__ = ("_burst", "_rate", "_refilled_at", "tokens")

    def __init__(self, rate: float, burst: float, now: float) -> None:
        self._rate, self._burst, self._refilled_at, self.tokens = rate, burst, now, burst

    def refill(self, now: float) -> float:
        tokens = self.tokens + (now - self._refilled_at) * self._rate
        self.tokens, self._refilled_at = tokens if tokens < self._burst else self._burst, now
        return self.tokens

    def take(self, now: float, amount: float = 1) -> bool:
        allowed = self.refill(now) >= amount
        if allowed:
            self.tokens -= amount
        return allowed

    def is_full(self, now: float) -> bool:
        return self.refill(now) >= self._burst
