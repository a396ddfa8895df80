"""Walking for scripted players: each step waits for the server's answer, so the code that follows sees where it led."""

import asyncio
import contextlib
import time
from typing import Final

from gridhold_client.client import Client
from gridhold_client.mirror import Thing
from gridhold_client.navigation import Route, entrances
from gridhold_shared.clock import TICK_MS
from gridhold_shared.errors import GridholdError
from gridhold_shared.events import State
from gridhold_shared.grid import Cell

PORTAL_TIMEOUT_S: Final = 10


async def walk_to(client: Client, goal: Cell | Thing, *, beside: bool = False, patience_s: float = 3) -> bool:
    """Walks to a cell, or `beside` it; or up to a thing, wherever it goes. A stun or a root is waited out.

    False if the way is or stays blocked, the thing is gone, or the player dies or changes zone.
    """
    await client.ready()
    thing = goal if isinstance(goal, Thing) else None
    route = Route(client.mirror, goal.cell if isinstance(goal, Thing) else goal, beside=beside or bool(thing))
    last_step_at = time.perf_counter()
    while True:
        me = await client.ready()
        if thing and client.mirror.things.get(thing.id) is not thing:
            return False
        if thing and thing.cell != route.goal:
            route = Route(client.mirror, thing.cell, beside=True)
        direction = route.next_direction(me.cell)
        if route.failed or me.state == State.DEAD:
            return False
        if route.arrived(me.cell):
            return True
        if me.is_kept_from("move"):
            await asyncio.sleep(TICK_MS / 1000)
            last_step_at = time.perf_counter()
        elif direction is not None and await client.step(direction):
            last_step_at = time.perf_counter()
        elif time.perf_counter() - last_step_at > patience_s:
            return False
        else:
            await asyncio.sleep(TICK_MS / 1000)


async def travel_to(client: Client, zone: str) -> bool:
    """Walks through the nearest portal to a neighbouring zone. False if it did not get there."""
    start, mirror = (await client.ready()).cell, client.mirror
    origin = client.scene
    if origin.zone == zone:
        return True
    if all(portal.zone != zone for portal in origin.portals):
        known = ", ".join(sorted({portal.zone for portal in origin.portals})) or "nowhere"
        raise GridholdError(f"No portal leads from {origin.zone} to {zone}. Its portals lead to: {known}.")
    for cell in entrances(mirror, start, zone):
        if await walk_to(client, cell):
            with contextlib.suppress(TimeoutError):
                await client.until(lambda: client.scene.zone != origin.zone, timeout_s=PORTAL_TIMEOUT_S)
            break
        if (await client.ready()).state == State.DEAD or client.scene.zone != origin.zone:
            break
    await client.ready()
    return client.scene.zone == zone
