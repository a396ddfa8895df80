"""One connection's side of the game: which request goes where."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gridhold_server.host import commands
from gridhold_server.model.inputs import Act
from gridhold_server.net.link import Link, pack
from gridhold_shared.codec import BadMessage
from gridhold_shared.messages import AnyMessage, Goodbye, GoodbyeCode, Notice, Pong
from gridhold_shared.requests import AnyRequest, Chat, Command, Fetch, Hello, Inspect, Intent, Ping, Register

if TYPE_CHECKING:
    from gridhold_server.host.avatars import Avatar
    from gridhold_server.host.game import Game


class Session:
    def __init__(self, game: Game, link: Link) -> None:
        self.game, self.link = game, link
        self.avatar: Avatar | None = None
        self.token = ""
        self.open = True
        self.welcomed = False
        self.selected: int | None = None  # the monster in its gizmo panel
        self._said_hello = False
        self._last_seq = 0

    def receive(self, request: AnyRequest) -> None:
        """Raises BadMessage for one that is out of order."""
        avatar = self.avatar
        if not self.open:
            return
        if isinstance(request, Intent) and avatar and self.welcomed:
            if request.seq <= self._last_seq:
                raise BadMessage(f"Intents are out of order: seq {request.seq} came after {self._last_seq}.")
            self._last_seq = request.seq
            # Otherwise a new scene is on its way to the client, which voids the intent.
            if avatar.zone and request.zone in (None, avatar.zone.name):
                avatar.zone.inputs.append(Act(avatar.id, request))
        elif isinstance(request, Hello):
            if self._said_hello:
                raise BadMessage("Messages are out of order: a connection says hello once.")
            self._said_hello = True
            self.game.entrance.greet(self, request)
        elif avatar and self.welcomed:
            self._serve(avatar, request)
        elif not self.welcomed:  # otherwise it is being sent on to another process, which voids the request
            raise BadMessage("Messages are out of order: say hello, and wait for the welcome.")

    def closed(self) -> None:
        self.open = False
        self.game.forget(self)

    def send(self, message: AnyMessage) -> None:
        self.link.write(pack(message))

    def inform(self, text: str) -> None:
        self.send(Notice(text=text))

    def complain(self, text: str) -> None:
        self.send(Notice(tone="error", text=text))

    def dismiss(self, code: GoodbyeCode, reason: str, *, url: str = "", token: str = "") -> None:
        self.link.close(Goodbye(code=code, reason=reason, url=url, token=token))
        self.closed()

    def _serve(self, avatar: Avatar, request: AnyRequest) -> None:
        game = self.game
        match request:
            case Ping():
                self.send(Pong(nonce=request.nonce))
            case Fetch():
                game.downloads.request(self, request)
            case Register():
                game.entrance.upgrade(self, avatar, request)
            case Inspect() if avatar.admin:
                self.selected = request.selected
                (game.inspectors.add if request.on else game.inspectors.discard)(self)
            case Inspect(on=False):
                pass
            case _ if not (avatar.admin or game.lines.take(avatar.id, game.seconds)):
                self.complain("You are sending too fast. Wait a moment.")
            case Inspect():
                self.complain("Gizmos are for admins, and for the local player of 'gridhold play'.")
            case Chat():
                game.chat.say(self, avatar, request)
            case Command():
                commands.run(self, avatar, request.text)
