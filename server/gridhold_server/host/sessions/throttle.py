from collections.abc import Hashable

from gridhold_server.net.limits import Bucket

MAX_KEYS = 20_000


class Throttle:
    """So many attempts at once for each key, and then one every so often."""

    def __init__(self, burst: int, every_seconds: float) -> None:
        self._burst, self._rate = burst, 1 / every_seconds
        self._buckets: dict[Hashable, Bucket] = {}

    def left(self, key: Hashable, now: float) -> float:
        return self._buckets[key].refill(now) if key in self._buckets else self._burst

    def allows(self, key: Hashable, now: float) -> bool:
        return self.left(key, now) >= 1

    def take(self, key: Hashable, now: float) -> bool:
        """Counts an attempt if it is allowed."""
        allowed = self.allows(key, now)
        if allowed:
            self.count(key, now)
        return allowed

    def forget(self, key: Hashable) -> None:
        self._buckets.pop(key, None)

    def count(self, key: Hashable, now: float) -> None:
        bucket = self._buckets.pop(key, None) or Bucket(self._rate, self._burst, now)
        bucket.take(now)
        self._buckets[key] = bucket  # last, so that the first is the one that has been quiet for longest
        while len(self._buckets) > MAX_KEYS or next(iter(self._buckets.values())).is_full(now):
            del self._buckets[next(iter(self._buckets))]
