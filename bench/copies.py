"""What copies of the starter's dungeon cost: python -m bench.copies [--copies 500]

Times are the process's own CPU time. It exits 1 if the 99th percentile of opening a copy is 5 ms or more, or if the
copies, each with a player in it, take 150 MB or more for every 500.
"""

import argparse
import statistics
import sys
import time
from functools import partial

import psutil

from gridhold_server.content.loader import load_world
from gridhold_server.host.process import memory
from gridhold_server.host.sessions.session import Presence
from gridhold_server.host.settings import Settings
from gridhold_server.host.zones.copies import Traveller
from gridhold_server.model.inputs import Join
from gridhold_server.model.ledger import Character, Whereabouts
from gridhold_server.net.limits import Limits
from gridhold_server.testing.virtual.server import VirtualServer
from gridhold_shared.clock import TICKS_PER_SECOND

ZONE, NAVE = "chapel", (23, 33)  # from where all monsters but the boss are in view, and so awake
LIMIT_MS, LIMIT_MB = 5, 150


def cpu_ms(action):
    began = time.process_time()
    action()
    return (time.process_time() - began) * 1000


def resident_mb():
    return psutil.Process().memory_info().rss / 10**6


def measure(count):
    """Whether it is within the limits."""
    ticks = 0
    server = VirtualServer("starter", lambda: 1e9 + ticks / TICKS_PER_SECOND)
    server.boot(load_world(), Settings(seed=1, limits=Limits(max_copies=count)))
    game = server.game
    characters = [server.store.accounts.register(f"player{number}", password_hash="")[0] for number in range(count)]
    server.tick()
    memory.settle()
    before = resident_mb()

    def tick_ms():
        """Without the store's thread."""
        nonlocal ticks
        ticks += 1
        spent = cpu_ms(game.tick)
        server.worker.tick()
        return spent

    opening = [cpu_ms(partial(game.copies.book, Traveller(it.id, 0), ZONE)) for it in characters]
    slow = statistics.quantiles(opening, n=100)[-1]
    print(f"Opening one of {len(game.copies.open)}: median {statistics.median(opening):.2f} ms, p99 {slow:.2f} ms")
    tick = statistics.mean(tick_ms() for _ in range(2 * TICKS_PER_SECOND))
    print(f"Empty: {resident_mb() - before:.0f} MB, and {tick:.2f} ms a tick")

    for account, copy in zip(characters, game.copies.open.values(), strict=True):
        presence = game.presences.by_id[account.id] = Presence(account)
        presence.zone = copy.hosted
        copy.hosted.inputs.append(
            Join(Character(account.id, account.name, whereabouts=Whereabouts(ZONE, *NAVE, 100, 0)))
        )
    tick_ms()
    tick = statistics.mean(tick_ms() for _ in range(4 * TICKS_PER_SECOND))
    awake, used = sum(it.hosted.zone.brains.awake for it in game.copies.open.values()), resident_mb() - before
    print(f"With a player standing in each, and {awake} monsters awake: {used:.0f} MB, and {tick:.2f} ms a tick")

    game.reload(game.world)
    ticks_ms = [tick_ms()]
    while game.zones.is_reloading:
        ticks_ms.append(tick_ms())
    print(f"A reload: {len(ticks_ms)} ticks, median {statistics.median(ticks_ms):.0f} ms, most {max(ticks_ms):.0f} ms")
    sweeper = memory.Sweeper()
    sweeper.tick(count, has_new_garbage=True)
    print(f"The longest tick in the next 4 s: {max(tick_ms() for _ in range(4 * TICKS_PER_SECOND)):.0f} ms")
    grown = resident_mb() - before - used
    print(f"The collection that is put off: {cpu_ms(memory.sweep):.0f} ms, with {grown:.0f} MB more held until then")
    return slow < LIMIT_MS and used < LIMIT_MB * count / 500


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--copies", type=int, default=500)
    sys.exit(not measure(parser.parse_args().copies))
