"""Which maps this process holds the leases of, and whether another's can take a player.

The database decides. With SQLite there is one process, and the same code gives it every zone.
"""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import NamedTuple, Protocol

from gridhold_server.host.clock import Clock
from gridhold_server.host.saving.bulletins import Bulletins, Fields
from gridhold_server.host.saving.store_queue import StoreQueue
from gridhold_server.host.zones.copies import Copies, Copy, Traveller
from gridhold_server.host.zones.running import Zones
from gridhold_server.model.ledger import WORLD, Opening, ground_of, variables_of
from gridhold_server.model.renames import Renames
from gridhold_server.model.world import World
from gridhold_server.model.zone_id import ZoneId
from gridhold_server.store import Lease, StoreUnavailable, renaming
from gridhold_shared.clock import to_ticks
from gridhold_shared.language import Text

log = logging.getLogger("gridhold")

RENEW_TICKS = to_ticks(2)
WAIT_TICKS = to_ticks(0.2)
CUT_OFF_TICKS = to_ticks(30)  # then our zones may long be another's, and our players should look for them there

Openings = dict[str, tuple[int, Opening]]  # each with a fresh epoch for item uids
Renewal = tuple[dict[str, Lease], Openings | None]  # None while renames wait for other processes


@dataclass(slots=True)
class Member:
    """This process as one of a game's. It outlasts starting over."""

    address: str  # the URL to which the others send its players
    maps: tuple[str, ...]  # those to serve, or with none all
    seeds: Random  # for the zones that it opens
    others: frozenset[str] = frozenset()  # the addresses of all other processes that it has known
    started_over: bool = False
    stopping: bool = False


class Answered(Protocol):
    def __call__(self, refusal: str, *, final: bool = False) -> None:
        """With no refusal, they may go. One that is `final` will not pass within seconds."""


class ClusterHooks(NamedTuple):
    is_full: Callable[[], bool]
    start_over: Callable[[str], None]


