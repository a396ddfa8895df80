"""How the server is reached: with or without TLS, and by which URL."""

import re
import socket
import ssl
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import quote, urlsplit

from gridhold_server.host.settings import Settings
from gridhold_server.net.addresses import is_own_name
from gridhold_server.net.origins import Place
from gridhold_server.store import data_dir
from gridhold_shared.errors import GridholdError


class Endpoint(NamedTuple):
    tls: ssl.SSLContext | None
    url: str
    has_authority: bool = False  # its certificate is one that browsers trust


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
    place = re.sub(r"(?i)^http(s?)://", lambda scheme: f"ws{scheme[1].lower()}://", place)
    if not Place.parse(place if "://" in place else f"ws://{place}"):
        raise _not_a_place(settings)
    if not (secure or settings.cert):
        return Endpoint(None, place if "://" in place else f"ws://{place}")

    from gridhold_server.net import tls  # only here: cryptography takes memory that a plain server can save

    certificate = settings.cert or tls.kept_certificate(data_dir(world_id))
    context, url = tls.server_context(certificate, settings.key), place if "://" in place else f"wss://{place}"
    # A certificate from an authority is renewed now and then, which a pin would not survive.
    if not tls.is_self_signed(certificate):
        return Endpoint(context, url, has_authority=True)
    return Endpoint(context, url if "#" in url else f"{url.rstrip('/')}/#sha256={tls.fingerprint(certificate)}")


def page_link(url: str, settings: Settings) -> str:
    """Where a browser finds the game that is at `url`. It keeps the pin, so that the window can take the same link."""
    parts, place = urlsplit(url), Place.parse(url)
    assert place
    # A page cannot check a pin, so guests come without TLS. Accounts need it, and must click through a warning.
    may_go_without = parts.fragment and settings.guests and not settings.advertise.lower().startswith("https://")
    secure = place.secure and not may_go_without
    fragment = "&".join(filter(None, [settings.invite and f"invite={quote(settings.invite, safe='')}", parts.fragment]))
    return f"{place._replace(secure=secure)}{parts.path.rstrip('/')}/{fragment and '#'}{fragment}"


def is_relayed(settings: Settings) -> bool:
    """It listens on loopback alone, yet players are told another place."""
    place = settings.advertise if "://" in settings.advertise else f"//{settings.advertise}"
    listens_within = is_own_name(settings.host) and settings.host not in ("0.0.0.0", "::")
    try:
        return listens_within and not is_own_name(urlsplit(place).hostname or "localhost")
    except ValueError:
        raise _not_a_place(settings) from None


def _not_a_place(settings: Settings) -> GridholdError:
    return GridholdError(f"--advertise takes a name, an address or a URL, not '{settings.advertise}'.")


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
