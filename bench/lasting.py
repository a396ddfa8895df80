"""What rankings and idle schedules cost: python -m bench.lasting [--characters 100000]

It exits 1 if the median of a ranking is 50 ms or more.
"""

import argparse
import statistics
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import text

from gridhold_server.recording import Recorder
from gridhold_server.store import open_store
from gridhold_server.store.location import file_url
from gridhold_server.testing import Playtest
from tests.postgres import running_postgres
from tests.worlds import write_world

LIMIT_MS = 50
CALLS = 20  # enough for the driver to prepare the statement, and for PostgreSQL to settle on a plan
# Each variable's value and who has it, in SQL.
VARIABLES = {"spread": ("id * 7919 % 100003", "true"), "tied": ("1 + id / 99990", "true"), "rare": ("id", "id < 4")}
IDLE_ZONES, IDLE_TICKS, MONSTERS = 10, 12_000, 1000
FIELD = "\n".join(["@" + "." * 99] + ["." * 100] * 99)
SPAWN = f'[[zones.zone{{number}}.objects]]\nmonster = "critter"\nat = [0, 1]\nsize = [100, 99]\ncount = {MONSTERS}\n'
BELL = '@every({when}, zone="zone{number}")\nasync def bell{number}(here):\n    here["rung"] += 1\n'


def rankings(url, characters):
    """The slowest median, in ms. Nothing is analysed first, as after an upgrade or a restore."""
    ids = f"WITH RECURSIVE ids(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids WHERE id < {characters})"
    with open_store(url, world_id="bench", serving=True) as store:
        with store.database.write() as connection:
            store.database.be_patient(connection)
            for values in [
                "accounts (id, name, name_key, kind, admin, muted, banned, seen_at) "
                f"{ids} SELECT id, 'Guest' || id, 'guest' || id, 'guest', false, false, id % 100 = 0, 0 FROM ids",
                *(
                    f"variables SELECT id, '', 'bag', '{name}', {value}, NULL FROM accounts WHERE {who}"
                    for name, (value, who) in VARIABLES.items()
                ),
            ]:
                connection.execute(text(f"INSERT INTO {values}"))
        medians = [time_ranking(store, name, "") for name in (*VARIABLES, "absent")]
        if store.shared:
            with store.database.write() as connection:
                connection.execute(text("ANALYZE"))
            medians += [time_ranking(store, name, ", analysed") for name in (*VARIABLES, "absent")]
    return max(medians)


def time_ranking(store, name, note):
    times = []
    for _ in range(CALLS):
        began = time.perf_counter()
        found = store.lasting.top(name, 100)
        times.append((time.perf_counter() - began) * 1000)
    label, median = f"{store.database.engine.name}{note}: {name}", statistics.median(times)
    print(f"{label:32} {len(found):3} rows   median {median:6.1f} ms   worst {max(times):6.1f} ms")
    return median


def idle(folder, when):
    """A whole game with only sleeping monsters in it, on virtual time."""
    files = {f"maps/zone{number}.txt": FIELD for number in range(IDLE_ZONES)}
    bells = "".join(BELL.format(when=when, number=number) for number in range(IDLE_ZONES) if when)
    spawns = "".join(SPAWN.format(number=number) for number in range(IDLE_ZONES))
    files |= {"world.toml": 'id = "bench"\nstart = "zone0"\n' + spawns, "maps/room.txt": None}
    files |= {"scripts/bells.py": "from gridhold_server import every\n" + bells}
    game, recorder = Playtest(write_world(folder / "world", files)), Recorder(folder / "recordings", 2**30)
    game.server.game.instruments.observers.append(recorder)
    for hosted in game.server.game.zones.hosted.values():
        recorder.begin(hosted.zone)
    began = time.process_time()
    game.run(ticks=IDLE_TICKS)
    recorder.close()
    micros = (time.process_time() - began) / IDLE_TICKS * 1e6
    rung = sum(scene.here["rung"] for scene in game.scenes.values())
    recorded = sum(path.stat().st_size for path in (folder / "recordings").rglob("*.ghrec"))
    print(
        f"{IDLE_ZONES} idle zones, {when or 'no schedule':12} {micros:5.0f} µs a tick   {rung} runs   {recorded} bytes"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--characters", type=int, default=100_000)
    characters = parser.parse_args().characters
    with TemporaryDirectory(prefix="gridhold-lasting-") as scratch, running_postgres() as postgres:
        urls = file_url(Path(scratch, "game.db")), postgres.new_database()
        slowest = max(rankings(url, characters) for url in urls)
        for number, when in enumerate(("", 'day="23:00"', "minutes=1")):
            idle(Path(scratch, str(number)), when)
    sys.exit(slowest >= LIMIT_MS)


if __name__ == "__main__":
    main()
