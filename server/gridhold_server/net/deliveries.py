"""Sending HTTP replies a slice at a time, so that however many are wanted the tick gets in between."""

import asyncio
from collections import deque
from collections.abc import Callable
from time import perf_counter

from gridhold_server.net.limits import Bucket, Limits

SLICE_BYTES = 16 * 1024
SLICES_AT_A_TIME = 8
REST_SECONDS = 0.01
# For each connection that an address may have: about two first visits, and another every half minute.
SLICES_FOR_A_PLAYER = 200
SLICES_A_SECOND_FOR_A_PLAYER = 3
MAX_ADDRESSES = 10_000


class Deliveries:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._waiting: deque[Callable[[], None]] = deque()
        self._in_all = Bucket(limits.page_slices_per_second, limits.page_slices_per_second / 10, perf_counter())
        self._by_address: dict[str, Bucket] = {}  # the one that asked last comes last
        self._scheduled = False

    def allows(self, address: str, size: int) -> bool:
        """A reply larger than what is left is sent all the same, and owed."""
        now, players = perf_counter(), self._limits.max_per_address
        fresh = Bucket(SLICES_A_SECOND_FOR_A_PLAYER * players, SLICES_FOR_A_PLAYER * players, now)
        bucket = self._by_address[address] = self._by_address.pop(address, fresh)
        if len(self._by_address) > MAX_ADDRESSES:
            del self._by_address[next(iter(self._by_address))]
        if allowed := bucket.take(now):
            bucket.tokens -= size // SLICE_BYTES
        return allowed

    def wait(self, take_turn: Callable[[], None]) -> None:
        """A turn reads one request, or sends one slice, or both."""
        self._waiting.append(take_turn)
        self._schedule()

    def _schedule(self) -> None:
        if self._waiting and not self._scheduled:
            self._scheduled, loop = True, asyncio.get_running_loop()
            if self._in_all.tokens >= 1:
                loop.call_soon(self._serve)
            else:
                loop.call_later(REST_SECONDS, self._serve)

    def _serve(self) -> None:
        try:
            for _ in range(min(SLICES_AT_A_TIME, len(self._waiting))):
                if self._in_all.take(perf_counter()):
                    self._waiting.popleft()()
        finally:
            self._scheduled = False
            self._schedule()
