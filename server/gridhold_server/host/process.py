"""What a server does to the process that it has to itself: the event loop, signals and garbage collection."""

import asyncio
import gc
import signal
from collections.abc import Callable
from contextlib import suppress

from gridhold_server.host.server import Server, serving
from gridhold_server.host.settings import Settings
from gridhold_server.net.event_loop import run_loop


def run_server(settings: Settings, started: Callable[[Server], None]) -> None:
    """Serves until SIGINT or SIGTERM, then saves."""
    run_loop(_serve(settings, started), sockets=settings.limits.max_players + settings.limits.max_handshakes)


async def _serve(settings: Settings, started: Callable[[Server], None]) -> None:
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task
    stop: Callable[[], object] = task.cancel  # until there is a server to stop
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(lambda: stop()))
    # The tick makes many objects but hardly any cycles, so frequent collections would only walk the world in vain.
    gc.set_threshold(50_000, 20, 20)
    with suppress(asyncio.CancelledError):
        async with serving(settings) as server:
            stop = server.stop
            gc.collect()
            gc.freeze()
            started(server)
            await server.wait()
