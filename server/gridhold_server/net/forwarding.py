"""What a handshake shows of whether a proxy or tunnel passed it on, and for whom."""

import re
from urllib.parse import urlsplit

from websockets.datastructures import Headers

from gridhold_server.net import addresses
from gridhold_server.net.addresses import Address
from gridhold_server.net.limits import Limits
from gridhold_shared.requests import SOURCE_PORT_HEADER

_MARKS_OF_A_PROXY = ("X-Forwarded-For", "Forwarded", "X-Real-IP", "X-Forwarded-Proto", "X-Forwarded-Host", "Via")
_FOR = re.compile(r'(?:^|;)\s*for\s*=\s*"?([^";]*)', re.IGNORECASE)
_PROTO = re.compile(r'\bproto\s*=\s*"?(\w+)', re.IGNORECASE)


def client_of(peer: Address, headers: Headers, limits: Limits) -> Address:
    """Raises ValueError if a proxy that is believed names something that is no address."""
    listed, standard, single = (
        [hop for header in headers.get_all(name) for hop in header.split(",") if hop.strip()]
        for name in ("X-Forwarded-For", "Forwarded", "X-Real-IP")
    )
    standard = [found[1] if (found := _FOR.search(hop)) else "unknown" for hop in standard]
    named = {addresses.client_behind(peer, hops, limits) for hops in (listed, standard) if hops}
    if len(named) > 1:  # the proxy wrote one and the client the other, and nothing tells which
        return peer
    return named.pop() if named else addresses.client_behind(peer, single, limits)


def is_proxied(headers: Headers) -> bool:
    return any(name in headers for name in _MARKS_OF_A_PROXY)


def scheme_of(headers: Headers) -> str:
    """How the client reached the first proxy: `http`, `https`, or "" if none says."""
    standard = _PROTO.findall(",".join(headers.get_all("Forwarded")))
    named = ",".join(headers.get_all("X-Forwarded-Proto") or standard).partition(",")[0].strip().lower()
    return named and ("https" if named in ("https", "wss") else "http")


def is_direct(headers: Headers, peer_port: int, own_port: int, limits: Limits) -> bool:
    """Whether a connection from loopback was made by a program on this machine for itself."""
    if is_proxied(headers):
        return False
    if ports := headers.get_all(SOURCE_PORT_HEADER):  # a relay has a socket of its own, and so another port
        return ports == [str(peer_port)]
    try:
        dialled = urlsplit("//" + ",".join(headers.get_all("Host")))
        return not limits.relayed and dialled.port in (own_port, None) and addresses.is_own_name(dialled.hostname or "")
    except ValueError:
        return False
