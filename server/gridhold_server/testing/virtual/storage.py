"""The real store, in memory, with commits that can be made to fail."""

from collections.abc import Callable, Sequence
from random import Random

from gridhold_server.model.ledger import Entry
from gridhold_server.store import StoreUnavailable, open_store


class FlakyStore:
    def __init__(self, world_id: str, random: Random, now: Callable[[], float]) -> None:
        self.store = open_store("sqlite://", world_id=world_id, serving=True, now=now)
        self.failing = False
        self.on_commit: Callable[[Sequence[Entry]], object] = lambda _: None
        self._random, self._commit = random, self.store.ledger.commit
        self._last_committed: Sequence[Entry] = ()
        self.store.ledger.commit = self._commit_or_fail  # type: ignore[method-assign]

    def _commit_or_fail(self, number: int, entries: Sequence[Entry]) -> None:
        # Half of the failures come after the commit, as when a connection is lost on the way back.
        if not self.failing or self._random.random() < 0.5:
            self._commit(number, entries)
            if entries is not self._last_committed:
                self._last_committed = entries
                self.on_commit(entries)
        if self.failing:
            raise StoreUnavailable("a simulated outage")
