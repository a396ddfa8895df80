"""NPCs, chests and doors. What they do is up to the world's scripts."""

from typing import cast

from gridhold_server.model.declarations import Trigger
from gridhold_server.model.layout import Area
from gridhold_server.sim.rules import movement
from gridhold_server.sim.state.bodies import Fixture, Mob, Player
from gridhold_server.sim.state.timers import Timer
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.clock import TICKS_PER_SECOND, to_ticks
from gridhold_shared.directions import direction_of
from gridhold_shared.events import State
from gridhold_shared.grid import FLOOR, WALL

OPEN_TICKS = to_ticks(5)


def install(zone: ZoneState, fixture: Fixture, restored_id: int = 0) -> None:
    spot = zone.grid.spot(*fixture.placement.cell)
    zone.objects.add(fixture, spot, solid=False, restored_id=restored_id)
    zone.leaves.setdefault(_whole(fixture), []).append(fixture)
    if fixture.placement.category != "door":
        zone.objects.occupy(fixture)
        zone.fixture_spots.add(spot)
    elif fixture.state is not State.OPEN:
        zone.grid.cells[spot] = WALL


def within_touch(zone: ZoneState, player: Player, fixture: Fixture) -> bool:
    """Adjacent, and not through the gap between two diagonal walls."""
    return zone.grid.terrain(player.x, fixture.y) != WALL or zone.grid.terrain(fixture.x, player.y) != WALL


def use(zone: ZoneState, player: Player, fixture: Fixture) -> None:
    placement = fixture.placement
    if placement.category == "npc":
        zone.objects.face(fixture, direction_of(player.x - fixture.x, player.y - fixture.y))
    if not zone.scripts.trigger(player, cast(Trigger, placement.category), placement.name, fixture=fixture):
        swing_open(zone, fixture)


def swing_open(zone: ZoneState, fixture: Fixture) -> None:
    if fixture.placement.category != "npc":
        for leaf in zone.leaves[_whole(fixture)]:
            if leaf.state is not State.OPEN:
                zone.objects.set_state(leaf, State.OPEN)
                zone.grid.cells[leaf.spot] = FLOOR
                zone.timers.set(zone.tick + OPEN_TICKS, Timer.CLOSE, leaf.id)


def close(zone: ZoneState, fixture: Fixture) -> None:
    """Whoever stands in a doorway is put out of it, or they could hold a locked door open for all."""
    if fixture.placement.category == "door":
        if body := zone.objects.occupants.get(fixture.spot):
            ahead = fixture.spot + zone.grid.offsets[body.facing & 6]
            if not zone.objects.is_free(ahead) or ahead in zone.portals:
                ahead = zone.objects.nearest_free(fixture.spot, avoid=zone.portals) or 0
            if not ahead:
                zone.timers.set(zone.tick + TICKS_PER_SECOND, Timer.CLOSE, fixture.id)
                return
            zone.objects.shove(body, ahead)
            if isinstance(body, Player):
                movement.moved(zone, body, fixture.cell)
            elif isinstance(body, Mob):
                zone.brains.restart(body)  # its path began in the doorway
        zone.grid.cells[fixture.spot] = WALL
    zone.objects.set_state(fixture, State.IDLE)


def _whole(fixture: Fixture) -> tuple[str, str, Area]:
    return fixture.placement.category, fixture.placement.name, fixture.placement.area
