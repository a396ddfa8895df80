"""Join URLs: where a server is, and how the client knows that it has reached that server."""

import ipaddress
import re
from dataclasses import dataclass, field
from typing import Final
from urllib.parse import unquote, urlsplit

from gridhold_shared.errors import GridholdError
from gridhold_shared.text import printable

DEFAULT_PORT: Final = 8765
_SECURE_BY_SCHEME: Final = {"ws": False, "http": False, "wss": True, "https": True}


@dataclass(frozen=True, slots=True)
class Address:
    host: str
    port: int
    secure: bool
    fingerprint: str = ""  # SHA-256 of the certificate, in hex; without one, the system's authorities must vouch
    path: str = "/"
    invite: str = field(default="", compare=False, repr=False)  # that came in a link

    @classmethod
    def parse(cls, url: str) -> "Address":
        """Reads `ws://host:port`, `wss://host:port/#sha256=HEX`, or `host:port`, which means TLS beyond loopback.

        A browser's link will do too. If that has a fingerprint it means TLS, though the browser must go without.
        """
        url = url.strip()
        if "@" in url:
            raise GridholdError("A server's address holds no name or password. Leave out everything up to the '@'.")
        has_scheme = "://" in url
        try:
            parts = urlsplit(url if has_scheme else f"//{url}")
            host, port = (parts.hostname or "").encode("idna").decode(), parts.port
        except ValueError:
            raise _not_an_address(url) from None
        if not re.fullmatch(r"[\w.:%-]+", host) or port == 0 or (has_scheme and parts.scheme not in _SECURE_BY_SCHEME):
            raise _not_an_address(url)
        pieces = parts.fragment.split("&")
        invite = next((unquote(it.removeprefix("invite=")) for it in pieces if it.startswith("invite=")), "")
        fingerprint = _read_fingerprint("&".join(it for it in pieces if not it.startswith("invite=")))
        secure = _SECURE_BY_SCHEME[parts.scheme] if has_scheme else bool(fingerprint) or not _is_loopback(host)
        if fingerprint and parts.scheme == "ws":
            raise GridholdError("A fingerprint can only be checked over TLS. Begin the address with wss://.")
        usual_port = (443 if secure else 80) if has_scheme else DEFAULT_PORT
        path = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
        return cls(host, port or usual_port, secure or bool(fingerprint), fingerprint, path, invite)

    @property
    def loopback(self) -> bool:
        return _is_loopback(self.host)

    @property
    def private(self) -> bool:
        """Whether nobody on the network can read what is sent there."""
        return self.secure or self.loopback

    @property
    def place(self) -> str:
        """`host:port`, for messages."""
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def socket_url(self) -> str:
        return f"{'wss' if self.secure else 'ws'}://{self.place}{self.path}"

    def __str__(self) -> str:
        return self.socket_url + (f"#sha256={self.fingerprint}" if self.fingerprint else "")


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _read_fingerprint(fragment: str) -> str:
    if not fragment:
        return ""
    found = re.fullmatch(r"sha256=([0-9a-f]{64})", fragment.lower().replace(":", ""))  # openssl prints colons
    if not found:
        raise GridholdError(
            "The address must end in #sha256= and 64 hexadecimal digits. Copy the whole URL that the server printed."
        )
    return found[1]


def _not_an_address(url: str) -> GridholdError:
    return GridholdError(
        f"'{printable(url)[:80]}' is not a server's address. Use the URL that the server printed, "
        f"such as ws://localhost:{DEFAULT_PORT}."
    )
