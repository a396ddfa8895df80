"""Game time, which is counted in ticks."""

from typing import Final

TICKS_PER_SECOND: Final = 20
TICK_MS: Final = 1000 // TICKS_PER_SECOND


def to_ticks(seconds: float) -> int:
    return round(seconds * TICKS_PER_SECOND)
