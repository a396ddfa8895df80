"""How characters get into zones, between them and out: one body each, however many connections come and go.

    loading --> in a zone --> leaving --> (its last changes are committed) --> gone, or loading again
                  |   ^
                  portal to a zone of this process

A character is read from the store only when none of its changes is uncommitted, so an older save never wins.
"""

import logging
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from gridhold_server.host.clock import Clock
from gridhold_server.host.saving.store_queue import StoreQueue
from gridhold_server.host.sessions.presences import Presences
from gridhold_server.host.sessions.session import Presence, Session
from gridhold_server.host.zones.cluster import Cluster
from gridhold_server.host.zones.copies import Traveller
from gridhold_server.host.zones.hosted import HostedZone
from gridhold_server.host.zones.running import Zones
from gridhold_server.model.inputs import Affiliate, Join, Leave, Reconnect, Refund, Rename
from gridhold_server.model.ledger import Character
from gridhold_server.model.zone_id import ZoneId
from gridhold_server.sim.state.outcome import Crossing, Outcome
from gridhold_server.store import Account, StoreUnavailable
from gridhold_server.store.society import Ties
from gridhold_shared.clock import to_ticks
from gridhold_shared.language import Text, joined
from gridhold_shared.messages import GoodbyeCode, Welcome

log = logging.getLogger("gridhold")

MAX_LINGER_TICKS = to_ticks(15)
RETRY_SECONDS = 2
MAX_JOURNEY_WAIT_SECONDS = 20  # time for a spare to take a zone over, or a server to restart


class JourneyHooks(NamedTuple):
    refusal: Callable[[], tuple[GoodbyeCode, str] | None]  # why no more players can join, if so
    fail: Callable[[Session, Exception], None]  # ends a session with what the error means for its player
    loaded: Callable[[Presence], None]  # it has come from the store into a zone
    tied: Callable[[Presence, Ties], None]  # its groups are read, and it is about to be routed


