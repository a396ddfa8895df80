"""The walks that take many ticks: to a cell, after a target, and home. The verbs are built on these."""

import math

from gridhold_server.sim.api.brain_run import FIRST_NEXT_TICK, BrainRun, Until
from gridhold_server.sim.api.coroutines import pause
from gridhold_server.sim.rules import threat, walking
from gridhold_server.sim.state.actors import Actor
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.clock import to_ticks
from gridhold_shared.events import State
from gridhold_shared.pathfinding import Failure, search

MAX_WAITS = 8  # for creatures to clear the way, on a walk that is not a pursuit
RETRY_TICKS = 5
RETURN_HASTE = 1.5
SHUN_TICKS = to_ticks(2)
CHASE = State.CHASE  # slow to look up in Python 3.11


async def walk(
    zone: ZoneState, actor: Actor, run: BrainRun, goal: int, speed: float, state: State, max_length: float = math.inf
) -> bool:
    """Walks to a spot, planning again only when something is in the way. It always waits at least a tick."""
    run.destination, began, waits = goal, zone.tick, 0
    while actor.spot != goal and waits < MAX_WAITS:
        while zone.path_work_left <= 0:
            await pause(FIRST_NEXT_TICK)
        path, failure = walking.plan(zone, actor, goal, max_length)
        if failure and not _nears_the_goal(path, failure):
            zone.note(actor, f"cannot walk to {zone.grid.cell(goal)}: {failure.value}")
            break
        run.ahead = ahead = path[:0:-1]
        run.path, run.speed, run.gait = path, speed, state
        if ticks := stride(zone, run):
            await pause(ticks)  # `Brains` takes the other steps, and comes back here when it cannot
        if ahead:
            run.ahead, waits = None, MAX_WAITS if ahead[-1] == goal else waits + 1
            await pause(RETRY_TICKS)
    run.path = run.destination = None
    if zone.tick == began:
        await pause(1)
    return actor.spot == goal


def stride(zone: ZoneState, run: BrainRun) -> int:
    """Takes the next step of a walk, and gives the ticks that this takes; 0 if it is blocked or over."""
    actor, ahead = run.actor, run.ahead
    if not ahead:
        return 0
    ticks = walking.step(zone, actor, zone.grid.directions[ahead[-1] - actor.spot], run.speed, run.gait)
    if ticks:
        ahead.pop()
    return ticks


async def approach(
    zone: ZoneState, actor: Actor, run: BrainRun, target: Actor, speed: float, max_path: float, line_up: bool
) -> bool:
    """One step of a pursuit, or one wait for the way to clear. False if it has given the target up."""
    path, failure = run.path, None
    if (
        path
        and path[-1] == target.spot
        and len(path) > 3
        and path[1] == actor.spot
        and walking.is_clear(zone, path[2:-1])
    ):
        del path[0]  # the target has not moved and the way is still clear, so the last plan holds
    else:
        while zone.path_work_left <= 0:
            await pause(FIRST_NEXT_TICK)
        provoked, limit = threat.is_provoked(actor), walking.longest_pursuit(actor)
        if not provoked and max_path - 1 < limit:
            limit = max_path - 1
        path, failure = walking.plan(zone, actor, target.spot, limit, line_up=line_up)
        run.path, run.destination = path, target.spot
        if failure is None:
            if len(path) == 2 and actor.x != target.x and actor.y != target.y:
                path[1:1] = _beside(zone, actor, target)  # corner to corner is out of reach for some skills
        elif _nears_the_goal(path, failure):
            failure = None
        elif provoked:
            walking.cannot_reach(zone, actor, target, failure)
        else:
            threat.shun(zone, actor, target, SHUN_TICKS)
            walking.give_up(zone, actor, _why_not(zone, actor, target, failure, max_path) if zone.tracing else "")
            run.path = run.destination = None
            await pause(1)
            return False
    if ticks := len(path) > 1 and _close_in(zone, actor, run, path[1], speed, failure is None):
        await pause(ticks)
    else:
        if not run.stale:
            zone.objects.set_state(actor, CHASE)
        await watch(run, target, RETRY_TICKS)
    return True


