"""Keeps each copy of a zone for its party, as players join and leave that party while inside.

Leaves or is kicked: has a moment to pick things up, and is then sent back to where they went in.
The party disbands: all who are inside may stay, and it becomes the own copy of whoever came first.
One who is in their own copy joins a party: it becomes the party's, unless that has one.
"""

import math
from collections.abc import Iterable
from functools import partial

from gridhold_server.host.clock import Clock
from gridhold_server.host.saving.store_queue import StoreQueue
from gridhold_server.host.sessions.journeys import Journeys
from gridhold_server.host.sessions.session import Presence
from gridhold_server.host.zones.copies import GRACE_SECONDS, Copies, Copy, Owner
from gridhold_shared.clock import to_ticks
from gridhold_shared.language import Text


class Tenants:
    def __init__(self, clock: Clock, queue: StoreQueue, copies: Copies, journeys: Journeys) -> None:
        self._clock, self._queue, self._copies, self._journeys = clock, queue, copies, journeys
        self._asking: set[Copy] = set()  # whether its party is still there

    def review(self, copies: Iterable[Copy]) -> None:
        for copy in copies:
            if copy.hosted.zone.players and copy.hosted.zone.plan.instance == "party":
                self._review(copy)

    def _review(self, copy: Copy) -> None:
        inside = self._inside(copy)
        for presence in inside:
            party = Owner("party", presence.party)
            is_theirs = presence.party and copy.owner == Owner("player", presence.id)
            if is_theirs and not self._copies.of(party, copy.hosted.id.map):
                self._copies.hand_over(copy, party)
                copy.guests = {it.id for it in inside if it.admin} & copy.guests
        for presence in inside:
            if self._belongs(presence, copy):
                copy.leave_by.pop(presence.id, None)
            elif self._clock.ticks >= copy.leave_by.get(presence.id, math.inf):
                self._clock.later(0, partial(self._evict, presence, copy))  # a zone may be in the middle of its tick
            elif copy.owner.kind == "player":
                self._give_notice(presence, copy)
            elif copy not in self._asking:
                self._ask_after_party(copy)  # and again while they wait, as it may yet disband

    def _inside(self, copy: Copy) -> list[Presence]:
        everyone = self._journeys.presences.by_id
        return [it for character in copy.hosted.zone.players if (it := everyone[character]).zone is copy.hosted]

    def _belongs(self, presence: Presence, copy: Copy) -> bool:
        return presence.id in copy.guests or copy.owner in (("party", presence.party), ("player", presence.id))

    def _evict(self, presence: Presence, copy: Copy) -> None:
        if presence.zone is copy.hosted:
            self._copies.unseat(presence.id, copy)
            self._journeys.withdraw(presence)

    def _ask_after_party(self, copy: Copy) -> None:
        owner = copy.owner

        def answered(exists: bool) -> None:
            self._asking.discard(copy)
            inside = self._inside(copy)
            if copy.owner != owner or not inside:
                return
            if exists:
                for presence in inside:
                    if not self._belongs(presence, copy):
                        self._give_notice(presence, copy)
            else:
                heir = next((it for it in copy.seats if it in copy.hosted.zone.players), inside[0].id)
                self._copies.hand_over(copy, Owner("player", heir))
                copy.guests = set(copy.seats)

        self._asking.add(copy)
        self._queue.ask(
            lambda: bool(self._queue.store.society.lasting([owner.id])), answered, lambda _: self._asking.discard(copy)
        )

    def _give_notice(self, presence: Presence, copy: Copy) -> None:
        if presence.id in copy.leave_by:
            return
        copy.leave_by[presence.id] = self._clock.ticks + to_ticks(GRACE_SECONDS)
        warning = Text.plural(
            "You are not in the party that has this copy of {zone}, so you will be sent out in {n} second.",
            "You are not in the party that has this copy of {zone}, so you will be sent out in {n} seconds.",
            n=GRACE_SECONDS,
            zone=Text(copy.hosted.zone.plan.title),
        )
        presence.complain(warning)
