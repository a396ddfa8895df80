"""One run of either system's benchmark command, and tables of what such runs gave."""

import json
import socket
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import Any

ON_TIME_TICKS_PER_SECOND = 19.5

Figures = dict[str, Any]


def gridhold(workload: str | Path, **options: object) -> Figures:
    return _run([sys.executable, "-m", "gridhold_cli", "bench", str(workload), "--json"], options)


def colyseus(workload: str, **options: object) -> Figures:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        options["port"] = probe.getsockname()[1]
    return _run(["bash", str(Path(__file__).parent / "colyseus" / "bench"), workload], options)


def medians(runs: Sequence[Figures]) -> Figures:
    numeric = [key for key in runs[0] if all(isinstance(run[key], int | float) for run in runs)]
    return {key: median(run[key] for run in runs) for key in numeric}


def table(head: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    lines = [f"| {' | '.join(map(_cell, row))} |" for row in (head, *rows)]
    return "\n".join([lines[0], "|" + "---|" * len(head), *lines[1:]])


def _cell(value: object) -> str:
    if value is None or isinstance(value, bool):
        return {None: "", True: "yes", False: "**no**"}[value]
    return f"{value:,.1f}".removesuffix(".0") if isinstance(value, int | float) else str(value)


def _run(command: list[str], options: dict[str, object]) -> Figures:
    """Shows the figures on standard error as they come. Raises CalledProcessError if there are none."""
    command += [str(part) for name, value in options.items() for part in (f"--{name}", value)]
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    if not done.stdout:
        raise subprocess.CalledProcessError(done.returncode, command)
    print(done.stdout, end="", file=sys.stderr)
    figures: Figures = json.loads(done.stdout)
    return figures
