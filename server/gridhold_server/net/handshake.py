"""What an HTTP request is answered with: a WebSocket, the page, the health check, or a refusal."""

from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus

from websockets.http11 import Request

from gridhold_server.net.origins import Arrival, Origins, Place
from gridhold_server.net.reply import Reply
from gridhold_server.net.site import Site

MAX_HANDSHAKE_BYTES = 8 * 1024


@dataclass(frozen=True, slots=True)
class Reception:
    origins: Origins
    is_healthy: Callable[[], bool]
    site: Site | None = None
    https_only: bool = False  # it has a certificate that browsers trust, so nobody needs to come without TLS

    def answer(self, request: Request, arrival: Arrival) -> tuple[Reply | None, str | None]:
        """None to let a WebSocket in. And, for a refusal, the reason to count it under."""
        path = request.path.partition("?")[0]
        if request.method not in ("GET", "HEAD"):
            return Reply.sentence(405, "Only GET and HEAD are answered.", Allow="GET, HEAD"), "bad_handshake"
        if path == "/healthz":
            return Reply.sentence(*((200, "ok") if self.is_healthy() else (503, "The game is not running."))), None
        if self.https_only and not arrival.encrypted and (place := self.origins.advertised):
            return Reply.sentence(HTTPStatus.TEMPORARY_REDIRECT, f"Open {place}/", Location=f"{place}/"), None
        if "Upgrade" in arrival.headers and "websocket" in arrival.header("Upgrade").lower():
            return (None, None) if self._may_connect(arrival) else (_foreign_page(arrival), "origin")
        if self.site is None:
            return Reply.sentence(426, "This is a Gridhold server. Join it with: gridhold play URL"), None
        if not self.origins.knows_host(arrival):
            return _foreign_host(arrival), "host"
        return self.site.reply(path, arrival, private=self.origins.is_private(arrival)), None

    def _may_connect(self, arrival: Arrival) -> bool:
        if "Origin" not in arrival.headers or self.origins.is_listed(arrival):
            return True
        return self.site is not None and self.origins.is_own_page(arrival)


def _foreign_page(arrival: Arrival) -> Reply:
    origin = Place.parse(arrival.header("Origin")) or "URL"
    return Reply.sentence(403, f"This web page is not the game's own. To let it connect, serve with --origins {origin}")


def _foreign_host(arrival: Arrival) -> Reply:
    secure = arrival.encrypted or "https" in arrival.header("X-Forwarded-Proto")
    place = arrival.dialled(secure=secure) or "URL"
    return Reply.sentence(
        403,
        "This game does not know itself by this name. If you run it, and players are to use this name, "
        f"start it with --advertise {place} (or, for a second name, --origins {place}).",
    )
