"""Runs real servers on loopback under bots and faults. Prints one JSON line, and exits 1 on a violation."""

import argparse
import asyncio
import json
import secrets
import signal
import sys
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.faults import ZONES
from bench.faults.cluster import FAULTS, cluster_run
from bench.faults.cost import cost_run
from bench.faults.crash import crash_run
from bench.faults.handover import handover_run
from gridhold_server.store.location import file_url
from tests.postgres import running_postgres

MAX_TRADERS = 30  # which the rooms hold


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench.faults", description=__doc__)
    runs = parser.add_subparsers(dest="run", required=True)
    crash = runs.add_parser("crash", help="kill one server on SQLite")
    cluster = runs.add_parser("cluster", help="kill and pause four servers, and restart their PostgreSQL")
    handover = runs.add_parser("handover", help="time portals and takeovers")
    for run in crash, cluster, handover:
        run.add_argument("--count", type=int, default=5, help="of faults")
        run.add_argument("--seed", type=int, default=secrets.randbits(32), help="of their timing")
    for run in crash, cluster:
        run.add_argument("--bots", type=int, default=8, choices=range(len(ZONES) + 1, MAX_TRADERS + 1), metavar="N")
    crash.add_argument("--split-trades", action="store_true", help="plant a fault, which must be found")
    cost = runs.add_parser("cost", help="measure what logged-in bots ask of the database")
    cost.add_argument("database", choices=["sqlite", "postgres"])
    cost.add_argument("--bots", type=int, default=100)
    cost.add_argument("--seconds", type=float, default=30)
    return parser.parse_args()


def run(options: argparse.Namespace, folder: Path) -> dict[str, object]:
    if options.run == "crash":
        return asyncio.run(crash_run(folder, options.count, options.bots, options.seed, split=options.split_trades))
    if options.run == "cost" and options.database == "sqlite":
        return asyncio.run(cost_run(file_url(folder / "game.db"), options.bots, options.seconds))
    with running_postgres(durable=True) as postgres:
        if options.run == "cost":
            return asyncio.run(cost_run(postgres.new_database(), options.bots, options.seconds))
        if options.run == "handover":
            return asyncio.run(handover_run(postgres, options.count, options.seed))
        faults = list(islice(cycle(FAULTS), options.count))
        return asyncio.run(cluster_run(postgres, faults, options.bots, options.seed))


def main() -> None:
    options = parse_arguments()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are ended too
    with TemporaryDirectory() as folder:
        report = run(options, Path(folder))
    print(json.dumps({"options": vars(options), **report}))
    sys.exit(1 if report.get("violations") else 0)


main()
