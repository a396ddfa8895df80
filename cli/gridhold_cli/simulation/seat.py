"""One simulated client: its connection, which comes and goes, its mirror and its player."""

from random import Random

from gridhold_cli.simulation.player import RandomPlayer
from gridhold_client.mirror import Mirror
from gridhold_server.host.game import Game
from gridhold_server.testing.virtual.wires import Delay, Wire
from gridhold_shared.codec import Frame
from gridhold_shared.messages import AnyMessage, Goodbye, Invitation, Scene
from gridhold_shared.requests import Hello

KEY = "simulation"


class Seat:
    def __init__(self, name: str, random: Random, language: str, craze: int) -> None:
        self.name, self._random, self.language, self._craze = name, random, language, craze
        self.wire: Wire | None = None
        self.mirror = Mirror()
        self.table: list[Seat] = []  # all seats
        self.goodbye: Goodbye | None = None
        self._player: RandomPlayer | None = None

    def connect(self, game: Game) -> Wire:
        """By its token if it has one, or now and then by a fresh login."""
        welcome, self.mirror, self.goodbye = self.mirror.welcome, Mirror(), None
        lag = self._random.choice((0, 0, 1, 3))
        wire = self.wire = Wire(game, self._hear, Delay(self._random, lag, 10), Delay(self._random, lag, 10))
        self._player = RandomPlayer(game.world, self._random, self.mirror, wire.send)
        self._player.take_up(self._craze)
        self._player.friends = lambda: [seat.mirror for seat in self.table if seat is not self and seat.wire]
        resumes = welcome and self._random.random() < 0.7
        wire.send(
            Hello(mode="resume", token=welcome.token, language=self.language)
            if welcome and resumes
            else Hello(mode="local", name=self.name, token=KEY, language=self.language)
        )
        return wire

    def disconnect(self, *, noticed: bool = True) -> None:
        if self.wire:
            self.wire.hang_up(noticed=noticed)
        self.wire = self._player = None

    def tick(self) -> None:
        if self._player:
            self._player.tick()

    def _hear(self, message: AnyMessage | Frame) -> None:
        self.mirror.apply(message)
        if isinstance(message, Scene) and self._player:
            self._player.forget_plan()
        elif isinstance(message, Invitation) and message.choices and self._player:
            self._player.invited(message)
        elif isinstance(message, Goodbye):
            self.goodbye = message
            self.disconnect()
