"""A connection, and the character that it plays. Either can outlast the other."""

from __future__ import annotations

from collections.abc import Callable

from gridhold_server.host.zones.hosted import HostedZone
from gridhold_server.model.inputs import Act, Served
from gridhold_server.net.link import Link, pack
from gridhold_server.net.outbox import Outbox
from gridhold_server.net.replication import BelongingsTeller
from gridhold_server.sim.state.outcome import Crossing
from gridhold_server.store import Account
from gridhold_shared.codec import BadMessage
from gridhold_shared.messages import Belongings, Goodbye, GoodbyeCode, Notice, Party, WireMessage
from gridhold_shared.panels import Panel
from gridhold_shared.requests import AnyRequest, Hello, Intent, Open, Press

FIRST_HOST_PANEL = 2**40  # panels and invitations from this number on are the host's, and those below a zone's
HOST_SCREENS = ("party", "guild", "players", "player")


class Presence:
    """A character whom this process is loading, has in a zone, or is saving for the last time."""

    __slots__ = (
        "account", "address", "crossing", "guild", "id", "ignores", "local", "party", "session", "told_to_wait",
        "waits_until", "zone",
    )  # fmt: skip

    def __init__(self, account: Account) -> None:
        self.id, self.account = account.id, account
        self.local = False
        self.address = ""  # of its last connection, unless that is exempt from limits
        self.session: Session | None = None
        self.zone: HostedZone | None = None  # None while it is loading or leaving
        self.crossing: Crossing | None = None  # while it waits to hear that the destination can take it
        self.waits_until = 0.0  # for that, in the game's seconds
        self.told_to_wait = False
        self.party = 0  # its id, which is never used again. Known before they enter a zone
        self.guild = ""  # its name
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
    __slots__ = (
        "__weakref__", "_belongings", "_cover", "_covered", "_ended", "_last_seq", "_outbox", "_said_hello", "_serve",
        "handed_over", "link", "open", "party", "presence", "token", "welcomed", "wish",
    )  # fmt: skip

    def __init__(
        self, link: Link, outbox: Outbox, serve: Callable[[Session, AnyRequest], bool], ended: Callable[[Session], None]
    ) -> None:
        """`serve` is given each request that is in order, but for the intents that go straight to the zone.

        Of any other intent, it says whether it was applied.
        """
        self.link, self._serve, self._ended, self._outbox = link, serve, ended, outbox
        self.presence: Presence | None = None
        self.token = ""
        self.wish = ""  # the language that it asked for; its link has the nearest that the world offers
        self.open = True
        self.welcomed = False
        self.handed_over = False  # by another process
        self.party: Party | None = None  # as it was last sent
        # Each with the viewer that it was for, since a new scene closes it.
        self._cover: tuple[int, object] = 0, None
        self._covered: tuple[Panel, object] | None = None
        self._said_hello = False
        self._last_seq = 0
        self._belongings = BelongingsTeller(link)

    def receive(self, request: AnyRequest) -> None:
        """Raises BadMessage for one that is out of order."""
        presence = self.presence
        if not self.open:
            return
        if isinstance(request, Intent) and presence and self.welcomed:
            if (seq := request.seq) <= self._last_seq:
                raise BadMessage(f"Intents are out of order: seq {seq} came after {self._last_seq}.")
            self._last_seq = seq
            # Otherwise a new scene is on its way to the client, which voids the intent.
            if presence.zone and request.zone in (None, presence.zone.name):
                is_hosts = (type(request) is Press and request.panel >= FIRST_HOST_PANEL) or (
                    type(request) is Open and request.screen in HOST_SCREENS
                )
                inputs = presence.zone.inputs
                intent = Served(seq=seq, applied=self._serve(self, request)) if is_hosts else request
                inputs.append(Act(presence.id, intent))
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

    def send(self, message: WireMessage, *, with_next_tick: bool = False) -> None:
        if type(message) is Panel and self._lies_under(message):
            return
        packed = self._belongings.news(message) if type(message) is Belongings else pack(message, self.link.language)
        if packed and with_next_tick:
            self._outbox.enclose(self.link, packed, may_wait=False)
        elif packed:
            self.link.write(packed)

    def enclose(self, framed: bytes) -> None:
        """A message that is in no hurry, and so need not cost a write of its own."""
        self._outbox.enclose(self.link, framed, may_wait=True)

    @property
    def cover(self) -> int:
        """The number of the host's panel that is open, or 0."""
        return self._cover[0] if self._cover[1] is self._viewer else 0

    @cover.setter
    def cover(self, number: int) -> None:
        self._cover = number, self._viewer

    def uncover(self) -> None:
        """Closes the host's panel, and brings back the zone's."""
        number, self.cover = self.cover, 0
        if number:
            covered = self._covered[0] if self._covered and self._covered[1] is self._viewer else None
            self.send(covered or Panel(number=number))

    @property
    def _viewer(self) -> object:
        zone = self.presence and self.presence.zone
        return self.presence and zone and zone.replicator.viewers.get(self.presence.id)

    def _lies_under(self, panel: Panel) -> bool:
        """One that a script waits for takes the place of the host's."""
        if panel.number >= FIRST_HOST_PANEL:
            return False
        self._covered = (panel, self._viewer) if panel.parts else None
        if panel.parts and not panel.optional:
            self.cover = 0
        return bool(self.cover)

    def inform(self, text: str) -> None:
        self.send(Notice(text=text))

    def complain(self, text: str) -> None:
        self.send(Notice(tone="error", text=text))

    def dismiss(self, code: GoodbyeCode, reason: str, *, url: str = "", token: str = "") -> None:
        self.link.close(Goodbye(code=code, reason=reason, url=url, token=token))
        self.closed()
