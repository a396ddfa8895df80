"""`gridhold health`: a container's health check, which needs no curl and no certificate."""

import http.client
import ssl
from contextlib import closing
from typing import Annotated

import typer

from gridhold_shared.errors import GridholdError

HOST = "127.0.0.1"
TIMEOUT_S = 2


def health(
    port: Annotated[int, typer.Option(envvar="GRIDHOLD_PORT", min=1, max=65535, help="The server's port.")] = 8765,
) -> None:
    """Exit 0 if the server on this machine is running its game, with or without TLS, and 1 if not."""
    # Nothing secret is sent, and the certificate is not made out to this address, so any will do.
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
    status = _ask(http.client.HTTPConnection(HOST, port, timeout=TIMEOUT_S)) or _ask(
        http.client.HTTPSConnection(HOST, port, timeout=TIMEOUT_S, context=tls)
    )
    if status is None:
        raise GridholdError(f"No server answers on {HOST} port {port}. Start one, or check --port.")
    if status != http.HTTPStatus.OK:
        raise GridholdError(f"The server on port {port} cannot run or save its game (HTTP {status}). See its log.")
    print("ok")


def _ask(connection: http.client.HTTPConnection) -> int | None:
    try:
        with closing(connection):
            connection.request("GET", "/healthz")
            return connection.getresponse().status
    except (OSError, http.client.HTTPException):
        return None
