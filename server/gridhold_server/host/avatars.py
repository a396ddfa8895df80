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

from gridhold_server.sim import players
from gridhold_server.sim.inputs import Join, Leave, Reconnect, Rename
from gridhold_server.sim.ledger import Character
from gridhold_server.sim.outcome import Crossing, PrivateMessage
from gridhold_server.store import Account
from gridhold_shared.clock import to_ticks
from gridhold_shared.messages import GoodbyeCode, Welcome
from gridhold_shared.text import name_key

if TYPE_CHECKING:
    from gridhold_server.host.game import Game
    from gridhold_server.host.session import Session
    from gridhold_server.host.zones import HostedZone

log = logging.getLogger("gridhold")

MAX_LINGER_TICKS = to_ticks(15)


class Avatar:
    def __init__(self, account: Account) -> None:
        self.id, self.account = account.id, account
        self.local = False
        self.session: Session | None = None
        self.zone: HostedZone | None = None  # None while it is loading or leaving
        self.crossing = False  # it waits to hear whether another process can take it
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
        zone, avatar.zone = avatar.zone, None
        self._lingering.pop(avatar, None)
        if zone:
            zone.inputs.append(Leave(avatar.id, destination, start))
            zone.hide(avatar.id)

    def tick(self) -> None:
        """A body whose player quit stays until its fight is over, so that quitting escapes nothing."""
        for avatar, deadline in list(self._lingering.items()):
            zone = avatar.zone.zone if avatar.zone else None
            player = zone and zone.players.get(avatar.id)
            if self._game.ticks >= deadline or (zone and player and not players.is_occupied(zone, player)):
                self.withdraw(avatar)

    def cross(self, crossing: Crossing) -> None:
        avatar = self.by_id[crossing.character]
        origin = avatar.zone
        if origin is None or avatar.crossing:
            return

        def answered(refusal: str) -> None:
            avatar.crossing = False
            if refusal and avatar.session:
                avatar.session.complain(refusal)
            elif not refusal and avatar.zone is origin:
                self.withdraw(avatar, crossing.zone, crossing.start)

        if self._game.zones.serving(crossing.zone):
            answered("")
        else:
            avatar.crossing = True
            self._game.cluster.knock(crossing.zone, answered)

    def departed(self, character: Character, origin: str) -> None:
        avatar, where = self.by_id[character.id], character.whereabouts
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
        avatar.zone = None
        self._lingering.pop(avatar, None)
        self._game.saver.when_committed(lambda: self._load(avatar))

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
        name = where.zone if where and where.zone in game.world.zones else game.world.start_zone
        zone = game.zones.serving(name)
        if session and zone and (session.welcomed or not game.refusal()):
            self._enter(avatar, zone, character)
            return
        del self.by_id[avatar.id]
        if session:
            session.avatar = None
            if zone and (refusal := game.refusal()):
                session.dismiss(*refusal)
            else:
                game.cluster.send_on(session, avatar.id, name)

    def _turn_away(self, avatar: Avatar, error: Exception) -> None:
        del self.by_id[avatar.id]
        if avatar.session:
            self._game.entrance.fail(avatar.session, error)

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
