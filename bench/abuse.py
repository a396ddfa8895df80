"""Abuses a server of its own, on loopback, while honest bots play. Exits 1 if they notice.

python -m bench.abuse                 the six cases
python -m bench.abuse flood logins    some of them
python -m bench.abuse soak            20 minutes of joins and leaves
"""

import argparse
import asyncio
import json
import random
import sys
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from websockets.frames import Opcode

from bench import abusers
from bench.runs import ON_TIME_TICKS_PER_SECOND
from gridhold_cli.bench.crowd import Crowd, playing
from gridhold_cli.bench.measuring import Figures, Stopwatch
from gridhold_cli.bench.server_process import ServerProcess, server_process
from gridhold_cli.bench.wire import masked
from gridhold_cli.bench.workloads import prepare
from gridhold_server.net.event_loop import run_loop
from gridhold_shared.errors import GridholdError
from gridhold_shared.requests import Hello

Abuser = Callable[[int, int], Awaitable[Counter[str]]]

CASES: dict[str, tuple[Abuser, int]] = {
    "bad-messages": (abusers.bad_messages, 100_000),
    "never-read": (abusers.never_read, 200),
    "handshakes": (abusers.unfinished_handshakes, 2000),
    "flood": (abusers.flood, 200),
    "logins": (abusers.login_storm, 500),
    "page": (abusers.page_flood, 50_000),
}
SHOWN = ("ticks_per_s", "tick_p99_ms", "input_p99_ms", "cpu_cores", "rss_mb", "dropped", "bots_cpu_cores")
MIN_CASE_SECONDS = 10  # over which the ticks are counted
MAX_REFUSALS = 300
SOAK_SAMPLES = 40
SOAK_TURNS_PER_SECOND = 10
# What the soak watches, and by how much its last quarter may exceed its second.
FLAT = {"process_resident_memory_bytes": 3e6, "gridhold_tasks": 0, "process_open_fds": 2, "gridhold_connections": 2}


async def run_case(name: str, server: ServerProcess, crowd: Crowd, count: int, min_seconds: float) -> Figures:
    stopwatch = await Stopwatch(server, crowd).start()
    endings, _ = await asyncio.gather(CASES[name][0](server.port, count), asyncio.sleep(min_seconds))
    figures = await stopwatch.stop()
    faults = [f"{times} x {ending}" for ending, times in endings.items() if ending not in abusers.EXPECTED]
    return {"case": name, "count": count, "endings": endings, **{key: figures[key] for key in SHOWN}, "faults": faults}


async def take_a_turn(crowd: Crowd, turn: int) -> int:
    """One player leaves, politely or not, and a new guest or the same one comes. Gives how often they were refused."""
    leaver = random.choice([bot for bot in crowd.bots if not bot.ended.is_set()])
    if turn % 3 == 0:
        leaver.send(masked(b"", Opcode.CLOSE))
    crowd.remove(leaver)
    assert leaver.welcome
    hello = Hello(mode="resume", token=leaver.welcome.token) if turn % 2 else Hello()
    for refusals in range(MAX_REFUSALS):
        with suppress(GridholdError):
            await crowd.join([hello])
            return refusals
        await asyncio.sleep(1)
    await crowd.join([hello])
    return MAX_REFUSALS


async def soak(server: ServerProcess, crowd: Crowd, seconds: float) -> Figures:
    stopwatch, loop, readings, turns = await Stopwatch(server, crowd).start(), asyncio.get_running_loop(), [], 0
    began, refusals = loop.time(), 0
    for sample in range(1, SOAK_SAMPLES + 1):
        while loop.time() < began + seconds * sample / SOAK_SAMPLES:
            refused, _ = await asyncio.gather(take_a_turn(crowd, turns), asyncio.sleep(1 / SOAK_TURNS_PER_SECOND))
            turns, refusals = turns + 1, refusals + refused
        readings.append(await asyncio.to_thread(server.read_metrics))
    figures, quarter = await stopwatch.stop(), SOAK_SAMPLES // 4
    quarters = {
        name: [median(it.total(name) for it in readings[at : at + quarter]) for at in range(0, SOAK_SAMPLES, quarter)]
        for name in FLAT
    }
    faults = [f"{name} grew" for name, values in quarters.items() if values[3] - values[1] > FLAT[name]]
    faults += [f"{refusals} joins were refused"] if refusals else []
    return {"case": "soak", "count": turns, **quarters, **{key: figures[key] for key in SHOWN}, "faults": faults}


async def _run(options: argparse.Namespace, server: ServerProcess) -> bool:
    passed = True
    async with playing(server.port) as crowd:
        await crowd.join([Hello()] * options.players)
        for name in options.cases or CASES:
            if name == "soak":
                result = await soak(server, crowd, 60 * options.minutes)
            else:
                count = max(1, round(CASES[name][1] * options.scale))
                result = await run_case(name, server, crowd, count, MIN_CASE_SECONDS)
            result["faults"] += [f"{times} honest bots dropped: {why}" for why, times in crowd.drops.items()]
            result["faults"] += ["the game slowed"] if result["ticks_per_s"] < ON_TIME_TICKS_PER_SECOND else []
            print(json.dumps(result), flush=True)
            passed &= not result["faults"]
    for complaint in server.complaints():
        print(complaint, file=sys.stderr)
    return passed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cases", nargs="*", help=", ".join([*CASES, "soak"]))
    parser.add_argument("--world", default="plaza", choices=["plaza", "field"])
    parser.add_argument("--players", type=int, default=200, help="honest bots")
    parser.add_argument("--scale", type=float, default=1, help="of each case's size")
    parser.add_argument("--minutes", type=float, default=20, help="of the soak")
    options = parser.parse_args()
    if unknown := set(options.cases) - {*CASES, "soak"}:
        parser.error(f"there is no case {min(unknown)}")
    with TemporaryDirectory(prefix="gridhold-abuse-") as scratch:
        workload = prepare(options.world, options.players, None, Path(scratch))
        with server_process(workload.world, workload.db, Path(scratch)) as server:
            passed = run_loop(_run(options, server), sockets=options.players)
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
