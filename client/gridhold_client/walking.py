"""Walking for scripted players: each step waits for the server's answer, so the code that follows sees where it led."""

import asyncio
import time
from typing import Final

from gridhold_client.client import Client
from gridhold_client.navigation import Route, portal_cells, steps_between
from gridhold_shared.clock import TICK_MS
from gridhold_shared.errors import GridholdError
from gridhold_shared.events import State
from gridhold_shared.grid import Cell

PORTAL_TIMEOUT_S: Final = 10


async def walk_to(client: Client, goal: Cell, *, beside: bool = False, patience_s: float = 3) -> bool:
    """Walks to a cell, or `beside` it. False if there is no way, it stays blocked, or the player dies or changes zone."""
    await client.ready()
    route = Route(client.mirror, goal, beside=beside)
    last_step_at = time.monotonic()
    while True:
        me = await client.ready()
        direction = route.next_direction(me.cell)
        if route.failed or me.state == State.DEAD:
            return False
        if route.arrived(me.cell):
            return True
        if direction is not None and await client.step(direction):
            last_step_at = time.monotonic()
        elif time.monotonic() - last_step_at > patience_s:
            return False
        else:
            await asyncio.sleep(TICK_MS / 1000)


async def travel_to(client: Client, zone: str) -> bool:
    """Walks through the nearest portal to a neighbouring zone. False if it did not get there."""
    me, mirror = await client.ready(), client.mirror
    assert mirror.scene
    origin = mirror.scene

    def is_in(name: str) -> bool:
        return mirror.scene is not None and mirror.scene.zone == name

    if is_in(zone):
        return True
    portals = [portal for portal in origin.portals if portal.zone == zone]
    if not portals:
        known = ", ".join(sorted({portal.zone for portal in origin.portals})) or "nowhere"
        raise GridholdError(f"No portal leads from {origin.zone} to {zone}. Its portals lead to: {known}.")
    cells = [cell for portal in portals for cell in portal_cells(portal) if not mirror.grid.is_blocked(*cell)]
    for cell in sorted(cells, key=lambda cell: steps_between(cell, me.cell)):
        if await walk_to(client, cell) or not is_in(origin.zone) or client.me.state == State.DEAD:
            break
    else:
        return False
    try:
        await client.until(
            lambda: not is_in(origin.zone) or client.mirror.me is None or me.state == State.DEAD,
            timeout_s=PORTAL_TIMEOUT_S,
        )
    except TimeoutError:
        return False
    await client.ready()
    return is_in(zone)
