"""All that the rules can reach: the state of one zone, and the few ways in which they call upwards."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from random import Random
from typing import NamedTuple, Protocol

from gridhold_server.model.declarations import Trigger
from gridhold_server.model.world import World
from gridhold_server.sim.state.bodies import Creature, Fixture, Mob, Player, Projectile
from gridhold_server.sim.state.objects import ObjectManager
from gridhold_server.sim.state.outcome import Counters, Outcome
from gridhold_server.sim.state.timers import Timers

KEPT_DECISIONS = 12


class Hooks(NamedTuple):
    """What a blow leads to. They are called at once, so the order within a tick is that of the code."""

    hurt: Callable[[ZoneState, Mob, Player, int], None]  # victim, attacker and damage
    healed: Callable[[ZoneState, Player, Creature, int], None]  # healer, patient and amount
    died: Callable[[ZoneState, Creature], None]


class BrainHooks(Protocol):
    def restart(self, mob: Mob) -> None: ...
    def stop(self, mob: Mob) -> None: ...
    def wake_early(self, mob: Mob) -> None: ...
    def notify_hit(self, mob: Mob, attacker: Player) -> bool: ...


class ScriptHooks(Protocol):
    def trigger(
        self,
        player: Player,
        trigger: Trigger,
        subject: str,
        *args: str,
        fixture: Fixture | None = ...,
        holding: str = ...,
    ) -> bool: ...
    def answer(self, player: Player, dialogue: int, choice: int | None) -> bool: ...
    def walked(self, player: Player) -> None: ...
    def end_dialogue(self, player: Player) -> None: ...
    def end(self, player: Player) -> None: ...


class Culprit(Protocol):
    @property
    def culprit(self) -> str: ...


class ZoneState:
    brains: BrainHooks
    scripts: ScriptHooks

    def __init__(self, world: World, name: str, seed: int, epoch: int, hooks: Hooks) -> None:
        """`epoch` keeps item uids unique in the game."""
        self.world = world
        self.plan = world.zones[name]
        self.tick = 0
        self.random = Random(seed)
        self.last_uid = epoch << 32
        self.grid = self.plan.layout.grid.copy()  # doors change it
        self.objects = ObjectManager(self.grid)
        self.timers = Timers()
        self.hooks = hooks
        self.path_work_left = 0  # A* cells, in this tick
        self.store_paused = False
        self.disabled: set[str] = set()  # brains and scripts that hung
        # Indexes of the objects above
        self.players: dict[int, Player] = {}  # by character
        self.acting: set[int] = set()  # characters with intents in their queue
        self.engaged: dict[int, Mob] = {}  # monsters with a target
        self.projectiles: dict[int, Projectile] = {}
        self.fixture_spots: set[int] = set()
        self.leaves: dict[object, list[Fixture]] = {}  # those that open together
        self.portals = {self.grid.spot(x, y): portal for portal in self.plan.portals for x, y in portal.area.cells()}
        # This tick's results
        self.out = Outcome()
        self.changed_owners: dict[int, Player] = {}
        # For onlookers; none of it affects the game
        self.counters = Counters()
        self.tracing = False  # whether monsters note their decisions
        self.running: Culprit | None = None  # for the watchdog

    def note(self, mob: Mob, decision: str) -> None:
        if self.tracing:
            if mob.decisions is None:
                mob.decisions = deque(maxlen=KEPT_DECISIONS)
            if mob.decisions and mob.decisions[-1][1] == decision:
                mob.decisions.pop()
            mob.decisions.append((self.tick, decision))
