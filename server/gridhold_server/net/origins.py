"""Which names and web pages are this game's own, and whether a request has crossed a network in the clear."""

import re
import socket
from collections.abc import Callable, Iterable
from ipaddress import ip_address
from typing import NamedTuple, Self
from urllib.parse import urlsplit

from websockets.datastructures import Headers

from gridhold_server.net import addresses, forwarding
from gridhold_server.net.limits import Limits

_SECURE_BY_SCHEME = {"http": False, "ws": False, "https": True, "wss": True}


class Place(NamedTuple):
    """An origin, or the server that a URL names."""

    secure: bool
    host: str
    port: int

    @classmethod
    def parse(cls, url: str) -> Self | None:
        try:
            parts = urlsplit(url)
            secure, host = _SECURE_BY_SCHEME[parts.scheme], (parts.hostname or "").encode("idna").decode()
            place = cls(secure, host, parts.port or (443 if secure else 80))
        except (ValueError, KeyError):
            return None
        return place if re.fullmatch(r"[\w.:-]+", host, re.ASCII) else None

    @property
    def is_loopback(self) -> bool:
        return addresses.is_own_name(self.host)

    @property
    def authority(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return host if self.port == (443 if self.secure else 80) else f"{host}:{self.port}"

    def __str__(self) -> str:
        return f"{'https' if self.secure else 'http'}://{self.authority}"


class Arrival(NamedTuple):
    """How a request came."""

    headers: Headers
    peer: addresses.Address
    encrypted: bool  # by this server's own TLS

    def header(self, name: str) -> str:
        return ",".join(self.headers.get_all(name))

    def dialled(self, *, secure: bool) -> Place | None:
        return Place.parse(f"{'https' if secure else 'http'}://{self.header('Host')}")


class Origins:
    """A page whose Origin equals its Host may still be a stranger's, whose name was pointed here after it had loaded.

    That takes a name of the stranger's, and plain HTTP. So an address will do, and so will a name that the operator
    gave or that the browser has checked a proxy's certificate for.
    """

    def __init__(self, limits: Limits, url: str = "", others: Callable[[], Iterable[str]] = tuple) -> None:
        """`url` is where players are told to join, and `others` gives the same for the game's other processes."""
        self._limits, self._url, self._others = limits, url, others
        self.advertised = Place.parse(url)
        self._mdns_name = f"{socket.gethostname().lower().partition('.')[0]}.local"
        self._names = {place.host for place in map(Place.parse, (url, *limits.origins)) if place}

    def knows_host(self, arrival: Arrival) -> bool:
        dialled = arrival.dialled(secure=False)
        if dialled is None:
            return False
        # A page's script can add a proxy's headers to a fetch, but no header to a WebSocket and no Sec- header at all.
        unforged = "Upgrade" in arrival.headers or "Sec-Fetch-Site" in arrival.headers
        return (
            dialled.host in self._names
            or self._needs_no_dns(dialled.host)
            or any(place.host == dialled.host for place in self._pages_of_the_game())
            or (unforged and self._proxy_scheme(arrival) == "https")
        )

    def is_own_page(self, arrival: Arrival) -> bool:
        origin = Place.parse(arrival.header("Origin"))
        if origin is None:
            return False
        if origin == arrival.dialled(secure=origin.secure) and self.knows_host(arrival):
            return origin.secure or not (arrival.encrypted or self._proxy_scheme(arrival) == "https")
        dialled = arrival.dialled(secure=origin.secure)
        is_within = origin.is_loopback and dialled is not None and dialled.is_loopback
        return any(
            origin == place or (is_within and place.is_loopback and origin.port == place.port)
            for place in self._pages_of_the_game()
        )

    def is_listed(self, arrival: Arrival) -> bool:
        origin = arrival.header("Origin")
        place = Place.parse(origin)
        return origin in self._limits.origins or (place is not None and place in map(Place.parse, self._limits.origins))

    def is_private(self, arrival: Arrival) -> bool:
        """Whether a password is safe on this connection. It guards players from mishaps, so it believes their word."""
        dialled, scheme = arrival.dialled(secure=False), forwarding.scheme_of(arrival.headers)
        stays_here = dialled is not None and dialled.is_loopback and not scheme
        fronted = self.advertised is not None and self.advertised.secure and not self._serves_own_tls
        if origin := Place.parse(arrival.header("Origin")):  # a page that came in the clear may have been changed
            return origin.secure or (origin.is_loopback and (arrival.encrypted or stays_here or scheme == "https"))
        if arrival.encrypted or stays_here or scheme == "https":
            return True
        if "Upgrade" not in arrival.headers:
            return fronted and not scheme and bool(dialled and self.advertised and dialled.host == self.advertised.host)
        # Not every proxy that ends TLS says so, and Gridhold's own client checks what it has dialled.
        return fronted or (not scheme and (arrival.peer.is_loopback or forwarding.is_proxied(arrival.headers)))

    @property
    def _serves_own_tls(self) -> bool:
        return "#sha256=" in self._url

    def _pages_of_the_game(self) -> list[Place]:
        """A server with a certificate of its own making serves its page without TLS too."""
        places = [(place, "#sha256=" in url) for url in (self._url, *self._others()) if (place := Place.parse(url))]
        return [place for place, _ in places] + [place._replace(secure=False) for place, pinned in places if pinned]

    def _proxy_scheme(self, arrival: Arrival) -> str:
        return forwarding.scheme_of(arrival.headers) if addresses.is_trusted(arrival.peer, self._limits) else ""

    def _needs_no_dns(self, host: str) -> bool:
        try:
            ip_address(host)
        except ValueError:
            return addresses.is_own_name(host) or host == self._mdns_name
        return True
