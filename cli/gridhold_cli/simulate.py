"""`gridhold simulate`."""

import gc
import json
import logging
import os
import sys
from collections import Counter
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gridhold_shared.clock import TICKS_PER_SECOND
from gridhold_shared.text import printable

if TYPE_CHECKING:
    from gridhold_cli.simulation.run import Result
    from gridhold_server.model.world import World

SHOWN_VIOLATIONS = 10


def simulate(
    world: Annotated[Path | None, typer.Argument(help="A world folder. By default the starter world.")] = None,
    seeds: Annotated[int, typer.Option(min=1, help="How many runs.")] = 10,
    first_seed: Annotated[int, typer.Option(min=0, help="The seed of the first run; the rest count up.")] = 1,
    seconds: Annotated[int, typer.Option(min=1, help="Game time in each run.")] = 60,
    players: Annotated[int, typer.Option(min=1, max=200, help="Random players in each run.")] = 4,
    jobs: Annotated[int, typer.Option(min=1, help="Runs at once.", show_default="one per core")] = os.cpu_count() or 1,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as one JSON line.")] = False,
) -> None:
    """Play a world at random, with faults, on virtual time. Exits 1 if any invariant is violated."""
    _load(world)  # so that a broken world is reported once
    results = []
    for result in _run_all(world, range(first_seed, first_seed + seeds), seconds, players, min(jobs, seeds)):
        results.append(result)
        if sys.stderr.isatty():
            print(f"{len(results)}/{seeds} seeds", end="\r", file=sys.stderr)
    failed = [result for result in results if result.violation]
    ticks, happened = sum(it.ticks for it in results), sum((it.happened for it in results), Counter[str]())
    named = f' "{world}"' if world else ""
    again = f"gridhold simulate{named} --seconds {seconds} --players {players}"
    reports = [
        f"seed {it.seed}, after {it.ticks / TICKS_PER_SECOND:g} s: {printable(it.violation)}\n"
        f"    to repeat it: {again} --seeds 1 --first-seed {it.seed}"
        for it in failed[:SHOWN_VIOLATIONS]
    ]
    for report in reports:
        print(report, file=sys.stderr if as_json else sys.stdout)
    if as_json:
        failed_seeds = [result.seed for result in failed]
        print(json.dumps({"seeds": seeds, "ticks": ticks, "violations": len(failed), "failed_seeds": failed_seeds}))
    else:
        print(", ".join(f"{what.replace('_', ' ')} {count:,}" for what, count in sorted(happened.items())))
        print(f"Seeds: {seeds}. Game minutes: {ticks / TICKS_PER_SECOND / 60:,.0f}. Violations: {len(failed)}.")
    raise typer.Exit(1 if failed else 0)


def _run_all(world: Path | None, seeds: range, seconds: int, players: int, jobs: int) -> Iterator["Result"]:
    from multiprocessing import get_context

    run = partial(_run, world, seconds, players)
    if jobs == 1:
        yield from map(run, seeds)
    else:
        with get_context("spawn").Pool(jobs) as pool:
            yield from pool.imap(run, seeds)


def _run(world: Path | None, seconds: int, players: int, seed: int) -> "Result":
    from contextlib import redirect_stdout

    from gridhold_cli.simulation.run import Run

    logging.getLogger("gridhold").setLevel(logging.CRITICAL)  # outages are the point here, not news
    loaded = _load(world)
    _settle()
    gc.collect()  # the last run, which is all cycles
    with redirect_stdout(sys.stderr):  # a print() in a brain must not spoil the JSON
        return Run(loaded, seed, players).play(seconds)


@cache
def _settle() -> None:
    from gridhold_server.host.process import memory

    memory.settle()


@cache
def _load(world: Path | None) -> "World":
    from gridhold_server.content.loader import load_world

    return load_world(world)
