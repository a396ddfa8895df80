"""How monsters come into a zone and go out of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container
from typing import TYPE_CHECKING

from gridhold_server.sim import aggro, belongings, combat, ground
from gridhold_server.sim.bodies import Creature, Mob
from gridhold_server.sim.layout import Area
from gridhold_server.sim.timers import Timer
from gridhold_server.sim.world import MonsterKind, Spawn
from gridhold_shared.clock import TICKS_PER_SECOND
from gridhold_shared.events import State

if TYPE_CHECKING:
    from gridhold_server.sim.zone import Zone

CORPSE_TICKS = TICKS_PER_SECOND
MAX_SUMMONS = 20


def free_spot_in(zone: Zone, area: Area, avoid: Container[int]) -> int | None:
    """A random free cell of the area; if it is crowded, the nearest one outside, so nobody can block it."""
    floor = None
    for _ in range(20):
        spot = zone.grid.spot(area.x + zone.random.randrange(area.width), area.y + zone.random.randrange(area.height))
        if zone.objects.is_free(spot) and spot not in avoid:
            return spot
        if not zone.grid.cells[spot]:
            floor = spot
    spots = (zone.grid.spot(*cell) for cell in area.cells())
    floor = floor or next((spot for spot in spots if not zone.grid.cells[spot]), zone.grid.spot(*area.centre))
    return zone.objects.nearest_free(floor, avoid=avoid)


def fill(zone: Zone) -> None:
    """Brings each spawn up to its count, counting those that are waiting to respawn."""
    present = Counter(
        body.spawn.key for body in zone.objects.by_id.values() if isinstance(body, Mob) and body.spawn and body.hp
    )
    present.update(key for due in zone.timers.due.values() for _, key in due if isinstance(key, str))
    for key, spawn in zone.plan.spawns.items():
        for _ in range(spawn.count - present[key]):
            respawn(zone, key)


def respawn(zone: Zone, key: str) -> None:
    spawn = zone.plan.spawns[key]
    spot = free_spot_in(zone, spawn.area, zone.portals)
    if spot is None:
        zone.timers.set(zone.tick + TICKS_PER_SECOND, Timer.RESPAWN_MONSTER, key)
    else:
        _create(zone, spawn.kind, spot, spawn)


def summon(zone: Zone, kind: MonsterKind, count: int, summoner: Creature, *, rewards: bool = True) -> list[Mob]:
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
                aggro.enlist(zone, mob, summoner.target, "summoned")
    return summoned


def died(zone: Zone, mob: Mob) -> None:
    zone.counters.kills += 1
    helpers = aggro.helpers(zone, mob)
    _retire(zone, mob)
    zone.timers.set(zone.tick + CORPSE_TICKS, Timer.REMOVE, mob.id)
    if mob.spawn:
        zone.timers.set(zone.tick + max(1, mob.spawn.respawn_ticks), Timer.RESPAWN_MONSTER, mob.spawn.key)
    if not mob.rewards:
        return
    ground.drop_loot(zone, mob, helpers)
    for player in helpers:
        belongings.gain_xp(zone, player, -(-mob.kind.spec.xp // len(helpers)))
        zone.scripts.trigger(player, "kill", mob.kind.name, mob.kind.name)


def dismiss_summons(zone: Zone, summoner: Mob) -> None:
    for summon_id in summoner.summons:
        if isinstance(summoned := zone.objects.by_id.get(summon_id), Mob):
            dismiss(zone, summoned)


def dismiss(zone: Zone, mob: Mob) -> None:
    """It vanishes without dying."""
    combat.interrupt_cast(zone, mob)
    _retire(zone, mob)
    zone.objects.remove(mob)
    mob.hp, mob.state = 0, State.DEAD  # for a blow still working through its list of victims


def _create(zone: Zone, kind: MonsterKind, spot: int, spawn: Spawn | None) -> Mob:
    mob = Mob(kind, zone.grid.cell(spot), spawn)
    zone.objects.add(mob, spot, solid=True)
    if mob.chunk.watchers or not spawn:  # one without a spawn must wake to find that nobody sees it
        zone.minds.restart(mob)
    return mob


def _retire(zone: Zone, mob: Mob) -> None:
    aggro.set_target(zone, mob, None)
    dismiss_summons(zone, mob)
    zone.minds.stop(mob)
    if isinstance(summoner := zone.objects.by_id.get(mob.summoner), Mob):
        summoner.summons = tuple(other for other in summoner.summons if other != mob.id)
