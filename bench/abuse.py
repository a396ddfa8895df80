"""Abuses a server of its own, on loopback, while honest bots play. Exits 1 if they notice.

python -m bench.abuse                 the seven cases
python -m bench.abuse flood logins    some of them
python -m bench.abuse soak            20 minutes of joins and leaves, and of all that players do together
"""

import argparse
import asyncio
import json
import random
import sys
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from websockets.frames import Opcode

from bench import abusers, outings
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
    "pester": (abusers.pester, 100),
    "logins": (abusers.login_storm, 500),
    "page": (abusers.page_flood, 50_000),
}
SHOWN = ("ticks_per_s", "tick_p99_ms", "input_p99_ms", "cpu_cores", "rss_mb", "dropped", "bots_cpu_cores")
MIN_CASE_SECONDS = 10  # over which the ticks are counted
AMID_PAGE_REQUESTS = ("bad-messages", "flood", "pester")
PAGE_REQUESTS_A_SECOND = 200
MAX_REFUSALS = 300
SOAK_PAIRS = 16  # on outings at any time
SOAK_SAMPLES = 40
SOAK_TURNS_PER_SECOND = 10
# What the soak watches, and by how much its last quarter may exceed its second.
FLAT = {
    "process_resident_memory_bytes": 3e6,
    "gridhold_tasks": 0,
    "process_open_fds": 4,
    "gridhold_connections": 4,
    "gridhold_copies": 2 * SOAK_PAIRS,  # they come in waves, and must end at none
}
EMPTYING_SECONDS = 40  # for bodies to leave their fights, and then for copies to close


async def run_case(name: str, server: ServerProcess, crowd: Crowd, count: int, min_seconds: float) -> Figures:
    stopwatch, beside = await Stopwatch(server, crowd).start(), Counter[str]()
    abuse = asyncio.gather(CASES[name][0](server.port, count), asyncio.sleep(min_seconds))
    honest = asyncio.create_task(go_out(server.port, beside) if name == "pester" else asyncio.sleep(0))
    while name in AMID_PAGE_REQUESTS and not abuse.done():
        pages, _ = await asyncio.gather(abusers.page_flood(server.port, PAGE_REQUESTS_A_SECOND), asyncio.sleep(1))
        beside += pages
    endings, _ = await abuse
    figures = await stopwatch.stop()
    await honest
    unexpected = (endings + beside).keys() - abusers.EXPECTED - set(outings.EVENTS)
    faults = [f"{(endings + beside)[it]} x {it}" for it in unexpected]
    result = {"case": name, "count": count, "endings": endings, "beside": beside}
    return {**result, **{key: figures[key] for key in SHOWN}, "faults": faults}


async def go_out(port: int, happened: Counter[str], cut_at: str = "", *, come_back: bool = False) -> None:
    """Two new guests make an outing. At the event `cut_at` their lines are cut, and they may come back to part."""

    async def follow(activity: Callable[..., outings.Steps], until: str = "") -> None:
        if not await outings.follow(activity(*(it.player for it in wires)), happened, until):
            print("Stuck, after being told:", *(it.player.notices[-3:] for it in wires), file=sys.stderr)

    wires = [await outings.join(port, Hello()) for _ in range(2)]
    await follow(outings.outing, until=cut_at)
    for wire in wires:
        wire.transport.abort()
    if come_back:
        for at, earlier in enumerate(wires):
            wires[at] = await outings.join(port, Hello(mode="resume", token=earlier.player.token))
            wires[at].player.lines = earlier.player.lines
        await follow(outings.part)
        for wire in wires:
            wire.transport.close()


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
    began, refusals, happened, cuts = loop.time(), 0, Counter[str](), Counter[str]()
    plans = cycle([(event, come_back) for come_back in (False, True) for event in outings.EVENTS])

    async def keep_going_out() -> None:
        await asyncio.sleep(random.uniform(0, 5))
        while loop.time() < began + seconds:
            cut_at, come_back = next(plans)
            await go_out(server.port, happened, cut_at, come_back=come_back)
            cuts[cut_at] += 1
            await asyncio.sleep(1)

    pairs = asyncio.gather(*(keep_going_out() for _ in range(SOAK_PAIRS)))
    for sample in range(1, SOAK_SAMPLES + 1):
        while loop.time() < began + seconds * sample / SOAK_SAMPLES:
            refused, _ = await asyncio.gather(take_a_turn(crowd, turns), asyncio.sleep(1 / SOAK_TURNS_PER_SECOND))
            turns, refusals = turns + 1, refusals + refused
        readings.append(await asyncio.to_thread(server.read_metrics))
    figures, quarter = await stopwatch.stop(), SOAK_SAMPLES // 4
    await pairs
    quarters = {
        name: [median(it.total(name) for it in readings[at : at + quarter]) for at in range(0, SOAK_SAMPLES, quarter)]
        for name in FLAT
    }
    faults = [f"{name} grew" for name, values in quarters.items() if values[3] - values[1] > FLAT[name]]
    faults += [f"{refusals} joins were refused"] if refusals else []
    faults += [f"never: {event}" for event in outings.EVENTS if not happened[event]]
    faults += [f"{times} x {event}" for event, times in happened.items() if event not in outings.EVENTS]
    faults += await left_behind(server, crowd)
    result = {"case": "soak", "count": turns, "outings": cuts.total(), "happened": happened, **quarters}
    return {**result, **{key: figures[key] for key in SHOWN}, "faults": faults}


async def left_behind(server: ServerProcess, crowd: Crowd) -> list[str]:
    """Once the coming and going has stopped, there should be nothing but the honest bots."""
    wanted = {"gridhold_copies": 0, "gridhold_players": len(crowd.bots), "gridhold_connections": len(crowd.bots)}
    for _ in range(EMPTYING_SECONDS):
        reading = await asyncio.to_thread(server.read_metrics)
        if not (left := [f"{it} ended at {reading.total(it):g}" for it in wanted if reading.total(it) != wanted[it]]):
            break
        await asyncio.sleep(1)
    return left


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
    return passed and " ERROR " not in server.log.read_text(encoding="utf-8", errors="replace")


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
        outings.add_features(workload.world)
        with server_process(workload.world, workload.db, Path(scratch)) as server:
            passed = run_loop(_run(options, server), sockets=options.players)
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
