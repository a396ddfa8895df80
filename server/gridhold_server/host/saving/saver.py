"""Committed before shown: the one writer of the ledger, and the messages that wait for it."""

import logging
from collections import deque
from collections.abc import Callable
from time import perf_counter

from gridhold_server.host.audience import Audience
from gridhold_server.host.clock import Clock
from gridhold_server.host.saving.store_queue import StoreQueue
from gridhold_server.host.stats import Histogram
from gridhold_server.model.ledger import Change, Entry
from gridhold_server.model.zone_id import ZoneId
from gridhold_server.sim.state.outcome import Outcome, PrivateMessage
from gridhold_server.store import LeaseLost, LedgerConflict, StoreUnavailable
from gridhold_shared.clock import to_ticks
from gridhold_shared.language import Text
from gridhold_shared.messages import Belongings, Notice
from gridhold_shared.panels import Panel

log = logging.getLogger("gridhold")

PAUSE_AFTER_TICKS = to_ticks(2)
RETRY_TICKS = to_ticks(0.5)
MAX_BACKLOG_CHANGES = 200_000  # fights go on earning while transfers are paused
MAX_HELD_MESSAGES = 64
MAX_FAULTS_LOGGED = 16
# Half of a commit's cost is the same for any size. So after one for which a crowd waited, the next gathers for longer.
CROWD, CROWDED_COMMIT_TICKS = 16, 3


