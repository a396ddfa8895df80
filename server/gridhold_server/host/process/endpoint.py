"""How the server is reached: with or without TLS, and by which URL."""

import socket
import ssl
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from gridhold_server.host.settings import Settings
from gridhold_server.net.addresses import is_own_name
from gridhold_server.store import data_dir
from gridhold_shared.errors import GridholdError


class Endpoint(NamedTuple):
    tls: ssl.SSLContext | None
    url: str


def endpoint(settings: Settings, listening: socket.socket, world_id: str) -> Endpoint:
    """Beyond loopback it is TLS unless the operator says otherwise."""
    host, port = listening.getsockname()[:2]
    if settings.plain and settings.cert:
        raise GridholdError("--plain and --cert contradict each other. Give one of them.")
    if settings.key and not settings.cert:
        raise GridholdError("--key needs --cert.")
    if ip_address(host).is_unspecified:
        host = _own_address()
        secure = not settings.plain
    else:
        secure = not (settings.plain or ip_address(host).is_loopback)
    place = settings.advertise or (f"[{host}]:{port}" if ":" in host else f"{host}:{port}")
    if ":" not in place.rpartition("]")[2]:
        place += f":{port}"
    if not (secure or settings.cert):
        return Endpoint(None, place if "://" in place else f"ws://{place}")

    from gridhold_server.net import tls  # only here: cryptography takes memory that a plain server can save

    certificate = settings.cert or tls.kept_certificate(data_dir(world_id))
    context, url = tls.server_context(certificate, settings.key), place if "://" in place else f"wss://{place}"
    # A certificate from an authority is renewed now and then, which a pin would not survive.
    pin = tls.is_self_signed(certificate) and "#" not in url
    return Endpoint(context, f"{url.rstrip('/')}/#sha256={tls.fingerprint(certificate)}" if pin else url)


def is_relayed(settings: Settings) -> bool:
    """It listens on loopback alone, yet players are told another place."""
    place = settings.advertise if "://" in settings.advertise else f"//{settings.advertise}"
    listens_within = is_own_name(settings.host) and settings.host not in ("0.0.0.0", "::")
    try:
        return listens_within and not is_own_name(urlsplit(place).hostname or "localhost")
    except ValueError:
        raise GridholdError(f"--advertise takes a name, an address or a URL, not '{settings.advertise}'.") from None


def _own_address() -> str:
    """This machine's address on its network. It is a guess, which --advertise replaces."""
    import psutil

    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        ip_address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    ]
    # Public addresses first; 172.16/12 last of the private ones, as that is where Docker and WSL put their bridges.
    ranked = sorted(found, key=lambda it: (it.is_loopback, it.is_link_local, it.is_private, str(it).startswith("172.")))
    return str(ranked[0]) if ranked else "127.0.0.1"
