"""Where in a recording the fighting is, for the timeline. It is found a little at a time, between frames."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from time import perf_counter
from typing import Final, NamedTuple

from gridhold_shared import events as op
from gridhold_shared.clock import TICKS_PER_SECOND
from gridhold_shared.events import State
from gridhold_shared.recording_reader import Damaged, Recording

SECONDS_PER_FRAME: Final = 0.003
MAX_DEATHS: Final = 2000


class Death(NamedTuple):
    tick: int
    thing_id: int
    name: str


class Highlights:
    def __init__(self, recording: Recording) -> None:
        self.hits: Counter[int] = Counter()  # by second of the file
        self.deaths: list[Death] = []  # of players and bosses
        self._recording = recording
        self._names: dict[int, str] = {}
        self._work = self._read()

    def advance(self) -> None:
        deadline = perf_counter() + SECONDS_PER_FRAME
        while next(self._work, False) and perf_counter() < deadline:
            pass

    def _read(self) -> Iterator[bool]:
        recording = self._recording
        with suppress(Damaged):  # which is reported when the picture gets there
            self._note(*recording.snapshot(0))
            for tick in recording.ticks():
                self._note(tick.number, recording.events(tick))
                yield True

    def _note(self, tick: int, values: list[int]) -> None:
        for code, (thing_id, *fields) in op.read_events(values):
            if code == op.HURT:
                self.hits[(tick - self._recording.first_tick) // TICKS_PER_SECOND] += 1
            elif code == op.ENTER:
                kind = self._recording.header.scene.kinds[fields[0]]
                if kind.boss or kind.category == "player":
                    self._names[thing_id] = (fields[-1] or {}).get("name", kind.title)
            elif code == op.STATE and fields[0] == State.DEAD and thing_id in self._names:
                self.deaths += [Death(tick, thing_id, self._names[thing_id])][: MAX_DEATHS - len(self.deaths)]