class Saver:
    def __init__(
        self, clock: Clock, queue: StoreQueue, audience: Audience, delays: Histogram, start_over: Callable[[str], None]
    ) -> None:
        self._clock, self._queue, self._audience = clock, queue, audience
        self._delays, self._start_over = delays, start_over
        self.paused = False
        self.committed = -1  # batches are numbered from 0
        self._next_number = 0
        self._pending: list[Entry] = []
        self._pending_changes = 0
        self._pending_since = 0.0
        self._batch: list[Entry] = []  # being written, or waiting to be tried again
        self._batch_tick, self._batch_since = 0, 0.0
        self._is_crowded = False  # the last batch
        self._retry_at: int | None = None
        self._faults_logged: set[str] = set()
        self._waits_for: dict[int, int] = {}  # by character, the last uncommitted batch that changes what they own
        self.held: dict[int, deque[tuple[int, PrivateMessage]]] = {}  # by character, each with the batch it waits for
        self._callbacks: list[tuple[int, Callable[[], None]]] = []

    @property
    def is_idle(self) -> bool:
        return not (self._pending or self._batch)

    @property
    def unsaved_maps(self) -> set[str]:
        return {entry.zone for entry in (*self._batch, *self._pending)}

    def unsaved_changes(self) -> list[Change]:
        return [change for entry in (*self._batch, *self._pending) for change in entry.changes]

    def record(self, zone: ZoneId, outcome: Outcome) -> None:
        if outcome.changes:
            if not self._pending:
                self._pending_since = perf_counter()
            self._pending.append(Entry(zone.map, tuple(outcome.changes)))
            self._pending_changes += len(outcome.changes)
        if outcome.waiting and not self.is_idle:
            self._waits_for |= dict.fromkeys(outcome.waiting, self._next_number - (not self._pending))
        for character, message in outcome.messages:
            self._deliver(character, message)

    def drop_messages(self, character: int) -> None:
        """Those that are held, as the connection that they were meant for is gone."""
        self.held.pop(character, None)

    def when_committed(self, callback: Callable[[], None]) -> None:
        """Once everything recorded so far is in the database."""
        if self.is_idle:
            callback()
        else:
            self._callbacks.append((self._next_number - (not self._pending), callback))

    def tick(self) -> None:
        ticks = self._clock.ticks
        is_gathering = self._is_crowded and ticks - self._batch_tick < CROWDED_COMMIT_TICKS
        self._log_fault()
        if self._batch and ticks - self._batch_tick > PAUSE_AFTER_TICKS:
            self._pause("the database is slow")
        if self._pending_changes > MAX_BACKLOG_CHANGES:
            self._start_over("too much is waiting for the database")
        elif self._retry_at is not None and ticks >= self._retry_at:
            self._write()
        elif self._pending and not (self._batch or is_gathering):
            self._is_crowded = len(self._waits_for) >= CROWD
            self._batch, self._pending, self._pending_changes = self._pending, [], 0
            self._batch_tick, self._batch_since = ticks, self._pending_since
            self._next_number += 1
            self._write()

    def _log_fault(self) -> None:
        """Whichever call to the store met it, as most callers only try again."""
        fault = self._queue.store.fault
        if fault and fault not in self._faults_logged and len(self._faults_logged) < MAX_FAULTS_LOGGED:
            self._faults_logged.add(fault)
            log.error("%s", fault)
            self._audience.tell_admins(fault, failed=True)
        elif not fault and self._faults_logged:
            self._faults_logged.clear()
            log.info("The database's fault has not come up again")

    def _write(self) -> None:
        self._retry_at = None
        ledger, number, batch = self._queue.store.ledger, self._next_number - 1, self._batch
        self._queue.ask(lambda: ledger.commit(number, batch), lambda _: self._written(), self._failed, urgent=True)

    def _written(self) -> None:
        self.committed, self._batch = self._next_number - 1, []
        self._delays.add(perf_counter() - self._batch_since)
        if self.paused:
            self.paused = False
            log.info("Saving has resumed")
            self._audience.broadcast(Notice(tone="announcement", text=Text("Saving has resumed.")))
        self._waits_for = {character: it for character, it in self._waits_for.items() if it > self.committed}
        for character, held in list(self.held.items()):
            ready = []
            while held and held[0][0] <= self.committed:
                ready.append(held.popleft()[1])
            for message in _without_outdated_belongings(ready) if self._is_crowded else ready:
                self._audience.tell(character, message, with_next_tick=self._is_crowded)
            if not held:
                del self.held[character]
        due = [callback for number, callback in self._callbacks if number <= self.committed]
        del self._callbacks[: len(due)]
        for callback in due:
            callback()

    def _failed(self, error: Exception) -> None:
        if isinstance(error, StoreUnavailable):
            self._retry_at = self._clock.ticks + RETRY_TICKS
            self._pause(str(error))
        elif isinstance(error, LeaseLost | LedgerConflict):
            self._start_over(str(error))
        else:
            raise error

    def _pause(self, why: str) -> None:
        if not self.paused:
            self.paused = True
            log.warning("Saving is paused, and so is moving items: %s", why)
            text = Text("Saving is paused. Nothing is lost, but items cannot be moved until it resumes.")
            if self._queue.store.fault:
                text = Text(
                    "Saving is paused until the server's operator mends it. What you gain meanwhile may be lost."
                )
            self._audience.broadcast(Notice(tone="announcement", text=text))

    def _deliver(self, character: int, message: PrivateMessage) -> None:
        is_refusal = isinstance(message, Notice) and message.tone == "error"  # which shows nothing as theirs
        if is_refusal or character not in self._waits_for:
            self._audience.tell(character, message)
            return
        held = self.held.setdefault(character, deque())
        held.append((self._waits_for[character], message))
        if len(held) > MAX_HELD_MESSAGES:
            # The newest belongings and panel say all that the older ones did.
            newest: dict[type, PrivateMessage] = {type(it): it for _, it in held if isinstance(it, Belongings | Panel)}
            held.remove(next(it for it in held if newest.get(type(it[1])) is not it[1]))


def _without_outdated_belongings(messages: list[PrivateMessage]) -> list[PrivateMessage]:
    newest = next((it for it in reversed(messages) if type(it) is Belongings), None)
    return [it for it in messages if type(it) is not Belongings or it is newest]
