"""Which request goes to which part of the host."""

from dataclasses import dataclass
from typing import assert_never

from gridhold_server.host.clock import Clock
from gridhold_server.host.sessions.downloads import Downloads
from gridhold_server.host.sessions.entrance import Entrance
from gridhold_server.host.sessions.inspectors import Inspectors
from gridhold_server.host.sessions.languages import Languages
from gridhold_server.host.sessions.session import Presence, Session
from gridhold_server.host.sessions.throttle import Throttle
from gridhold_server.host.social.chat import Chat
from gridhold_server.host.social.commands import Commands
from gridhold_server.host.social.screens import Screens
from gridhold_shared import requests
from gridhold_shared.language import Text
from gridhold_shared.messages import Notice, Pong


@dataclass(slots=True)
class Router:
    clock: Clock
    lines: Throttle  # of chat and commands, by account
    entrance: Entrance
    downloads: Downloads
    inspectors: Inspectors
    chat: Chat
    commands: Commands
    languages: Languages
    screens: Screens

    def serve(self, session: Session, request: requests.AnyRequest) -> bool:
        """For an intent, whether it was applied."""
        if session.presence and isinstance(request, requests.Open | requests.Press):
            return self.screens.serve(session, session.presence, request)
        if isinstance(request, requests.Hello):
            session.wish = request.language
            self.languages.settle(session)
            self.entrance.greet(session, request)
        elif session.presence:
            self._serve_player(session, session.presence, request)
        return True

    def _serve_player(self, session: Session, presence: Presence, request: requests.AnyRequest) -> None:
        match request:
            case requests.Ping():
                session.send(Pong(nonce=request.nonce))
            case requests.Fetch():
                self.downloads.request(session, request)
            case requests.Register() if presence.account.guest and not self._take_line(presence):
                session.send(
                    Notice(tone="error", text=Text("You are trying too fast. Wait a moment."), answers="register")
                )
            case requests.Register():
                self.entrance.upgrade(session, presence, request)
            case requests.Inspect() if presence.admin or not request.on:
                self.inspectors.request(session, request)
            case _ if not (presence.admin or self._take_line(presence)):
                session.complain(Text("You are sending too fast. Wait a moment."))
            case requests.Inspect():
                session.complain(Text("Gizmos are for admins, and for the local player of 'gridhold play'."))
            case requests.SetLanguage():
                self.languages.switch(session, presence, request.language)
            case requests.Chat():
                self.chat.say(session, presence, request)
            case requests.UnknownRequest():
                text = Text("This server is older than your client, and cannot do that.")
                session.send(Notice(tone="error", text=text, answers="register" if request.registers else None))
            case requests.Command():
                self.commands.run(session, presence, request.text)
            case requests.Hello() | requests.Intent():
                pass  # the session and `serve` have taken these
            case _:
                assert_never(request)

    def _take_line(self, presence: Presence) -> bool:
        return self.lines.take(presence.id, self.clock.seconds)
