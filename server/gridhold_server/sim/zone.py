"""One map's simulation. `step` is the whole tick; the rules are in the modules that it calls."""

from collections.abc import Callable, Iterable
from typing import Any

from gridhold_server.model import inputs as incoming
from gridhold_server.model.ledger import Opening
from gridhold_server.model.world import World
from gridhold_server.model.zone_id import ZoneId
from gridhold_server.sim.rules import (
    belongings,
    combat,
    fixtures,
    ground,
    intents,
    inventory,
    life,
    lost_property,
    movement,
    parties,
    players,
    projectiles,
    schedules,
    screens,
    spawning,
    stats,
    threat,
    trade,
    whereabouts,
)
from gridhold_server.sim.rules.transaction import Transaction
from gridhold_server.sim.running.brains import Brains
from gridhold_server.sim.running.formula import FormulaRunner
from gridhold_server.sim.running.scripts import Scripts
from gridhold_server.sim.state.actors import PlayerState
from gridhold_server.sim.state.holdings import Holdings
from gridhold_server.sim.state.outcome import Outcome
from gridhold_server.sim.state.timers import Timer
from gridhold_server.sim.state.zone_state import Hooks, ZoneState
from gridhold_shared import events as op
from gridhold_shared.language import verbatim


class Zone(ZoneState):
    brains: Brains
    scripts: Scripts

    def __init__(self, world: World, zone_id: ZoneId, seed: int, epoch: int) -> None:
        """An empty zone: see `Zone.create` and `checkpoint.restore`."""
        super().__init__(
            world, zone_id, seed, epoch, Hooks(life.hurt, threat.healed, life.died, FormulaRunner(self).damage)
        )
        self.brains, self.scripts = Brains(self), Scripts(self)

    @classmethod
    def create(cls, world: World, zone_id: ZoneId, seed: int, epoch: int = 1, opening: Opening | None = None) -> "Zone":
        zone, opening = cls(world, zone_id, seed, epoch), opening or Opening()
        zone.own.variables |= opening.own.variables
        zone.shared.variables |= opening.shared.variables
        zone.disabled |= opening.disabled
        zone.checked_until = opening.unix_ms // 1000
        schedules.set_clock(zone, opening.unix_ms)
        fixtures.arrange(zone, zone.plan.placements)
        spawning.fill(zone)
        zone.ground = Holdings(zone.ground.holder, opening.ground)
        for item in zone.ground.items.values():
            ground.show(zone, item)
        zone.objects.end_tick()
        return zone

    @property
    def is_quiet(self) -> bool:
        """Whether it needs no ticks until the next input, or until `next_due`."""
        return not (self.players or self.projectiles or self.brains.awake or self.scripts.runs)

    @property
    def needs_sweeping(self) -> bool:
        return any(item.dropped_by for item in self.ground.items.values())

    def dismantle(self) -> None:
        """Breaks its cycles, so that it is freed without a full collection. No brain or script may be under way."""
        self.brains.let_go()
        self.scripts.let_go()
        self.objects.dismantle()
        for player in self.players.values():
            player.actor.player = None
        del self.hooks

    def awaits(self, question: int) -> bool:
        return any(run.asked == question for run in self.scripts.runs)

    def has_room(self, start: str) -> bool:
        """Whether a player who arrived at that start would find a cell."""
        return movement.has_room(self, start)

    def is_fighting(self, player: PlayerState) -> bool:
        return stats.is_fighting(self, player)

    def trade_obstacle(self, character: int, partner: int) -> str:
        return trade.obstacle(self, character, partner)

    def step(self, inputs: Iterable[incoming.Input] = ()) -> Outcome:
        self.tick += 1
        for given in inputs:
            if type(given) is incoming.Act:
                intents.enqueue(self, given.character, given.intent)
            else:
                self._apply(given)
        intents.run(self)
        self._fire_timers(self.tick)
        self.brains.run()
        projectiles.fly(self)
        schedules.run(self)
        self.scripts.run()
        whereabouts.locate_those_due(self)
        if self.out.checkpointed or self.out.hung or (self.out.checkpoint_offered and not self.scripts.runs):
            self.out.checkpointed = True
            self.scripts.end_all()
            self.brains.restart_all()
        if self.trades:
            trade.review_all(self)
        self.scripts.redraw(self.changed_owners.values())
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
            case incoming.SetClock(unix_ms):
                schedules.set_clock(self, unix_ms)
            case incoming.WorldVariables(changes):
                for name, value in changes.items():
                    if value is None:
                        self.shared.variables.pop(name, None)
                    else:
                        self.shared.variables[name] = value
            case incoming.SetVariable(holder, name, value):
                owner = self.players.get(holder.character)
                if holdings := self.own if holder == self.own.holder else owner and owner.bag:
                    with Transaction(self) as change:
                        change.set_variable(holdings, name, value)
            case incoming.BeginTrade(character, partner):
                screens.begin_trade(self, character, partner)
            case incoming.Sweep():
                lost_property.sweep(self)
            case incoming.Reply():
                self.scripts.hear(given)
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

    def _apply_to_player(self, given: incoming.Input, player: PlayerState) -> None:
        match given:
            case incoming.Leave(_, destination, start):
                players.leave(self, player, destination, start)
            case incoming.Reconnect():
                players.reconnect(self, player)
            case incoming.Remind():
                players.remind(self, player)
                self.scripts.show_again(player)
            case incoming.Rename(_, name):
                player.actor.name = name
                stats.refresh(self, player.actor)
            case incoming.Affiliate(_, party, guild):
                parties.affiliate(self, player, party, guild)
            case incoming.ShowLevel(_, level):
                inventory.show_level(self, player, level)
            case incoming.ShowOutfit(_, outfit):
                player.shown_outfit = outfit
                stats.refresh(self, player.actor)
            case incoming.Refund(_, fare):
                inventory.refund(self, player, fare)
            case incoming.HandBack(_, items):
                lost_property.hand_back(self, player, items)
            case incoming.Say(_, text):
                self.objects.announce(player.actor, op.SAY, text)
            case incoming.RunCommand(_, name, text) if not inventory.transfers_paused(self, player):
                self.scripts.trigger(player, "command", name, verbatim(text))
            case incoming.Teleport(_, x, y):
                movement.teleport(self, player, (x, y))
            case incoming.Summon(_, kind, amount) if kind in self.world.monsters:
                spawning.conjure(self, self.world.monsters[kind], amount, player.actor)

    def _fire_timers(self, tick: int) -> None:
        for timer, subject in self.timers.due.pop(tick, ()):
            if isinstance(subject, str):
                spawning.respawn(self, subject)
            elif timer is Timer.ARRANGE:
                fixtures.arrange(self, self.plan.placements)
            elif body := self.objects.by_id.get(subject):
                _TIMER_ACTIONS[timer](self, body)


_TIMER_ACTIONS: dict[Timer, Callable[[Zone, Any], None]] = {
    Timer.STRIKE: combat.land_cast,
    Timer.END_STAGGER: combat.end_stagger,
    Timer.EFFECTS: combat.pulse_effects,
    Timer.REMOVE: lambda zone, body: zone.objects.remove(body),
    Timer.RESPAWN_PLAYER: lambda zone, actor: life.revive(zone, actor.player),
    Timer.REGENERATE: lambda zone, actor: stats.regenerate(zone, actor.player),
    Timer.REFIT: lambda zone, actor: players.refit(zone, actor.player),
    Timer.END_RESERVATION: ground.end_reservation,
    Timer.CLOSE: fixtures.close,
}
