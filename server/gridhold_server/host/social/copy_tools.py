"""The command with which an admin looks after the copies of zones."""

from gridhold_server.host.clock import Clock
from gridhold_server.host.sessions.journeys import Journeys
from gridhold_server.host.sessions.session import Presence, Session
from gridhold_server.host.social.commands import listed, zone_of
from gridhold_server.host.zones.copies import Copies, Copy
from gridhold_shared.clock import TICKS_PER_SECOND
from gridhold_shared.errors import GridholdError
from gridhold_shared.language import Text, verbatim
from gridhold_shared.text import name_key

MAX_COPIES_LISTED = 15


class CopyTools:
    def __init__(self, clock: Clock, copies: Copies, journeys: Journeys) -> None:
        self._clock, self._copies, self._journeys = clock, copies, journeys
        self.commands = {"copies": self._command}

    def _command(self, session: Session, presence: Presence, text: str) -> None:
        """[visit COPY, or close COPY]: lists this server's copies of zones, or takes you into one, or closes it."""
        action, _, which = text.partition(" ")
        match action.lower(), which.strip():
            case "", _:
                self._list(session)
            case "visit", name if name:
                self._visit(presence, self._find(name))
            case "close", name if name:
                hosted = self._find(name).hosted
                hosted.closing = True
                self._journeys.empty_closing_zones()
                session.inform(Text("Closed {copy}.", copy=str(hosted.id)))
            case _:
                raise GridholdError(Text("Write /copies, /copies visit COPY or /copies close COPY."))

    def _list(self, session: Session) -> None:
        copies = sorted(self._open(), key=lambda it: -len(it.hosted.zone.players))
        session.inform(Text("Open copies: {count} of at most {limit}.", count=len(copies), limit=self._copies.limit))
        for copy in copies[:MAX_COPIES_LISTED]:
            zone = copy.hosted.zone
            left = zone.plan.closes_after - (self._clock.ticks - copy.used_at) / TICKS_PER_SECOND
            names = listed([player.actor.name for player in zone.players.values()])
            empty = Text("{copy}: empty, closes in {seconds} s", copy=str(zone.id), seconds=max(0, round(left)))
            session.inform(verbatim(f"{zone.id}: {names}") if zone.players else empty)

    def _visit(self, presence: Presence, copy: Copy) -> None:
        here, there = zone_of(presence), copy.hosted
        if here is there:
            raise GridholdError(Text("You are in {copy} already.", copy=str(there.id)))
        self._copies.seat(presence.id, copy)
        copy.guests.add(presence.id)
        self._journeys.withdraw(presence, there.id.map)

    def _find(self, name: str) -> Copy:
        for copy in self._open():
            zone = copy.hosted.zone
            inside = (name_key(player.actor.name) for player in zone.players.values())
            if name.lower() in (str(zone.id), str(zone.id.copy)) or name_key(name) in inside:
                return copy
        raise GridholdError(
            Text("There is no copy '{name}' on this server. Give its number, or a player who is in it.", name=name[:40])
        )

    def _open(self) -> list[Copy]:
        return [copy for copy in self._copies.open.values() if not copy.hosted.closing]
