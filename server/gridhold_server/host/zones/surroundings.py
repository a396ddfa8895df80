"""What reaches a zone from beyond it, always as inputs: the date, the world's variables, and answers from the store."""

import math
from collections.abc import Iterable, Iterator
from functools import partial

from gridhold_server.host.clock import Clock
from gridhold_server.host.saving.bulletins import Bulletins, Fields
from gridhold_server.host.saving.saver import Saver
from gridhold_server.host.saving.store_queue import StoreQueue
from gridhold_server.host.zones.hosted import HostedZone
from gridhold_server.model.inputs import Input, Reply, SetClock, WorldVariables
from gridhold_server.model.ledger import WORLD, Change, Contents, Variable, VariableAdded, VariableSet, value_after
from gridhold_server.sim.state.outcome import Claim, Outcome, Ranking
from gridhold_server.sim.zone import Zone
from gridhold_server.store import Denied
from gridhold_shared.clock import TICK_MS, to_ticks

MAX_DRIFT_MS = 250  # between a zone's time and the system's, before the zone is told
REREAD_TICKS = to_ticks(20)  # in case a bulletin was missed
RETRY_SECONDS = 0.5
MAX_REMEMBERED = 2000  # names of changed variables, which may have been deleted since


class Surroundings:
    """`variables` is what the store last said, with this process's uncommitted changes on top.

    Zones are stepped in turn, and each hears of the last one's changes first, so one process loses no update at all.
    """

    def __init__(self, clock: Clock, queue: StoreQueue, saver: Saver, bulletins: Bulletins) -> None:
        self._clock, self._queue, self.saver, self._bulletins = clock, queue, saver, bulletins
        self.variables: dict[str, Variable] = {}
        self.version = 0  # it grows with each change
        self._changed_at: dict[str, int] = {}  # the version, by name and in that order
        self._remembers_from = 0
        self._has_read = False
        self._is_stale = self._is_reading = False
        bulletins.answer("world_variables", self.doubt)

    @property
    def unix_ms(self) -> int:
        return round(self._queue.store.now() * 1000)

    def doubt(self, _: Fields | None = None) -> None:
        self._is_stale = True

    def take(self, stored: Contents) -> None:
        """Call it from the answer of the job that read them, when it is known which changes they lack."""
        self._is_reading = False
        if self.saver.paused and self._has_read:  # a commit that failed may be in them, or not
            self._is_stale = True
            return
        before, self.variables, self._has_read = self.variables, dict(stored.variables), True
        self._play(self.saver.unsaved_changes())
        for name in _differences(before, self.variables, before | self.variables):
            self._note_change(name)

    def tick(self) -> None:
        self._is_stale |= self._clock.ticks % REREAD_TICKS == 0
        if self._is_stale and not (self._is_reading or self.saver.paused):
            self._is_stale, self._is_reading, ledger = False, True, self._queue.store.ledger
            self._queue.ask(lambda: ledger.contents(WORLD), self.take, self._not_read)

    def wakes(self, zone: Zone) -> bool:
        """Whether a quiet zone has a schedule to run, or must hear that the clock has stepped back."""
        return zone.next_due < math.inf and not zone.unix_ms - MAX_DRIFT_MS <= self.unix_ms < zone.next_due * 1000

    def news_for(self, hosted: HostedZone, ticks_ahead: int) -> list[Input]:
        """For a zone that is about to be stepped, which will take it so many ticks on."""
        zone, news, now = hosted.zone, list[Input](), self.unix_ms
        if abs(zone.unix_ms + ticks_ahead * TICK_MS - now) > MAX_DRIFT_MS:
            news.append(SetClock(now))
        if (heard := hosted.heard_version) != self.version:
            hosted.heard_version, known = self.version, zone.shared.variables
            names = known | self.variables if heard < self._remembers_from else self._changed_since(heard)
            if changes := _differences(known, self.variables, names):
                news.append(WorldVariables(changes))
        return news

    def follow_up(self, hosted: HostedZone, outcome: Outcome) -> None:
        """After its changes have gone to the saver."""
        if outcome.changes:
            self._play(outcome.changes)
        for number, question in outcome.questions:  # which wait, so that a ranking has what the script just did
            self.saver.when_committed(partial(self._ask, hosted, number, question))
        for text in outcome.announcements:
            self.saver.when_committed(partial(self._bulletins.tell_all, "announce", {"text": text}))

    def _play(self, changes: Iterable[Change]) -> None:
        for change in changes:
            if isinstance(change, VariableSet | VariableAdded) and change.holder == WORLD:
                value = value_after(change, self.variables.pop(change.name, None))
                self.variables |= {} if value is None else {change.name: value}
                self._note_change(change.name)

    def _note_change(self, name: str) -> None:
        if len(self._changed_at) >= MAX_REMEMBERED:
            self._changed_at, self._remembers_from = {}, self.version
        self.version += 1
        self._changed_at.pop(name, None)
        self._changed_at[name] = self.version

    def _changed_since(self, version: int) -> Iterator[str]:
        for name, changed_at in reversed(self._changed_at.items()):
            if changed_at <= version:
                return
            yield name

    def _not_read(self, _: Exception) -> None:
        self._is_reading = False
        self._clock.later(RETRY_SECONDS, self.doubt)

    def _ask(self, hosted: HostedZone, number: int, question: Ranking | Claim) -> None:
        lasting = self._queue.store.lasting

        def job() -> Reply:
            if isinstance(question, Ranking):
                return Reply(number, ranking=tuple(lasting.top(*question)))
            try:
                return Reply(number, won=lasting.claim(*question))
            except Denied as denial:
                return Reply(number, refusal=denial.reason)

        def failed(_: Exception) -> None:
            self._clock.later(RETRY_SECONDS, partial(self._ask, hosted, number, question))

        if hosted.zone.awaits(number):
            self._queue.ask(job, lambda reply: hosted.inputs.append(reply), failed)


def _differences(
    old: dict[str, Variable], new: dict[str, Variable], names: Iterable[str]
) -> dict[str, Variable | None]:
    return {name: new.get(name) for name in names if repr(old.get(name)) != repr(new.get(name))}  # 1 == True
