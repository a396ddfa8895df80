"""What logged-in bots on the starter world ask of the database."""

import asyncio
import json
import re
from time import monotonic
from urllib.request import ProxyHandler, build_opener

import psutil
import psycopg

from tests.processes import GRIDHOLD, ServerProcess

WARM_UP_SECONDS = 20  # in which the last bots walk out of town
JOIN_SECONDS = 300
_METRICS = {
    "ticks": "gridhold_tick_seconds_count",
    "commits": "gridhold_commit_delay_seconds_count",
    "commit_delay_seconds": "gridhold_commit_delay_seconds_sum",
    "server_cpu_seconds": "process_cpu_seconds_total",
}
_STATISTICS = """
    SELECT xact_commit, tup_inserted + tup_updated + tup_deleted, pg_current_wal_lsn() - '0/0'
    FROM pg_stat_database WHERE datname = current_database()
"""


async def cost_run(db: str, bots: int, seconds: float) -> dict[str, object]:
    """Every figure but those of the bots' own report is a rate per second."""
    async with ServerProcess("--metrics-port", 0, env={"GRIDHOLD_DB": db}) as server:
        metrics_url = (await server.logged(r"Metrics at (\S+)\n"))[1]
        options = "--accounts", "--json", "--count", str(bots), "--seconds", str(JOIN_SECONDS + seconds)
        swarm = await asyncio.create_subprocess_exec(
            *GRIDHOLD, "bots", server.url, *options, stdout=asyncio.subprocess.PIPE
        )
        try:
            async with asyncio.timeout(JOIN_SECONDS):
                while _total(metrics_url, "gridhold_players") < bots:
                    await asyncio.sleep(1)
            await asyncio.sleep(WARM_UP_SECONDS)
            before, began = _counters(metrics_url, db), monotonic()
            await asyncio.sleep(seconds)
            after, took = _counters(metrics_url, db), monotonic() - began
        finally:
            swarm.terminate()
            report, _ = await swarm.communicate()
    return {name: round((after[name] - before[name]) / took, 3) for name in after} | {"bots": json.loads(report)}


def _total(metrics_url: str, name: str) -> float:
    with build_opener(ProxyHandler({})).open(metrics_url) as response:
        return sum(map(float, re.findall(rf"(?m)^{name}(?:{{.*}})? (\S+)$", response.read().decode())))


def _counters(metrics_url: str, db: str) -> dict[str, float]:
    counters = {name: _total(metrics_url, metric) for name, metric in _METRICS.items()}
    if db.startswith("postgresql"):
        with psycopg.connect(db) as connection:
            values = map(float, connection.execute(_STATISTICS).fetchone())
            counters |= zip(("transactions", "rows_written", "wal_bytes"), values, strict=True)
            postmaster = psutil.Process(connection.info.backend_pid).parent()
            processes = postmaster, *postmaster.children()
            counters["database_cpu_seconds"] = sum(sum(process.cpu_times()[:4]) for process in processes)
    return counters
