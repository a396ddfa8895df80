"""What ten times the usual stats, effects, variables, guild members and copies cost: python -m bench.tenfold [CASE...]

A whole game runs on virtual time, with SQLite in memory. Times are the process's CPU time, the store's included. An
action's is the median of its repeats, less that of as many idle ticks. Bytes are those sent to all clients.
"""

import argparse
import gc
import statistics
import tracemalloc
from collections import Counter
from functools import partial
from itertools import count, cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from typing import NamedTuple

from gridhold_server.content.loader import load_world
from gridhold_server.host.process import memory
from gridhold_server.host.settings import Settings
from gridhold_server.host.zones.copies import REVIEW_TICKS
from gridhold_server.model.zone_id import ZoneId
from gridhold_server.net.limits import MAX_COPIES, Limits
from gridhold_server.sim import checkpoint
from gridhold_server.sim.zone import Zone
from gridhold_server.testing.virtual.server import VirtualServer
from gridhold_server.testing.virtual.wires import Wire
from gridhold_shared.clock import TICKS_PER_SECOND
from gridhold_shared.directions import Direction
from gridhold_shared.requests import Attack, Chat, Command, Hello, Open, Step, Turn, Use
from tests.worlds import write_world

REPEATS = 21
IDLE_TICKS = 20 * TICKS_PER_SECOND  # in which all that is periodic happens
HERD, USUAL_COPIES = 1000, MAX_COPIES // 10
FIELD = "\n".join(["@" + "." * 39] + ["." * 40] * 39)
MANIFEST = f"""
id = "bench"
start = "town"
inherit = false
[player]
hp = 1_000_000
skills = ["poke"]
slots = ["ring"]
[zones.yard]
pvp = true
[zones.cellar]
instance = "party"
closes_after = 3600
objects = [{{ monster = "rat", at = [4, 1], size = [4, 4], count = 2 }}]
[zones.pasture]
objects = [{{ monster = "rat", at = [0, 1], size = [40, 39], count = {HERD} }}]
[stats]
"""
SCRIPTS = """
from gridhold_server import command, damage

@damage
def formula(hit):
    return hit.default + hit.attacker.stats["attack"]

@command
async def go(player, text):
    player.travel(text)

@command
async def give(player, text):
    player.give(text)

@command
async def apply(player, text):
    player.apply(text)

@command
async def shower(player, text):
    for number in range(int(text)):
        player.apply(f"effect{number}", seconds=0.05)

@command
async def cure(player, text):
    player.cure(text)

@command
async def fill(player, text):
    for holder in player, player.here, player.world:
        for number in range(int(text)):
            holder[f"variable{number}"] = number
            if number % 200 == 0:
                await player.wait(0.05)

@command
async def bump(player, text):
    {"character": player, "zone": player.here, "world": player.world}[text]["variable0"] += 1

@command
async def reward(player, text):
    player["variable1"] += 1
    player.give_gold(1)
"""


class Cost(NamedTuple):
    micros: float
    sent: float
    rows: float

    def __str__(self):
        sent = [f"{self.sent:,.0f} B"] if self.sent >= 0.5 else []
        rows = [f"{self.rows:.0f} row{'s' * (self.rows >= 1.5)}"] if self.rows >= 0.5 else []
        return ", ".join([f"{float(f'{self.micros:.2g}'):,.0f} µs", *sent, *rows])


class Client(Wire):
    """It counts what it is sent, and reads none of it."""

    def __init__(self, stage):
        super().__init__(stage.game, hear=print)
        self._traffic, self._seqs = stage.traffic, count(1)

    def hold(self, framed):
        self._traffic["bytes"] += len(framed)

    def act(self, intent, **fields):
        self.session.receive(intent(seq=next(self._seqs), **fields))

    def command(self, text):
        self.session.receive(Command(text=text))

    @property
    def zone(self):
        return self.session.presence.zone.zone

    @property
    def player(self):
        return self.zone.players[self.session.presence.id]


