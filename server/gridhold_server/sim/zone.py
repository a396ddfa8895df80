"""One map's simulation. `step` is the whole tick; the rules are in the modules that it calls."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any

from gridhold_server.sim import (
    belongings,
    combat,
    effects,
    fixtures,
    ground,
    intents,
    players,
    projectiles,
    spawning,
)
from gridhold_server.sim import inputs as incoming
from gridhold_server.sim.bodies import Fixture, Mob, Player, Projectile
from gridhold_server.sim.coroutines import Runner
from gridhold_server.sim.ledger import Item
from gridhold_server.sim.minds import Minds
from gridhold_server.sim.objects import ObjectManager
from gridhold_server.sim.outcome import Counters, Outcome
from gridhold_server.sim.scripts import Scripts
from gridhold_server.sim.timers import Timer, Timers
from gridhold_server.sim.world import World
from gridhold_shared import events as op

LOCATE_EVERY_TICKS = 60  # which leaves two of the promised five seconds for the commit


class Zone:
    def __init__(self, world: World, name: str, seed: int, epoch: int) -> None:
        """An empty zone: see `Zone.create` and `checkpoint.restore`. `epoch` keeps item uids unique in the game."""
        self.world = world
        self.plan = world.zones[name]
        self.tick = 0
        self.random = Random(seed)
        self.last_uid = epoch << 32
        self.grid = self.plan.layout.grid.copy()  # doors change it
        self.objects = ObjectManager(self.grid)
        self.timers = Timers()
        self.minds = Minds(self)
        self.scripts = Scripts(self)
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
        self.running: Runner | None = None  # for the watchdog

    @classmethod
    def create(
        cls, world: World, name: str, seed: int, epoch: int = 1, dropped: Iterable[tuple[Item, int, int]] = ()
    ) -> "Zone":
        zone = cls(world, name, seed, epoch)
        for placement in zone.plan.placements:
            fixtures.install(zone, Fixture(placement))
        spawning.fill(zone)
        for item, x, y in dropped:
            ground.lay_stored(zone, item, x, y)
        zone.objects.end_tick()
        return zone

    @property
    def is_quiet(self) -> bool:
        """Whether it needs no ticks until the next input."""
        return not (self.players or self.projectiles or self.minds.awake)

    def step(self, inputs: Iterable[incoming.Input] = ()) -> Outcome:
        self.tick += 1
        for given in inputs:
            if type(given) is incoming.Act:
                intents.enqueue(self, given.character, given.intent)
            else:
                self._apply(given)
        intents.run(self)
        self._fire_timers(self.tick)
        self.minds.run()
        projectiles.fly(self)
        self.scripts.run()
        if self.tick % LOCATE_EVERY_TICKS == 0 and not self.store_paused:
            for player in self.players.values():
                players.locate(self, player)
        if self.out.checkpointed or self.out.hung or (self.out.checkpoint_offered and not self.scripts.runs):
            self.out.checkpointed = True
            self.scripts.end_all()
            self.minds.restart_all()
        belongings.report(self)
        outcome, self.out = self.out, Outcome()
        outcome.events, outcome.arrivals = self.objects.end_tick()
        return outcome

    def _apply(self, given: incoming.Input) -> None:
        match given:
            case incoming.Join(character):
                players.join(self, character)
            case incoming.StorePaused(paused):
                self.store_paused = paused
            case incoming.Checkpoint(unless_scripts_run=True):
                self.out.checkpoint_offered = True
            case incoming.Checkpoint():
                self.out.checkpointed = True
            case incoming.Idle(ticks):
                self.tick += ticks
                while overdue := [tick for tick in self.timers.due if tick < self.tick]:
                    self._fire_timers(min(overdue))
            case _ if player := self.players.get(given.character):
                self._apply_to_player(given, player)

    def _apply_to_player(self, given: incoming.Input, player: Player) -> None:
        match given:
            case incoming.Leave(_, destination, start):
                players.leave(self, player, destination, start)
            case incoming.Reconnect():
                players.reconnect(self, player)
            case incoming.Rename(_, name):
                player.name = name
                players.refresh(self, player)
            case incoming.Say(_, text):
                self.objects.announce(player, op.SAY, text)
            case incoming.RunCommand(_, name, text) if not belongings.transfers_paused(self, player):
                self.scripts.trigger(player, "command", name, text)
            case incoming.Teleport(_, x, y):
                players.teleport(self, player, x, y)
            case incoming.Summon(_, kind, amount) if kind in self.world.monsters:
                spawning.summon(self, self.world.monsters[kind], amount, player)

    def _fire_timers(self, tick: int) -> None:
        for timer, subject in self.timers.due.pop(tick, ()):
            if isinstance(subject, str):
                spawning.respawn(self, subject)
            elif body := self.objects.by_id.get(subject):
                _TIMER_ACTIONS[timer](self, body)


_TIMER_ACTIONS: dict[Timer, Callable[[Zone, Any], None]] = {
    Timer.STRIKE: combat.land_cast,
    Timer.END_STAGGER: combat.end_stagger,
    Timer.EFFECTS: effects.pulse,
    Timer.REMOVE: lambda zone, body: zone.objects.remove(body),
    Timer.RESPAWN_PLAYER: players.respawn,
    Timer.REGENERATE: players.regenerate,
    Timer.END_RESERVATION: ground.end_reservation,
    Timer.CLOSE: fixtures.close,
}
