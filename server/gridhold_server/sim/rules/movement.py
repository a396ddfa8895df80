"""Where an actor arrives, and what follows from its being there."""

import math
from collections.abc import Container

from gridhold_server.model.layout import Area
from gridhold_server.model.ledger import Fare
from gridhold_server.sim.rules import whereabouts
from gridhold_server.sim.state.actors import Actor, PlayerState
from gridhold_server.sim.state.outcome import Crossing
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.events import Travel
from gridhold_shared.grid import Cell

MAX_PUSHED_CELLS = 2
HEEL_CELLS = 5  # from its owner, beyond which an idle pet comes whatever its brain says
LOST_CELLS = 12  # beyond which it is put there


def moved(zone: ZoneState, actor: Actor, left: Cell, *, regions: bool = True) -> None:
    """What follows from being on another cell, however it got there."""
    for onlooker in actor.onlookers:
        zone.brains.wake_early(onlooker)
    if player := actor.player:
        zone.scripts.walked(player)
        for pet in zone.objects.summons_of(actor) if actor.summons else ():
            _bring_along(zone, pet, actor)
        for name, area in zone.plan.regions if regions else ():
            if area.contains(actor.x, actor.y) and not area.contains(*left):
                zone.scripts.trigger(player, "region", name)
        if portal := zone.portals.get(actor.spot):
            travel(zone, player, portal.zone, portal.start)


def travel(
    zone: ZoneState,
    player: PlayerState,
    destination: str,
    start: str,
    fare: Fare | None = None,
    *,
    regions: bool = True,
) -> None:
    if destination != zone.id.map:
        zone.out.crossings.append(Crossing(player.character, destination, start, fare))
        if fare and any(fare):
            player.fares += (fare,)
    elif player.actor.hp:
        teleport(zone, player, zone.plan.start_cell(start), regions=regions)
    else:
        player.wakes_at = start
    if destination == zone.id.map or player.fares:
        whereabouts.locate(zone, player)  # with the fare, if a script took one


def teleport(zone: ZoneState, player: PlayerState, cell: Cell, *, regions: bool = True) -> None:
    actor = player.actor
    if actor.hp and (left := actor.cell) != cell and (spot := arrival_spot(zone, cell)):
        zone.objects.place(actor, spot, Travel.TELEPORT)
        player.stood_at = None
        moved(zone, actor, left, regions=regions)


def shove(zone: ZoneState, actor: Actor, spot: int) -> None:
    """Moves it out of the way, against its will."""
    left = actor.cell
    zone.objects.shove(actor, spot)
    if actor.player:
        actor.player.stood_at = actor.player.stood_at or left
    if actor.kind.brain:
        zone.brains.restart(actor)  # its path began where it stood
    moved(zone, actor, left)


def place_to_yield(zone: ZoneState, actor: Actor, vacated: int) -> int | None:
    """Where one who is in a friend's way goes: to the cell that the friend leaves, or else back to where they stood."""
    if actor.player:
        stood_at, most = actor.player.stood_at or actor.cell, float(MAX_PUSHED_CELLS)
    else:
        stood_at, most = actor.home, max(actor.leash, actor.distance_to(*actor.home))
    if math.dist(stood_at, zone.grid.cell(vacated)) <= most and not (actor.player and vacated in zone.portals):
        return vacated
    origin = zone.grid.spot(*stood_at) if zone.grid.contains(*stood_at) else actor.spot
    return zone.objects.nearest_free(origin, avoid=zone.portals) or (None if vacated in zone.portals else vacated)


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


def _bring_along(zone: ZoneState, pet: Actor, owner: Actor) -> None:
    """Its home is wherever its owner is, so its leash is on them."""
    pet.home, distance = owner.cell, pet.distance_to(owner.x, owner.y)
    if distance > LOST_CELLS and (spot := zone.objects.nearest_free(owner.spot, avoid=zone.portals)):
        left = pet.cell
        zone.objects.place(pet, spot, Travel.TELEPORT)
        zone.brains.restart(pet)
        moved(zone, pet, left)
    elif distance > HEEL_CELLS and not (pet.target or pet.return_by):
        zone.brains.call_to_heel(pet)