class Stage:
    def __init__(self, folder, *, stats=1, effects=1):
        files = {f"maps/{name}.txt": FIELD for name in ("town", "yard", "pasture")}
        files |= {"maps/room.txt": None, "maps/cellar.txt": "\n".join(["@" + "." * 9] + ["." * 10] * 5)}
        files["world.toml"] = MANIFEST + "".join(f"stat{number} = {number}\n" for number in range(stats))
        files["scripts/bench.py"] = SCRIPTS
        files["monsters/rat.toml"] = 'brain = "wanderer"\nsprite = "critter"'
        files["skills/poke.toml"] = "damage = 1\nwindup = 0\ncooldown = 0.05"
        files["items/ring.toml"] = 'slot = "ring"\nstats = { stat0 = 1 }'
        files |= {
            f"effects/effect{it}.toml": "seconds = 3600\nheal = 1\nstats = { stat0 = 1 }" for it in range(effects)
        }
        self._ticks, self.traffic = 0, Counter()
        self.server = VirtualServer("bench", lambda: 1e9 + self._ticks / TICKS_PER_SECOND)
        limits = Limits(max_copies=MAX_COPIES + REPEATS)
        self.server.boot(load_world(write_world(folder, files)), Settings(seed=1, limits=limits))
        self.game, self.store = self.server.game, self.server.store
        with self.store.database.read() as connection:
            self._sqlite = connection.connection.driver_connection

    def run(self, ticks=1):
        for _ in range(ticks):
            self._ticks += 1
            self.server.tick()

    def register(self, name):
        account, token = self.store.accounts.register(name, password_hash="")
        return account.id, token

    def log_in(self, token):
        client = Client(self)
        client.session.receive(Hello(mode="resume", token=token))
        return client

    def admin(self, name, zone="yard"):
        """As an admin's commands are not throttled."""
        character, token = self.register(name)
        self.store.accounts.set_admin(character, True)
        client = self.log_in(token)
        self.run(3)
        client.command(f"go {zone}")
        self.run(4)
        assert client.zone.id.map == zone
        return client

    def once(self, action, ticks):
        sent, rows, began = self.traffic["bytes"], self._sqlite.total_changes, process_time()
        action()
        self.run(ticks)
        return Cost((process_time() - began) * 1e6, self.traffic["bytes"] - sent, self._sqlite.total_changes - rows)

    def idle(self, ticks=IDLE_TICKS):
        """The mean of a tick."""
        memory.settle()
        return Cost(*(it / ticks for it in self.once(lambda: None, ticks)))

    def costs(self, *actions, ticks=2, rest=0):
        """They take turns, so that one can undo another. Each must have done its work within `ticks`."""
        memory.settle()
        taken = [[] for _ in range(len(actions) + 1)]
        for _ in range(REPEATS):
            for action, samples in zip((*actions, lambda: None), taken, strict=True):
                self.run(rest)
                if (wait := -self.game.clock.ticks % REVIEW_TICKS) <= ticks:  # what is periodic counts as idle
                    self.run(wait)
                samples.append(self.once(action, ticks))
        *medians, idle = ([*map(statistics.median, zip(*samples, strict=True))] for samples in taken)
        assert not self.game.stats.brain_faults
        return [Cost(*(spent - anyway for spent, anyway in zip(it, idle, strict=True))) for it in medians]

    def cost(self, action, **timing):
        return self.costs(action, **timing)[0]

    def visit(self, client):
        """What logging out costs, and logging in."""
        clients = [client]
        return self.costs(
            lambda: clients[-1].session.closed(), lambda: clients.append(self.log_in(client.session.token)), ticks=3
        )

    def fill_copies(self, number):
        """Each with a player, whose clients it gives."""
        tenants = []
        for tenant in range(number):
            tenants.append(self.log_in(self.register(f"tenant{tenant}")[1]))
            self.run(2 if tenant % 50 == 0 else 0)
        self.run(3)
        for client in tenants:
            client.command("go cellar")
        self.run(REVIEW_TICKS)
        assert len(self.game.copies.open) == number
        return tenants

    def new_copy(self, client):
        """What a journey into a new copy costs, the one back, and closing that copy."""

        def close():
            next(reversed(self.game.copies.open.values())).hosted.closing = True

        return self.costs(partial(client.command, "go cellar"), partial(client.command, "go yard"), close, ticks=3)


