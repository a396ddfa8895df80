"""Runs real servers on loopback under bots and faults. Prints one JSON line, and exits 1 on a violation."""

import argparse
import asyncio
import json
import secrets
import sys
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.faults import ZONES
from bench.faults.cluster import FAULTS, cluster_run
from bench.faults.crash import crash_run
from tests.postgres import running_postgres


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.faults", description=__doc__)
    parser.add_argument("run", choices=["crash", "cluster"])
    parser.add_argument("--count", type=int, default=10, help="kills or faults")
    parser.add_argument("--bots", type=int, default=8)
    parser.add_argument("--seed", type=int, default=secrets.randbits(32), help="of the faults' timing")
    options = parser.parse_args()
    if not len(ZONES) < options.bots <= 30:
        parser.error(f"--bots is {len(ZONES) + 1} to 30, which is what the rooms hold")
    if options.run == "crash":
        with TemporaryDirectory() as folder:
            report = asyncio.run(crash_run(Path(folder), options.count, options.bots, options.seed))
    else:
        with running_postgres(durable=True) as postgres:
            faults = list(islice(cycle(FAULTS), options.count))
            report = asyncio.run(cluster_run(postgres, faults, options.bots, options.seed))
    print(json.dumps({"seed": options.seed, **report}))
    sys.exit(1 if report.get("violations") else 0)


main()
