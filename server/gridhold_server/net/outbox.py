"""Sending less often. Most of a large server's time goes on system calls, and only fewer of them help.

A link keeps what it is told to hold in front of whatever is written to it next, so nothing changes its order.
"""

from collections.abc import Iterable
from time import perf_counter

from gridhold_server.net.link import Link

MAX_HOLD_TICKS = 4  # half of what a client's playback can buffer
RAMP_TICKS = 10  # the hold grows a tick at a time, which playback takes without a pause


class Outbox:
    def __init__(self) -> None:
        self.holding = False  # frames. Whoever keeps the time sets it
        self.holding_ticks = 0  # in all
        self.spared_seconds = 0.0  # in all: about what the writes that were saved would have taken
        self._tick = self._ticks_running = self._hold_ticks = self._frames_held = 0
        self._due: dict[Link, int] = {}

    def send(self, frames: list[tuple[Link, bytes]], answered: Iterable[Link]) -> None:
        """Those who are `answered` have theirs in this tick, whatever the load."""
        if not self.holding:
            for link, frame in frames:
                link.write(frame)
            return
        due, latest = self._due, self._tick + self._hold_ticks
        for link, frame in frames:
            link.hold(frame)
            if link not in due:
                due[link] = latest
        due.update(dict.fromkeys(answered, self._tick))
        self._frames_held += len(frames)

    def enclose(self, link: Link, framed: bytes, *, may_wait: bool) -> None:
        """A message to go with the next tick's frame, or without if there is none. Only one that `may_wait` is held."""
        link.hold(framed)
        self._due[link] = self._due.get(link, self._tick + self._hold_ticks) if may_wait else self._tick

    def release(self) -> None:
        """Once in each tick, after the zones' frames, whether or not there were any."""
        if ready := [link for link, tick in self._due.items() if tick <= self._tick or not self.holding]:
            began = perf_counter()
            for link in ready:
                del self._due[link]
                link.flush()
            if self._frames_held:
                self.spared_seconds += (perf_counter() - began) * (self._frames_held / len(ready) - 1)
                self._frames_held = 0
        self._tick += 1
        self.holding_ticks += self.holding
        self._ticks_running = self._ticks_running + 1 if self.holding else 0
        self._hold_ticks = min(-(-self._ticks_running // RAMP_TICKS), MAX_HOLD_TICKS)
