"""Prints a hash of all that seeded runs show their clients. A change that only moves code leaves each line the same.

python -m bench.fingerprint
"""

import hashlib
from random import Random

from gridhold_cli.bench import workloads
from gridhold_cli.simulation.run import Run
from gridhold_server.content.loader import load_world
from gridhold_server.model.inputs import Act, Join
from gridhold_server.model.ledger import Character
from gridhold_server.recording.ticks import pack, pack_events
from gridhold_server.sim.zone import Zone
from gridhold_shared.requests import Attack, Step


class Fingerprint:
    def __init__(self):
        self._hash, self._bytes = hashlib.sha256(), 0

    def add(self, outcome):
        data = pack_events(outcome) + pack(sorted(outcome.private_events.items()))
        self._hash.update(data)
        self._bytes += len(data)

    def __str__(self):
        return f"{self._hash.hexdigest()[:16]} {self._bytes:>9,} bytes"


def brawl(world, name, players, ticks):
    """Players who step and swing at random."""
    zone, random, seen = Zone.create(world, world.zones[name].first_id, seed=1), Random(1), Fingerprint()
    seen.add(zone.step([Join(Character(number, f"p{number}")) for number in range(1, players + 1)]))
    for tick in range(1, ticks):
        acting = range(1 + tick % 4, players + 1, 4)
        intents = (Step(seq=tick, direction=random.randrange(8)) if tick % 3 else Attack(seq=tick) for _ in acting)
        seen.add(zone.step(list(map(Act, acting, intents))))
    return seen


def simulate(world, seed):
    seen, step = Fingerprint(), Zone.step

    def watched(zone, inputs):
        seen.add(outcome := step(zone, inputs))
        return outcome

    Zone.step = watched
    try:
        violation = Run(world, seed, players=6).play(seconds=40).violation
    finally:
        Zone.step = step
    return f"{seen} {violation}"


if __name__ == "__main__":
    starter = load_world()
    for name in starter.zones:
        print(f"starter {name:<8}", brawl(starter, name, 30, 1500))
    field = load_world(workloads.WORLDS / "field")
    print("field           ", brawl(field, field.start_zone, 200, 300))
    for seed in range(1, 5):
        print(f"simulate {seed:<7}", simulate(starter, seed))
