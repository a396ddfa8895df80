"""Proves that recordings re-run, and measures what recording costs.

    python -m bench.record verify [--bots 200] [--seconds 360] [--keep DIR]
    python -m bench.record cpu [--rounds 3] [--seconds 30] [--players 750] [--monsters 5000]

`verify` records bots on real sockets in a copy of the starter world, edits that world a tenth of the way through, and
has another process re-run every file. It exits 1 unless all agree, in both versions of the world.

`cpu` runs the `field` workload without and with --record, in turn. The difference is smaller than the noise of a shared
machine, so it also feeds the recorded inputs to a zone in this process, and counts the CPU time outside that zone's
steps: all of the recorder's work, in the tick and in its thread.
"""

import argparse
import asyncio
import gc
import json
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from gridhold_cli.bench.crowd import playing
from gridhold_cli.bench.measuring import Stopwatch
from gridhold_cli.bench.server_process import server_process
from gridhold_cli.bench.workloads import prepare
from gridhold_server.content.manifest import STARTER
from gridhold_server.net.event_loop import run_loop
from gridhold_server.recording import Recorder
from gridhold_server.recording.rerun import Rerun
from gridhold_server.recording.ticks import unpack_inputs
from gridhold_server.recording.worlds import TrustedWorlds
from gridhold_shared.errors import GridholdError
from gridhold_shared.recording_reader import Recording, find_recordings

GRIDHOLD = [sys.executable, "-P", "-m", "gridhold_cli"]
WARM_UP_SECONDS = 5


def verify(options, scratch):
    world, folder = shutil.copytree(STARTER, scratch / "world"), options.keep or scratch / "recordings"
    with server_process(world, f"sqlite:///{scratch / 'game.db'}", scratch, "--watch", "--record", folder) as server:
        command = ["bots", f"ws://127.0.0.1:{server.port}", f"--count={options.bots}", f"--seconds={options.seconds}"]
        with subprocess.Popen([*GRIDHOLD, *command, "--json"], stdout=subprocess.PIPE) as bots:
            time.sleep(options.seconds / 10)
            (world / "monsters/critter.toml").write_text('brain = "wanderer"\nhp = 40\nspeed = 2\nxp = 5\n')
            report = json.loads(bots.communicate()[0])
    for complaint in server.complaints():
        print(complaint, file=sys.stderr)
    agrees, figures = verify_elsewhere(folder)
    return {
        "verified": agrees and bots.returncode == 0 and figures["world_versions"] == 2,
        **figures,
        **{key: report[key] for key in ("joined", "disconnects", "steps", "kills")},
    }


def verify_elsewhere(folder):
    """Whether another process agrees with every file, and their figures."""
    began = time.perf_counter()
    checked = subprocess.run([*GRIDHOLD, "replay", folder, "--verify", "--world", folder / "worlds"], stdout=sys.stderr)
    seconds, recordings = time.perf_counter() - began, [Recording(path) for path in find_recordings(folder)]
    return checked.returncode == 0, {
        "world_versions": len({recording.header.content_hash for recording in recordings}),
        "files": len(recordings),
        "ticks": sum(1 for recording in recordings for _ in recording.ticks()),
        "megabytes": round(sum(recording.path.stat().st_size for recording in recordings) / 1e6, 1),
        "verify_s": round(seconds),
    }


def cpu(options, scratch):
    runs = {"off": [], "on": []}
    recorder_runs = []
    wanted = [("off", "on", "on", "off")[number % 4] for number in range(2 * options.rounds)]
    for _ in range(3 * len(wanted)):  # a busy machine may overload the server before everyone has joined
        mode = wanted[0]
        with TemporaryDirectory(dir=scratch) as folder:
            workload = prepare("field", options.players, options.monsters, Path(folder))
            try:
                runs[mode].append(serve(workload, Path(folder), options.seconds, recording=mode == "on"))
            except GridholdError as error:
                print(error, file=sys.stderr)
                continue
            if mode == "on":
                recorder_runs.append(record_again(Path(folder), workload.world, options.seconds))
                print(f"The recorder alone: {recorder_runs[-1]}", file=sys.stderr)
        print(f"Recording {mode}: {runs[mode][-1]['cpu_ms_per_tick']} ms a tick", file=sys.stderr)
        if not (wanted := wanted[1:]):
            break
    if not all(runs.values()):
        sys.exit("This machine is too busy for that many players.")
    ms_per_tick = {mode: [run["cpu_ms_per_tick"] for run in runs[mode]] for mode in runs}
    recorder_ms = statistics.median(run["ms_per_tick"] for run in recorder_runs)
    return {
        "cpu_ms_per_tick": ms_per_tick,
        "ticks_per_s": {mode: [run["ticks_per_s"] for run in runs[mode]] for mode in runs},
        "recorder": recorder_runs,
        "recorder_percent": round(100 * recorder_ms / statistics.median(ms_per_tick["off"]), 1),
    }


def serve(workload, scratch, seconds, *, recording):
    async def play():
        async with playing(server.port) as crowd:
            await crowd.join(workload.hellos)
            await asyncio.sleep(WARM_UP_SECONDS)
            stopwatch = await Stopwatch(server, crowd).start()
            await asyncio.sleep(seconds)
            return await stopwatch.stop()

    record = ["--record", scratch / "recordings"] if recording else []
    with server_process(workload.world, workload.db, scratch, *record) as server:
        return run_loop(play(), sockets=len(workload.hellos))


def record_again(scratch, world, seconds):
    """Over the last `seconds` of the recording, by which time everyone had joined."""
    recording = Recording(find_recordings(scratch / "recordings")[0])
    zone = Rerun(recording, TrustedWorlds([world])).zone
    ticks = [tick.inputs for tick in recording.ticks()]
    measured = ticks[-int(seconds * 20) :]
    for packed in ticks[: -len(measured)]:
        zone.step(unpack_inputs(packed))
    gc.set_threshold(50_000, 20, 20)  # as a server has it
    recorder = Recorder(scratch / "again", 2**40)
    began, others_s, longest_s = time.process_time(), 0, 0
    recorder.begin(zone)
    for packed in measured:
        step_began = time.thread_time()
        inputs = unpack_inputs(packed)
        outcome = zone.step(inputs)
        stepped = time.thread_time()
        recorder.wants_checkpoint(zone)
        recorder.record(zone, inputs, outcome)
        others_s, longest_s = others_s + stepped - step_began, max(longest_s, time.thread_time() - stepped)
    recorder.close()
    size_bytes = sum(path.stat().st_size for path in find_recordings(scratch / "again"))
    return {
        "ms_per_tick": round(1000 * (time.process_time() - began - others_s) / len(measured), 3),
        "longest_ms": round(1000 * longest_s, 1),
        "megabytes_per_minute": round(size_bytes / 1e6 / (len(measured) / 1200), 1),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    modes = parser.add_subparsers(required=True)
    for run, defaults in (
        (verify, {"bots": 200, "seconds": 360}),
        (cpu, {"rounds": 3, "seconds": 30, "players": 750, "monsters": 5000}),
    ):
        mode = modes.add_parser(run.__name__)
        mode.set_defaults(run=run)
        for name, default in defaults.items():
            mode.add_argument(f"--{name}", type=int, default=default)
    modes.choices["verify"].add_argument("--keep", type=Path, help="a new folder to leave the recordings in")
    options = parser.parse_args()
    with TemporaryDirectory(prefix="gridhold-record-") as scratch:
        figures = options.run(options, Path(scratch))
    print(json.dumps(figures))
    sys.exit(0 if figures.get("verified", True) else 1)


if __name__ == "__main__":
    main()
