"""The characters that this process has a body for: one each, however many connections come and go.

    loading --> in a zone --> leaving --> (its last changes are committed) --> gone, or loading again
                  |   ^
                  portal to a zone of this process

A character is read from the store only when none of its changes is uncommitted, so an older save never wins.
"""

from __future__ import annotations

import logging
from collections import deque
from typing import TYPE_CHECKING

from gridhold_server.model.inputs import Join, Leave, Reconnect, Refund, Rename
from gridhold_server.model.ledger import Character
from gridhold_server.sim.rules import stats
from gridhold_server.sim.state.outcome import Crossing, PrivateMessage
from gridhold_server.store import Account, StoreUnavailable
from gridhold_shared.clock import to_ticks
from gridhold_shared.messages import GoodbyeCode, Welcome
from gridhold_shared.text import name_key

if TYPE_CHECKING:
    from gridhold_server.host.game import Game
    from gridhold_server.host.session import Session
    from gridhold_server.host.zones import HostedZone

log = logging.getLogger("gridhold")

MAX_LINGER_TICKS = to_ticks(15)
RETRY_SECONDS = 2
MAX_JOURNEY_WAIT_SECONDS = 20  # time for a spare to take a zone over, or a server to restart


class Avatar:
    def __init__(self, account: Account) -> None:
        self.id, self.account = account.id, account
        self.local = False
        self.session: Session | None = None
        self.zone: HostedZone | None = None  # None while it is loading or leaving
        self.crossing: Crossing | None = None  # while it waits to hear that the destination can take it
        self.waits_until = 0.0  # for that, in the game's seconds
        self.told_to_wait = False
        self.unsaved_batch = -1  # the last batch that changes what it owns
        self.held: deque[tuple[int, PrivateMessage]] = deque()  # each with the batch that it waits for

    @property
    def admin(self) -> bool:
        return self.account.admin or self.local


