"""How a monster gets about: steps, paths, and what it does when it gets nowhere."""

import math

from gridhold_server.sim.rules import combat, movement, threat
from gridhold_server.sim.state.actors import Actor
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.clock import TICK_MS, to_ticks
from gridhold_shared.directions import DX, DY
from gridhold_shared.events import State, Travel
from gridhold_shared.movement import DIAGONAL_COST, step_ms, step_to
from gridhold_shared.pathfinding import Failure, direct_walk, search

PATH_WORK_PER_SEARCH = 2000
MAX_DETOUR = 10  # cells that it will add to go round other creatures; otherwise it waits
STUCK_TICKS = to_ticks(3)

Plan = tuple[list[int], Failure | None]  # as in a Search


def step(zone: ZoneState, actor: Actor, direction: int, speed: float, state: State) -> int:
    """Takes one step if it can, and gives the ticks that this takes; 0 if it is blocked."""
    objects = zone.objects
    landing = step_to(zone.grid, actor.spot, direction)
    if landing is None or landing in objects.occupants or (actor.blocks and "move" in actor.blocks):
        return 0
    if actor.state is not state:
        objects.set_state(actor, state)
    pace_ms = round(1000 / speed) if actor.stats is actor.kind.stats else actor.pace_at(speed)
    if actor.pace_ms != pace_ms:
        objects.set_pace(actor, pace_ms)
    objects.step(actor, direction, landing)
    zone.counters.monster_steps += 1
    if actor.onlookers:  # all that follows from its step, and seldom so
        movement.moved(zone, actor, actor.cell)
    now_ms = zone.tick * TICK_MS
    # The fraction of a tick carries over, so that speed is exact.
    began_ms = actor.ready_ms if actor.ready_ms > now_ms - TICK_MS else now_ms
    actor.ready_ms = began_ms + (step_ms(pace_ms, direction) if direction & 1 else pace_ms)
    if actor.target and math.dist(actor.home, (actor.x, actor.y)) > actor.leash:
        threat.send_home(zone, actor, f"pulled beyond its leash of {actor.leash:g}")
    return -((now_ms - actor.ready_ms) // TICK_MS) or 1


def step_in_leash(zone: ZoneState, actor: Actor, direction: int, speed: float, state: State) -> int:
    """As `step`, with the end of the leash for a wall."""
    onward = math.dist(actor.home, (actor.x + DX[direction], actor.y + DY[direction]))
    allowed = onward <= actor.leash or onward < actor.distance_to(*actor.home)
    return step(zone, actor, direction, speed, state) if allowed else 0


def plan(zone: ZoneState, actor: Actor, goal: int, max_length: float, *, line_up: bool = False) -> Plan:
    """Only terrain can make it fail. Creatures are gone round if that is not much longer."""
    grid, occupants, diagonals = zone.grid, zone.objects.occupants, actor.kind.diagonals
    # Mostly there is a straight way, and then it need not be asked what is in the way.
    spots = direct_walk(grid, actor.spot, goal, diagonals, occupants, line_up)
    if spots and (len(spots) - 1) * (DIAGONAL_COST if diagonals else 1) <= max_length:
        zone.path_work_left -= 1
        return spots, None
    found = search(
        grid, actor.spot, goal, diagonals=diagonals, avoid=zone.fixture_spots, max_length=max_length,
        budget=PATH_WORK_PER_SEARCH, short_axis_first=line_up,
    )  # fmt: skip
    zone.path_work_left -= found.work
    if found.failure or is_clear(zone, found.spots[1:-1]):
        return found.spots, found.failure
    if _is_surrounded(zone, goal, diagonals) or _is_surrounded(zone, actor.spot, diagonals):
        return found.spots, None
    # From the goal, as the crowd is mostly there: that way a search meets it first, and tries a third fewer cells.
    detour = search(
        grid, goal, actor.spot, diagonals=diagonals, avoid=occupants, max_length=len(found.spots) + MAX_DETOUR,
        budget=PATH_WORK_PER_SEARCH, short_axis_first=not line_up,
    )  # fmt: skip
    zone.path_work_left -= detour.work
    return found.spots if detour.failure else detour.spots[::-1], None


def can_reach(zone: ZoneState, actor: Actor, goal: int) -> bool:
    return plan(zone, actor, goal, longest_pursuit(actor))[1] is None


def meet_blocker(zone: ZoneState, actor: Actor, blocker: Actor | None) -> None:
    """It waits for the way to clear, but not while it is shot at from behind someone who is not in the fight."""
    if "move" in actor.blocks:
        actor.stuck_since = None
        return
    under_fire = actor.helpers and zone.tick - max(actor.helpers.values()) < STUCK_TICKS
    is_enemy = blocker and blocker.side in zone.world.rules.enemies[actor.side]
    if blocker and is_enemy and blocker is not actor.target and _can_hit(zone, actor, blocker):
        _turn_on_obstacle(zone, actor, blocker)
    elif under_fire and not (blocker is actor.target or (blocker and blocker.target)):
        note_no_progress(zone, actor)
    else:
        actor.stuck_since = None


def stop_dodging(zone: ZoneState, actor: Actor) -> None:
    """It is about to step back. If that is to get round one who is after it, the two would dance for ever."""
    for offset in zone.grid.offsets:
        other = zone.objects.actor_on(actor.spot + offset)
        if other and other.target is actor and other is not actor.target and _can_hit(zone, actor, other):
            _turn_on_obstacle(zone, actor, other)
            return


def _turn_on_obstacle(zone: ZoneState, actor: Actor, enemy: Actor) -> None:
    if actor.threat:
        actor.threat[enemy.id] = max(actor.threat.values())  # or the next hit would turn it straight back
    threat.turn_on(zone, actor, enemy, "who is in the way")


def note_no_progress(zone: ZoneState, actor: Actor) -> None:
    """Ends a fight in which it has for a while neither struck nor found a way to its target."""
    if actor.stuck_since is None or actor.blocks:
        actor.stuck_since = zone.tick
    elif zone.tick - actor.stuck_since >= STUCK_TICKS:
        if threat.is_provoked(actor):
            threat.send_home(zone, actor, "it can neither reach nor shoot any attacker")
        else:
            give_up(zone, actor, "the target stays out of reach")


def give_up(zone: ZoneState, actor: Actor, why: str) -> None:
    zone.note(actor, f"gave up: {why}")
    threat.set_target(zone, actor, None)
    combat.show_state(zone, actor, State.IDLE)


def settle_unseen(zone: ZoneState, actor: Actor) -> bool:
    """For a monster that nobody sees: puts it home and says that it may sleep, unless its home is in view."""
    if zone.objects.chunk_at(*actor.home).watchers:
        return False
    if not (actor.spawn or actor.owner or actor.placement or actor.stays):  # or those made by hand would pile up
        threat.dismiss(zone, actor)
        return True
    threat.disengage(zone, actor)
    threat.forget(zone, actor, "went home")
    settle(zone, actor)
    if actor.chunk.watchers:  # home was taken, and the next cell is in view
        zone.brains.restart(actor)
    return not actor.chunk.watchers


def settle(zone: ZoneState, actor: Actor) -> None:
    if (spot := resting_spot(zone, actor)) != actor.spot:
        zone.objects.place(actor, spot, Travel.TELEPORT)
    actor.return_by, actor.memory, actor.helpers = 0, None, None
    if not actor.is_pet:
        zone.objects.set_hp(actor, actor.max_hp)
    zone.objects.set_state(actor, State.IDLE)


def resting_spot(zone: ZoneState, actor: Actor) -> int:
    zone.objects.vacate(actor)  # its own cell counts as free
    spot = zone.objects.nearest_free(zone.grid.spot(*actor.home))
    zone.objects.occupy(actor)
    return spot or actor.spot


def is_clear(zone: ZoneState, spots: list[int]) -> bool:
    return zone.objects.occupants.keys().isdisjoint(spots)


def _is_surrounded(zone: ZoneState, spot: int, diagonals: bool) -> bool:
    cells, occupants = zone.grid.cells, zone.objects.occupants
    return all(cells[spot + way] or spot + way in occupants for way in zone.grid.offsets[:: 1 if diagonals else 2])


def longest_pursuit(actor: Actor) -> float:
    return 3 * actor.leash


def cannot_reach(zone: ZoneState, actor: Actor, target: Actor, failure: Failure) -> None:
    """Turns to an attacker that it can get at, or goes home once there has been none for a while."""
    zone.note(actor, f"cannot reach {target.name}: {failure.value}")
    for other in threat.attackers(zone, actor)[:8]:
        if other is not target and _can_get_at(zone, actor, other):
            actor.threat[other.id] = max(actor.threat.values())  # or the next hit would turn it straight back
            threat.turn_on(zone, actor, other, f"as {target.name} is out of reach")
            return
    note_no_progress(zone, actor)


def _can_get_at(zone: ZoneState, actor: Actor, enemy: Actor) -> bool:
    return _can_hit(zone, actor, enemy) or can_reach(zone, actor, enemy.spot)


def _can_hit(zone: ZoneState, actor: Actor, enemy: Actor) -> bool:
    skills = actor.kind.skills.values()
    return any(combat.in_reach(zone, actor, skill, enemy, diagonals=actor.kind.diagonals) for skill in skills)
