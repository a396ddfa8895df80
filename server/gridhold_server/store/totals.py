"""How much of each kind of item, and of gold, was ever created and destroyed."""

from collections import Counter

from sqlalchemy import Connection

from gridhold_server.store import bulk
from gridhold_server.store.tables import totals

_ADDING = """ON CONFLICT (zone, kind) DO UPDATE
    SET created = totals.created + excluded.created, destroyed = totals.destroyed + excluded.destroyed"""


class Tally:
    """What one transaction adds to the totals."""

    def __init__(self) -> None:
        self._created: Counter[tuple[str, str]] = Counter()
        self._destroyed: Counter[tuple[str, str]] = Counter()

    def add(self, zone: str, kind: str, amount: int) -> None:
        """A positive amount was created, and a negative one destroyed."""
        if amount:
            (self._created if amount > 0 else self._destroyed)[zone, kind] += abs(amount)

    def save(self, connection: Connection) -> None:
        keys = sorted(self._created.keys() | self._destroyed.keys())
        bulk.insert(connection, totals, [(*key, self._created[key], self._destroyed[key]) for key in keys], _ADDING)
