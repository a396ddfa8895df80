"""Keeps a brain or script that never waits from hanging a test."""

import os
import threading
from collections.abc import Iterable
from functools import cache

from gridhold_server.host.process.watchdog import Watchdog
from gridhold_server.model.inputs import Input
from gridhold_server.sim.state.outcome import Outcome
from gridhold_server.sim.zone import Zone


def guarded_step(zone: Zone, inputs: Iterable[Input]) -> Outcome:
    return _watchdog(os.getpid(), threading.get_ident()).step(zone, inputs)


@cache
def _watchdog(process: int, thread: int) -> Watchdog:
    """One for all scenarios, as starting its thread takes longer than most ticks."""
    return Watchdog().__enter__()
