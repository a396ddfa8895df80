"""How Gridhold's cost grows with players, monsters and map. Prints Markdown, and exits 1 on a miss.

python -m bench.scale [crowd] [sleepers] [tenfold] [capacity] [largest] [--seconds 20] [--rounds 3]
"""

import argparse
import re
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bench.runs import Figures, gridhold, medians, table
from gridhold_cli.bench.workloads import copy_workload

WALL_SHARE = 0.1
MIN_TICKS_PER_SECOND = 19.9
MAX_INPUT_P99_MS = 100
PLAYERS_STEP = 250

Measure = Callable[..., Figures]
Rows = list[list[object]]


def holds(figures: Figures) -> bool:
    on_time = figures["ticks_per_s"] >= MIN_TICKS_PER_SECOND and figures["input_p99_ms"] <= MAX_INPUT_P99_MS
    return on_time and not figures["dropped"]


def on_a_made_map(measure: Measure, side: int, players: int, monsters: int) -> Figures:
    """The rules of `field`, on a square map with walls strewn at random."""
    with TemporaryDirectory() as scratch:
        world, random = copy_workload("field", Path(scratch, "world"), monsters), Random(side)
        rows = ("".join(random.choices("#.", (WALL_SHARE, 1 - WALL_SHARE), k=side)) for _ in range(side))
        (world / "maps" / "field.map").unlink()
        (world / "maps" / "field.txt").write_text("\n".join(rows))
        manifest = world / "world.toml"
        manifest.write_text(re.sub(r"size = \[.*?\]", f"size = [{side}, {side}]", manifest.read_text()))
        return measure(world, players=players)


def crowd(measure: Measure) -> Rows:
    figures = measure("field", players=1500)
    return [["`field`, 1,500 players", _pace(figures), "20 ticks a second; 100 ms", holds(figures)]]


def sleepers(measure: Measure) -> Rows:
    figures = on_a_made_map(measure, 1024, 10, 50_000)
    cores, start_s = figures["cpu_cores"], figures["start_s"]
    found = f"{cores:.1%} of a core; serving after {start_s:.1f} s; {figures['rss_mb']:.0f} MB"
    return [["50,000 monsters on 1024x1024, 10 players", found, "under 10%; 10 s", cores < 0.1 and start_s <= 10]]


def tenfold(measure: Measure) -> Rows:
    small, large = on_a_made_map(measure, 128, 100, 1000), on_a_made_map(measure, 405, 1000, 10_000)
    load, rows = "100 players and 1,000 monsters on 128x128, then ten times each on 405x405", Rows()
    for key, unit in (("cpu_ms_per_tick", "ms a tick"), ("rss_mb", "MB")):
        growth = large[key] / small[key]
        found = f"{small[key]:.1f} then {large[key]:.1f} {unit}: {growth:.1f} times"
        rows.append(["the same" if rows else load, found, "at most 12 times", growth <= 12])
    return rows


def capacity(measure: Measure) -> Rows:
    found = {(name, n): measure(name, players=n) for name, n in (("field", 4000), ("live", 1500))}
    return [
        [f"`{name}`, {n:,} players", _pace(it), "20 ticks a second; 100 ms", holds(it)]
        for (name, n), it in found.items()
    ]


def largest(measure: Measure) -> Rows:
    """Adds players until the game is late. One run each, as every step takes a minute."""
    best = None
    for players in range(1000, 10_001, PLAYERS_STEP):
        try:
            figures = measure("field", players=players, rounds=1)
        except subprocess.CalledProcessError:  # overloaded, so joins were refused
            break
        if not holds(figures):
            break
        best = figures
    found = f"{best['players']:,} players: {_pace(best)}" if best else "fewer than 1,000 players"
    return [[f"the most players on `field`, in steps of {PLAYERS_STEP}", found, "20 ticks a second; 100 ms", None]]


def _pace(figures: Figures) -> str:
    pace = "{ticks_per_s:.1f} ticks a second; input p99 {input_p99_ms:.0f} ms; {cpu_cores:.0%} of a core"
    return pace.format_map(figures) + ("; sending less often" if figures["held_ticks"] else "")


def _median_of(workload: str | Path, *, rounds: int, **options: object) -> Figures:
    return medians([gridhold(workload, **options) for _ in range(rounds)])


def main() -> None:
    cases = {case.__name__: case for case in (crowd, sleepers, tenfold, capacity, largest)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cases", nargs="*", help="by default all")
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    if unknown := set(options.cases) - cases.keys():
        parser.error(f"there is no case {min(unknown)}")
    measure = partial(_median_of, rounds=options.rounds, seconds=options.seconds)
    rows = [row for name in options.cases or cases for row in cases[name](measure)]
    print(table(["load", "measured", "target", "met"], rows))
    sys.exit(any(row[-1] is False for row in rows))


if __name__ == "__main__":
    main()
