"""The system's clock, which an operator or a time server may set at any moment."""

from random import Random

from gridhold_server.model.calendar import DAY, HOUR
from gridhold_shared.clock import TICKS_PER_SECOND

NEW_YEAR = 1_893_456_000  # of 2030


class SystemClock:
    def __init__(self, random: Random) -> None:
        self._random = random
        # Shortly before a full hour, which is when schedules are due and periods end.
        self._began = self.latest = NEW_YEAR + random.randrange(365 * 24) * HOUR - random.uniform(0, 40)
        self._ticks = 0

    def now(self) -> float:
        return self._began + self._ticks / TICKS_PER_SECOND

    def tick(self) -> None:
        self._ticks += 1
        self.latest = max(self.latest, self.now())

    def step(self) -> None:
        """A long step back is rare, as no schedule runs until the clock has made it up."""
        random = self._random
        near = random.uniform(-8, 8)
        to_the_hour = HOUR - self.now() % HOUR - random.uniform(0, 5)
        self._began += random.choices((near, to_the_hour, random.uniform(0, DAY), -HOUR), (10, 3, 1, 1))[0]