def _close_in(zone: ZoneState, actor: Actor, run: BrainRun, spot: int, speed: float, has_way: bool) -> int:
    """A pursuer's step onto that spot, which leads to its target only if it `has_way`. Gives the ticks, or 0."""
    if spot == run.came_from and actor.hunted:
        walking.stop_dodging(zone, actor)
    if run.stale:
        return 0
    run.came_from = actor.spot
    ticks = walking.step(zone, actor, zone.grid.directions[spot - actor.spot], speed, CHASE)
    if ticks and has_way:
        actor.stuck_since = None
    elif has_way:
        walking.meet_blocker(zone, actor, zone.objects.actor_on(spot))
    return ticks


def _nears_the_goal(path: list[int], failure: Failure) -> bool:
    return failure is Failure.OUT_OF_BUDGET and len(path) > 1


async def watch(run: BrainRun, enemy: Actor, ticks: int) -> None:
    """Waits that long, or until the player moves."""
    enemy.onlookers += (run.actor,)
    try:
        await pause(ticks)
    finally:
        enemy.onlookers = tuple(other for other in enemy.onlookers if other is not run.actor)


async def follow(zone: ZoneState, actor: Actor, run: BrainRun, leader: Actor, within: float, speed: float) -> bool:
    """False if there is no way, or they are gone. It always waits at least a tick."""
    waits = 0
    while leader.alive and actor.distance_to(leader.x, leader.y) > within and waits < MAX_WAITS:
        while zone.path_work_left <= 0:
            await pause(FIRST_NEXT_TICK)
        run.path = path = walking.plan(zone, actor, leader.spot, walking.longest_pursuit(actor))[0]
        way = zone.grid.directions[path[1] - actor.spot] if len(path) > 1 else None
        ticks = 0 if way is None else walking.step(zone, actor, way, speed, State.PATROL)
        waits += not ticks
        await pause(ticks or RETRY_TICKS)
    run.path = None
    zone.objects.set_state(actor, State.IDLE)
    await watch(run, leader, RETRY_TICKS * 2)
    return leader.alive and waits < MAX_WAITS


async def heel(zone: ZoneState, pet: Actor, run: BrainRun) -> None:
    """Runs in place of the brain, until a pet is beside its owner again."""
    owner = pet.principal
    await follow(zone, pet, run, owner, 2, max(pet.kind.stats["speed"], owner.stats["speed"]))


async def return_home(zone: ZoneState, actor: Actor, run: BrainRun) -> None:
    """Runs in place of the brain. It ends at home or the nearest free cell, and by `return_by` whatever happens."""
    speed = min(20.0, actor.kind.stats["speed"] * RETURN_HASTE)
    with Until(run, actor.return_by, 1):
        while (goal := walking.resting_spot(zone, actor)) != actor.spot:
            if not await walk(zone, actor, run, goal, speed, State.RETURN):
                await pause(RETRY_TICKS)
    walking.settle(zone, actor)


def _beside(zone: ZoneState, actor: Actor, target: Actor) -> list[int]:
    """One of the two spots that touch both it and a target on its diagonal, if either is free."""
    sides = zone.grid.spot(target.x, actor.y), zone.grid.spot(actor.x, target.y)
    return [spot for spot in sides if zone.objects.is_free(spot)][:1]


def _why_not(zone: ZoneState, actor: Actor, target: Actor, failure: Failure, max_path: float) -> str:
    """Searches on past the limit, to tell the author the true length. Only for gizmos, so it is not charged."""
    if failure is Failure.TOO_LONG:
        whole = search(
            zone.grid, actor.spot, target.spot, diagonals=actor.kind.diagonals, budget=walking.PATH_WORK_PER_SEARCH
        )
        if not whole.failure:
            return f"path of {len(whole.spots)} cells is over {min(max_path, walking.longest_pursuit(actor)):g}"
        failure = whole.failure
    return f"{failure.value} to {target.name}"
