"""What a server does to the process that it has to itself: the event loop, signals, limits and garbage collection."""

import asyncio
import gc
import signal
import sys
from collections.abc import Callable
from contextlib import suppress

from gridhold_server.host.server import Server, serving
from gridhold_server.host.settings import Settings

SPARE_FILES = 4096


def run_server(settings: Settings, started: Callable[[Server], None]) -> None:
    """Serves until SIGINT or SIGTERM, then saves."""
    if sys.platform == "win32":
        asyncio.run(_serve(settings, started))
    else:
        import resource

        import uvloop

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = settings.limits.max_players + SPARE_FILES
        with suppress(ValueError, OSError):
            allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
        uvloop.run(_serve(settings, started))


async def _serve(settings: Settings, started: Callable[[Server], None]) -> None:
    loop, signalled = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(signalled.set))
    # The tick makes many objects but hardly any cycles, so frequent collections would only walk the world in vain.
    gc.set_threshold(50_000, 20, 20)
    async with serving(settings) as server:
        gc.collect()
        gc.freeze()
        started(server)
        stopper = asyncio.create_task(signalled.wait())
        stopper.add_done_callback(lambda _: server.stop())
        await server.wait()
