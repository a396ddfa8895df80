"""Breaks into a brain or script that never waits, and notices those that are merely slow."""

import threading
from collections import Counter
from collections.abc import Iterable
from typing import Self

from gridhold_server.content.time_limit import Breaker, samples
from gridhold_server.model.inputs import Input
from gridhold_server.sim.api.coroutines import Hung, is_users
from gridhold_server.sim.state.outcome import Fault, Outcome
from gridhold_server.sim.zone import Zone

HUNG_SECONDS = 0.5
INSISTENT_SECONDS = 1
HOPELESS_SECONDS = 5


class Watchdog:
    """Guards the steps of the thread that has entered it."""

    def __init__(self) -> None:
        self.samples = 0
        self.caught: Counter[str] = Counter()  # how many of the samples found each brain or script running
        self._zone: Zone | None = None
        self._breaker: Breaker | None = None

    def __enter__(self) -> Self:
        self._breaker, self._stopped = Breaker(Hung, stalls=2), threading.Event()
        self._thread = threading.Thread(target=self._watch, args=(self._breaker,), name="watchdog", daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopped.set()
        self._thread.join()
        self._breaker = None

    def step(self, zone: Zone, inputs: Iterable[Input]) -> Outcome:
        if self._breaker is None:
            return zone.step(inputs)
        self._zone = zone
        try:
            with self._breaker:
                outcome = zone.step(inputs)
        finally:
            self._zone = None
        if (place := self._breaker.broke_in_at) and not outcome.hung:
            outcome.faults.append(Fault("a brain or script", *place, "it held up the game; every loop needs an await"))
        return outcome

    def take_samples(self) -> tuple[int, dict[str, int]]:
        taken = self.samples, self.caught.copy()
        self.samples, self.caught = 0, Counter()
        return taken

    def _watch(self, breaker: Breaker) -> None:
        last, spent = None, 0.0
        for elapsed in samples(self._stopped):
            breaker.renew()
            zone = self._zone
            running = zone.running if zone else None
            activation = (running, zone.tick) if zone and running and not breaker.is_in_debugger else None
            spent = spent + elapsed if activation and activation == last else 0
            last = activation
            self.samples += 1
            if running:
                self.caught[running.culprit] += 1
            if zone and running and spent >= HUNG_SECONDS:
                if spent >= HOPELESS_SECONDS:
                    breaker.give_up(running.culprit)
                # Best in the author's own code, where the zone is not half-way through a change.
                in_own_code = (frame := breaker.frame) and is_users(frame.f_code.co_filename)
                if (in_own_code or spent >= INSISTENT_SECONDS) and zone.running is running:
                    breaker.break_in()
