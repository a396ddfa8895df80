"""How long a player waits at a portal, and after the server of their zone is lost."""

import asyncio
from random import Random
from statistics import median
from time import monotonic

from bench.faults.cluster import Cluster, one_each, running_cluster
from bench.faults.trader import PASSWORD
from gridhold_client import Client, walk_to
from gridhold_shared.directions import Direction
from tests.postgres import Postgres

WEST, EAST = one_each()


async def handover_run(postgres: Postgres, count: int, seed: int) -> dict[str, object]:
    random, seconds = Random(seed), dict[str, list[float]]()
    for name, options in ("portal_in_a_process", [()]), ("portal_between_processes", [WEST, EAST]):
        async with running_cluster(postgres, *options) as cluster, Client(cluster.servers[0].url) as client:
            await client.register("walker", PASSWORD)
            seconds[name] = [await _cross(client, random) for _ in range(5 * count)]
    async with running_cluster(postgres, WEST, WEST) as cluster:
        for fault in "stop", "kill", "pause":
            seconds[f"takeover_after_{fault}"] = [await _take_over(cluster, fault, random) for _ in range(count)]
    return {name: {"median_s": round(median(all_), 2), "max_s": round(max(all_), 2)} for name, all_ in seconds.items()}


async def _cross(client: Client, random: Random) -> float:
    """From sending the step into the portal until the first frame of the next zone."""
    origin, portal = client.scene.zone, client.scene.portals[0]
    direction = Direction.E if portal.x > client.me.x else Direction.W
    while True:  # a mouse may be in the way
        await walk_to(client, (portal.x + (-1 if direction == Direction.E else 1), portal.y))
        await asyncio.sleep(random.uniform(0.1, 0.3))
        began = monotonic()
        if await client.step(direction) and (client.scene.zone != origin or client.me.cell == (portal.x, portal.y)):
            await client.until(lambda: client.scene.zone != origin, timeout_s=10)
            await client.ready()
            return monotonic() - began


async def _take_over(cluster: Cluster, fault: str, random: Random) -> float:
    """From the fault until the spare has opened the zone."""
    await asyncio.sleep(random.uniform(4, 6))  # so that the spare is settled, and the lease is of any age
    old = cluster.owner("west")
    [spare] = set(cluster.servers) - {old}
    seen, began = len(spare.log), monotonic()
    if fault == "stop":
        await old.stop()
    else:
        (old.kill if fault == "kill" else old.pause)()
    await spare.logged("Zones owned: west", after=seen)
    waited = monotonic() - began
    await old.restart()
    return waited
