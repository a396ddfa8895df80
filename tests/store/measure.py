"""Times the store on both databases, with real syncs to disk: python -m tests.store.measure"""

import itertools
import json
import statistics
import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path

from sqlalchemy import text

from gridhold_server.model.ledger import (
    Condition,
    Entry,
    GoldMoved,
    Item,
    ItemMoved,
    Located,
    Whereabouts,
    XpGained,
    bag_of,
)
from gridhold_server.store import hash_password, open_store, renaming, rows, schema
from gridhold_server.store.census import Census
from gridhold_server.store.database import Database
from gridhold_server.store.location import file_url, parse_url
from tests.postgres import running_postgres

PLAYERS = 1500
OLD_CHARACTERS = 100_000


def report(label, call, times):
    """Prints the time on the wall, and this process's share of it, for which the tick may have to wait."""
    walls, cpu_before = [], time.process_time()
    for _ in range(times):
        start = time.perf_counter()
        call()
        walls.append((time.perf_counter() - start) * 1000)
    cpu_ms = (time.process_time() - cpu_before) * 1000 / times
    print(f"{label:28} median {statistics.median(walls):7.2f} ms   worst {max(walls):7.2f} ms   CPU {cpu_ms:6.2f} ms")


def measure(url):
    with open_store(url, world_id="measure", serving=True) as store:
        print(store.description)
        store.leases.join("", "")
        store.leases.renew(["town"], {}, False)
        players, numbers = [], itertools.count(1)
        report("create a guest", lambda: players.append(store.accounts.create_guest("")[0].id), PLAYERS)
        turns = itertools.cycle(players)

        def commit(changes):
            store.ledger.commit(next(numbers), [Entry("town", tuple(changes))])

        def reward():
            player = next(turns)
            return (
                ItemMoved(Item(next(numbers), "sword"), None, bag_of(player)),
                GoldMoved(3, None, bag_of(player)),
                XpGained(player, 5),
            )

        def locate_all():
            x = next(numbers)
            commit(Located(player, Whereabouts("town", x, 1, 50, 10)) for player in players)

        report("commit 1 reward", lambda: commit(reward()), 300)
        report("commit 100 rewards", lambda: commit(change for _ in range(100) for change in reward()), 50)
        report(f"commit {PLAYERS} positions", locate_all, 30)
        report("load a character", lambda: store.ledger.load(next(turns)), 300)
        report("renew leases", lambda: store.leases.renew(["town"], {}, False), 100)
        report("poll for bulletins", store.bulletins.poll, 300)


def measure_upgrade(url):
    """From the first format, with five items and five variables for each character."""
    variables = json.dumps({"met": True, "wolves": 3, "kills": 40, "skill:mend": 2, "goal:cave": "Find the hermit"})
    ids = f"WITH RECURSIVE ids(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids WHERE id < {OLD_CHARACTERS})"
    with closing(Database(parse_url(url), time.time)) as database, database.write() as connection:
        database.be_patient(connection)
        schema.create_tables(connection, "0001")
        for values in [
            "world VALUES ('measure')",
            "counters VALUES ('bulletin', 0)",
            "accounts (id, name, name_key, kind, admin, muted, banned, seen_at) "
            f"{ids} SELECT id, 'Guest' || id, 'guest' || id, 'guest', false, false, false, 0 FROM ids",
            "characters SELECT id, 100, 0, :variables, 'town', 1, 1, 50, 10, 0 FROM accounts",
            *(f"items SELECT id * 5 + {n}, 'sword', id, false, NULL, NULL, NULL FROM accounts" for n in range(5)),
        ]:
            connection.execute(text(f"INSERT INTO {values}"), {"variables": variables})
    report(f"upgrade {OLD_CHARACTERS} characters", lambda: open_store(url, world_id="measure", serving=True).close(), 1)
    measure_renames(url)


def measure_renames(url):
    """In the upgraded game, where every character also gets hotkeys and a cooldown."""
    bar, condition = json.dumps("skill:mend\nitem:sword"), rows.from_condition(Condition({"mend": 100}))
    with open_store(url, world_id="measure", serving=True) as store:
        with store.database.write() as connection:
            store.database.be_patient(connection)
            connection.execute(text("INSERT INTO counters VALUES ('epoch', 0)"))
            bars = "INSERT INTO variables SELECT id, '', 'bag', 'bar:', NULL, :bar FROM characters"
            connection.execute(text(bars), {"bar": bar})
            connection.execute(text("UPDATE characters SET condition = :it, condition_at = 0"), {"it": condition})
        store.leases.join("", "")
        report("count names, a hundredth", Census(store.database).step, 100)
        for renames in (
            {"variable": {"kills": "slain"}},
            {"zone": {"town": "city"}},
            {"skill": {"mend": "heal"}},
            {"item": {"sword": "blade"}},
        ):
            report(
                f"rename one {next(iter(renames))}", partial(renaming.follow, store.database, store.leases, renames), 1
            )


if __name__ == "__main__":
    report("hash a password", lambda: hash_password("a password"), 10)
    with tempfile.TemporaryDirectory() as folder:
        measure(file_url(Path(folder) / "game.db"))
        measure_upgrade(file_url(Path(folder) / "old.db"))
    with running_postgres(durable=True) as server:
        measure(server.new_database())
        measure_upgrade(server.new_database())
