"""Gridhold against Colyseus on both workloads, in alternation. Prints medians as Markdown, and exits 1 on a miss.

python -m bench.compare [--seconds 20] [--rounds 3] [--json FILE]

The peer needs bash and npm, and installs its packages into ~/.cache on first use.
"""

import argparse
import json
import sys
from pathlib import Path

from bench.runs import ON_TIME_TICKS_PER_SECOND, Figures, colyseus, gridhold, medians, table

# The bounds on Gridhold's figure divided by the peer's
TARGETS = {
    "field": {"cpu_ms_per_tick": 0.5, "bytes_per_client_s": 0.75, "rss_mb": 0.6},
    "plaza": {"cpu_ms_per_tick": 0.7, "bytes_per_client_s": 0.9, "rss_mb": 0.6},
}
_WORK = {"player_steps_s": 0.85, "monster_steps_s": 0.85, "kills_s": 0.85}
CONDITIONS = {"field": _WORK | {"monster_attacks_s": 0.7}, "plaza": _WORK}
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


def rows(workload: str, ours: Figures, theirs: Figures) -> list[list[object]]:
    found: list[list[object]] = []
    for key, title in TITLES.items():
        most, least = TARGETS[workload].get(key), CONDITIONS[workload].get(key)
        met = ours[key] <= most * theirs[key] if most else ours[key] >= least * theirs[key] if least else None
        bound = f"at most {most}" if most else f"at least {least}" if least else ""
        ratio = f"{ours[key] / theirs[key]:.2f}" if theirs[key] else ""
        found.append([f"`{workload}`", title, ours[key], theirs[key], ratio, bound, met])
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--workload", choices=list(TARGETS), help="by default both")
    parser.add_argument("--json", type=Path, help="keep every run's figures in this file")
    options = parser.parse_args()
    runs, found = {}, []
    for workload in [options.workload] if options.workload else TARGETS:
        ours, theirs = [], []
        for _ in range(options.rounds):
            ours.append(gridhold(workload, seconds=options.seconds))
            theirs.append(colyseus(workload, seconds=options.seconds))
        runs[workload] = {"Gridhold": ours, "Colyseus": theirs}
        found += rows(workload, medians(ours), medians(theirs))
    if options.json:
        options.json.write_text(json.dumps(runs, indent=1) + "\n")
    print(table(["workload", "figure", "Gridhold", "Colyseus", "ratio", "bound", "met"], found))
    for workload, systems in runs.items():
        for system, figures in systems.items():
            if medians(figures)["ticks_per_s"] < ON_TIME_TICKS_PER_SECOND:
                print(f"{system} ran slow on {workload}, which skews the ratios. Is the machine idle?", file=sys.stderr)
    sys.exit(any(row[-1] is False for row in found))


if __name__ == "__main__":
    main()
