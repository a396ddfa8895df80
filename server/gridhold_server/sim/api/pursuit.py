"""The walks that take many ticks: to a cell, after a target, and home. The verbs are built on these."""

import math

from gridhold_server.sim.api.brain_run import FIRST_NEXT_TICK, BrainRun, Until
from gridhold_server.sim.api.coroutines import pause
from gridhold_server.sim.rules import threat, walking
from gridhold_server.sim.state.bodies import Mob, Player
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.clock import to_ticks
from gridhold_shared.events import State
from gridhold_shared.pathfinding import Failure, search

MAX_WAITS = 8  # for creatures to clear the way, on a walk that is not a pursuit
RETRY_TICKS = 5
RETURN_HASTE = 1.5
SHUN_TICKS = to_ticks(2)


async def walk(
    zone: ZoneState, mob: Mob, run: BrainRun, goal: int, speed: float, state: State, max_length: float = math.inf
) -> bool:
    """Walks to a spot, planning again only when something is in the way. It always waits at least a tick."""
    run.destination, began, waits = goal, zone.tick, 0
    while mob.spot != goal and waits < MAX_WAITS:
        while zone.path_work_left <= 0:
            await pause(FIRST_NEXT_TICK)
        found = walking.plan(zone, mob, goal, max_length)
        if found.failure and (found.failure is not Failure.OUT_OF_BUDGET or len(found.spots) == 1):
            zone.note(mob, f"cannot walk to {zone.grid.cell(goal)}: {found.failure.value}")
            break
        run.path = found.spots
        for spot in found.spots[1:]:
            ticks = walking.step_onto(zone, mob, spot, speed, state)
            if not ticks:
                waits = MAX_WAITS if spot == goal else waits + 1
                await pause(RETRY_TICKS)
                break
            await pause(ticks)
    run.path = run.destination = None
    if zone.tick == began:
        await pause(1)
    return mob.spot == goal


async def approach(
    zone: ZoneState, mob: Mob, run: BrainRun, target: Player, speed: float, max_path: float, line_up: bool
) -> bool:
    """One step of a pursuit, or one wait for the way to clear. False if it has given the target up."""
    path = run.path
    has_way: bool | None = True
    if (
        path
        and len(path) > 3
        and path[1] == mob.spot
        and path[-1] == target.spot
        and walking.is_clear(zone, path[2:-1])
    ):
        del path[0]  # the target has not moved and the way is still clear, so the last plan holds
    elif (has_way := await _plan_pursuit(zone, mob, run, target, max_path, line_up)) is None:
        return False
    path, ticks = run.path, 0
    if path and len(path) > 1 and not run.stale:
        ticks = walking.step_onto(zone, mob, path[1], speed, State.CHASE)
        if ticks and has_way:
            mob.stuck_since = None
        elif has_way:
            walking.meet_blocker(zone, mob, zone.objects.occupants.get(path[1]))
    if ticks:
        await pause(ticks)
    else:
        if not run.stale:
            zone.objects.set_state(mob, State.CHASE)
        await watch(run, target, RETRY_TICKS)
    return True


async def _plan_pursuit(
    zone: ZoneState, mob: Mob, run: BrainRun, target: Player, max_path: float, line_up: bool
) -> bool | None:
    """Sets `run.path`, and says whether that leads towards the target. None if it has given the target up."""
    while zone.path_work_left <= 0:
        await pause(FIRST_NEXT_TICK)
    provoked, limit = threat.is_provoked(mob), walking.longest_pursuit(mob)
    if not provoked and max_path - 1 < limit:
        limit = max_path - 1
    found = walking.plan(zone, mob, target.spot, limit, line_up=line_up)
    if len(found.spots) == 2 and mob.x != target.x and mob.y != target.y and not found.failure:
        found.spots[1:1] = _beside(zone, mob, target)  # corner to corner is out of reach for some skills
    run.path, run.destination = found.spots, target.spot
    nearing = len(found.spots) > 1 and found.failure is Failure.OUT_OF_BUDGET
    if not found.failure or nearing:
        return True
    if provoked:
        walking.cannot_reach(zone, mob, target, found.failure)
        return False
    threat.shun(zone, mob, target, SHUN_TICKS)
    walking.give_up(zone, mob, _why_not(zone, mob, target, found.failure, max_path) if zone.tracing else "")
    run.path = run.destination = None
    await pause(1)
    return None


async def watch(run: BrainRun, player: Player, ticks: int) -> None:
    """Waits that long, or until the player moves."""
    player.onlookers[run.mob.id] = run.mob
    try:
        await pause(ticks)
    finally:
        del player.onlookers[run.mob.id]


async def return_home(zone: ZoneState, mob: Mob, run: BrainRun) -> None:
    """Runs in place of the brain. It ends at home or the nearest free cell, and by `return_by` whatever happens."""
    speed = min(20.0, mob.kind.spec.speed * RETURN_HASTE)
    with Until(run, lambda: True, mob.return_by, 1):
        while (goal := walking.resting_spot(zone, mob)) != mob.spot:
            if not await walk(zone, mob, run, goal, speed, State.RETURN):
                await pause(RETRY_TICKS)
    walking.settle(zone, mob)


def _beside(zone: ZoneState, mob: Mob, target: Player) -> list[int]:
    """One of the two spots that touch both it and a target on its diagonal, if either is free."""
    sides = zone.grid.spot(target.x, mob.y), zone.grid.spot(mob.x, target.y)
    return [spot for spot in sides if zone.objects.is_free(spot)][:1]


def _why_not(zone: ZoneState, mob: Mob, target: Player, failure: Failure, max_path: float) -> str:
    """Searches on past the limit, to tell the author the true length. Only for gizmos, so it is not charged."""
    if failure is Failure.TOO_LONG:
        whole = search(
            zone.grid, mob.spot, target.spot, diagonals=mob.kind.diagonals, budget=walking.PATH_WORK_PER_SEARCH
        )
        if not whole.failure:
            return f"path of {len(whole.spots)} cells is over {min(max_path, walking.longest_pursuit(mob)):g}"
        failure = whole.failure
    return f"{failure.value} to {target.name}"
