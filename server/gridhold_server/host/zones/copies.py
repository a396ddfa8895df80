"""The copies of zones that this process runs: whose each is, who may be in it, and when it opens and closes.

Nothing about a copy is saved. A character is saved in its map, with the way back, and has a *seat* here.
"""

import logging
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import count
from random import Random
from typing import Literal, NamedTuple

from gridhold_server.host.clock import Clock
from gridhold_server.host.saving.store_queue import StoreQueue
from gridhold_server.host.stats import Stats
from gridhold_server.host.zones.hosted import HostedZone
from gridhold_server.host.zones.running import Zones
from gridhold_server.model.inputs import Sweep
from gridhold_server.model.world import Instance, World
from gridhold_server.model.zone_id import ZoneId
from gridhold_server.sim.zone import Zone
from gridhold_shared.clock import to_ticks

log = logging.getLogger("gridhold")

REVIEW_TICKS = to_ticks(0.5)
GRACE_SECONDS = 30  # for one who is no longer in the party
MAX_OPENED_OF_A_MAP = 3  # by one player, and still open
FREE_FOR_EACH_OF_AN_ADDRESS = 8  # so shares shrink as copies run out, and it takes dozens of addresses to use them up

Refusal = Literal["unready", "too many copies", "too many of theirs"]


class Owner(NamedTuple):
    kind: Instance
    id: int  # of a party or a character


class Traveller(NamedTuple):
    character: int
    party: int  # 0 for none
    address: str = ""  # unless it is exempt from limits

    def as_owner(self, instance: Instance | None) -> Owner:
        return Owner("party", self.party) if instance == "party" and self.party else Owner("player", self.character)


@dataclass(slots=True, eq=False)
class Copy:
    hosted: HostedZone
    owner: Owner
    opener: Traveller  # against whose share it counts
    used_at: int  # the host's tick
    seats: dict[int, None] = field(default_factory=dict)  # characters who log in to it, in the order they came
    guests: set[int] = field(default_factory=set)  # who may stay, though it is not theirs
    leave_by: dict[int, int] = field(default_factory=dict)  # the tick, for each who may not


