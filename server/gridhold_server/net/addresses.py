"""Who a connection counts as, for limits per address."""

from collections.abc import Sequence
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from gridhold_server.net.limits import Limits, Network

Address = IPv4Address | IPv6Address


def parse(text: str) -> Address:
    address = ip_address(text.strip())
    return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address


def is_among(address: Address, networks: Sequence[Network]) -> bool:
    return any(address in network for network in networks)


def client_behind(peer: Address, forwarded_for: Sequence[str], limits: Limits) -> Address:
    """Each proxy appends whom it heard from, so the client is the last entry that is not one of our proxies."""
    hops = [hop for header in forwarded_for for hop in header.split(",")]
    while hops and is_among(peer, limits.trusted_proxies):
        peer = parse(hops.pop())
    return peer


def is_exempt(address: Address, limits: Limits) -> bool:
    return address.is_loopback or is_among(address, limits.exempt)


def counted_as(address: Address) -> str:
    """One household has a whole IPv6 /64."""
    return str(address if address.version == 4 else IPv6Network((int(address), 64), strict=False))
