"""What stands on a map to be used: NPCs, chests and doors. What they do is up to the world's scripts.

Which are shown, and which are held open, is in the zone's variables, and bodies are made to match.
"""

from collections.abc import Iterable

from gridhold_server.model.ledger import OPEN_PREFIX, SHOWN_PREFIX
from gridhold_server.model.world import Placement
from gridhold_server.sim.rules import movement
from gridhold_server.sim.rules.transaction import Refused
from gridhold_server.sim.state.actors import Actor, PlayerState
from gridhold_server.sim.state.bodies import Body, Fixture
from gridhold_server.sim.state.timers import Timer
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.clock import TICKS_PER_SECOND, to_ticks
from gridhold_shared.directions import direction_of
from gridhold_shared.events import State
from gridhold_shared.grid import FLOOR, WALL, Cell
from gridhold_shared.language import Text
from gridhold_shared.sight import can_see

OPEN_TICKS = to_ticks(5)
EARSHOT = 3  # cells; going farther from an NPC ends the conversation
HEEDING_TICKS = to_ticks(1.5)  # for which an NPC stands when spoken to, at least


def body_for(placement: Placement) -> Body:
    body = Actor(placement.kind, placement.cell) if placement.kind else Fixture(placement.look)
    body.placement = placement
    return body


def install(zone: ZoneState, body: Body, restored_id: int = 0, cell: Cell | None = None) -> None:
    placement = body.placement
    assert placement
    spot = zone.grid.spot(*(cell or placement.cell))
    zone.objects.add(body, spot, solid=False, restored_id=restored_id)
    zone.placed[placement.cell] = body
    if placement.category != "door":
        zone.objects.occupy(body)
        if not walks(body):
            zone.fixture_spots.add(spot)
    elif body.state is not State.OPEN:
        zone.grid.cells[spot] = WALL


def is_shown(zone: ZoneState, placement: Placement) -> bool:
    return placement.category == "door" or bool(
        zone.own.variables.get(SHOWN_PREFIX + placement.name, not placement.hidden)
    )


def is_held_open(zone: ZoneState, placement: Placement) -> bool:
    return placement.category != "npc" and OPEN_PREFIX + placement.name in zone.own.variables


def arrange(zone: ZoneState, placements: Iterable[Placement]) -> None:
    """Makes those match the zone's variables."""
    for placement in placements:
        body = zone.placed.get(placement.cell)
        if not is_shown(zone, placement):
            _remove(zone, placement, body)
        elif body := body or _bring(zone, placement):
            if is_held_open(zone, placement):
                _open(zone, body)
            elif isinstance(body, Fixture):
                close(zone, body)


def walks(body: Body) -> bool:
    return isinstance(body, Actor) and body.kind.brain is not None


def within_touch(zone: ZoneState, actor: Actor, body: Body) -> bool:
    """Adjacent, and not through the gap between two diagonal walls. One who walks may have gone on a step."""
    distance = actor.distance_to(body.x, body.y)
    if distance >= 2:
        return walks(body) and distance <= EARSHOT and can_see(zone.grid, actor.cell, body.cell)
    return zone.grid.terrain(actor.x, body.y) != WALL or zone.grid.terrain(body.x, actor.y) != WALL


def use(zone: ZoneState, player: PlayerState, body: Body, placement: Placement) -> None:
    if isinstance(body, Actor):
        body.staggered_until = zone.tick + HEEDING_TICKS * walks(body)
        zone.objects.face(body, direction_of(player.actor.x - body.x, player.actor.y - body.y))
    if not zone.scripts.trigger(player, placement.category, placement.name, fixture=body):
        if placement.locked and body.state is not State.OPEN:
            raise Refused(Text("It is locked."))
        swing_open(zone, placement)


def swing_open(zone: ZoneState, placement: Placement) -> None:
    """All its leaves, unless they are open."""
    leaves = (
        it for it in zone.plan.named(placement.name) if (it.category, it.area) == (placement.category, placement.area)
    )
    shut = [it for it in leaves if (body := zone.placed.get(it.cell)) and body.state is not State.OPEN]
    open_for(zone, shut, OPEN_TICKS)


def open_for(zone: ZoneState, placements: Iterable[Placement], ticks: int) -> None:
    """With no ticks, it closes them."""
    for placement in placements:
        if isinstance(leaf := zone.placed.get(placement.cell), Fixture):
            leaf.closes_at = zone.tick + ticks
            if ticks:
                _open(zone, leaf)
                zone.timers.set(leaf.closes_at, Timer.CLOSE, leaf.id)
            else:
                close(zone, leaf)


def close(zone: ZoneState, leaf: Fixture) -> None:
    """Whoever stands in a doorway is put out of it, or they could hold a locked door open for all."""
    assert leaf.placement
    if leaf.state is not State.OPEN or leaf.closes_at > zone.tick or is_held_open(zone, leaf.placement):
        return
    if leaf.placement.category == "door":
        if not _clear(zone, leaf.spot):
            zone.timers.set(zone.tick + TICKS_PER_SECOND, Timer.CLOSE, leaf.id)
            return
        zone.grid.cells[leaf.spot] = WALL
    zone.objects.set_state(leaf, State.IDLE)


def _open(zone: ZoneState, leaf: Body) -> None:
    zone.objects.set_state(leaf, State.OPEN)
    zone.grid.cells[leaf.spot] = FLOOR


def _clear(zone: ZoneState, spot: int) -> bool:
    """Moves whoever is there on a cell. False if there is no room."""
    occupant = zone.objects.actor_on(spot)
    if occupant is None:
        return True
    ahead: int | None = spot + zone.grid.offsets[occupant.facing & 6]
    if not ahead or not zone.objects.is_free(ahead) or ahead in zone.portals:
        ahead = zone.objects.nearest_free(spot, avoid=zone.portals)
    if ahead:
        movement.shove(zone, occupant, ahead)
    return bool(ahead)


def _bring(zone: ZoneState, placement: Placement) -> Body | None:
    if not _clear(zone, zone.grid.spot(*placement.cell)):
        zone.timers.set_once(zone.tick + TICKS_PER_SECOND, Timer.ARRANGE, 0)
        return None
    install(zone, body := body_for(placement))
    if isinstance(body, Actor) and walks(body) and body.chunk.watchers:
        zone.brains.restart(body)
    return body


def _remove(zone: ZoneState, placement: Placement, body: Body | None) -> None:
    if body:
        if isinstance(body, Actor):
            body.present = False
            zone.brains.stop(body)
        zone.objects.remove(body)
        zone.fixture_spots.discard(body.spot)
        del zone.placed[placement.cell]
