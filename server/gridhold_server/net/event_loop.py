import asyncio
import sys
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from gridhold_server.net.accepting import is_reset

Result = TypeVar("Result")

SPARE_FILES = 4096


def run_loop(main: Coroutine[Any, Any, Result], *, sockets: int) -> Result:
    """Runs it on the platform's fastest event loop, with room for that many sockets if the system allows it."""
    if sys.platform == "win32":
        with asyncio.Runner() as runner:
            runner.get_loop().set_exception_handler(report_unless_reset)
            return runner.run(main)
    import resource

    import uvloop

    (soft, hard), wanted = resource.getrlimit(resource.RLIMIT_NOFILE), sockets + SPARE_FILES
    if 0 <= soft < wanted:  # macOS starts a process with 256, and Linux often with 1,024
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))
    return uvloop.run(main)


def report_unless_reset(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Windows' loop reports a client's reset, during accept or close, as a fault with a traceback."""
    if not is_reset(context.get("exception")):
        loop.default_exception_handler(context)
