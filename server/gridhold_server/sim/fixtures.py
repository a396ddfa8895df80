"""NPCs, chests and doors. What they do is up to the world's scripts."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from gridhold_server.sim import players
from gridhold_server.sim.bodies import Fixture, Mob, Player
from gridhold_server.sim.declarations import Trigger
from gridhold_server.sim.layout import Area
from gridhold_server.sim.timers import Timer
from gridhold_shared.clock import TICKS_PER_SECOND, to_ticks
from gridhold_shared.directions import direction_of
from gridhold_shared.events import State
from gridhold_shared.grid import FLOOR, WALL

if TYPE_CHECKING:
    from gridhold_server.sim.zone import Zone

OPEN_TICKS = to_ticks(5)


def install(zone: Zone, fixture: Fixture, restored_id: int = 0) -> None:
    spot = zone.grid.spot(*fixture.placement.cell)
    zone.objects.add(fixture, spot, solid=False, restored_id=restored_id)
    zone.leaves.setdefault(_whole(fixture), []).append(fixture)
    if fixture.placement.category != "door":
        zone.objects.occupy(fixture)
        zone.fixture_spots.add(spot)
    elif fixture.state is not State.OPEN:
        zone.grid.cells[spot] = WALL


def within_touch(zone: Zone, player: Player, fixture: Fixture) -> bool:
    """Adjacent, and not through the gap between two diagonal walls."""
    return zone.grid.terrain(player.x, fixture.y) != WALL or zone.grid.terrain(fixture.x, player.y) != WALL


def use(zone: Zone, player: Player, fixture: Fixture) -> None:
    placement = fixture.placement
    if placement.category == "npc":
        zone.objects.face(fixture, direction_of(player.x - fixture.x, player.y - fixture.y))
    if not zone.scripts.trigger(player, cast(Trigger, placement.category), placement.name, fixture=fixture):
        swing_open(zone, fixture)


def swing_open(zone: Zone, fixture: Fixture) -> None:
    if fixture.placement.category != "npc":
        for leaf in zone.leaves[_whole(fixture)]:
            if leaf.state is not State.OPEN:
                zone.objects.set_state(leaf, State.OPEN)
                zone.grid.cells[leaf.spot] = FLOOR
                zone.timers.set(zone.tick + OPEN_TICKS, Timer.CLOSE, leaf.id)


def close(zone: Zone, fixture: Fixture) -> None:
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
                players.moved(zone, body, fixture.cell)
            elif isinstance(body, Mob):
                zone.minds.restart(body)  # its path began in the doorway
        zone.grid.cells[fixture.spot] = WALL
    zone.objects.set_state(fixture, State.IDLE)


def _whole(fixture: Fixture) -> tuple[str, str, Area]:
    return fixture.placement.category, fixture.placement.name, fixture.placement.area
