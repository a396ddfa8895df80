"""Writes the sample of the present format: python -m tests.recording.golden

Run it when an event is added. Once a release has that format, its file is never written again.
"""

import shutil
import tempfile
from pathlib import Path

from gridhold_server.content.loader import load_world
from gridhold_server.model import inputs
from gridhold_server.model.ledger import Character, Contents
from gridhold_server.model.zone_id import ZoneId
from gridhold_server.recording import Recorder
from gridhold_server.sim.zone import Zone
from gridhold_shared.directions import Direction
from gridhold_shared.recording import FORMAT_VERSION
from gridhold_shared.recording_reader import find_recordings
from gridhold_shared.requests import Attack, Step, Turn
from tests.worlds import write_world

FILES = {
    "world.toml": 'id = "golden"',
    "monsters/adder.toml": 'brain = "hunter"\nsprite = "critter"\nhp = 500\nskills = ["nip"]',
    "skills/nip.toml": 'shape = "melee"\ndamage = 1\ncooldown = 3\npoison = { damage = 1, seconds = 20 }',
}
INPUTS = {
    1: [inputs.Join(Character(1, "Ada", 0, Contents()))],
    5: [inputs.Act(1, Step(seq=1, direction=int(Direction.SE)))],
    15: [inputs.Act(1, Turn(seq=2, direction=int(Direction.E))), inputs.Say(1, "안녕")],
    40: [inputs.Summon(1, "adder", 1)],
    80: [inputs.Act(1, Attack(seq=3))],
}


def write(folder):
    zone = Zone.create(load_world(write_world(folder / "world", FILES)), ZoneId("room", 2), 1)
    recorder = Recorder(folder / "recordings", 2**30)
    recorder.begin(zone)
    for tick in range(1, 221):
        given = INPUTS.get(tick, [])
        recorder.record(zone, given, zone.step(given))
    recorder.close()
    (path,) = find_recordings(folder / "recordings")
    return path


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(shutil.copyfile(write(Path(scratch)), Path(__file__).with_name(f"format-{FORMAT_VERSION}.ghrec")))
