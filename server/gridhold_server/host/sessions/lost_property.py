"""Brings players what they dropped in copies of zones that have closed, wherever they are by then.

It is read from the store only while nothing that was handed back is uncommitted, so nothing is handed back twice.
"""

from collections.abc import Iterable
from functools import partial

from gridhold_server.host.clock import Clock
from gridhold_server.host.saving.bulletins import Bulletins, Fields
from gridhold_server.host.saving.saver import Saver
from gridhold_server.host.saving.store_queue import StoreQueue
from gridhold_server.host.sessions.presences import Presences
from gridhold_server.model.inputs import HandBack
from gridhold_server.model.ledger import Item
from gridhold_shared.clock import to_ticks

RETRY_SECONDS = 2
SEARCH_EVERY_TICKS = to_ticks(20)  # in case a bulletin was missed


class LostProperty:
    def __init__(
        self, clock: Clock, queue: StoreQueue, saver: Saver, bulletins: Bulletins, presences: Presences
    ) -> None:
        self._clock, self._queue, self._saver = clock, queue, saver
        self._bulletins, self._presences = bulletins, presences
        self._busy: dict[int, bool] = {}  # by character: whether to look again afterwards
        bulletins.answer("lost_property", self._hear)

    def announce(self, owners: Iterable[int]) -> None:
        self._saver.when_committed(partial(self._bulletins.tell_all, "lost_property", {"of": sorted(set(owners))}))

    def tick(self) -> None:
        if self._clock.ticks % SEARCH_EVERY_TICKS == 0 and self._presences.by_id and not self._saver.paused:
            job = partial(self._queue.store.ledger.owners_of_lost_property, list(self._presences.by_id))
            self._queue.ask(job, lambda owners: self._hear({"of": owners}), lambda _: None)

    def look(self, character: int) -> None:
        if character in self._busy:
            self._busy[character] = True
        elif character in self._presences.by_id:
            self._busy[character] = False
            job = partial(self._queue.store.ledger.lost_property, character)
            self._queue.ask(job, partial(self._hand_back, character), lambda _: self._rest(character))

    def _hear(self, fields: Fields) -> None:
        for character in fields["of"]:
            self.look(character)

    def _hand_back(self, character: int, items: tuple[Item, ...]) -> None:
        presence = self._presences.by_id.get(character)
        if items and presence:
            if presence.zone and not self._saver.paused:
                presence.zone.inputs.append(HandBack(character, items))
            self._rest(character)
        elif self._busy.pop(character):
            self.look(character)

    def _rest(self, character: int) -> None:
        self._clock.later(RETRY_SECONDS, partial(self._saver.when_committed, partial(self._resume, character)))

    def _resume(self, character: int) -> None:
        presence = self._presences.by_id.get(character)
        player = presence.zone.zone.players.get(character) if presence and presence.zone else None
        if player and player.bag.is_full:
            self._rest(character)
        else:
            del self._busy[character]
            self.look(character)
