from gridhold_server.model.inputs import Affiliate
from gridhold_server.testing.line import Line
from gridhold_server.testing.timeline import Timeline
from gridhold_server.testing.virtual.server import VirtualServer
from gridhold_server.testing.virtual.wires import Wire
from gridhold_shared.messages import Goodbye, Scene, Welcome
from gridhold_shared.requests import AnyIntent, Command, Hello, Request

PATIENCE_SECONDS = 60


class RemoteLine(Line):
    """A Playtest's: a connection that carries the protocol's own bytes."""

    crosses_portals = True

    def __init__(self, server: VirtualServer, timeline: Timeline, character: int, token: str, language: str) -> None:
        super().__init__()
        self._wish = self._tag = language
        self._server, self._timeline, self._character, self._token = server, timeline, character, token
        self._wire: Wire | None = None

    @property
    def is_connected(self) -> bool:
        return self._wire is not None

    def hear(self, message: object) -> None:
        super().hear(message)
        if isinstance(message, Welcome):
            self._tag = message.language
        elif isinstance(message, Scene):
            self.panel, self.language = None, self._server.game.world.edition(self._tag).language
        elif isinstance(message, Goodbye):
            self.notices.append(message.reason)
            self._wire = self.panel = None
            self.invitations = {}

    def act(self, intent: AnyIntent) -> None:
        self._send(intent)
        self._await_affiliations()

    def command(self, text: str) -> None:
        """It waits for its turn rather than be told that it is sending too fast."""
        game = self._server.game
        self._timeline.run_until(lambda: game.lines.allows(self._character, game.clock.seconds))
        self._send(Command(text=text))
        self.settle()
        self._await_affiliations()

    def party(self) -> list[str]:
        groups = (
            self._server.store.society.ties(self._character).groups if self._server.game.world.features.party else []
        )
        return [member.name for group in groups if group.kind == "party" for member in group.members.values()]

    def await_turn_to_invite(self, name: str) -> None:
        if own := self._wire and self._wire.session.presence:
            invitations = self._server.game.together.invitations
            self._timeline.run_until(lambda: invitations.allows(own, name), within=PATIENCE_SECONDS)

    def leave(self) -> None:
        if self._wire:
            self._wire.hang_up()
            self._wire.tick()
        self._wire = self.panel = None
        zones = self._server.game.zones.hosted.values()
        self._timeline.run_until(
            lambda: not any(self._character in it.zone.players for it in zones), within=PATIENCE_SECONDS
        )

    def join(self) -> None:
        self._wire = self._server.plug_in(self.hear)
        self.invitations = {}
        self._send(Hello(mode="resume", token=self._token, language=self._wish))
        self.settle()
        assert self._wire, f"The login was refused: {self.notices[-1]}"

    def settle(self) -> None:
        if not self._is_settled():
            self._timeline.run_until(self._is_settled, within=PATIENCE_SECONDS)

    def catch_up(self) -> None:
        server = self._server
        if server.game.saver.held and not (server.worker.stalled or server.flaky.failing):
            self._timeline.run_until(lambda: not server.game.saver.held, within=PATIENCE_SECONDS)

    def _await_affiliations(self) -> None:
        if any(isinstance(it, Affiliate) for hosted in self._server.game.zones.hosted.values() for it in hosted.inputs):
            self._timeline.run(ticks=1)

    def _is_settled(self) -> bool:
        if self._wire is None:
            return True
        presence = self._wire.session.presence
        return bool(presence and presence.zone and presence.id in presence.zone.replicator.viewers)

    def _send(self, request: Request) -> None:
        assert self._wire, "The player is not connected."
        self._wire.send(request)
        self._wire.tick()
        self._timeline.run(ticks=1)
