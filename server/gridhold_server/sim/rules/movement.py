"""Where a creature arrives, and what follows from its being there."""

import math
from collections.abc import Container

from gridhold_server.model.layout import Area
from gridhold_server.sim.state.bodies import Player
from gridhold_server.sim.state.outcome import Crossing
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.events import Travel
from gridhold_shared.grid import Cell

MAX_PUSHED_CELLS = 2


def moved(zone: ZoneState, player: Player, left: Cell, *, regions: bool = True) -> None:
    """What follows from being on another cell, however the player got there."""
    for onlooker in player.onlookers.values():
        zone.brains.wake_early(onlooker)
    zone.scripts.walked(player)
    for name, area in zone.plan.regions if regions else ():
        if area.contains(player.x, player.y) and not area.contains(*left):
            zone.scripts.trigger(player, "region", name)
    if portal := zone.portals.get(player.spot):
        travel(zone, player, portal.zone, portal.start)


def travel(
    zone: ZoneState, player: Player, destination: str, start: str, *, patient: bool = False, regions: bool = True
) -> None:
    if destination != zone.plan.name:
        zone.out.crossings.append(Crossing(player.character, destination, start, patient))
    elif player.hp:
        teleport(zone, player, *zone.plan.start_cell(start), regions=regions)
    else:
        player.wakes_at = start


def teleport(zone: ZoneState, player: Player, x: int, y: int, *, regions: bool = True) -> None:
    if player.hp and (left := player.cell) != (x, y) and (spot := arrival_spot(zone, (x, y))):
        zone.objects.place(player, spot, Travel.TELEPORT)
        player.stood_at = None
        moved(zone, player, left, regions=regions)


def place_to_yield(zone: ZoneState, player: Player, vacated: int) -> int | None:
    """Where one who is in a friend's way goes: to the cell that the friend leaves, or else back to where they stood."""
    stood_at = player.stood_at or player.cell
    if math.dist(stood_at, zone.grid.cell(vacated)) <= MAX_PUSHED_CELLS and vacated not in zone.portals:
        return vacated
    on_map = zone.grid.contains(*stood_at)
    nearby = zone.objects.nearest_free(zone.grid.spot(*stood_at) if on_map else player.spot, avoid=zone.portals)
    return nearby or (None if vacated in zone.portals else vacated)


def has_room(zone: ZoneState, start: str) -> bool:
    return zone.objects.nearest_free(zone.grid.spot(*zone.plan.start_cell(start)), avoid=zone.portals) is not None


def arrival_spot(zone: ZoneState, cell: Cell | None) -> int | None:
    """The free cell nearest to a saved one. If that one is gone from the map, the start."""
    on_map = cell and not zone.plan.layout.grid.is_blocked(*cell)
    spot = zone.objects.nearest_free(zone.grid.spot(*cell), avoid=zone.portals) if cell and on_map else None
    return spot or free_spot_in(zone, zone.plan.starts["start"], zone.portals)


def free_spot_in(zone: ZoneState, area: Area, avoid: Container[int]) -> int | None:
    """A random free cell of the area; if it is crowded, the nearest one outside, so nobody can block it."""
    floor = None
    for _ in range(20):
        spot = zone.grid.spot(area.x + zone.random.randrange(area.width), area.y + zone.random.randrange(area.height))
        if zone.objects.is_free(spot) and spot not in avoid:
            return spot
        if not zone.grid.cells[spot]:
            floor = spot
    spots = (zone.grid.spot(*cell) for cell in area.cells())
    floor = floor or next((spot for spot in spots if not zone.grid.cells[spot]), zone.grid.spot(*area.centre))
    return zone.objects.nearest_free(floor, avoid=avoid)
