"""Names the brains and scripts that take too much of the server's time, from the watchdog's samples."""

from collections import Counter
from collections.abc import Iterable

from gridhold_server.host.process.watchdog import Watchdog
from gridhold_server.sim.zone import Zone

SAMPLES = 200  # about ten seconds
NOTICEABLE_SHARE = 0.1
SLOW_SHARE_EACH = 0.002  # thousands of sound monsters are many, not slow: a hunter takes a fiftieth of this


def slow_code(watchdog: Watchdog, zones: Iterable[Zone]) -> list[str]:
    if watchdog.samples < SAMPLES:
        return []
    samples, caught = watchdog.take_samples()
    shares = {culprit: count / samples for culprit, count in caught.items() if count > NOTICEABLE_SHARE * samples}
    if not shares:
        return []
    awake = Counter(run.culprit for zone in zones for run in zone.brains.runs.values())
    return [
        f"The {culprit} is slow: it took {share:.0%} of the server's time"
        + (f", with {awake[culprit]} awake" if awake[culprit] else "")
        for culprit, share in shares.items()
        if share / max(1, awake[culprit]) > SLOW_SHARE_EACH
    ]
