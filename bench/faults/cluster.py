"""Servers on PostgreSQL, an owner and a spare for each zone, which are killed and paused while it restarts."""

import asyncio
import sys
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from random import Random

import psycopg

from bench.faults import COPIED, WORLD, ZONES
from bench.faults.forked import ForkedServer
from bench.faults.market import open_market
from tests.postgres import Postgres
from tests.processes import ServerProcess

FAULTS = ("kill", "pause", "database restart", "kill", "pause", "database crash", "database freeze")


class Cluster:
    def __init__(self, postgres: Postgres, db: str) -> None:
        self.postgres, self.db = postgres, db
        self.servers: list[ServerProcess] = []

    def query(self, sql: str, *values: object) -> list[tuple]:
        with psycopg.connect(self.db) as connection:
            return connection.execute(sql, values).fetchall()

    def owner(self, zone: str) -> ServerProcess | None:
        """By the last lease, which may have run out."""
        rows = self.query("SELECT address FROM leases JOIN processes ON id = process WHERE zone = %s", zone)
        return next((server for server in self.servers if (server.url,) in rows), None)

    async def suffer(self, fault: str, victim: ServerProcess, seconds: float) -> None:
        """Returns once it is over, and everything is running again."""
        if fault == "kill":
            victim.kill()
            await asyncio.sleep(seconds)
            await victim.start()
        elif fault == "pause":
            victim.pause()
            await asyncio.sleep(seconds)
            victim.resume()
        elif fault == "database freeze":
            with self.postgres.frozen():
                await asyncio.sleep(seconds)
        else:
            await asyncio.to_thread(self.postgres.stop, crash=fault == "database crash")
            await asyncio.sleep(seconds)
            await asyncio.to_thread(self.postgres.start)


@asynccontextmanager
async def running_cluster(
    postgres: Postgres, *options: Sequence[object], world: Path = WORLD
) -> AsyncIterator[Cluster]:
    """A new game, with one server for each list of options. They start in order, so the first ones get the zones."""
    cluster = Cluster(postgres, postgres.new_database())
    async with AsyncExitStack() as stack:
        for arguments in options:
            server = ForkedServer(world, *arguments, env={"GRIDHOLD_DB": cluster.db})
            cluster.servers.append(await stack.enter_async_context(server))
        try:
            yield cluster
        finally:
            if not postgres.running:  # others may be sharing it
                postgres.start()


def one_each(times: int = 1) -> list[tuple[str, str]]:
    return [("--zones", "west"), ("--zones", f"east,{COPIED}")] * times


async def cluster_run(
    postgres: Postgres, faults: Sequence[str], bots: int, seed: int, *, spares: bool = True, longest_s: float = 9
) -> dict[str, object]:
    """Each fault follows a trade's last acceptance, and hits that zone's owner.

    Half of them are brief. The rest last nearly `longest_s`, so that they end as a lease does, or after.
    """
    random, done = Random(seed), Counter[str]()
    async with (
        running_cluster(postgres, *one_each(2 if spares else 1)) as cluster,
        open_market(cluster.servers[0].url, cluster.db, bots, random) as market,
    ):
        await market.warm_up(crossings=2 if bots > len(ZONES) else 0)
        for fault in faults:
            owners = {zone: cluster.owner(zone) for zone in (*ZONES, COPIED)}
            seconds = longest_s * (random.uniform(0, 0.3) if done[fault] % 2 else random.uniform(0.6, 1))
            async with market.trading():
                await asyncio.sleep(random.uniform(0.2, 0.8))
                victim = owners.get(await market.next_closing()) or random.choice(cluster.servers)
                await asyncio.sleep(random.uniform(0.01, 0.12))
                market.note_fault()
                await cluster.suffer(fault, victim, seconds)
                await asyncio.sleep(random.uniform(0.5, 1))  # in which a stale owner could do harm
            if ended := [server.log for server in cluster.servers if not server.running]:
                market.judge.violations += [f"a server ended by itself:\n{log[-3000:]}" for log in ended]
                break
            done[fault] += 1
            if await market.reckon():
                break
            print(f"fault {done.total()}, {fault} for {seconds:.1f} s: {market.summary()}", file=sys.stderr)
        else:
            for server in cluster.servers:  # so that the last count is of what the database holds
                await server.stop()
                await server.start()
            await market.reckon()
        return {"faults": dict(done), **market.summary()}
