"""Gridhold against Colyseus, and `live` against `field`, in alternation. Prints medians, and exits 1 on a miss.

python -m bench.compare [field] [small] [plaza] [live] [--seconds 17] [--rounds 3] [--json FILE]

`small` is `field` with 100 players. The peer needs bash and npm, and installs its packages into ~/.cache on first use.
"""

import argparse
import json
import sys
from pathlib import Path
from typing import NamedTuple

from bench.runs import ON_TIME_TICKS_PER_SECOND, Figures, colyseus, gridhold, medians, table

SECONDS = 17  # on `plaza` the monsters die and return in waves, 5.7 s apart, so part of one would skew the kills


class Side(NamedTuple):
    system: str
    workload: str
    players: int

    def __str__(self) -> str:
        return f"{self.system} on `{self.workload}`, {self.players} players"


class Case(NamedTuple):
    """The bounds are on our figure divided by theirs."""

    ours: Side
    theirs: Side
    most: dict[str, float]
    least: dict[str, float]


def _against_the_peer(workload: str, players: int, least: dict[str, float], **most: float) -> Case:
    return Case(Side("Gridhold", workload, players), Side("Colyseus", workload, players), most, least)


_WORK = {"player_steps_s": 0.85, "monster_steps_s": 0.85, "kills_s": 0.85}
_FIGHTS = _WORK | {"monster_attacks_s": 0.7}
CASES = {
    "field": _against_the_peer("field", 750, _FIGHTS, cpu_ms_per_tick=0.33, bytes_per_client_s=0.75, rss_mb=0.6),
    "live": Case(Side("Gridhold", "live", 750), Side("Gridhold", "field", 750), {"cpu_ms_per_tick": 1.8}, _FIGHTS),
    "small": _against_the_peer("field", 100, _FIGHTS, cpu_ms_per_tick=1.2),
    "plaza": _against_the_peer("plaza", 500, _WORK, cpu_ms_per_tick=0.45, bytes_per_client_s=0.9, rss_mb=0.6),
}
TITLES = {
    "cpu_ms_per_tick": "CPU per tick, ms",
    "bytes_per_client_s": "bytes per client per second",
    "rss_mb": "memory, MB",
    "ticks_per_s": "ticks per second",
    "tick_p99_ms": "tick p99, ms",
    "player_steps_s": "player steps per second",
    "monster_steps_s": "monster steps per second",
    "monster_attacks_s": "monster attacks per second",
    "kills_s": "kills per second",
}


def measure(side: Side, earlier: list[Figures], seconds: float) -> Figures:
    if side.system == "Gridhold":
        return gridhold(side.workload, players=side.players, seconds=seconds)
    # The first round finds the cheaper of the peer's two ways to use views.
    views = earlier[0]["views"] if earlier else "both"
    return colyseus(side.workload, players=side.players, seconds=seconds, views=views)


def counted(runs: list[Figures]) -> list[Figures]:
    """A server that sent less often, or lost bots, did less than it was asked to."""
    return [run for run in runs if not (run.get("held_ticks") or run.get("dropped"))]


def rows(name: str, runs: dict[Side, list[Figures]]) -> list[list[object]]:
    case = CASES[name]
    our_runs, their_runs = counted(runs[case.ours]), counted(runs[case.theirs])
    made, enough = len(runs[case.ours]), min(len(our_runs), len(their_runs)) * 2 > len(runs[case.ours])
    found: list[list[object]] = [
        [name, "runs that count", len(our_runs), len(their_runs), "", f"most of {made}", enough]
    ]
    if not (our_runs and their_runs):
        return found
    ours, theirs = medians(our_runs), medians(their_runs)
    for key, title in TITLES.items():
        most, least = case.most.get(key), case.least.get(key)
        met = ours[key] <= most * theirs[key] if most else ours[key] >= least * theirs[key] if least else None
        bound = f"at most {most}" if most else f"at least {least}" if least else ""
        ratio = f"{ours[key] / theirs[key]:.2f}" if theirs[key] else ""
        found.append([name, title, ours[key], theirs[key], ratio, bound, met])
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cases", nargs="*", help="by default all")
    parser.add_argument("--seconds", type=float, default=SECONDS)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--json", type=Path, help="keep every run's figures in this file")
    options = parser.parse_args()
    if unknown := set(options.cases) - CASES.keys():
        parser.error(f"there is no case {min(unknown)}")
    names = options.cases or list(CASES)
    runs: dict[Side, list[Figures]] = {side: [] for name in names for side in (CASES[name].ours, CASES[name].theirs)}
    for _ in range(options.rounds):
        for side, earlier in runs.items():  # `field` and `live` share one side
            earlier.append(measure(side, earlier, options.seconds))
            if options.json:
                options.json.write_text(json.dumps({str(side): it for side, it in runs.items()}, indent=1) + "\n")
    found = [row for name in names for row in rows(name, runs)]
    print(table(["case", "figure", "Gridhold", "against", "ratio", "bound", "met"], found))
    for side, figures in runs.items():
        if medians(figures)["ticks_per_s"] < ON_TIME_TICKS_PER_SECOND:
            print(f"{side} ran slow, which skews the ratios. Is the machine idle?", file=sys.stderr)
    sys.exit(any(row[-1] is False for row in found))


if __name__ == "__main__":
    main()
