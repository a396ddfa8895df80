"""Proves that a recording with everything in it re-runs.

    python -m bench.record_live [--players 750] [--monsters 5000] [--seconds 60] [--keep DIR]

It records `live`, with a schedule and a dungeon added, while two more players trade and fight in a copy of the dungeon.
It exits 1 unless another process agrees with every file, and all three are found in the files.
"""

import argparse
import asyncio
import json
import os
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import outings
from bench.record import verify_elsewhere
from gridhold_cli.bench.crowd import playing
from gridhold_cli.bench.live import Looter, with_tls
from gridhold_cli.bench.server_process import server_process
from gridhold_cli.bench.workloads import prepare
from gridhold_server.model.ledger import GoldMoved, VariableAdded, VariableSet
from gridhold_server.net.event_loop import run_loop
from gridhold_server.recording.rerun import Rerun
from gridhold_server.recording.ticks import unpack_inputs
from gridhold_server.recording.worlds import TrustedWorlds
from gridhold_shared.recording_reader import Recording, find_recordings


def live(options, scratch):
    workload, happened = prepare("live", options.players + 2, options.monsters, scratch), Counter()
    outings.add_features(workload.world)
    folder, (tls, serving) = options.keep or scratch / "recordings", with_tls(scratch)

    async def play():
        async with playing(server.port) as crowd:
            await crowd.join(workload.hellos[2:], Looter, tls)
            wires = [await outings.join(server.port, hello, tls) for hello in workload.hellos[:2]]
            activities = [outings.part, outings.form_party, outings.go_to_the_inn, outings.trade]
            activities += [outings.delve, outings.go_to_the_inn]
            steps = (step for activity in activities for step in activity(*(it.player for it in wires)))
            await asyncio.gather(outings.follow(steps, happened), asyncio.sleep(options.seconds))
            for wire in wires:
                wire.transport.abort()
            return crowd.drops.total()

    os.environ["PYTHONHASHSEED"] = "1"
    with server_process(workload.world, workload.db, scratch, "--record", folder, *serving) as server:
        dropped = run_loop(play(), sockets=len(workload.hellos))
    for complaint in server.complaints() + [it for it in happened if it not in outings.EVENTS]:
        print(complaint, file=sys.stderr)
    os.environ["PYTHONHASHSEED"] = "2"
    agrees, figures = verify_elsewhere(folder)
    found = contents(folder)
    return {"verified": agrees and all(found.values()) and not dropped, **figures, **found, "dropped": dropped}


def contents(folder):
    """What happens when the files are run again, which owes nothing to what the bots saw."""
    found = dict.fromkeys(("most_players", "schedule_runs", "trades", "party_in_a_copy", "kills_in_a_copy"), 0)
    worlds, zones = TrustedWorlds([folder / "worlds"]), {}
    for recording in map(Recording, find_recordings(folder)):
        name = recording.header.scene.zone_id
        zone = zones[name] = Rerun(recording, worlds).zone if recording.checkpoint() else zones[name]
        kills = zone.counters.kills
        for tick in recording.ticks():
            for change in zone.step(unpack_inputs(tick.inputs)).changes:
                if isinstance(change, VariableSet | VariableAdded):
                    found["schedule_runs"] += change.name == "bells"
                elif isinstance(change, GoldMoved) and change.source and change.destination:
                    found["trades"] += len({change.source.character, change.destination.character} - {0}) == 2
            found["most_players"] = max(found["most_players"], len(zone.players))
            if zone.id.copy:
                sizes = Counter(player.party for player in zone.players.values() if player.party).values()
                found["party_in_a_copy"] = max([found["party_in_a_copy"], *(it for it in sizes if it > 1)])
        found["kills_in_a_copy"] += zone.counters.kills - kills if zone.id.copy else 0
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name, default in {"players": 750, "monsters": 5000, "seconds": 60}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--keep", type=Path, help="a new folder to leave the recordings in")
    with TemporaryDirectory(prefix="gridhold-record-") as scratch:
        figures = live(parser.parse_args(), Path(scratch))
    print(json.dumps(figures))
    sys.exit(not figures["verified"])


if __name__ == "__main__":
    main()
