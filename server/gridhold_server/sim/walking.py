"""How a monster's body gets about: steps, paths, pursuit and the walk home. The verbs are built on these."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from gridhold_server.sim import aggro, combat, effects, minds, spawning
from gridhold_server.sim.blocks import Until
from gridhold_server.sim.bodies import Body, Mob, Player
from gridhold_server.sim.coroutines import pause
from gridhold_shared.clock import TICK_MS, to_ticks
from gridhold_shared.directions import DX, DY
from gridhold_shared.events import State, Travel
from gridhold_shared.movement import step_ms, step_to
from gridhold_shared.pathfinding import Failure, Search, search

if TYPE_CHECKING:
    from gridhold_server.sim.zone import Zone

PATH_WORK_PER_SEARCH = 2000
MAX_DETOUR = 10  # cells that it will add to go round other creatures; otherwise it waits
STUCK_TICKS = to_ticks(3)
SHUN_TICKS = to_ticks(2)
RETRY_TICKS = 5
MAX_WAITS = 8  # for creatures to clear the way, on a walk that is not a pursuit
RETURN_HASTE = 1.5


def step(zone: Zone, mob: Mob, direction: int, speed: float, state: State) -> int:
    """Takes one step if it can, and gives the ticks that this takes; 0 if it is blocked."""
    objects = zone.objects
    landing = step_to(zone.grid, mob.spot, direction)
    if landing is None or landing in objects.occupants:
        return 0
    if mob.state is not state:
        objects.set_state(mob, state)
    pace_ms = mob.pace_at(speed) if mob.effects else round(1000 / speed)
    if mob.pace_ms != pace_ms:
        objects.set_pace(mob, pace_ms)
    objects.step(mob, direction, landing)
    zone.counters.monster_steps += 1
    now_ms = zone.tick * TICK_MS
    # The fraction of a tick carries over, so that speed is exact.
    began_ms = mob.ready_ms if mob.ready_ms > now_ms - TICK_MS else now_ms
    mob.ready_ms = began_ms + step_ms(pace_ms, direction)
    if mob.target and mob.distance_to(*mob.home) > mob.kind.spec.leash:
        aggro.send_home(zone, mob, f"pulled beyond its leash of {mob.kind.spec.leash:g}")
    return -((now_ms - mob.ready_ms) // TICK_MS) or 1


def step_in_leash(zone: Zone, mob: Mob, direction: int, speed: float, state: State) -> int:
    """As `step`, with the end of the leash for a wall."""
    onward = math.dist(mob.home, (mob.x + DX[direction], mob.y + DY[direction]))
    allowed = onward <= mob.kind.spec.leash or onward < mob.distance_to(*mob.home)
    return step(zone, mob, direction, speed, state) if allowed else 0


def step_onto(zone: Zone, mob: Mob, spot: int, speed: float, state: State) -> int:
    return step(zone, mob, zone.grid.offsets.index(spot - mob.spot), speed, state)


def plan(zone: Zone, mob: Mob, goal: int, max_length: float, *, line_up: bool = False) -> Search:
    """Only terrain can make it fail. Creatures are gone round if that is not much longer."""
    grid, occupants, diagonals = zone.grid, zone.objects.occupants, mob.kind.diagonals
    found = search(
        grid, mob.spot, goal, diagonals=diagonals, avoid=zone.fixture_spots, max_length=max_length,
        budget=PATH_WORK_PER_SEARCH, short_axis_first=line_up,
    )  # fmt: skip
    zone.minds.path_work_left -= found.work
    if found.failure or _is_clear(zone, found.spots[1:-1]) or _is_surrounded(zone, goal, diagonals):
        return found
    detour = search(
        grid, mob.spot, goal, diagonals=diagonals, avoid=occupants, max_length=len(found.spots) + MAX_DETOUR,
        budget=PATH_WORK_PER_SEARCH, short_axis_first=line_up,
    )  # fmt: skip
    zone.minds.path_work_left -= detour.work
    return found if detour.failure else detour


def can_reach(zone: Zone, mob: Mob, goal: int) -> bool:
    return not plan(zone, mob, goal, _longest_pursuit(mob)).failure


async def walk(
    zone: Zone, mob: Mob, mind: minds.Mind, goal: int, speed: float, state: State, max_length: float = math.inf
) -> bool:
    """Walks to a spot, planning again only when something is in the way. It always waits at least a tick."""
    mind.destination, began, waits = goal, zone.tick, 0
    while mob.spot != goal and waits < MAX_WAITS:
        while zone.minds.path_work_left <= 0:
            await pause(minds.FIRST_NEXT_TICK)
        found = plan(zone, mob, goal, max_length)
        if found.failure and (found.failure is not Failure.OUT_OF_BUDGET or len(found.spots) == 1):
            zone.minds.note(mob, f"cannot walk to {zone.grid.cell(goal)}: {found.failure.value}")
            break
        mind.path = found.spots
        for spot in found.spots[1:]:
            ticks = step_onto(zone, mob, spot, speed, state)
            if not ticks:
                waits = MAX_WAITS if spot == goal else waits + 1
                await pause(RETRY_TICKS)
                break
            await pause(ticks)
    mind.path = mind.destination = None
    if zone.tick == began:
        await pause(1)
    return mob.spot == goal


async def approach(
    zone: Zone, mob: Mob, mind: minds.Mind, target: Player, speed: float, max_path: float, line_up: bool
) -> bool:
    """One step of a pursuit, or one wait for the way to clear. False if it has given the target up."""
    path = mind.path
    has_way: bool | None = True
    if path and len(path) > 3 and path[1] == mob.spot and path[-1] == target.spot and _is_clear(zone, path[2:-1]):
        del path[0]  # the target has not moved and the way is still clear, so the last plan holds
    elif (has_way := await _plan_pursuit(zone, mob, mind, target, max_path, line_up)) is None:
        return False
    path, ticks = mind.path, 0
    if path and len(path) > 1 and not mind.stale:
        ticks = step_onto(zone, mob, path[1], speed, State.CHASE)
        if ticks and has_way:
            mob.stuck_since = None
        elif has_way:
            _meet_blocker(zone, mob, mind, zone.objects.occupants.get(path[1]))
    if ticks:
        await pause(ticks)
    else:
        if not mind.stale:
            zone.objects.set_state(mob, State.CHASE)
        await watch(mind, target, RETRY_TICKS)
    return True


async def _plan_pursuit(
    zone: Zone, mob: Mob, mind: minds.Mind, target: Player, max_path: float, line_up: bool
) -> bool | None:
    """Sets `mind.path`, and says whether that leads towards the target. None if it has given the target up."""
    while zone.minds.path_work_left <= 0:
        await pause(minds.FIRST_NEXT_TICK)
    provoked, limit = aggro.is_provoked(mob), _longest_pursuit(mob)
    if not provoked and max_path - 1 < limit:
        limit = max_path - 1
    found = plan(zone, mob, target.spot, limit, line_up=line_up)
    if len(found.spots) == 2 and mob.x != target.x and mob.y != target.y and not found.failure:
        found.spots[1:1] = _beside(zone, mob, target)  # corner to corner is out of reach for some skills
    mind.path, mind.destination = found.spots, target.spot
    nearing = len(found.spots) > 1 and found.failure is Failure.OUT_OF_BUDGET
    if not found.failure or nearing:
        return True
    if provoked:
        _cannot_reach(zone, mob, mind, target, found.failure)
        return False
    aggro.shun(zone, mob, target, SHUN_TICKS)
    give_up(zone, mob, mind, _why_not(zone, mob, target, found.failure, max_path) if zone.tracing else "")
    await pause(1)
    return None


def _meet_blocker(zone: Zone, mob: Mob, mind: minds.Mind, blocker: Body | None) -> None:
    """It waits for the way to clear, but not while it is shot at from behind someone who is not in the fight."""
    under_fire = mob.helpers and zone.tick - max(mob.helpers.values()) < STUCK_TICKS
    if isinstance(blocker, Player) and blocker is not mob.target and _can_hit(zone, mob, blocker):
        if mob.threat:
            mob.threat[blocker.id] = max(mob.threat.values())  # or the next hit would turn it straight back
        aggro.turn_on(zone, mob, blocker, "who is in the way")
    elif under_fire and not (blocker is mob.target or (isinstance(blocker, Mob) and blocker.target)):
        note_no_progress(zone, mob, mind)
    else:
        mob.stuck_since = None


async def watch(mind: minds.Mind, player: Player, ticks: int) -> None:
    """Waits that long, or until the player moves."""
    player.onlookers[mind.mob.id] = mind
    try:
        await pause(ticks)
    finally:
        del player.onlookers[mind.mob.id]


def note_no_progress(zone: Zone, mob: Mob, mind: minds.Mind) -> None:
    """Ends a fight in which it has for a while neither struck nor found a way to its target."""
    if mob.stuck_since is None:
        mob.stuck_since = zone.tick
    elif zone.tick - mob.stuck_since >= STUCK_TICKS:
        if aggro.is_provoked(mob):
            aggro.send_home(zone, mob, "it can neither reach nor shoot any attacker")
        else:
            give_up(zone, mob, mind, "the target stays out of reach")


def give_up(zone: Zone, mob: Mob, mind: minds.Mind, why: str) -> None:
    zone.minds.note(mob, f"gave up: {why}")
    aggro.set_target(zone, mob, None)
    combat.show_state(zone, mob, State.IDLE)
    mind.path = mind.destination = None


async def return_home(zone: Zone, mob: Mob, mind: minds.Mind) -> None:
    """Runs in place of the brain. It ends at home or the nearest free cell, and by `return_by` whatever happens."""
    speed = min(20.0, mob.kind.spec.speed * RETURN_HASTE)
    with Until(mind, lambda: True, mob.return_by, 1):
        while (goal := _resting_spot(zone, mob)) != mob.spot:
            if not await walk(zone, mob, mind, goal, speed, State.RETURN):
                await pause(RETRY_TICKS)
    _settle(zone, mob)


def settle_unseen(zone: Zone, mob: Mob) -> bool:
    """For a monster that nobody sees: puts it home and says that it may sleep, unless its home is in view."""
    if zone.objects.chunk_at(*mob.home).watchers:
        return False
    if not (mob.spawn or mob.summoner):  # a script or an admin made it, and they would pile up
        spawning.dismiss(zone, mob)
        return True
    aggro.set_target(zone, mob, None)
    combat.interrupt_cast(zone, mob)
    effects.clear(zone, mob)
    spawning.dismiss_summons(zone, mob)
    _settle(zone, mob)
    if mob.chunk.watchers:  # home was taken, and the next cell is in view
        zone.minds.restart(mob)
    return not mob.chunk.watchers


def _settle(zone: Zone, mob: Mob) -> None:
    if (spot := _resting_spot(zone, mob)) != mob.spot:
        zone.objects.place(mob, spot, Travel.TELEPORT)
    mob.return_by, mob.memory, mob.helpers = 0, None, None
    zone.objects.set_hp(mob, mob.max_hp)
    zone.objects.set_state(mob, State.IDLE)


def _resting_spot(zone: Zone, mob: Mob) -> int:
    zone.objects.vacate(mob)  # its own cell counts as free
    spot = zone.objects.nearest_free(zone.grid.spot(*mob.home))
    zone.objects.occupy(mob)
    return spot or mob.spot


def _is_clear(zone: Zone, spots: list[int]) -> bool:
    return zone.objects.occupants.keys().isdisjoint(spots)


def _is_surrounded(zone: Zone, spot: int, diagonals: bool) -> bool:
    cells, occupants = zone.grid.cells, zone.objects.occupants
    return all(cells[spot + way] or spot + way in occupants for way in zone.grid.offsets[:: 1 if diagonals else 2])


def _beside(zone: Zone, mob: Mob, target: Player) -> list[int]:
    """One of the two spots that touch both it and a target on its diagonal, if either is free."""
    sides = zone.grid.spot(target.x, mob.y), zone.grid.spot(mob.x, target.y)
    return [spot for spot in sides if zone.objects.is_free(spot)][:1]


def _longest_pursuit(mob: Mob) -> float:
    return 3 * mob.kind.spec.leash


def _cannot_reach(zone: Zone, mob: Mob, mind: minds.Mind, target: Player, failure: Failure) -> None:
    """Turns to an attacker that it can get at, or goes home once there has been none for a while."""
    zone.minds.note(mob, f"cannot reach {target.name}: {failure.value}")
    for other in aggro.attackers(zone, mob)[:8]:
        if other is not target and _can_get_at(zone, mob, other):
            mob.threat[other.id] = max(mob.threat.values())  # or the next hit would turn it straight back
            aggro.turn_on(zone, mob, other, f"as {target.name} is out of reach")
            return
    note_no_progress(zone, mob, mind)


def _can_get_at(zone: Zone, mob: Mob, player: Player) -> bool:
    return _can_hit(zone, mob, player) or can_reach(zone, mob, player.spot)


def _can_hit(zone: Zone, mob: Mob, player: Player) -> bool:
    skills = mob.kind.skills.values()
    return any(combat.in_reach(zone, mob, skill, player, diagonals=mob.kind.diagonals) for skill in skills)


def _why_not(zone: Zone, mob: Mob, target: Player, failure: Failure, max_path: float) -> str:
    """Searches on past the limit, to tell the author the true length. Only for gizmos, so it is not charged."""
    if failure is Failure.TOO_LONG:
        whole = search(zone.grid, mob.spot, target.spot, diagonals=mob.kind.diagonals, budget=PATH_WORK_PER_SEARCH)
        if not whole.failure:
            return f"path of {len(whole.spots)} cells is over {min(max_path, _longest_pursuit(mob)):g}"
        failure = whole.failure
    return f"{failure.value} to {target.name}"
