"""How a monster gets about: steps, paths, and what it does when it gets nowhere."""

import math

from gridhold_server.sim.rules import combat, effects, threat
from gridhold_server.sim.state.bodies import Body, Mob, Player
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.clock import TICK_MS, to_ticks
from gridhold_shared.directions import DX, DY
from gridhold_shared.events import State, Travel
from gridhold_shared.movement import step_ms, step_to
from gridhold_shared.pathfinding import Failure, Search, search

PATH_WORK_PER_SEARCH = 2000
MAX_DETOUR = 10  # cells that it will add to go round other creatures; otherwise it waits
STUCK_TICKS = to_ticks(3)


def step(zone: ZoneState, mob: Mob, direction: int, speed: float, state: State) -> int:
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
        threat.send_home(zone, mob, f"pulled beyond its leash of {mob.kind.spec.leash:g}")
    return -((now_ms - mob.ready_ms) // TICK_MS) or 1


def step_in_leash(zone: ZoneState, mob: Mob, direction: int, speed: float, state: State) -> int:
    """As `step`, with the end of the leash for a wall."""
    onward = math.dist(mob.home, (mob.x + DX[direction], mob.y + DY[direction]))
    allowed = onward <= mob.kind.spec.leash or onward < mob.distance_to(*mob.home)
    return step(zone, mob, direction, speed, state) if allowed else 0


def step_onto(zone: ZoneState, mob: Mob, spot: int, speed: float, state: State) -> int:
    return step(zone, mob, zone.grid.offsets.index(spot - mob.spot), speed, state)


def plan(zone: ZoneState, mob: Mob, goal: int, max_length: float, *, line_up: bool = False) -> Search:
    """Only terrain can make it fail. Creatures are gone round if that is not much longer."""
    grid, occupants, diagonals = zone.grid, zone.objects.occupants, mob.kind.diagonals
    found = search(
        grid, mob.spot, goal, diagonals=diagonals, avoid=zone.fixture_spots, max_length=max_length,
        budget=PATH_WORK_PER_SEARCH, short_axis_first=line_up,
    )  # fmt: skip
    zone.path_work_left -= found.work
    if found.failure or is_clear(zone, found.spots[1:-1]) or _is_surrounded(zone, goal, diagonals):
        return found
    detour = search(
        grid, mob.spot, goal, diagonals=diagonals, avoid=occupants, max_length=len(found.spots) + MAX_DETOUR,
        budget=PATH_WORK_PER_SEARCH, short_axis_first=line_up,
    )  # fmt: skip
    zone.path_work_left -= detour.work
    return found if detour.failure else detour


def can_reach(zone: ZoneState, mob: Mob, goal: int) -> bool:
    return not plan(zone, mob, goal, longest_pursuit(mob)).failure


def meet_blocker(zone: ZoneState, mob: Mob, blocker: Body | None) -> None:
    """It waits for the way to clear, but not while it is shot at from behind someone who is not in the fight."""
    under_fire = mob.helpers and zone.tick - max(mob.helpers.values()) < STUCK_TICKS
    if isinstance(blocker, Player) and blocker is not mob.target and _can_hit(zone, mob, blocker):
        if mob.threat:
            mob.threat[blocker.id] = max(mob.threat.values())  # or the next hit would turn it straight back
        threat.turn_on(zone, mob, blocker, "who is in the way")
    elif under_fire and not (blocker is mob.target or (isinstance(blocker, Mob) and blocker.target)):
        note_no_progress(zone, mob)
    else:
        mob.stuck_since = None


def note_no_progress(zone: ZoneState, mob: Mob) -> None:
    """Ends a fight in which it has for a while neither struck nor found a way to its target."""
    if mob.stuck_since is None:
        mob.stuck_since = zone.tick
    elif zone.tick - mob.stuck_since >= STUCK_TICKS:
        if threat.is_provoked(mob):
            threat.send_home(zone, mob, "it can neither reach nor shoot any attacker")
        else:
            give_up(zone, mob, "the target stays out of reach")


def give_up(zone: ZoneState, mob: Mob, why: str) -> None:
    zone.note(mob, f"gave up: {why}")
    threat.set_target(zone, mob, None)
    combat.show_state(zone, mob, State.IDLE)


def settle_unseen(zone: ZoneState, mob: Mob) -> bool:
    """For a monster that nobody sees: puts it home and says that it may sleep, unless its home is in view."""
    if zone.objects.chunk_at(*mob.home).watchers:
        return False
    if not (mob.spawn or mob.summoner):  # a script or an admin made it, and they would pile up
        threat.dismiss(zone, mob)
        return True
    threat.set_target(zone, mob, None)
    combat.interrupt_cast(zone, mob)
    effects.clear(zone, mob)
    threat.dismiss_summons(zone, mob)
    settle(zone, mob)
    if mob.chunk.watchers:  # home was taken, and the next cell is in view
        zone.brains.restart(mob)
    return not mob.chunk.watchers


def settle(zone: ZoneState, mob: Mob) -> None:
    if (spot := resting_spot(zone, mob)) != mob.spot:
        zone.objects.place(mob, spot, Travel.TELEPORT)
    mob.return_by, mob.memory, mob.helpers = 0, None, None
    zone.objects.set_hp(mob, mob.max_hp)
    zone.objects.set_state(mob, State.IDLE)


def resting_spot(zone: ZoneState, mob: Mob) -> int:
    zone.objects.vacate(mob)  # its own cell counts as free
    spot = zone.objects.nearest_free(zone.grid.spot(*mob.home))
    zone.objects.occupy(mob)
    return spot or mob.spot


def is_clear(zone: ZoneState, spots: list[int]) -> bool:
    return zone.objects.occupants.keys().isdisjoint(spots)


def _is_surrounded(zone: ZoneState, spot: int, diagonals: bool) -> bool:
    cells, occupants = zone.grid.cells, zone.objects.occupants
    return all(cells[spot + way] or spot + way in occupants for way in zone.grid.offsets[:: 1 if diagonals else 2])


def longest_pursuit(mob: Mob) -> float:
    return 3 * mob.kind.spec.leash


def cannot_reach(zone: ZoneState, mob: Mob, target: Player, failure: Failure) -> None:
    """Turns to an attacker that it can get at, or goes home once there has been none for a while."""
    zone.note(mob, f"cannot reach {target.name}: {failure.value}")
    for other in threat.attackers(zone, mob)[:8]:
        if other is not target and _can_get_at(zone, mob, other):
            mob.threat[other.id] = max(mob.threat.values())  # or the next hit would turn it straight back
            threat.turn_on(zone, mob, other, f"as {target.name} is out of reach")
            return
    note_no_progress(zone, mob)


def _can_get_at(zone: ZoneState, mob: Mob, player: Player) -> bool:
    return _can_hit(zone, mob, player) or can_reach(zone, mob, player.spot)


def _can_hit(zone: ZoneState, mob: Mob, player: Player) -> bool:
    skills = mob.kind.skills.values()
    return any(combat.in_reach(zone, mob, skill, player, diagonals=mob.kind.diagonals) for skill in skills)