class Avatars:
    def __init__(self, game: Game) -> None:
        self._game = game
        self.by_id: dict[int, Avatar] = {}
        self._lingering: dict[Avatar, int] = {}  # bodies with no connection, and the tick by which each goes

    @property
    def playing(self) -> int:
        return sum(avatar.zone is not None for avatar in self.by_id.values())

    def online(self) -> list[tuple[Avatar, Session]]:
        return [(it, it.session) for it in self.by_id.values() if it.session and it.session.welcomed]

    def named(self, name: str) -> Avatar | None:
        key = name_key(name)
        return next((it for it in self.by_id.values() if it.session and name_key(it.account.name) == key), None)

    def admit(self, session: Session, account: Account, token: str, *, local: bool) -> None:
        known = self.by_id.get(account.id)
        avatar = self.by_id[account.id] = known or Avatar(account)
        if avatar.session:
            avatar.session.dismiss("replaced", "This character was logged in somewhere else.")
        self._lingering.pop(avatar, None)
        avatar.account, avatar.local, avatar.session = account, local, session
        session.avatar, session.token = avatar, token
        if avatar.zone:
            avatar.zone.inputs.append(Reconnect(avatar.id))
            self._show(avatar, avatar.zone)
        elif not known:
            self._load(avatar)

    def welcome(self, avatar: Avatar) -> None:
        if session := avatar.session:
            account, title = avatar.account, self._game.world.title
            session.send(
                Welcome(world=title, name=account.name, token=session.token, guest=account.guest, admin=avatar.admin)
            )
            session.welcomed = True
            session.link.logged_in()

    def update(self, avatar: Avatar, account: Account) -> None:
        """After its name or role has changed."""
        renamed, avatar.account = avatar.account.name != account.name, account
        if renamed and avatar.zone:
            avatar.zone.inputs.append(Rename(avatar.id, account.name))
        if avatar.session and avatar.session.welcomed:
            self.welcome(avatar)
            if not avatar.admin:
                self._game.inspectors.discard(avatar.session)

    def abandon(self, avatar: Avatar) -> None:
        avatar.session = None
        avatar.held.clear()
        if avatar.zone:
            avatar.zone.hide(avatar.id)
            self._lingering[avatar] = self._game.ticks + MAX_LINGER_TICKS

    def expel(self, avatar: Avatar, code: GoodbyeCode, reason: str) -> None:
        if avatar.session:
            avatar.session.dismiss(code, reason)
        self.withdraw(avatar)

    def withdraw(self, avatar: Avatar, destination: str = "", start: str = "start") -> None:
        """Takes the body out of its zone in the next tick."""
        if not destination:
            self._call_off(avatar)
        if avatar.zone:
            avatar.zone.inputs.append(Leave(avatar.id, destination, start))
        self._take_out(avatar)

    def tick(self) -> None:
        """A body whose player quit stays until its fight is over, so that quitting escapes nothing."""
        for avatar, deadline in list(self._lingering.items()):
            zone = avatar.zone.zone if avatar.zone else None
            player = zone and zone.players.get(avatar.id)
            if self._game.ticks >= deadline or (zone and player and not stats.is_fighting(zone, player)):
                self.withdraw(avatar)

    def cross(self, crossing: Crossing) -> None:
        avatar = self.by_id[crossing.character]
        avatar.waits_until, avatar.told_to_wait = self._game.seconds + MAX_JOURNEY_WAIT_SECONDS, False
        # The same one stands, or asking again and again would void each answer before it came.
        if avatar.zone and (avatar.crossing is None or (avatar.crossing.fare and avatar.crossing != crossing)):
            self._call_off(avatar)
            avatar.crossing = crossing
            self._knock(avatar, crossing)
        elif avatar.zone and crossing.fare:
            avatar.zone.inputs.append(Refund(avatar.id, crossing.fare))

    def departed(self, character: Character, origin: str) -> None:
        avatar, where = self.by_id[character.id], character.whereabouts
        self._take_out(avatar)
        onward = self._game.zones.serving(where.zone) if where and where.zone != origin else None
        if onward and avatar.session:
            self._enter(avatar, onward, character)
        else:
            self._game.saver.when_committed(lambda: self._load(avatar))

    def lose_body(self, character_id: int) -> None:
        """The zone has no cell for it."""
        avatar = self.by_id[character_id]
        if avatar.session:
            avatar.session.dismiss("full", "There is no room to stand in that zone.")
        self._take_out(avatar)
        self._game.saver.when_committed(lambda: self._load(avatar))

    def _take_out(self, avatar: Avatar) -> None:
        if avatar.zone:
            avatar.zone.hide(avatar.id)
        avatar.zone = avatar.crossing = None
        self._lingering.pop(avatar, None)

    def _call_off(self, avatar: Avatar) -> None:
        crossing, avatar.crossing = avatar.crossing, None
        if avatar.zone and crossing and crossing.fare:
            avatar.zone.inputs.append(Refund(avatar.id, crossing.fare))

    def _knock(self, avatar: Avatar, crossing: Crossing) -> None:
        def answered(refusal: str) -> None:
            if avatar.crossing is not crossing:
                return
            if not refusal:
                self.withdraw(avatar, crossing.zone, crossing.start)
                return
            if crossing.fare and self._game.seconds < avatar.waits_until:
                advice = "" if avatar.told_to_wait else "You will go if it opens in the next few seconds."
                avatar.told_to_wait = True
                self._game.later(RETRY_SECONDS, lambda: self._knock(avatar, crossing))
            else:
                advice = "The journey is called off." if crossing.fare else "Try again in a moment."
                self._call_off(avatar)
            if advice and avatar.session:
                avatar.session.complain(f"{refusal} {advice}")

        if avatar.crossing is crossing:
            self._game.cluster.knock(crossing.zone, crossing.start, answered)

    def _load(self, avatar: Avatar) -> None:
        game = self._game
        if avatar.session is None:
            del self.by_id[avatar.id]
        else:
            game.ask_store(
                lambda: game.store.ledger.load(avatar.id),
                lambda character: self._route(avatar, character),
                lambda error: self._turn_away(avatar, error),
            )

    def _route(self, avatar: Avatar, character: Character) -> None:
        game, session, where = self._game, avatar.session, character.whereabouts
        # A zone that is no longer in the world holds its characters until its owner has let it go.
        stays = where and (where.zone in game.world.zones or game.cluster.is_anothers(where.zone))
        name = where.zone if where and stays else game.world.start_zone
        zone, was_playing = game.zones.serving(name), bool(session and session.welcomed)
        refusal = game.refusal() if zone and not was_playing else None
        if session and zone and not refusal:
            self._enter(avatar, zone, character)
            return
        self._let_go(avatar, will_retry=not (refusal and refusal[0] == "full"))
        if session and refusal:
            session.dismiss(*refusal)
        elif session:
            game.cluster.send_on(session, avatar.id, name, with_ticket=was_playing)

    def _turn_away(self, avatar: Avatar, error: Exception) -> None:
        self._let_go(avatar, will_retry=isinstance(error, StoreUnavailable))
        if avatar.session:
            self._game.entrance.fail(avatar.session, error)

    def _let_go(self, avatar: Avatar, *, will_retry: bool) -> None:
        """A client that will try again is given its token first, or it would register or become a guest twice."""
        del self.by_id[avatar.id]
        if avatar.session:
            avatar.session.avatar = None
            if will_retry and not avatar.session.welcomed:
                self.welcome(avatar)

    def _enter(self, avatar: Avatar, zone: HostedZone, character: Character) -> None:
        avatar.zone = zone
        zone.inputs.append(Join(character))
        self._show(avatar, zone)

    def _show(self, avatar: Avatar, zone: HostedZone) -> None:
        assert avatar.session
        if not avatar.session.welcomed:
            self.welcome(avatar)
            log.debug("%s joined %s", avatar.account.name, zone.name)
        zone.show(avatar.id, avatar.session.link)
