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
        self._tick = self._ticks_running = self._hold_ticks = 0
        self._frames, self._writes, self._write_seconds = 0, 0, 0.0  # since `spared_seconds` was last added to
        self._due: dict[Link, int] = {}

    def send(self, frames: list[tuple[Link, bytes]], answered: Iterable[Link]) -> None:
        """Those who are `answered` have theirs in this tick, whatever the load."""
        if not self.holding:
            for link, frame in frames:
                link.write(frame)
            return
        due, latest, at_once, others = self._due, self._tick + self._hold_ticks, {*answered}, []
        began = perf_counter()
        for entry in frames:  # first, so that they do not wait while the others' are put by
            if entry[0] in at_once:
                entry[0].write(entry[1])
                due.pop(entry[0], None)
            else:
                others.append(entry)
        self._note_writes(len(frames) - len(others), began)
        for link, frame in others:
            link.hold(frame)
            if link not in due:
                due[link] = latest
        self._frames += len(frames)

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
            self._note_writes(len(ready), began)
        if self._writes:
            self.spared_seconds += self._write_seconds * max(0, self._frames / self._writes - 1)
            self._frames, self._writes, self._write_seconds = 0, 0, 0.0
        self._tick += 1
        self.holding_ticks += self.holding
        self._ticks_running = self._ticks_running + 1 if self.holding else 0
        self._hold_ticks = min(-(-self._ticks_running // RAMP_TICKS), MAX_HOLD_TICKS)

    def _note_writes(self, count: int, began: float) -> None:
        if count:
            self._writes += count
            self._write_seconds += perf_counter() - began
