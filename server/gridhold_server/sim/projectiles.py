"""Arrows and bullets in flight."""

from __future__ import annotations

from itertools import takewhile
from typing import TYPE_CHECKING

from gridhold_server.sim import combat
from gridhold_server.sim.bodies import Blow, Creature, Projectile
from gridhold_server.sim.world import Skill
from gridhold_shared.clock import TICKS_PER_SECOND
from gridhold_shared.directions import direction_of
from gridhold_shared.events import Travel
from gridhold_shared.grid import WALL, Cell
from gridhold_shared.sight import ray

if TYPE_CHECKING:
    from gridhold_server.sim.zone import Zone


def fire(zone: Zone, shooter: Creature, skill: Skill, blow: Blow, aim: Cell) -> None:
    spec = skill.spec
    cells = takewhile(lambda cell: shooter.distance_to(*cell) <= spec.range, ray(zone.grid, shooter.cell, aim))
    course = [(shooter.distance_to(*cell), zone.grid.spot(*cell)) for cell in cells]
    shot = Projectile(skill.projectile_look, blow, course[::-1], spec.speed / TICKS_PER_SECOND)
    across, down = aim[0] - shooter.x, aim[1] - shooter.y
    scale = spec.speed / shooter.distance_to(*aim)
    shot.facing = direction_of(across, down)
    shot.details = {"flight": [zone.tick, shooter.x, shooter.y, round(across * scale, 2), round(down * scale, 2)]}
    zone.objects.add(shot, shooter.spot, solid=False)
    zone.projectiles[shot.id] = shot


def fly(zone: Zone) -> None:
    """Runs after everyone has moved, and tests the cell that a projectile is in before those ahead of it.

    So nobody slips through by walking into its cell while it moves into theirs.
    """
    for shot in list(zone.projectiles.values()):
        if shot.origin is shot.chunk and not _advance(zone, shot):  # one fired in this tick leaves in the next
            del zone.projectiles[shot.id]
            zone.objects.remove(shot)


def _advance(zone: Zone, shot: Projectile) -> bool:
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


def _strike(zone: Zone, shot: Projectile, spot: int) -> bool:
    body = zone.objects.occupants.get(spot)
    if not isinstance(body, Creature) or body.id == shot.blow.attacker or not combat.meets(zone, shot.blow, body):
        return False
    combat.hit(zone, shot.blow, body)
    return True
