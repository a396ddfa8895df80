"""All that the rules can reach: the state of one zone, and the few ways in which they call upwards."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable
from random import Random
from typing import NamedTuple, Protocol

from gridhold_server.model.declarations import Script, Trigger
from gridhold_server.model.ledger import WORLD, Contents, ground_of, variables_of
from gridhold_server.model.rules import PLAYERS
from gridhold_server.model.world import PLAYER_LOOK, HeroClass, World, actor_kind
from gridhold_server.model.zone_id import ZoneId
from gridhold_server.sim.state.actors import Actor, PlayerState
from gridhold_server.sim.state.bodies import Blow, Body, GroundItem, Projectile
from gridhold_server.sim.state.holdings import Holdings
from gridhold_server.sim.state.objects import ObjectManager
from gridhold_server.sim.state.outcome import Counters, Outcome
from gridhold_server.sim.state.timers import Timers
from gridhold_server.sim.state.trades import Trade
from gridhold_shared import events as op
from gridhold_shared.clock import TICK_MS
from gridhold_shared.grid import Cell
from gridhold_shared.language import Text
from gridhold_shared.panels import Values

KEPT_DECISIONS = 12


class Hooks(NamedTuple):
    """What a blow leads to. They are called at once, so the order within a tick is that of the code."""

    hurt: Callable[[ZoneState, Actor, Actor | None, int], None]  # victim, attacker and damage
    healed: Callable[[ZoneState, Actor, Actor, int], None]  # healer, patient and amount
    died: Callable[[ZoneState, Actor, Actor | None], None]  # victim and killer
    formula: Callable[[Blow, Actor, int], tuple[int, str]]  # from the default damage, its own and a word for it


class BrainHooks(Protocol):
    def restart(self, actor: Actor) -> None: ...
    def stop(self, actor: Actor) -> None: ...
    def wake_early(self, actor: Actor) -> None: ...
    def call_to_heel(self, actor: Actor) -> None: ...
    def notify_hit(self, actor: Actor, attacker: Actor) -> bool: ...


class ScriptHooks(Protocol):
    def trigger(
        self,
        player: PlayerState,
        trigger: Trigger,
        subject: str,
        *args: object,
        fixture: Body | None = ...,
        holding: str = ...,
    ) -> bool: ...
    def start(self, script: Script, *args: object) -> None: ...
    def mourn(self, monster: Actor) -> None: ...
    def answer(self, player: PlayerState, panel: int, action: str | None, values: Values) -> bool: ...
    def is_about(self, body: Body) -> bool: ...
    def walked(self, player: PlayerState) -> None: ...
    def close_panel(self, player: PlayerState) -> None: ...
    def end(self, player: PlayerState) -> None: ...


class Culprit(Protocol):
    @property
    def culprit(self) -> str: ...


class ZoneState:
    brains: BrainHooks
    scripts: ScriptHooks

    def __init__(self, world: World, zone_id: ZoneId, seed: int, epoch: int, hooks: Hooks) -> None:
        """`epoch` keeps item uids unique in the game."""
        self.world = world
        self.id, self.plan = zone_id, world.zones[zone_id.map]
        self.tick = 0
        self.random = Random(seed)
        self.last_uid = epoch << 32
        self.grid = self.plan.layout.grid.copy()  # doors change it
        self.objects = ObjectManager(self.grid)
        self.timers = Timers()
        self.hooks = hooks
        self.path_work_left = 0  # A* cells, in this tick
        self.ground = Holdings(ground_of(zone_id.map), Contents())
        self.own, self.shared = Holdings(variables_of(zone_id.map), Contents()), Holdings(WORLD, Contents())
        self.began_ms = 0  # since 1970, as if the clock had never stepped
        self.checked_until = 0  # the latest time for which schedules have been run
        self.next_due: float = math.inf
        kind = actor_kind("player", PLAYER_LOOK, PLAYERS, world.player, world.rules)
        self.classless = HeroClass("", "", "", world.player, kind)
        self.enemies = dict(world.rules.enemies)  # whom a blow of each side harms here
        if self.plan.pvp:
            self.enemies[PLAYERS] += (PLAYERS,)
        self.panel_count = 0
        self.trades: dict[int, Trade] = {}  # under each of its two characters
        self.store_paused = False
        self.disabled: set[str] = set()  # brains and scripts that hung
        # Indexes of the objects above
        self.players: dict[int, PlayerState] = {}  # by character
        self.parties: dict[int, set[int]] = {}  # the characters here of each
        self.acting: set[int] = set()  # characters with intents in their queue
        self.engaged: dict[int, Actor] = {}  # those with a target
        self.projectiles: dict[int, Projectile] = {}
        self.reserved: dict[int, GroundItem] = {}
        self.fixture_spots: set[int] = set()
        self.placed: dict[Cell, Body] = {}  # by the cell of their placement; the hidden have none
        self.portals = {self.grid.spot(x, y): portal for portal in self.plan.portals for x, y in portal.area.cells()}
        # This tick's results
        self.out = Outcome()
        self.changed_owners: dict[int, PlayerState] = {}
        # For onlookers; none of it affects the game
        self.counters = Counters()
        self.tracing = False  # whether monsters note their decisions
        self.running: Culprit | None = None  # for the watchdog

    def set_party(self, player: PlayerState, party: int) -> None:
        if fellows := self.parties.get(player.party):
            fellows.discard(player.character)
            if not fellows:
                del self.parties[player.party]
        player.party = party
        if party:
            self.parties.setdefault(party, set()).add(player.character)

    @property
    def is_lobby(self) -> bool:
        """The shared zone of a map that has copies. Nobody stays in it: it sends back those who have no copy."""
        return bool(self.plan.instance) and not self.id.copy

    @property
    def unix_ms(self) -> int:
        return self.began_ms + self.tick * TICK_MS

    @property
    def unix_time(self) -> int:
        return self.unix_ms // 1000

    def say(self, speaker: Body, words: str) -> None:
        """A bubble with the author's words, unlike a player's chat."""
        self.objects.announce(speaker, op.SAY, Text(words))
        self.out.has_bubbles = True

    def note(self, actor: Actor, decision: str) -> None:
        if self.tracing:
            if actor.decisions is None:
                actor.decisions = deque(maxlen=KEPT_DECISIONS)
            if actor.decisions and actor.decisions[-1][1] == decision:
                actor.decisions.pop()
            actor.decisions.append((self.tick, decision))
