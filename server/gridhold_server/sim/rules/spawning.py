"""How actors with brains come into a zone."""

from collections import Counter

from gridhold_server.model.layout import Area
from gridhold_server.model.world import ActorKind, Spawn
from gridhold_server.sim.rules import movement, stats, threat
from gridhold_server.sim.state.actors import Actor
from gridhold_server.sim.state.bodies import Body
from gridhold_server.sim.state.timers import Timer
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.clock import TICKS_PER_SECOND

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


def station(zone: ZoneState, kind: ActorKind, count: int, area: Area) -> None:
    """As many as there is room for, which stay until they are killed."""
    for _ in range(count):
        if spot := movement.free_spot_in(zone, area, zone.portals):
            _create(zone, kind, spot, None).stays = True


def summon(zone: ZoneState, owner: Actor, kind: ActorKind, count: int, *, rewards: bool) -> list[Actor]:
    """They fight their owner's target, and vanish with it."""
    came = conjure(zone, kind, count, owner, owner)
    for summoned in came:
        summoned.rewards = rewards
        if owner.player:
            summoned.home = owner.cell
        owner.summons += (summoned.id,)
        if owner.target:
            threat.enlist(zone, summoned, owner.target, "summoned")
    return came


def _create(zone: ZoneState, kind: ActorKind, spot: int, spawn: Spawn | None, owner: Actor | None = None) -> Actor:
    actor = Actor(kind, zone.grid.cell(spot), spawn)
    actor.owner, actor.side = owner, owner.side if owner else kind.side
    zone.objects.add(actor, spot, solid=True)
    if owner:
        stats.refresh(zone, actor)
    if actor.chunk.watchers or not spawn:  # one without a spawn must wake to find that nobody sees it
        zone.brains.restart(actor)
    return actor
