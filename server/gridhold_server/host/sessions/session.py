"""A connection, and the character that it plays. Either can outlast the other."""

from __future__ import annotations

from collections.abc import Callable

from gridhold_server.host.zones.hosted import HostedZone
from gridhold_server.model.inputs import Act
from gridhold_server.net.link import Link, pack
from gridhold_server.net.replication import BelongingsTeller
from gridhold_server.sim.state.outcome import Crossing
from gridhold_server.store import Account
from gridhold_shared.codec import BadMessage
from gridhold_shared.messages import Belongings, Goodbye, GoodbyeCode, Notice, WireMessage
from gridhold_shared.requests import AnyRequest, Hello, Intent

FIRST_HOST_PANEL = 2**40  # panels and invitations from this number on are the host's, and those below a zone's


class Presence:
    """A character whom this process is loading, has in a zone, or is saving for the last time."""

    def __init__(self, account: Account) -> None:
        self.id, self.account = account.id, account
        self.local = False
        self.session: Session | None = None
        self.zone: HostedZone | None = None  # None while it is loading or leaving
        self.crossing: Crossing | None = None  # while it waits to hear that the destination can take it
        self.waits_until = 0.0  # for that, in the game's seconds
        self.told_to_wait = False
        self.party = 0  # its id, which is never used again. Known before they enter a zone
        self.ignores: frozenset[int] = frozenset()  # accounts

    @property
    def admin(self) -> bool:
        return self.account.admin or self.local

    def inform(self, text: str) -> None:
        if self.session and self.session.welcomed:
            self.session.inform(text)

    def complain(self, text: str) -> None:
        if self.session and self.session.welcomed:
            self.session.complain(text)


class Session:
    def __init__(
        self, link: Link, serve: Callable[[Session, AnyRequest], None], ended: Callable[[Session], None]
    ) -> None:
        """`serve` is given each request that is in order, but for intents, which go straight to the zone."""
        self.link, self._serve, self._ended = link, serve, ended
        self.presence: Presence | None = None
        self.token = ""
        self.wish = ""  # the language that it asked for; its link has the nearest that the world offers
        self.open = True
        self.welcomed = False
        self._said_hello = False
        self._last_seq = 0
        self._belongings = BelongingsTeller(link)

    def receive(self, request: AnyRequest) -> None:
        """Raises BadMessage for one that is out of order."""
        presence = self.presence
        if not self.open:
            return
        if isinstance(request, Intent) and presence and self.welcomed:
            if request.seq <= self._last_seq:
                raise BadMessage(f"Intents are out of order: seq {request.seq} came after {self._last_seq}.")
            self._last_seq = request.seq
            # Otherwise a new scene is on its way to the client, which voids the intent.
            if presence.zone and request.zone in (None, str(presence.zone.id)):
                presence.zone.inputs.append(Act(presence.id, request))
        elif isinstance(request, Hello):
            if self._said_hello:
                raise BadMessage("Messages are out of order: a connection says hello once.")
            self._said_hello = True
            self._serve(self, request)
        elif presence and self.welcomed:
            self._serve(self, request)
        elif not self.welcomed:  # otherwise it is being sent on to another process, which voids the request
            raise BadMessage("Messages are out of order: say hello, and wait for the welcome.")

    def closed(self) -> None:
        self.open = False
        self._ended(self)

    def send(self, message: WireMessage) -> None:
        if isinstance(message, Belongings):
            self._belongings.tell(message)
        else:
            self.link.write(pack(message, self.link.language))

    def inform(self, text: str) -> None:
        self.send(Notice(text=text))

    def complain(self, text: str) -> None:
        self.send(Notice(tone="error", text=text))

    def dismiss(self, code: GoodbyeCode, reason: str, *, url: str = "", token: str = "") -> None:
        self.link.close(Goodbye(code=code, reason=reason, url=url, token=token))
        self.closed()
