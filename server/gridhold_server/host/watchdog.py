"""Breaks into a brain or script that never waits, and notices those that are merely slow."""

import sys
import threading
from collections import Counter
from typing import Self

from gridhold_server.content.time_limit import raise_in_thread
from gridhold_server.sim.api.coroutines import Hung, is_users
from gridhold_server.sim.zone import Zone

SAMPLE_SECONDS = 0.05
HUNG_SAMPLES = 10  # counted, not timed, so that a paused process or a long garbage collection is not taken for a hang
INSISTENT_SAMPLES = 2 * HUNG_SAMPLES


class Watchdog:
    """Guards the thread that enters it. Set `zone` while a zone is stepped."""

    def __init__(self) -> None:
        self.zone: Zone | None = None
        self.samples = 0
        self.caught: Counter[str] = Counter()  # how many of the samples found each brain or script running

    def __enter__(self) -> Self:
        self._guarded, self._stopped = threading.get_ident(), threading.Event()
        self._thread = threading.Thread(target=self._watch, name="watchdog", daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopped.set()
        self._thread.join()

    def take_samples(self) -> tuple[int, dict[str, int]]:
        taken = self.samples, self.caught.copy()
        self.samples, self.caught = 0, Counter()
        return taken

    def _watch(self) -> None:
        last, repeats = None, 0
        while not self._stopped.wait(SAMPLE_SECONDS):
            zone = self.zone
            running = zone.running if zone else None
            activation = (running, zone.tick) if zone and running else None
            repeats = repeats + 1 if activation and activation == last else 0
            last = activation
            self.samples += 1
            if running:
                self.caught[running.culprit] += 1
            if zone and repeats >= HUNG_SAMPLES:
                # Best in the author's own code, where the zone is not half-way through a change.
                in_own_code = is_users(sys._current_frames()[self._guarded].f_code.co_filename)
                if (in_own_code or repeats >= INSISTENT_SAMPLES) and zone.running is running:
                    raise_in_thread(self._guarded, Hung)
