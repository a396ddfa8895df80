"""The time between two ticks.

Waking for each input costs several times what reading it does, and an input waits for the next tick in any case. So a
server with a crowd sleeps without listening, and reads all its sockets together, the last time just before the tick.
"""

import asyncio
import time
from collections.abc import Callable

DOZE_SECONDS = 0.02  # the most that this adds to a ping, a line of chat or the store's answer


async def rest(seconds: float, may_doze: Callable[[], bool]) -> None:
    ends_at = time.perf_counter() + seconds
    if seconds >= DOZE_SECONDS:  # or it is so busy that inputs come together anyway
        while may_doze() and (left := ends_at - time.perf_counter()) > 0:
            time.sleep(left / -(-left // DOZE_SECONDS))
            await asyncio.sleep(0)
            await asyncio.sleep(0)  # the sockets are read in between, on every kind of loop
    await asyncio.sleep(ends_at - time.perf_counter())