def duel(stage):
    """Two players, of whom the first faces the second."""
    ann, bob = stage.admin("ann"), stage.admin("bob")
    ann.command("tp 5 5")
    bob.command("tp 6 5")
    stage.run(2)
    ann.act(Turn, direction=Direction.E)
    stage.run(2)
    return ann, bob


def a_hit(stage, ann, bob):
    cost = stage.cost(partial(ann.act, Attack), ticks=1, rest=1)
    assert bob.zone.is_fighting(bob.player)
    return cost


def stats(folder, number):
    stage = Stage(folder, stats=number)
    ann, bob = duel(stage)
    yield "An idle tick", stage.idle()
    yield "A hit, by a formula", a_hit(stage, ann, bob)
    ways = cycle((Direction.S, Direction.N))
    yield "A step", stage.cost(lambda: ann.act(Step, direction=next(ways)), ticks=1, rest=5)
    applying, ending = stage.costs(partial(ann.command, "apply effect0"), partial(ann.command, "cure effect0"))
    yield "An effect changes one", applying
    yield "That effect ends", ending
    ann.command("give ring")
    stage.run(2)
    yield "Wearing a ring, or taking it off", stage.cost(partial(ann.act, Use, uid=min(ann.player.bag.items)), rest=5)
    stage.run(10 * TICKS_PER_SECOND)
    yield "Logging in", stage.visit(ann)[1]
    tracemalloc.start()
    herd = Zone.create(stage.game.world, ZoneId("pasture"), seed=1)
    yield "A monster's memory", f"{tracemalloc.get_traced_memory()[0] / len(herd.objects.by_id):,.0f} B"
    tracemalloc.stop()


def effects(folder, number):
    stage = Stage(folder, effects=4 * number)
    ann, bob = duel(stage)
    yield "An idle tick, with none borne", stage.idle()
    yield "All begin in one tick, and end in the next", stage.cost(partial(ann.command, f"shower {number}"))
    for effect in range(1, number + 1):
        for client in ann, bob:
            client.command(f"apply effect{effect}")
        stage.run(1)
    assert len(bob.player.actor.effects) == number
    yield "A tick in which two bear them, with saving", stage.idle()
    yield "A hit between those two", a_hit(stage, ann, bob)
    adding, ending = stage.costs(partial(ann.command, "apply effect0"), partial(ann.command, "cure effect0"))
    yield "One more begins", adding
    yield "It ends", ending


def variables(folder, number):
    stage = Stage(folder)
    ann = stage.admin("ann")
    ann.command(f"fill {number}")
    stage.run(TICKS_PER_SECOND)
    assert len(ann.zone.shared.variables) == number
    yield "An idle tick", stage.idle()
    for holder in "character", "zone", "world":
        yield f"One of the {holder}'s changes", stage.cost(partial(ann.command, f"bump {holder}"))
    yield "A script changes one and pays gold", stage.cost(partial(ann.command, "reward"))
    yield "A portal", stage.costs(partial(ann.command, "go town"), partial(ann.command, "go yard"), ticks=3)[0]
    yield "A portal into a new copy", stage.new_copy(ann)[0]
    yield "A recording's checkpoint", stage.cost(partial(checkpoint.save, ann.zone), ticks=0)
    stage.fill_copies(USUAL_COPIES)
    yield f"A tick with {USUAL_COPIES} copies in use", stage.idle()
    yield "Those hear of one of the world's", stage.cost(partial(ann.command, "bump world"), rest=1)
    yield "Logging in", stage.visit(ann)[1]