class Cluster:
    def __init__(
        self,
        member: Member,
        clock: Clock,
        queue: StoreQueue,
        zones: Zones,
        copies: Copies,
        bulletins: Bulletins,
        hooks: ClusterHooks,
    ) -> None:
        self._member, self._clock, self._queue, self._store = member, clock, queue, queue.store
        self._zones, self._bulletins, self._hooks = zones, bulletins, hooks
        self.copies = copies
        self.leases: dict[str, Lease] = {}
        self.ready = False  # it has joined the game and opened the zones that it could get
        self.confirmed = False  # by a renewal since the process last stood still
        self.is_closed = False  # it keeps its leases, but opens no zone
        self.renames: Renames | None = None  # those that what is saved has followed, as of the last renewal
        self._waiting_renewals = 0
        self._joined = self._asking = False
        self._renew_at = 0
        self._renewed_at, self._failing = self._clock.ticks, False
        bulletins.answer("knock", self._answer_knock)
        self.reopen(zones.world)

    @property
    def wanted(self) -> list[str]:
        world, chosen = self._zones.world, self._member.maps
        return [name for name in world.zones if not chosen or name in chosen]

    @property
    def others(self) -> frozenset[str]:
        """A page outlives the process that served it, so the dead are among them."""
        return self._member.others

    def tick(self) -> None:
        if self._store.shared and self._zones.hosted and self._clock.ticks - self._renewed_at > CUT_OFF_TICKS:
            self._hooks.start_over(
                "the database has been out of reach for so long that others may have this process's zones"
            )
            return
        if not self._asking and self._clock.ticks >= self._renew_at and not self._member.stopping:
            self._asking, self._renew_at = True, self._clock.ticks + RENEW_TICKS
            wanted, populations = self.wanted, self._zones.populations()
            in_use = {*populations, *self._zones.saver.unsaved_maps}
            world = self._zones.world
            arguments = wanted, in_use, populations, self._hooks.is_full(), world
            renewed = partial(self._renewed, world.renames)
            self._queue.ask(lambda: self._renew(*arguments), renewed, self._failed, urgent=True)

    def reopen(self, world: World) -> None:
        renamed = world.renames.get("zone", {})
        self.is_closed, self._member.maps = False, tuple(renamed.get(name, name) for name in self._member.maps)

    def renew_soon(self) -> None:
        self._renew_at = 0

    def doubt(self) -> None:
        """After the process has stood still, as its zones may be another's by now."""
        self.confirmed = not self._store.shared
        self.renew_soon()

    def is_anothers(self, zone: str) -> bool:
        return zone in self.leases and not self.leases[zone].mine

    def knock(self, traveller: Traveller, zone: str, start: str, answered: Answered) -> None:
        """Asks the zone's owner itself, as a lease outlives a dead owner by some seconds. It finds them their copy."""
        title = self.title_of(zone)

        def replied(reply: Fields | None) -> None:
            is_here = self._zones.serving(ZoneId(zone))
            if reply is None or reply.get("refusal") == "unready" or (self._zones.saver.paused and not is_here):
                answered(Text("{zone} cannot be reached just now.", zone=title))
                return
            if refusal := reply.get("refusal"):
                answered(_no_copy(refusal, title), final=True)
                return
            if not is_here:
                self.leases[zone] = Lease(zone, mine=False, epoch=0, address=reply["address"], full=reply["full"])
            answered(Text("{zone} is full.", zone=title) if reply["crowded"] or (reply["full"] and not is_here) else "")

        self._bulletins.ask("knock", {"zone": zone, "start": start, "traveller": traveller}, replied)

    def title_of(self, zone: str) -> str:
        plan = self._zones.world.zones.get(zone)
        return Text(plan.title) if plan else zone

    def _answer_knock(self, fields: Fields) -> Fields | None:
        hosted = self._zones.serving(ZoneId(fields["zone"]))
        if self._member.stopping or not self.confirmed or hosted is None:
            return None
        if hosted.zone.is_lobby and not ("from" in fields and self._hooks.is_full()):
            copy = self.copies.book(Traveller(*fields["traveller"]), fields["zone"])
            if not isinstance(copy, Copy):
                return {"refusal": copy}
            hosted = copy.hosted
        crowded = not hosted.zone.has_room(fields["start"])
        return {"address": self._member.address, "full": self._hooks.is_full(), "crowded": crowded}

    def _renew(
        self, wanted: list[str], in_use: set[str], populations: dict[str, int], full: bool, world: World
    ) -> Renewal:
        """On the store's thread. Zones `in_use` are running or have changes to commit."""
        store, content_hash = self._store, world.content_hash
        if not self._joined:
            store.leases.release()  # what we held before starting over
            store.leases.join(self._member.address, content_hash)
            self._joined = True
        store.leases.set_content(content_hash)
        if store.shared:
            self._member.others |= store.leases.addresses()
        if not in_use and not renaming.has_followed(store.database, world.renames):
            leases = store.leases.renew([], {}, full)  # which tells the others that we are ready for it
            if not renaming.follow(store.database, store.leases, world.renames):
                return leases, None
        if spent := store.leases.epochs.keys() - in_use - set(wanted):
            store.leases.give_up(spent)
        leases = store.leases.renew(wanted, populations, full)
        gained = [name for name in wanted if name not in in_use and name in leases and leases[name].mine]
        return leases, {name: (store.leases.next_epoch(), self._read_opening(name)) for name in gained}

    def _read_opening(self, zone: str) -> Opening:
        contents = self._store.ledger.contents
        return Opening(contents(ground_of(zone)), contents(variables_of(zone)), contents(WORLD))

    def _renewed(self, renames: Renames, result: Renewal) -> None:
        self.leases, openings = result
        self._asking, self.confirmed = False, self.confirmed or self._renew_at > 0
        self._renewed_at, self._failing = self._clock.ticks, False
        if lost := [
            name for name in self._zones.populations() if name not in self.leases or not self.leases[name].mine
        ]:
            self._hooks.start_over(f"this process no longer owns {', '.join(lost)}")
            return
        if openings is None:
            self._wait_for_others()
        if openings is None or self.is_closed or renames != self._zones.world.renames:
            return
        self.renames, self._waiting_renewals = renames, 0
        for name, (epoch, opening) in openings.items():
            if name in self._zones.world.zones:
                self._zones.open(ZoneId(name), self._member.seeds.getrandbits(63), epoch, opening)
        if self._store.shared and (openings or not self.ready):
            owned = self._zones.populations()
            spare = [name for name in self.wanted if name not in owned]
            log.info("Zones owned: %s. Spare for: %s", ", ".join(owned) or "none", ", ".join(spare) or "none")
        self.ready = True

    def _wait_for_others(self) -> None:
        self._renew_at, self._waiting_renewals = self._clock.ticks + WAIT_TICKS, self._waiting_renewals + 1
        if self._waiting_renewals == CUT_OFF_TICKS // WAIT_TICKS:
            log.warning("No zone can open until every other server has the world with these renames, or has stopped.")

    def _failed(self, error: Exception) -> None:
        at_start_up = not (self.ready or self._member.started_over)
        if not isinstance(error, StoreUnavailable) or (at_start_up and not self._store.shared):
            raise error
        if not self._failing:
            self._failing = True
            log.warning("%s", error)
        self._asking, self._renew_at = False, self._clock.ticks + RENEW_TICKS // 4


def _no_copy(refusal: str, title: str) -> Text:
    if refusal == "too many of theirs":
        return Text("You cannot begin {zone} afresh so often. Try again in a few minutes.", zone=title)
    return Text("There is no room for another copy of {zone}. Try again in a few minutes.", zone=title)
