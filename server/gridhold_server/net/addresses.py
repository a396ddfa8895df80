"""Who a connection counts as, for limits per address."""

import re
from collections.abc import Sequence
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from gridhold_server.net.limits import Limits, Network

Address = IPv4Address | IPv6Address

_WITH_PORT = re.compile(r"\[(.+)\](?::[\w.-]+)?|((?:::ffff:)?\d+\.[\d.]+):[\w.-]+")


def parse(text: str) -> Address:
    address = ip_address(text.strip())
    return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address


def is_among(address: Address, networks: Sequence[Network]) -> bool:
    return any(address in network for network in networks)


def is_trusted(peer: Address, limits: Limits) -> bool:
    """Whether it is a proxy that is believed."""
    return is_among(peer, limits.trusted_proxies) if limits.trusted_proxies else peer.is_loopback


def is_own_name(host: str) -> bool:
    try:
        return parse(host).is_loopback or parse(host).is_unspecified
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def client_behind(peer: Address, hops: Sequence[str], limits: Limits) -> Address:
    """Each proxy appends whom it heard from, so the client is the last entry that is not one of our proxies."""
    for hop in map(str.strip, reversed(hops)):
        cannot_say = hop.lower().startswith(("unknown", "_", "unix:"))
        if cannot_say or not is_trusted(peer, limits):
            break
        with_port = _WITH_PORT.fullmatch(hop)
        peer = parse(with_port[1] or with_port[2] if with_port else hop)
    return peer


def is_exempt(address: Address, limits: Limits, *, direct: bool = True) -> bool:
    return (direct and address.is_loopback) or is_among(address, limits.exempt)


def counted_as(address: Address) -> str:
    """One household has a whole IPv6 /64."""
    return str(address if address.version == 4 else IPv6Network((int(address), 64), strict=False))
