import asyncio
import sys
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, TypeVar

Result = TypeVar("Result")

SPARE_FILES = 4096


def run_loop(main: Coroutine[Any, Any, Result], *, sockets: int) -> Result:
    """Runs it on the platform's fastest event loop, with room for that many sockets if the system allows it."""
    if sys.platform == "win32":
        return asyncio.run(main)
    import resource

    import uvloop

    (soft, hard), wanted = resource.getrlimit(resource.RLIMIT_NOFILE), sockets + SPARE_FILES
    if 0 <= soft < wanted:  # macOS starts a process with 256, and Linux often with 1,024
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))
    return uvloop.run(main)