class Journeys:
    def __init__(
        self, presences: Presences, clock: Clock, queue: StoreQueue, zones: Zones, cluster: Cluster, hooks: JourneyHooks
    ) -> None:
        self.presences, self._clock, self._queue = presences, clock, queue
        self._zones, self._saver, self._cluster, self._hooks = zones, zones.saver, cluster, hooks
        self._lingering: dict[Presence, int] = {}  # bodies with no connection, and the tick by which each goes
        self._held: list[Presence] | None = None  # while no zone is open, those to load once they are

    @property
    def is_holding(self) -> bool:
        return self._held is not None

    def hold(self) -> None:
        """Empties the closing zones. Nobody is disconnected, and nobody enters a zone until `release`."""
        self._held = []
        self.empty_closing_zones()

    def release(self) -> None:
        held, self._held = self._held or [], None
        for presence in held:
            self._load(presence)

    def destination(self, presence: Presence, map_name: str) -> ZoneId:
        """Which copy of the map they enter, by a portal or by logging in."""
        return self._cluster.copies.destination(presence.id, map_name)

    def admit(self, session: Session, account: Account, token: str, *, local: bool) -> None:
        known = self.presences.by_id.get(account.id)
        presence = self.presences.by_id[account.id] = known or Presence(account)
        if presence.session:
            presence.session.dismiss("replaced", Text("This character was logged in somewhere else."))
        self._lingering.pop(presence, None)
        self._saver.drop_messages(presence.id)
        presence.account, presence.local, presence.session = account, local, session
        presence.address = "" if session.link.exempt else session.link.address
        session.presence, session.token = presence, token
        if presence.zone:
            presence.zone.inputs.append(Reconnect(presence.id))
            self._show(presence, presence.zone)
        elif not known:
            self._load(presence)

    def welcome(self, presence: Presence) -> None:
        if session := presence.session:
            account, world = presence.account, self._zones.world
            session.send(
                Welcome(
                    world=world.title,
                    name=account.name,
                    token=session.token,
                    guest=account.guest,
                    admin=presence.admin,
                    language=session.link.language.tag,
                    languages=world.languages,
                )
            )
            session.welcomed = True
            session.link.logged_in()

    def update(self, presence: Presence, account: Account) -> None:
        """After its name or role has changed."""
        renamed, presence.account = presence.account.name != account.name, account
        if renamed and presence.zone:
            presence.zone.inputs.append(Rename(presence.id, account.name))
        if presence.session and presence.session.welcomed:
            self.welcome(presence)

    def abandon(self, presence: Presence) -> None:
        presence.session = None
        if presence.zone:
            presence.zone.hide(presence.id)
            self._lingering[presence] = self._clock.ticks + MAX_LINGER_TICKS

    def expel(self, presence: Presence, code: GoodbyeCode, reason: str) -> None:
        if presence.session:
            presence.session.dismiss(code, reason)
        self.withdraw(presence)

    def withdraw(self, presence: Presence, destination: str = "", start: str = "start") -> None:
        """Takes the body out of its zone in the next tick."""
        if not destination:
            self._call_off(presence)
        if presence.zone:
            presence.zone.inputs.append(Leave(presence.id, destination, start))
        self._take_out(presence)

    def tick(self) -> None:
        """A body whose player quit stays until its fight is over, so that quitting escapes nothing."""
        for presence, deadline in list(self._lingering.items()):
            zone = presence.zone.zone if presence.zone else None
            player = zone and zone.players.get(presence.id)
            if self._clock.ticks >= deadline or (zone and player and not zone.is_fighting(player)):
                self.withdraw(presence)
        if self._held:
            held, self._held = self._held, []
            for presence in held:
                self._load(presence)  # which lets go of those who have quit

    def cross(self, crossing: Crossing) -> None:
        presence = self.presences.by_id[crossing.character]
        presence.waits_until, presence.told_to_wait = self._clock.seconds + MAX_JOURNEY_WAIT_SECONDS, False
        # The same one stands, or asking again and again would void each answer before it came.
        if presence.zone and (presence.crossing is None or (presence.crossing.fare and presence.crossing != crossing)):
            self._call_off(presence)
            presence.crossing = crossing
            self._knock(presence, crossing)
        elif presence.zone and crossing.fare:
            presence.zone.inputs.append(Refund(presence.id, crossing.fare))

    def follow_up(self, origin: ZoneId, outcome: Outcome) -> None:
        for character in outcome.departures:
            self._departed(character, origin)
        for character_id in outcome.turned_away:
            self.lose_body(character_id)
        for crossing in outcome.crossings:
            if self.presences.by_id[crossing.character].zone:
                self.cross(crossing)
            elif crossing.fare:  # another of this tick is taking them away, so it must come before that Leave
                self._zones.hosted[origin].inputs.insert(0, Refund(crossing.character, crossing.fare))

    def empty_closing_zones(self) -> None:
        for presence in list(self.presences.by_id.values()):
            if presence.zone and (presence.zone.closing or presence.zone.zone.is_lobby):
                self.withdraw(presence)

    def lose_body(self, character_id: int) -> None:
        """The zone has no cell for it."""
        presence = self.presences.by_id[character_id]
        if presence.session:
            presence.session.dismiss("full", Text("There is no room to stand in that zone."))
        self._take_out(presence)
        self._saver.when_committed(lambda: self._load(presence))

    def _departed(self, character: Character, origin: ZoneId) -> None:
        presence, where = self.presences.by_id[character.id], character.whereabouts
        self._take_out(presence)
        travels = where and where.zone != origin.map
        onward = self._zones.serving(self.destination(presence, where.zone)) if where and travels else None
        if onward and presence.session:
            self._enter(presence, onward, character)
        else:
            self._saver.when_committed(lambda: self._load(presence))

    def _take_out(self, presence: Presence) -> None:
        if presence.zone:
            presence.zone.hide(presence.id)
        presence.zone = presence.crossing = None
        self._lingering.pop(presence, None)

    def _call_off(self, presence: Presence) -> None:
        crossing, presence.crossing = presence.crossing, None
        if presence.zone and crossing and crossing.fare:
            presence.zone.inputs.append(Refund(presence.id, crossing.fare))

    def _knock(self, presence: Presence, crossing: Crossing) -> None:
        def answered(refusal: str, *, final: bool = False) -> None:
            if presence.crossing is not crossing:
                return
            if not refusal:
                self.withdraw(presence, crossing.zone, crossing.start)
                return
            if final:
                self._call_off(presence)
                presence.complain(refusal)
                return
            if crossing.fare and self._clock.seconds < presence.waits_until:
                advice = "" if presence.told_to_wait else Text("You will go if it opens in the next few seconds.")
                presence.told_to_wait = True
                self._clock.later(RETRY_SECONDS, lambda: self._knock(presence, crossing))
            else:
                advice = Text("The journey is called off.") if crossing.fare else Text("Try again in a moment.")
                self._call_off(presence)
            if advice and presence.session:
                presence.session.complain(joined([refusal, advice]))

        if presence.crossing is crossing:
            traveller = Traveller(presence.id, presence.party, presence.address)
            self._cluster.knock(traveller, crossing.zone, crossing.start, answered)

    def _load(self, presence: Presence) -> None:
        if presence.session is None:
            del self.presences.by_id[presence.id]
        elif self._held is not None:
            self._held.append(presence)
        else:
            self._queue.ask(
                lambda: (self._queue.store.ledger.load(presence.id), self._queue.store.society.ties(presence.id)),
                lambda found: self._loaded(presence, *found),
                lambda error: self._turn_away(presence, error),
            )

    def _loaded(self, presence: Presence, character: Character, ties: Ties) -> None:
        self._hooks.tied(presence, ties)
        self._route(presence, character)

    def _route(self, presence: Presence, character: Character) -> None:
        if self._held is not None:
            self._held.append(presence)
            return
        session, where = presence.session, character.whereabouts
        # A zone that is no longer in the world holds its characters until its owner has let it go.
        stays = where and (where.zone in self._zones.world.zones or self._cluster.is_anothers(where.zone))
        name = where.zone if where and stays else self._zones.world.start_zone
        zone, was_playing = self._zones.serving(self.destination(presence, name)), bool(session and session.welcomed)
        refusal = self._hooks.refusal() if zone and not was_playing else None
        if session and zone and not refusal:
            self._enter(presence, zone, character)
            self._hooks.loaded(presence)
            return
        self._let_go(presence, will_retry=not (refusal and refusal[0] == "full"))
        if session and refusal:
            session.dismiss(*refusal)
        elif session:
            self._send_on(session, presence.id, name, with_ticket=was_playing)

    def _send_on(self, session: Session, character: int, map_name: str, *, with_ticket: bool) -> None:
        """Sends a client to the process that has its character's zone."""
        cluster, token = self._cluster, session.token
        if not cluster.is_anothers(map_name) or map_name not in self._zones.world.zones:
            cluster.renew_soon()
            session.dismiss(
                "busy", Text("No server has {zone} just now. Try again in a moment.", zone=cluster.title_of(map_name))
            )
            return
        move = partial(
            session.dismiss, "moved", Text("That zone is on another server."), url=cluster.leases[map_name].address
        )
        if with_ticket:
            self._queue.ask(
                lambda: self._queue.store.accounts.issue_ticket(character, token),
                lambda ticket: move(token=ticket),
                lambda error: self._hooks.fail(session, error),
            )
        else:
            move()

    def _turn_away(self, presence: Presence, error: Exception) -> None:
        self._let_go(presence, will_retry=isinstance(error, StoreUnavailable))
        if presence.session:
            self._hooks.fail(presence.session, error)

    def _let_go(self, presence: Presence, *, will_retry: bool) -> None:
        """A client that will try again is given its token first, or it would register or become a guest twice."""
        del self.presences.by_id[presence.id]
        if presence.session:
            presence.session.presence = None
            if will_retry and not presence.session.welcomed:
                self.welcome(presence)

    def _enter(self, presence: Presence, zone: HostedZone, character: Character) -> None:
        presence.zone = zone
        zone.inputs.append(Join(character))
        if presence.party or presence.guild:
            zone.inputs.append(Affiliate(presence.id, presence.party, presence.guild))
        self._show(presence, zone)

    def _show(self, presence: Presence, zone: HostedZone) -> None:
        assert presence.session
        if not presence.session.welcomed:
            self.welcome(presence)
            log.debug("%s joined %s", presence.account.name, zone.id)
        zone.show(presence.id, presence.session.link)
