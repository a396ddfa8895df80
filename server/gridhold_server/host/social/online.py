"""Who is online in the whole game."""

from gridhold_server.host.clock import Clock
from gridhold_server.host.saving.store_queue import StoreQueue
from gridhold_server.host.sessions.session import Presence, Session
from gridhold_server.host.social.commands import listed
from gridhold_server.host.social.groups import Groups
from gridhold_shared.clock import to_ticks
from gridhold_shared.language import Text

PUBLISH_EVERY_TICKS = to_ticks(0.5)


class Online:
    def __init__(self, clock: Clock, queue: StoreQueue, groups: Groups) -> None:
        self._clock, self._queue, self._presences, self._store = clock, queue, groups.presences, queue.store
        self._published: tuple[int, frozenset[int]] | None = None
        self._rations, self._is_publishing = groups.rations, False

    def tick(self) -> None:
        if self._store.shared and self._clock.ticks % PUBLISH_EVERY_TICKS == 0 and not self._is_publishing:
            now = self._store.leases.process_id, frozenset(presence.id for presence, _ in self._presences.online())
            if now != self._published:
                self._is_publishing, self._published = True, None
                self._queue.ask(
                    lambda: self._store.society.publish_online(now[1]),
                    lambda _: self._note_published(now),
                    lambda _: self._note_published(None),
                )

    def read_others(self) -> list[str]:
        """It blocks."""
        return self._store.society.online_elsewhere() if self._store.shared else []

    def names(self, others: list[str]) -> list[str]:
        return sorted({*others, *(presence.account.name for presence, _ in self._presences.online())}, key=_by_name)

    def who(self, session: Session, presence: Presence, text: str) -> None:
        """Lists the players who are online."""

        def answer(others: list[str]) -> None:
            names = self.names(others)
            session.inform(Text("{n} online: {names}", n=len(names), names=listed(names)))

        if self._store.shared:
            self._rations.take(presence)
            self._queue.ask(
                self.read_others, answer, lambda _: session.complain(Text("That cannot be read just now. Try again."))
            )
        else:
            answer([])

    def _note_published(self, published: tuple[int, frozenset[int]] | None) -> None:
        self._is_publishing, self._published = False, published


def _by_name(name: str) -> tuple[str, str]:
    return name.casefold(), name
