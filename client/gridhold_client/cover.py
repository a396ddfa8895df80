"""A world's title, icon and picture, which its server gives to anyone over HTTP, before they join."""

import hashlib
import http.client
import ssl
import urllib.request
from typing import Annotated, Final, NamedTuple

from pydantic import BaseModel, Field

from gridhold_client.address import Address
from gridhold_client.connection import OPEN_TIMEOUT_S, tls_context
from gridhold_shared.text import printable
from gridhold_shared.translation import nearest

MAX_BYTES: Final = 4 * 2**20

_Path = Annotated[str, Field(pattern=r"^cover/\w+\.\w+$")]


class Cover(NamedTuple):
    title: str
    icon: bytes
    picture: bytes


class _Facts(BaseModel):
    title: Annotated[str, Field(max_length=200)]
    titles: dict[str, Annotated[str, Field(max_length=1000)]] = {}  # by language
    icon: _Path
    picture: _Path


def fetch_cover(address: Address, language: str = "") -> Cover | None:
    """It blocks. A failure is not explained, as joining will explain it."""
    opener = urllib.request.OpenerDirector()  # with no handler that follows a redirect
    opener.add_handler(urllib.request.ProxyHandler({} if address.loopback else None))
    opener.add_handler(_Secure(address) if address.secure else urllib.request.HTTPHandler())
    opener.addheaders = []
    folder = f"{'https' if address.secure else 'http'}://{address.place}{address.path.partition('?')[0].rstrip('/')}/"

    def get(path: str) -> bytes:
        with opener.open(folder + path, timeout=OPEN_TIMEOUT_S) as response:
            return bytes(response.read(MAX_BYTES))

    try:
        facts = _Facts.model_validate_json(get("game.json"))
        titles = [facts.titles[tag] for tag in nearest(language, facts.titles)]
        return Cover(printable([*titles, facts.title][0]), get(facts.icon), get(facts.picture))
    except (OSError, ValueError, http.client.HTTPException):
        return None


class _Secure(urllib.request.HTTPSHandler):
    def __init__(self, address: Address) -> None:
        super().__init__()
        self._fingerprint = address.fingerprint

    def https_open(self, req: urllib.request.Request) -> http.client.HTTPResponse:
        fingerprint = self._fingerprint

        class Checked(http.client.HTTPSConnection):
            def connect(self) -> None:
                super().connect()
                certificate = self.sock.getpeercert(binary_form=True) or b""
                if fingerprint and hashlib.sha256(certificate).hexdigest() != fingerprint:
                    raise ssl.SSLError("another certificate")

        return self.do_open(Checked, req, context=tls_context(pinned=bool(fingerprint)))
