"""What an HTTP request is answered with: a WebSocket, the health check, or a refusal."""

from collections.abc import Callable
from http import HTTPStatus

from websockets.http11 import Request, Response
from websockets.server import ServerProtocol

MAX_HANDSHAKE_BYTES = 8 * 1024


def respond(websocket: ServerProtocol, request: Request, is_healthy: Callable[[], bool]) -> tuple[Response, str | None]:
    """And, if it is a refusal, the reason to count it under."""
    if request.path.partition("?")[0] == "/healthz":
        return websocket.reject(*((200, "ok\n") if is_healthy() else (503, "The game is not running.\n"))), None
    if "Upgrade" not in request.headers:
        return websocket.reject(426, "This is a Gridhold server. Join it with: gridhold play URL\n"), None
    response = websocket.accept(request)
    if response.status_code == HTTPStatus.FORBIDDEN:
        return websocket.reject(403, "Web pages may connect only if the server's --origins lists them.\n"), "origin"
    return response, None if response.status_code == HTTPStatus.SWITCHING_PROTOCOLS else "bad_handshake"
