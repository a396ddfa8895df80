"""Arrows and bullets in flight."""

from gridhold_server.sim.rules import combat
from gridhold_server.sim.state.bodies import Projectile
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.events import Travel
from gridhold_shared.grid import WALL


def fly(zone: ZoneState) -> None:
    """Runs after everyone has moved, and tests the cell that a projectile is in before those ahead of it.

    So nobody slips through by walking into its cell while it moves into theirs.
    """
    for shot in list(zone.projectiles.values()):
        if shot.origin is shot.chunk and not _advance(zone, shot):  # one fired in this tick leaves in the next
            del zone.projectiles[shot.id]
            zone.objects.remove(shot)


def _advance(zone: ZoneState, shot: Projectile) -> bool:
    if _strike(zone, shot, shot.spot) or not shot.course:
        return False
    shot.flown += shot.speed
    spot, spent = shot.spot, False
    while not spent and shot.course and shot.course[-1][0] <= shot.flown + 0.5:
        _, spot = shot.course.pop()
        spent = zone.grid.cells[spot] == WALL or _strike(zone, shot, spot)  # a door may have closed
    if spot != shot.spot:
        zone.objects.place(shot, spot, Travel.FLIGHT)
    return not spent


def _strike(zone: ZoneState, shot: Projectile, spot: int) -> bool:
    victim = zone.objects.actor_on(spot)
    if victim is None or victim.id == shot.blow.attacker or not combat.meets(zone, shot.blow, victim):
        return False
    combat.hit(zone, shot.blow, victim)
    return True