class Copies:
    def __init__(self, clock: Clock, queue: StoreQueue, zones: Zones, seeds: Random, limit: int, stats: Stats) -> None:
        self._clock, self._queue, self._zones, self._seeds, self.limit = clock, queue, zones, seeds, limit
        self._stats = stats
        self.open: dict[ZoneId, Copy] = {}  # with those that are closing
        self.review_owners: Callable[[Iterable[Copy]], None] = lambda _: None
        self.members_of: Callable[[int], Iterable[int]] = lambda _: ()  # a party
        # So that no journey looks through them all:
        self._owned: dict[Owner, list[Copy]] = {}
        self._seated: dict[tuple[int, str], Copy] = {}  # by character and map
        self._opened: Counter[object] = Counter()  # by each of `_shares`
        self._numbers = count(1)
        # One range of item uids for each copy that may yet open. A copy that closes hands on the rest of its own.
        self._spare_uids: list[int] = []
        self._has_asked_for_uids = False
        self._world: World | None = None  # as of the last tick

    def of(self, owner: Owner, map_name: str) -> list[Copy]:
        return [it for it in self._owned.get(owner, ()) if it.hosted.id.map == map_name and not it.hosted.closing]

    def hand_over(self, copy: Copy, owner: Owner) -> None:
        self._disown(copy)
        copy.owner = owner
        self._owned.setdefault(owner, []).append(copy)

    def destination(self, character: int, map_name: str) -> ZoneId:
        """The copy in which they have a seat, or else the shared zone."""
        plan, copy = self._zones.world.zones.get(map_name), self._seated.get((character, map_name))
        return copy.hosted.id if plan and plan.instance and copy and not copy.hosted.closing else ZoneId(map_name)

    def book(self, traveller: Traveller, map_name: str) -> Copy | Refusal:
        """Gives them a seat in their copy, which it opens if need be."""
        owner = traveller.as_owner(self._zones.world.zones[map_name].instance)
        if owner.kind == "party":  # which one who is in a copy of their own may have joined this very moment
            members = (Owner("player", it) for it in self.members_of(owner.id))
            self.review_owners([copy for member in members for copy in self.of(member, map_name)])
        # A question that came late from another process must not unseat one who has arrived meanwhile.
        found = self.open.get(self.destination(traveller.character, map_name))
        if not (found and traveller.character in found.hosted.zone.players):
            found = max(self.of(owner, map_name), key=lambda it: it.used_at, default=None)
        copy = found or self._open(map_name, owner, traveller)
        if isinstance(copy, Copy):
            self.seat(traveller.character, copy)
        elif copy != "unready":
            self._stats.copies_refused += 1
        return copy

    def seat(self, character: int, copy: Copy) -> None:
        if (other := self._seated.get((character, copy.hosted.id.map), copy)) is not copy:
            self.unseat(character, other)
        self._seated[character, copy.hosted.id.map] = copy
        copy.seats[character], copy.used_at = None, self._clock.ticks

    def unseat(self, character: int, copy: Copy) -> None:
        if character in copy.seats:
            del copy.seats[character], self._seated[character, copy.hosted.id.map]
        copy.guests.discard(character)
        copy.leave_by.pop(character, None)

    def tick(self) -> None:
        now = self._clock.ticks
        if self._world is not self._zones.world:
            self._world = self._zones.world
            if not self._has_asked_for_uids and any(plan.instance for plan in self._world.zones.values()):
                self._ask_for_uids()
        if now % REVIEW_TICKS:
            return
        self._forget_the_closed()
        for name in self._zones.world.zones:
            lobby = self._zones.serving(ZoneId(name))
            if lobby and lobby.zone.is_lobby and lobby.zone.needs_sweeping:  # after a crash, or a reload made it one
                lobby.inputs.append(Sweep())
        self.review_owners(self.open.values())
        in_use = {
            zone.id for theirs in self._owned.values() for zone in _within_reach([it.hosted.zone for it in theirs])
        }
        for copy in self.open.values():
            hosted = copy.hosted
            copy.used_at = now if hosted.id in in_use else max(copy.used_at, hosted.occupied_at)
            if (
                hosted.id not in in_use
                and now - copy.used_at >= to_ticks(hosted.zone.plan.closes_after)
                and not hosted.is_expecting
            ):
                hosted.closing = True

    def _open(self, map_name: str, owner: Owner, opener: Traveller) -> Copy | Refusal:
        self._forget_the_closed()
        of_this_map, in_all, from_there = (self._opened[share] for share in _shares(opener, map_name))
        has_enough = of_this_map >= MAX_OPENED_OF_A_MAP or in_all >= max(1, self.limit // 2)
        if has_enough or (opener.address and from_there * FREE_FOR_EACH_OF_AN_ADDRESS > self.limit - len(self.open)):
            return "too many of theirs"
        if not self._spare_uids:
            return "too many copies" if self.open else "unready"
        zone_id = ZoneId(map_name, next(self._numbers))
        hosted = self._zones.open_copy(zone_id, self._seeds.getrandbits(63), self._spare_uids.pop())
        log.debug("Opened %s for %s %d", zone_id, *owner)
        copy = self.open[zone_id] = Copy(hosted, owner, opener, self._clock.ticks)
        self._owned.setdefault(owner, []).append(copy)
        self._opened.update(_shares(opener, map_name))
        return copy

    def _forget_the_closed(self) -> None:
        while self._zones.closed_copies:
            copy = self.open.pop(self._zones.closed_copies.pop(0))
            self._spare_uids.append(copy.hosted.zone.last_uid)
            self._disown(copy)
            for character in [*copy.seats]:
                self.unseat(character, copy)
            for share in _shares(copy.opener, copy.hosted.id.map):
                self._opened[share] -= 1
                if not self._opened[share]:
                    del self._opened[share]

    def _disown(self, copy: Copy) -> None:
        self._owned[copy.owner].remove(copy)
        if not self._owned[copy.owner]:
            del self._owned[copy.owner]

    def _ask_for_uids(self) -> None:
        """Ahead of need, so that opening a copy never waits for the database."""

        def failed(_: Exception) -> None:
            self._clock.later(1, self._ask_for_uids)

        def given(epochs: range) -> None:
            self._spare_uids += (epoch << 32 for epoch in epochs)

        self._has_asked_for_uids, leases = True, self._queue.store.leases
        self._queue.ask(lambda: leases.next_epochs(self.limit), given, failed, urgent=True)


def _shares(opener: Traveller, map_name: str) -> list[object]:
    """What a copy counts against. Guests cost nothing, so one player at an address can be many characters."""
    return [(opener.character, map_name), opener.character, opener.address]


def _within_reach(theirs: list[Zone]) -> list[Zone]:
    """Those with a player, and those that portals lead to from them: a party on a second floor still has its first."""
    reached = [zone for zone in theirs if zone.players]
    for zone in reached if len(theirs) > 1 else ():
        onward = {portal.zone for portal in zone.plan.portals} - {it.id.map for it in reached}
        reached += [it for it in theirs if it.id.map in onward]
    return reached
