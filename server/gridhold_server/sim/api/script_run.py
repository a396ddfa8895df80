"""One script that is running for one player."""

from dataclasses import dataclass
from typing import Any

from gridhold_server.model.declarations import Script
from gridhold_server.model.world import Placement
from gridhold_server.sim.api.coroutines import Mistake, Runner
from gridhold_server.sim.rules.transaction import Transaction
from gridhold_server.sim.state.actors import PlayerState
from gridhold_server.sim.state.bodies import Body
from gridhold_server.sim.state.screens import Screen
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.panels import Panel

UNTIL_ANSWERED = -1  # as a pause
NOT_BEGUN = 0  # as the tick to wake at


@dataclass(slots=True)
class Holding:
    """The kind of item that the scripts of one use depend on, until one of them takes it."""

    kind: str


class ScriptRun(Runner):
    __slots__ = (
        "actions", "answer", "args", "change", "fixture", "holding", "panel", "player", "public_actions", "screen",
        "script", "travelled_in", "unrecorded_reward", "values", "wake_at", "zone",
    )  # fmt: skip
    change: Transaction  # all that it does between two waits

    def __init__(
        self, zone: ZoneState, script: Script, player: PlayerState, fixture: Body | None, holding: Holding
    ) -> None:
        super().__init__()
        self.holding = holding
        self.args: tuple[object, ...] = ()  # for the script, after the player
        self.zone, self.script, self.player, self.fixture = zone, script, player, fixture
        self.actions = self.public_actions = 0  # since it last waited
        self.wake_at: int | None = NOT_BEGUN  # None while it waits for an answer
        self.panel: Panel | None = None  # as it was last sent
        self.screen: Screen | None = None
        self.answer: str | None = None
        self.values: dict[str, Any] = {}  # of the fields, with that answer
        self.travelled_in: Transaction | None = None  # which has paid for one journey
        self.unrecorded_reward: tuple[str, int] | None = None

    @property
    def culprit(self) -> str:
        return f"script '{self.script.name}'"

    @property
    def placement(self) -> Placement | None:
        return self.fixture.placement if self.fixture else None

    def acting_zone(self) -> ZoneState:
        """Only the running script may change anything, as only its changes can be undone, and its player is here."""
        if self.zone.running is not self:
            raise Mistake("this player is another script's; keep what must last in variables, not in globals")
        if self.stopping:
            raise Mistake("a script that is cut short can change nothing, even in 'finally', which a crash would skip")
        return self.zone
