"""This process's copy of its players' parties and guilds, and of whom they ignore.

The database has the truth. A bulletin only hints that it is worth reading now, and it is read on a timer anyway.
"""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from gridhold_server.host.clock import Clock
from gridhold_server.host.saving.bulletins import Bulletins
from gridhold_server.host.saving.store_queue import StoreQueue
from gridhold_server.host.sessions.presences import Presences
from gridhold_server.host.sessions.session import Presence
from gridhold_server.host.social.rations import Rations
from gridhold_server.host.zones.running import Zones
from gridhold_server.model.inputs import Affiliate
from gridhold_server.model.world import World
from gridhold_server.store.errors import Refusal
from gridhold_server.store.groups import needs, not_in
from gridhold_server.store.memberships import Kind, Rank
from gridhold_server.store.society import Group, News, Ties
from gridhold_shared.clock import to_ticks
from gridhold_shared.errors import GridholdError
from gridhold_shared.language import Text

log = logging.getLogger("gridhold")

READ_EVERY_TICKS = to_ticks(5)

Result = TypeVar("Result")


@dataclass(slots=True)
class _Saved:
    """Whatever the world's switches say."""

    groups: dict[Kind, int]
    ignores: frozenset[int]


class Groups:
    def __init__(
        self, clock: Clock, queue: StoreQueue, presences: Presences, zones: Zones, bulletins: Bulletins
    ) -> None:
        self.presences, self.store = presences, queue.store
        self._clock, self._queue, self._zones = clock, queue, zones
        self.rations = Rations(clock, queue)
        self.by_id: dict[int, Group] = {}
        self.listeners: list[Callable[[Group, Group], None]] = []  # given one as it was and is; either may be empty
        self._saved: dict[int, _Saved] = {}  # by account
        self._version = self.store.society.first_version
        self._is_reading = self._is_stale = False
        bulletins.answer("groups", lambda _: self._note_stale())

    @property
    def world(self) -> World:
        return self._zones.world

    def of(self, presence: Presence, kind: Kind) -> Group | None:
        saved = self._saved.get(presence.id) if getattr(self.world.features, kind) else None
        group = self.by_id.get(saved.groups.get(kind, 0)) if saved else None
        return group if group and presence.id in group.members else None

    def require(self, presence: Presence, kind: Kind, least: Rank = Rank.MEMBER) -> Group:
        """For an early answer. The store checks again."""
        group = self.of(presence, kind)
        if group is None:
            raise not_in(kind)
        if group.members[presence.id].rank < least:
            raise needs(least)
        return group

    def members_of(self, group: int) -> list[int]:
        return [*self.by_id[group].members] if group in self.by_id else []

    def here(self, group: Group) -> list[Presence]:
        return [presence for account in group.members if (presence := self.presences.by_id.get(account))]

    def change(
        self, presence: Presence, job: Callable[[], Result], done: Callable[[Result], object] = lambda _: None
    ) -> None:
        """Asks the store for a change, and tells the player if it is refused."""
        if self._zones.saver.paused:
            raise GridholdError(Text("That cannot be done while saving is paused."))
        self.rations.take(presence)

        def failed(error: Exception) -> None:
            if not isinstance(error, Refusal):
                log.warning("A change to a party, a guild or ignoring failed: %s", error)
            presence.complain(
                error.args[0] if isinstance(error, Refusal) else Text("That could not be saved. Try again.")
            )

        self._queue.ask(job, done, failed)
        self._read()

    def take_ties(self, presence: Presence, ties: Ties) -> None:
        """As they are loaded."""
        self._saved[presence.id] = _Saved({group.kind: group.id for group in ties.groups}, ties.ignores)
        for group in ties.groups:
            if group.id not in self.by_id:
                self.by_id[group.id] = group
            elif group.kind == "party":
                self._apply(group)
            else:
                self.by_id[group.id].members.update(group.members)
        self._affiliate(presence)

    def set_ignores(self, account: int, ignores: frozenset[int]) -> None:
        if presence := self.presences.by_id.get(account):
            self._saved.setdefault(account, _Saved({}, ignores)).ignores = ignores
            self._affiliate(presence)

    def follow_world(self) -> None:
        for presence in self.presences.by_id.values():
            self._affiliate(presence)

    def tick(self) -> None:
        if self._clock.ticks % READ_EVERY_TICKS == 0:
            present = self.presences.by_id.keys()
            self._saved = {account: it for account, it in self._saved.items() if account in present}
            self.by_id = {key: it for key, it in self.by_id.items() if not present.isdisjoint(it.members)}
            self._is_stale |= bool(present)
        if self._is_stale and not self._is_reading:
            self._read()

    def _note_stale(self) -> None:
        self._is_stale = True

    def _read(self) -> None:
        since, known, here = self._version, list(self.by_id), list(self.presences.by_id)
        self._is_reading, self._is_stale = True, False
        self._queue.ask(lambda: self.store.society.news(since, known, here), self._hear, lambda _: self._hear(None))

    def _hear(self, news: News | None) -> None:
        self._is_reading = False
        if news:
            self._version = max(self._version, news.version)
            for ended in sorted(news.ended & self.by_id.keys()):
                self._apply(self.by_id[ended]._replace(members={}))
            for group in news.changed:
                self._apply(group)

    def _apply(self, group: Group) -> None:
        old = self.by_id.pop(group.id, None) or group._replace(members={})
        if members := self.here(group):
            self.by_id[group.id] = group
        for presence in members:
            self._saved.setdefault(presence.id, _Saved({}, frozenset())).groups[group.kind] = group.id
        for presence in (concerned := dict.fromkeys(members + self.here(old))):
            self._affiliate(presence)
        for listener in self.listeners if concerned and old != group else ():
            listener(old, group)

    def _affiliate(self, presence: Presence) -> None:
        party, guild, saved = self.of(presence, "party"), self.of(presence, "guild"), self._saved.get(presence.id)
        presence.ignores = saved.ignores if saved and self.world.features.ignore else frozenset()
        now = party.id if party else 0, guild.name if guild else ""
        if now != (presence.party, presence.guild):
            presence.party, presence.guild = now
            if presence.zone:
                presence.zone.inputs.append(Affiliate(presence.id, *now))


def leader_of(party: Group) -> int:
    return next((account for account, member in party.members.items() if member.rank is Rank.LEADER), 0)
