"""What stands on a map to be used: NPCs, chests and doors. What they do is up to the world's scripts."""

from gridhold_server.model.layout import Area
from gridhold_server.model.world import Placement
from gridhold_server.sim.rules import movement
from gridhold_server.sim.state.actors import Actor, PlayerState
from gridhold_server.sim.state.bodies import Body, Fixture
from gridhold_server.sim.state.timers import Timer
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.clock import TICKS_PER_SECOND, to_ticks
from gridhold_shared.directions import direction_of
from gridhold_shared.events import State
from gridhold_shared.grid import FLOOR, WALL, Cell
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
    zone.leaves.setdefault(_whole(placement), []).append(body)
    if placement.category != "door":
        zone.objects.occupy(body)
        if not walks(body):
            zone.fixture_spots.add(spot)
    elif body.state is not State.OPEN:
        zone.grid.cells[spot] = WALL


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
        swing_open(zone, placement)


def swing_open(zone: ZoneState, placement: Placement) -> None:
    for leaf in zone.leaves[_whole(placement)] if placement.category != "npc" else ():
        if leaf.state is not State.OPEN:
            zone.objects.set_state(leaf, State.OPEN)
            zone.grid.cells[leaf.spot] = FLOOR
            zone.timers.set(zone.tick + OPEN_TICKS, Timer.CLOSE, leaf.id)


def close(zone: ZoneState, leaf: Body) -> None:
    """Whoever stands in a doorway is put out of it, or they could hold a locked door open for all."""
    occupant = zone.objects.occupants.get(leaf.spot)
    if isinstance(occupant, Actor):
        ahead: int | None = leaf.spot + zone.grid.offsets[occupant.facing & 6]
        if not ahead or not zone.objects.is_free(ahead) or ahead in zone.portals:
            ahead = zone.objects.nearest_free(leaf.spot, avoid=zone.portals)
        if not ahead:
            zone.timers.set(zone.tick + TICKS_PER_SECOND, Timer.CLOSE, leaf.id)
            return
        movement.shove(zone, occupant, ahead)
    if occupant is not leaf:  # a chest takes up its cell, and a door is a wall
        zone.grid.cells[leaf.spot] = WALL
    zone.objects.set_state(leaf, State.IDLE)


def _whole(placement: Placement) -> tuple[str, str, Area]:
    return placement.category, placement.name, placement.area
