"""Checks on what a brain or script passes to the API, so that a wrong value is reported at the line that gave it."""

from collections.abc import Collection

from gridhold_server.model.ledger import MAX_GOLD
from gridhold_server.model.specs import canonical
from gridhold_server.sim.api.coroutines import Mistake
from gridhold_server.sim.api.views import Player
from gridhold_shared.clock import TICKS_PER_SECOND
from gridhold_shared.errors import did_you_mean
from gridhold_shared.grid import Cell

Place = Player | Cell

ENDLESS = 10**9  # what math.inf is cut down to, as seconds or cells, so that it can be made an integer
_NUMBERS = (int, float)


def ticks_of(seconds: float) -> int:
    """At least one."""
    if not isinstance(seconds, _NUMBERS) or seconds != seconds:
        raise Mistake(f"expected a number of seconds, not {seconds!r}")
    return (round((seconds if seconds < ENDLESS else ENDLESS) * TICKS_PER_SECOND) or 1) if seconds > 0 else 1


def extent_of(amount: float, unit: str = "cells") -> float:
    if not (isinstance(amount, _NUMBERS) and amount >= 0):
        raise Mistake(f"expected a number of {unit}, 0 or more, not {amount!r}")
    return amount if amount < ENDLESS else ENDLESS


def cell_of(place: Place) -> Cell:
    match place:  # with no class patterns, each of which costs as much as a step
        case (x, y) if isinstance(x, int) and isinstance(y, int) and abs(x) < ENDLESS and abs(y) < ENDLESS:
            return x, y
        case _ if isinstance(place, Player):
            return place.cell
    raise Mistake(f"expected a player or a cell such as (3, 4), not {place!r}")


def known(what: str, name: str, names: Collection[str]) -> str:
    key = canonical(str(name))
    if key not in names:
        raise Mistake(f"there is no {what} {name!r}.{did_you_mean(key, names)}")
    return key


def amount_of(amount: int) -> int:
    if not isinstance(amount, int) or isinstance(amount, bool) or not 0 <= amount <= MAX_GOLD:
        raise Mistake(f"an amount is a whole number from 0 to {MAX_GOLD:,}, not {amount!r}")
    return int(amount)
