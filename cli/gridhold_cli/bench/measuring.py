"""From two scrapes of the server's metrics, and what the bots saw between them, to a benchmark's figures."""

import asyncio
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from gridhold_cli.bench.crowd import Bot, Crowd, playing
from gridhold_cli.bench.live import Looter, saved_totals, seen_totals, with_tls
from gridhold_cli.bench.server_process import Reading, ServerProcess, server_process
from gridhold_cli.bench.workloads import prepare
from gridhold_client.bots.swarm import BUSY_CORES, LATE_MS
from gridhold_client.bots.tally import Histogram
from gridhold_server.net.event_loop import run_loop

Figures = dict[str, Any]


def run_workload(
    name: str, players: int | None, monsters: int | None, seconds: float, warm_up: float = 5
) -> tuple[Figures, list[str]]:
    """The figures, and warnings about them."""
    with TemporaryDirectory(prefix="gridhold-bench-", ignore_cleanup_errors=True) as scratch:
        workload = prepare(name, players, monsters, Path(scratch))
        count, is_live, tls = len(workload.hellos), name == "live", None
        options = ["--max-players", str(count)]
        if is_live:
            tls, serving = with_tls(Path(scratch))
            options += serving

        async def play(server: ServerProcess) -> tuple[Figures, list[str]]:
            async with playing(server.port) as crowd:
                await crowd.join(workload.hellos, Looter if is_live else Bot, tls)
                await asyncio.sleep(warm_up)
                stopwatch = await Stopwatch(server, crowd).start()
                await asyncio.sleep(seconds)
                figures = {"players": count, "monsters": workload.monsters} | await stopwatch.stop()
                figures |= seen_totals(crowd.bots) if is_live else {}
                drops = [f"{times} bots were dropped: {reason}" for reason, times in crowd.drops.items()]
                return figures, [*server.complaints(), *drops, *bottleneck(figures)]

        with server_process(workload.world, workload.db, Path(scratch), *options) as server:
            figures, warnings = run_loop(play(server), sockets=count)
        return figures | (saved_totals(workload.db, count) if is_live else {}), warnings


def bottleneck(figures: Figures) -> list[str]:
    cores, late_ms = figures["bots_cpu_cores"], figures["bots_late_ms"]
    if cores < BUSY_CORES and late_ms < LATE_MS:
        return []
    return [
        f"The bots, not the server, are the bottleneck: they took {cores:.0%} of a core and sent inputs up to "
        f"{late_ms:.0f} ms late. Use fewer --players, or a machine with two idle cores."
    ]


class Stopwatch:
    def __init__(self, server: ServerProcess, crowd: Crowd) -> None:
        self._server, self._crowd = server, crowd

    async def start(self) -> "Stopwatch":
        self._before = await asyncio.to_thread(self._server.read_metrics)
        self._began, self._cpu_seconds = time.perf_counter(), time.process_time()
        self._crowd.input_delay, self._crowd.lateness = Histogram(), Histogram()
        for bot in self._crowd.bots:
            bot.received_bytes = 0
        return self

    async def stop(self) -> Figures:
        crowd, seconds = self._crowd, time.perf_counter() - self._began
        seen_by_bots = {
            "bytes_per_client_s": round(sum(bot.received_bytes for bot in crowd.bots) / len(crowd.bots) / seconds),
            "input_p50_ms": crowd.input_delay.percentile_ms(50),
            "input_p99_ms": crowd.input_delay.percentile_ms(99),
            "dropped": crowd.drops.total(),
            "bots_cpu_cores": round((time.process_time() - self._cpu_seconds) / seconds, 3),
            "bots_late_ms": crowd.lateness.percentile_ms(95) or 0,
            "start_s": round(self._server.start_seconds, 2),
        }
        return server_figures(self._before, await asyncio.to_thread(self._server.read_metrics)) | seen_by_bots


def server_figures(before: Reading, after: Reading) -> Figures:
    change = after.since(before)
    seconds, cpu_seconds = change.total("gridhold_uptime_seconds"), change.total("process_cpu_seconds_total")
    ticks = change.total("gridhold_tick_seconds_count")
    ms_per_tick = 1000 / max(ticks, 1)
    buckets = change["gridhold_tick_seconds_bucket"]
    bounds = [float(bound) for bound in buckets if bound != "+Inf"]
    p99_seconds = next((bound for bound in bounds if buckets[str(bound)] >= 0.99 * ticks), bounds[-1])
    work = ("player_steps", "monster_steps", "monster_attacks", "kills")
    return {
        "cpu_cores": round(cpu_seconds / seconds, 3),
        "ticks_per_s": round(ticks / seconds, 3),
        "cpu_ms_per_tick": round(cpu_seconds * ms_per_tick, 3),
        "tick_p99_ms": round(1000 * p99_seconds, 3),
        "rss_mb": round(after.total("process_resident_memory_bytes") / 1e6),
        **{f"{name}_s": round(change.total(f"gridhold_{name}_total") / seconds) for name in work},
        "commits_s": round(change.total("gridhold_commit_delay_seconds_count") / seconds, 1),
        "held_ticks": round(change.total("gridhold_holding_ticks_total")),
        "awake_monsters": round(after.total("gridhold_awake_monsters")),
        **{f"{name}_ms": round(it * ms_per_tick, 3) for name, it in change["gridhold_phase_seconds_total"].items()},
    }
