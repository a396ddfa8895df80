"""What a world remembers, across real processes on PostgreSQL."""

import asyncio
import shutil

import pytest

pytest.importorskip("psycopg", reason='needs psycopg: pip install "psycopg[binary]"')

from bench.faults import WORLD
from bench.faults.cluster import one_each, running_cluster
from tests.faults.players import PATIENCE_S, player
from tests.worlds import write_world

WEST, EAST = one_each()
SHARING = """
    from gridhold_server import command

    @command
    async def count(player):
        for _ in range(40):
            player.world["n"] += 1
            await player.wait(0.05)
        player.world[player.here.name] = player.name
        while not (player.world["west"] and player.world["east"]):
            await player.wait(0.05)
        player.notify(f"{player.world['west']} and {player.world['east']} counted {player.world['n']}.")

    @command
    async def race(player):
        won = [await player.world.claim(f"prize{number}") for number in range(8)]
        player.world.announce(f"{player.name} won " + "".join("01"[it] for it in won))
"""
BELL = """
    from gridhold_server import every

    @every(seconds=1, zone="west")
    async def bell(here):
        here[f"at {int(here.now.timestamp())}"] += 1
        here["rung"] += 1
        here.world["rung"] += 1
"""


def world_with(folder, script):
    files = {"scripts/it.py": script, "world.toml": None, "maps/room.txt": None}
    return write_world(shutil.copytree(WORLD, folder / "world"), files)


async def test_two_servers_share_counts_variables_claims_and_announcements(postgres, tmp_path):
    async with (
        running_cluster(postgres, WEST, EAST, world=world_with(tmp_path, SHARING)) as cluster,
        player(cluster.servers[0], "ann") as ann,
        player(cluster.servers[1], "bob", "east") as bob,
    ):
        for each in ann, bob:
            each.command("count")
            each.command("race")
        for each in ann, bob:
            for text in "ann and bob counted", "ann won", "bob won":
                await each.hears(text)
            assert "ann and bob counted 80." in each.lines
            anns, bobs = (line.split()[-1] for line in sorted(each.lines) if " won " in line)
            assert int(anns) + int(bobs) == 11111111
        assert cluster.query("SELECT number FROM variables WHERE name = 'n'") == [(80,)]
        assert not any("paused" in server.log for server in cluster.servers)


async def test_a_schedule_does_not_run_twice_through_a_takeover(postgres, tmp_path):
    async def saved(condition):
        async with asyncio.timeout(PATIENCE_S):
            while True:
                rows = cluster.query("SELECT zone, name, number FROM variables")
                if condition(found := {(zone, name): number for zone, name, number in rows}):
                    return found
                await asyncio.sleep(0.05)

    async with running_cluster(postgres, (), (), world=world_with(tmp_path, BELL)) as cluster:
        owner = cluster.owner("west")
        await saved(lambda found: found.get(("", "rung"), 0) >= 2)
        owner.kill()
        # As if the dead server's clock had been ahead by more than a takeover takes, once its lease has run out.
        [(last,)] = cluster.query(
            "UPDATE variables SET number = number + 5 WHERE name = 'fired:bell' RETURNING number",
        )
        cluster.query("UPDATE processes SET renewed_at = renewed_at - 7 WHERE address = %s RETURNING id", owner.url)
        found = await saved(lambda found: found["west", "fired:bell"] > last)
        assert cluster.owner("west") not in (owner, None)
    runs = {int(name[3:]): number for (_, name), number in found.items() if name.startswith("at ")}
    assert set(runs.values()) == {1} and len(runs) == found["west", "rung"] == found["", "rung"]
    assert not [second for second in runs if last - 5 < second <= last]
