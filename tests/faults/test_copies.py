"""Copies of a zone that another process runs."""

import pytest

pytest.importorskip("psycopg", reason='needs psycopg: pip install "psycopg[binary]"')

from bench.faults.cluster import running_cluster
from tests.faults.players import player
from tests.processes import gridhold
from tests.worlds import write_world

SCRIPT = """
    from gridhold_server import command

    @command
    async def delve(player):
        player.give("potion")
        player.travel("vault")

    @command
    async def climb(player):
        player.travel("west")
"""


def is_in(one, zone):
    return one.mirror.scene and one.mirror.scene.zone == zone and one.mirror.me and one.mirror.belongings


async def test_a_party_shares_a_copy_at_another_server_and_loses_nothing_when_that_is_killed(postgres, tmp_path):
    manifest = 'id = "faults"\nstart = "west"\n[zones.vault]\ninstance = "party"'
    files = {"world.toml": manifest, "maps/west.txt": "@.....\n......", "maps/vault.txt": "@.....\n......"}
    world = write_world(tmp_path / "world", files | {"scripts/vault.py": SCRIPT, "maps/room.txt": None})
    async with running_cluster(postgres, ("--zones", "west"), ("--zones", "vault"), world=world) as cluster:
        west, vault = cluster.servers
        async with player(west, "ann") as ann, player(west, "bob") as bob, player(west, "cho") as cho:
            ann.command("party invite bob")
            await bob.soon(lambda: bob.mirror.invitations)
            bob.command("party accept")
            await bob.soon(lambda: bob.mirror.party)
            await ann.soon(lambda: ann.mirror.party)
            went_in_at = bob.me.cell
            for one in ann, bob, cho:
                one.command("delve")
            for one in ann, bob, cho:
                await one.soon(lambda it=one: is_in(it, "vault") and it.bag)
            assert 0 != ann.scene.copy_number == bob.scene.copy_number != cho.scene.copy_number

            dropped = {one: one.bag for one in (ann, bob)}
            for one, [uid] in dropped.items():
                assert await one.drop(uid)
                await one.soon(lambda it=one: not it.bag)
            ann.command("climb")
            await ann.soon(lambda: is_in(ann, "west"))
            await vault.restart()
            for one, bag in dropped.items():
                await one.soon(lambda it=one, bag=bag: is_in(it, "west") and it.bag == bag)
            assert bob.me.cell == went_in_at or ann.me.cell == went_in_at
        assert (await gridhold("audit", "--db", cluster.db)).returncode == 0
