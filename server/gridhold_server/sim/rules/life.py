"""How monsters come into a zone and go out of it."""

from collections import Counter

from gridhold_server.model.world import MonsterKind, Spawn
from gridhold_server.sim.rules import combat, effects, ground, inventory, movement, stats, threat
from gridhold_server.sim.state.bodies import Creature, Mob, Player
from gridhold_server.sim.state.timers import Timer
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.clock import TICKS_PER_SECOND, to_ticks
from gridhold_shared.events import State, Travel

CORPSE_TICKS = TICKS_PER_SECOND
MAX_SUMMONS = 20


def fill(zone: ZoneState) -> None:
    """Brings each spawn up to its count, counting those that are waiting to respawn."""
    present = Counter(
        body.spawn.key for body in zone.objects.by_id.values() if isinstance(body, Mob) and body.spawn and body.hp
    )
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


def summon(zone: ZoneState, kind: MonsterKind, count: int, summoner: Creature, *, rewards: bool = True) -> list[Mob]:
    """Monsters beside the summoner that do not respawn. A monster's summons fight its target, and vanish with it."""
    summoned = []
    for _ in range(count):
        spot = zone.objects.nearest_free(summoner.spot, avoid=zone.portals)
        if spot is None:
            break
        mob = _create(zone, kind, spot, None)
        mob.rewards = rewards
        summoned.append(mob)
        if isinstance(summoner, Mob):
            mob.summoner = summoner.id
            summoner.summons += (mob.id,)
            if summoner.target:
                threat.enlist(zone, mob, summoner.target, "summoned")
    return summoned


def _monster_died(zone: ZoneState, mob: Mob) -> None:
    zone.counters.kills += 1
    helpers = threat.helpers(zone, mob)
    threat.retire(zone, mob)
    zone.timers.set(zone.tick + CORPSE_TICKS, Timer.REMOVE, mob.id)
    if mob.spawn:
        zone.timers.set(zone.tick + max(1, mob.spawn.respawn_ticks), Timer.RESPAWN_MONSTER, mob.spawn.key)
    if not mob.rewards:
        return
    ground.drop_loot(zone, mob, helpers)
    for player in helpers:
        inventory.gain_xp(zone, player, -(-mob.kind.spec.xp // len(helpers)))
        zone.scripts.trigger(player, "kill", mob.kind.name, mob.kind.name)


def _create(zone: ZoneState, kind: MonsterKind, spot: int, spawn: Spawn | None) -> Mob:
    mob = Mob(kind, zone.grid.cell(spot), spawn)
    zone.objects.add(mob, spot, solid=True)
    if mob.chunk.watchers or not spawn:  # one without a spawn must wake to find that nobody sees it
        zone.brains.restart(mob)
    return mob


def died(zone: ZoneState, victim: Creature) -> None:
    combat.interrupt_cast(zone, victim)
    effects.clear(zone, victim)
    zone.objects.vacate(victim)
    zone.objects.set_state(victim, State.DEAD)
    if isinstance(victim, Player):
        _player_died(zone, victim)
    elif isinstance(victim, Mob):
        _monster_died(zone, victim)


def _player_died(zone: ZoneState, player: Player) -> None:
    player.died_at = zone.tick
    zone.timers.set(zone.tick + max(1, to_ticks(player.spec.respawn)), Timer.RESPAWN_PLAYER, player.id)
    threat.forget(zone, player, "died")
    zone.scripts.end_dialogue(player)
    zone.scripts.trigger(player, "death", zone.plan.name)


def revive(zone: ZoneState, player: Player) -> None:
    left, named = player.cell, player.wakes_at != "start"
    spot = movement.arrival_spot(zone, zone.plan.start_cell(player.wakes_at) if named else None)
    if spot is None:
        zone.timers.set(zone.tick + TICKS_PER_SECOND, Timer.RESPAWN_PLAYER, player.id)
        return
    zone.objects.place(player, spot, Travel.TELEPORT)
    zone.objects.occupy(player)
    zone.objects.set_hp(player, player.max_hp)
    zone.objects.set_state(player, State.IDLE)
    stats.set_mana(zone, player, player.max_mana)
    player.wakes_at, player.stood_at = "start", None
    movement.moved(zone, player, left)
