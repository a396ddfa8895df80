"""One script that is running for one player."""

from collections.abc import Callable
from dataclasses import dataclass

from gridhold_server.model.declarations import Script
from gridhold_server.sim.api.coroutines import Mistake, Runner
from gridhold_server.sim.state.bodies import Fixture, Player
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.messages import Choice

UNTIL_ANSWERED = -1  # as a pause
NOT_BEGUN = 0  # as the tick to wake at


@dataclass(slots=True)
class Holding:
    """The kind of item that the scripts of one use depend on, until one of them takes it."""

    kind: str


class ScriptRun(Runner):
    __slots__ = (
        "actions", "answer", "asking", "choices", "dialogue", "fixture", "holding", "player", "public_actions",
        "script", "unrecorded_reward", "wake_at", "zone",
    )  # fmt: skip

    def __init__(
        self, zone: ZoneState, script: Script, player: Player, fixture: Fixture | None, holding: Holding
    ) -> None:
        super().__init__()
        self.holding = holding
        self.zone, self.script, self.player, self.fixture = zone, script, player, fixture
        self.actions = 0  # since it last waited
        self.public_actions: list[Callable[[ZoneState], object]] = []
        self.wake_at: int | None = NOT_BEGUN  # None while it waits for an answer
        self.dialogue = self.choices = 0
        self.asking: tuple[str, str, list[Choice]] | None = None  # speaker, text and choices
        self.answer: int | None = None
        self.unrecorded_reward: tuple[str, int] | None = None

    @property
    def culprit(self) -> str:
        return f"script '{self.script.name}'"

    def acting_zone(self) -> ZoneState:
        """Only the running script may change anything, as only its changes can be undone, and its player is here."""
        if self.zone.running is not self:
            raise Mistake("this player is another script's; keep what must last in variables, not in globals")
        if self.stopping:
            raise Mistake("a script that is cut short can change nothing, even in 'finally', which a crash would skip")
        return self.zone
