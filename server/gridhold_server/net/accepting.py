"""Taking connections from a listening socket, whatever becomes of any one of them."""

import asyncio
import errno
import logging
import socket
from collections.abc import Callable

log = logging.getLogger("gridhold")

REST_SECONDS = 0.1
_LINK_LOST_ON_WINDOWS = {64, 121, 1236}  # the network name was deleted; a timeout; the connection was aborted


def is_reset(error: BaseException | None) -> bool:
    if not isinstance(error, OSError):
        return False
    is_lost = error.errno == errno.ENOTCONN or getattr(error, "winerror", 0) in _LINK_LOST_ON_WINDOWS
    return is_lost or isinstance(error, ConnectionError)


async def start_accepting(
    listening: socket.socket, protocol: Callable[[], asyncio.Protocol], backlog: int
) -> Callable[[], object]:
    """Gives what stops it and closes the socket."""
    loop = asyncio.get_running_loop()
    if not isinstance(loop, asyncio.BaseEventLoop):  # uvloop
        return (await loop.create_server(protocol, sock=listening, backlog=backlog)).close
    # asyncio's own server on Windows closes for good when a client resets during accept (cpython issue 93821).
    listening.setblocking(False)
    task = loop.create_task(_accept_for_ever(listening, protocol))
    task.add_done_callback(lambda _: listening.close())
    return task.cancel


async def _accept_for_ever(listening: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
    loop, failing = asyncio.get_running_loop(), False
    while True:
        accepted = None
        try:
            accepted, _ = await loop.sock_accept(listening)
            await loop.connect_accepted_socket(protocol, accepted)
            failing = False
        except OSError as error:
            if accepted:
                accepted.close()
            if not is_reset(error):  # such as too many open files
                if not failing:
                    log.warning("A connection could not be accepted: %s", error)
                failing = True
            await asyncio.sleep(0 if is_reset(error) else REST_SECONDS)
