"""How actors come into a zone, are hurt, die and come back."""

from collections import Counter

from gridhold_server.model.world import ActorKind, Spawn
from gridhold_server.sim.rules import combat, effects, ground, inventory, movement, stats, threat
from gridhold_server.sim.rules.transaction import Transaction
from gridhold_server.sim.state.actors import Actor, PlayerState
from gridhold_server.sim.state.bodies import Body
from gridhold_server.sim.state.timers import Timer
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.clock import TICKS_PER_SECOND, to_ticks
from gridhold_shared.events import State, Travel

CORPSE_TICKS = TICKS_PER_SECOND
MAX_SUMMONS = 20


def fill(zone: ZoneState) -> None:
    """Brings each spawn up to its count, counting those that are waiting to respawn."""
    present = Counter(actor.spawn.key for actor in zone.objects.actors() if actor.spawn and actor.hp)
    present.update(key for due in zone.timers.due.values() for _, key in due if isinstance(key, str))
    for key, spawn in zone.plan.spawns.items():
        for _ in range(spawn.count - present[key]):
            respawn(zone, key)


def respawn(zone: ZoneState, key: str) -> None:
    spawn = zone.plan.spawns[key]
    spot = movement.free_spot_in(zone, spawn.area, zone.portals)
    if spot is None:
        zone.timers.set(zone.tick + TICKS_PER_SECOND, Timer.RESPAWN_MONSTER, key)
    else:
        _create(zone, spawn.kind, spot, spawn)


def conjure(zone: ZoneState, kind: ActorKind, count: int, beside: Body, owner: Actor | None = None) -> list[Actor]:
    """As many as there is room for, which do not respawn."""
    spots = (zone.objects.nearest_free(beside.spot, avoid=zone.portals) for _ in range(count))
    return [_create(zone, kind, spot, None, owner) for spot in spots if spot]


def summon(zone: ZoneState, owner: Actor, kind: ActorKind, count: int, *, rewards: bool) -> int:
    """They fight their owner's target, and vanish with it. Gives how many came."""
    came = conjure(zone, kind, count, owner, owner)
    for summoned in came:
        summoned.rewards = rewards
        owner.summons += (summoned.id,)
        if owner.target:
            threat.enlist(zone, summoned, owner.target, "summoned")
    return len(came)


def hurt(zone: ZoneState, victim: Actor, attacker: Actor | None, damage: int) -> None:
    for fighter in (victim, attacker):
        if fighter and fighter.player:
            fighter.player.fought_at = zone.tick
    if victim.player:
        stats.start_recovering(zone, victim.player)
    if victim.kind.brain and attacker and attacker.alive:
        threat.attacked(zone, victim, attacker, damage)


def died(zone: ZoneState, victim: Actor) -> None:
    combat.interrupt_cast(zone, victim)
    effects.clear(zone, victim)
    zone.objects.vacate(victim)
    zone.objects.set_state(victim, State.DEAD)
    threat.retire(zone, victim, "died")
    if player := victim.player:
        player.died_at = zone.tick
        zone.timers.set(zone.tick + max(1, to_ticks(player.spec.respawn)), Timer.RESPAWN_PLAYER, victim.id)
        zone.scripts.close_panel(player)
        zone.scripts.trigger(player, "death", zone.id.map)
        return
    zone.counters.kills += 1
    zone.timers.set(zone.tick + CORPSE_TICKS, Timer.REMOVE, victim.id)
    if victim.spawn:
        zone.timers.set(zone.tick + max(1, victim.spawn.respawn_ticks), Timer.RESPAWN_MONSTER, victim.spawn.key)
    if victim.rewards:
        _pay(zone, victim)


def revive(zone: ZoneState, player: PlayerState) -> None:
    actor, left = player.actor, player.actor.cell
    spot = movement.arrival_spot(zone, None if player.wakes_at == "start" else zone.plan.start_cell(player.wakes_at))
    if spot is None:
        zone.timers.set(zone.tick + TICKS_PER_SECOND, Timer.RESPAWN_PLAYER, actor.id)
        return
    zone.objects.place(actor, spot, Travel.TELEPORT)
    zone.objects.occupy(actor)
    zone.objects.set_hp(actor, actor.max_hp)
    zone.objects.set_state(actor, State.IDLE)
    stats.set_mana(zone, player, player.max_mana)
    player.wakes_at, player.stood_at = "start", None
    movement.moved(zone, actor, left)


def _pay(zone: ZoneState, victim: Actor) -> None:
    helpers = threat.helpers(zone, victim)
    ground.drop_loot(zone, victim, helpers)
    with Transaction(zone) as change:
        for player in helpers:
            inventory.gain_xp(change, player, -(-victim.kind.reward.xp // len(helpers)))
    for player in helpers:
        zone.scripts.trigger(player, "kill", victim.kind.name, victim.kind.name)


def _create(zone: ZoneState, kind: ActorKind, spot: int, spawn: Spawn | None, owner: Actor | None = None) -> Actor:
    actor = Actor(kind, zone.grid.cell(spot), spawn)
    actor.owner, actor.side = owner, owner.side if owner else kind.side
    zone.objects.add(actor, spot, solid=True)
    if actor.chunk.watchers or not spawn:  # one without a spawn must wake to find that nobody sees it
        zone.brains.restart(actor)
    return actor
