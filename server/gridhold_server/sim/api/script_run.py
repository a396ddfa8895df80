"""One script that is running, for one player or for its zone."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import PurePath
from typing import Any

from gridhold_server.model.declarations import Script
from gridhold_server.model.inputs import Reply
from gridhold_server.model.world import Placement
from gridhold_server.sim.api.coroutines import Mistake, Runner, pause
from gridhold_server.sim.rules.transaction import Transaction
from gridhold_server.sim.state.actors import PlayerState
from gridhold_server.sim.state.bodies import Body
from gridhold_server.sim.state.outcome import Claim, Ranking
from gridhold_server.sim.state.screens import Screen
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.clock import to_ticks
from gridhold_shared.panels import Panel

UNTIL_ANSWERED = -1  # as a pause
NOT_BEGUN = 0  # as the tick to wake at
# Between two waits. They keep a runaway loop from flooding the ledger or a client.
MAX_ACTIONS = 1000
MAX_ACTIONS_PER_PLAYER = 20  # on top, for a script that does something to everyone here
MAX_PUBLIC_ACTIONS = 20


@dataclass(slots=True)
class UsedItem:
    """The kind of item that the scripts of one use depend on, until one of them takes it."""

    kind: str


class ScriptRun(Runner):
    __slots__ = (
        "actions", "answer", "args", "asked", "change", "fixture", "journeys", "panel", "player", "public_actions",
        "screen", "script", "spawning", "unrecorded_reward", "used", "values", "wake_at", "world_writes", "zone",
    )  # fmt: skip
    change: Transaction  # all that it does between two waits

    def __init__(
        self, zone: ZoneState, script: Script, player: PlayerState | None, fixture: Body | None, used: UsedItem
    ) -> None:
        super().__init__()
        self.used = used
        self.args: tuple[object, ...] = ()  # for the script, after the player
        self.zone, self.script, self.player, self.fixture = zone, script, player, fixture
        self.actions = self.spawning = 0  # since it last waited
        self.public_actions: dict[int, int] = defaultdict(int)  # likewise, by the character whom they are about
        self.world_writes: dict[str, int] = defaultdict(int)  # since it began, by variable
        self.asked = 0  # the number of the question to which it awaits a reply
        self.wake_at: int | None = NOT_BEGUN  # None while it waits for an answer
        self.panel: Panel | None = None  # as it was last sent
        self.screen: Screen | None = None
        self.answer: str | Reply | None = None
        self.values: dict[str, Any] = {}  # of the fields, with that answer
        self.journeys: dict[int, Transaction] = {}  # by character, the one that has paid for their last
        self.unrecorded_reward: tuple[str, int] | None = None

    @property
    def culprit(self) -> str:
        return f"script '{self.script.name}'"

    @property
    def key(self) -> str:
        """Two files may have scripts of one name."""
        return f"{self.culprit} in {PurePath(self.script.function.__code__.co_filename).name}"

    @property
    def placement(self) -> Placement | None:
        return self.fixture.placement if self.fixture else None

    def acting_zone(self) -> ZoneState:
        """Only the running script may change anything, as only its changes can be undone, and its player is here."""
        if self.zone.running is not self:
            raise Mistake("this player or zone is another script's; keep what must last in variables, not in globals")
        if self.stopping:
            raise Mistake("a script that is cut short can change nothing, even in 'finally', which a crash would skip")
        return self.zone

    def begin_stretch(self) -> None:
        self.actions, self.spawning, self.change = 0, 0, Transaction(self.zone)
        self.public_actions.clear()
        if self.player:
            self.change.witnesses.add(self.player.character)

    def act(self) -> Transaction:
        """For one change."""
        self.actions += 1
        if self.actions > MAX_ACTIONS + MAX_ACTIONS_PER_PLAYER * max(0, len(self.acting_zone().players) - 1):
            raise Mistake(f"it did over {MAX_ACTIONS} things without waiting; every loop needs an await")
        return self.change

    def in_public(self, action: Callable[[ZoneState], object], character: int = 0) -> None:
        """What others see cannot be undone, so it is kept until the script waits or ends without a fault."""
        self.public_actions[character] += 1
        if self.public_actions[character] > MAX_PUBLIC_ACTIONS:
            verbs = (
                "bubble, hurt, open, spawn and travel" if character else "open, close, show, hide, spawn and announce"
            )
            raise Mistake(f"{verbs} work at most {MAX_PUBLIC_ACTIONS} times between two waits")
        self.act().then(partial(action, self.zone))

    async def wait(self, seconds: float) -> None:
        if not isinstance(seconds, int | float) or not seconds <= 86_400:
            raise Mistake(f"wait() takes a number of seconds, up to a day's, not {seconds!r}")
        self.act()
        await pause(max(1, to_ticks(seconds)))

    async def ask(self, question: Ranking | Claim) -> Reply:
        """Of the store, once all that it has done so far is there."""
        change = self.act()
        self.zone.panel_count += 1
        self.asked = number = self.zone.panel_count
        change.then(lambda: self.zone.out.questions.append((number, question)))
        reply: Reply = await pause(UNTIL_ANSWERED)
        return reply