def guild(folder, number):
    stage = Stage(folder)
    ann, bob = duel(stage)
    leader, groups = ann.player.character, stage.store.groups
    groups.found_guild(leader, "Many")
    guild_id = stage.store.society.ties(leader).groups[0].id
    for member in range(1, number):
        character, token = stage.register(f"member{member}")
        groups.join_guild(character, leader, guild_id, number)
        if member < number // 5:
            stage.log_in(token)
            stage.run(1)
    stage.run(TICKS_PER_SECOND)
    yield "An idle tick, with the periodic sync", stage.idle()
    yield "A line of its chat", stage.cost(partial(ann.session.receive, Chat(channel="guild", text="Hello")), rest=1)
    ranking = stage.costs(partial(ann.command, "guild promote member1"), partial(ann.command, "guild demote member1"))
    yield "One's rank changes", ranking[0]
    recruit = bob.session.presence
    join = partial(groups.join_guild, recruit.id, leader, guild_id, number + 1)
    joining, leaving = stage.costs(
        partial(stage.game.together.groups.change, recruit, join), partial(bob.command, "guild leave")
    )
    yield "One joins", joining
    yield "One leaves", leaving
    yield "Opening its screen", stage.cost(partial(ann.act, Open, screen="guild"), rest=3)
    logging_out, logging_in = stage.visit(ann)
    yield "Logging in", logging_in
    yield "Logging out", logging_out


def copies(folder, number):
    stage = Stage(folder)
    ann, tenants = stage.admin("ann"), stage.fill_copies(number)
    tick = stage.idle(3 * TICKS_PER_SECOND)
    yield "A tick, with a player and two monsters in each", tick
    yield "All of those hear of a world's variable", stage.cost(partial(ann.command, "bump world"), rest=1)

    def reload():
        stage.game.reload(stage.game.world)
        stage.run(1)
        while stage.game.zones.is_reloading:
            stage.run(1)

    began, reloading = stage.game.clock.ticks, stage.once(reload, 0)
    yield "A reload", reloading._replace(micros=reloading.micros - tick.micros * (stage.game.clock.ticks - began))
    for client in tenants:
        client.session.closed()
    stage.run(30 * TICKS_PER_SECOND)
    yield "An idle tick, with all empty", stage.idle()
    opening, leaving, closing = stage.new_copy(ann)
    yield "A portal into a new one", opening
    yield "A portal out of it", leaving
    yield "Closing it", closing


CASES = {
    "stats": (stats, 10, "**Stats:** {} declared"),
    "effects": (effects, 5, "**Effects:** {} borne, of four times as many kinds"),
    "variables": (variables, 100, "**Variables:** {} each of a character, a zone and the world"),
    "guild": (guild, 100, "**Guild members:** {}, a fifth of them online"),
    "copies": (copies, USUAL_COPIES, "**Copies:** {}"),
}


def measure(case, number):
    with TemporaryDirectory(prefix="gridhold-tenfold-") as scratch:
        found = dict(case(Path(scratch), number))
    gc.unfreeze()
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"of {', '.join(CASES)}; by default all")
    chosen = parser.parse_args().cases or CASES
    if unknown := set(chosen) - CASES.keys():
        parser.error(f"there is no case {min(unknown)}")
    print("| | usual | ten times |\n|---|---:|---:|")
    for case, usual, title in map(CASES.get, chosen):
        few, many = measure(case, usual), measure(case, 10 * usual)
        print(f"| {title.format(f'{usual} or {10 * usual:,}')} | | |")
        for label, cost in few.items():
            print(f"| {label} | {cost} | {many[label]} |", flush=True)


if __name__ == "__main__":
    main()
