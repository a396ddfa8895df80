"""A rename across two servers, with players who keep earning."""

import asyncio

from gridhold_client import Client
from gridhold_server.host.process.server import serving
from gridhold_server.host.settings import Settings
from tests.renames.kit import write
from tests.waiting import until

EARNING = """
    from gridhold_server import on_join

    @on_join
    async def earn(player):
        if player.name == "bob" and player.zone == "gate":
            player.travel("room{age}")
        while True:
            await player.wait(0.05)
            player.give("coin{age}")
            player["Score{age}"] += 1
"""


def coins(client, age):
    belongings = client.mirror.belongings
    return sum(it.count for it in belongings.bag if it.kind == f"coin{age}") if belongings else 0


async def test_two_renames_in_a_row_reach_every_server_and_keep_their_players(postgres, tmp_path):
    def save(age, was=()):
        return write(tmp_path / "world", age, was, files={"scripts/earning.py": EARNING.format(age=age)})

    db, folder = postgres.new_database(), save(1)
    async with (
        serving(Settings(folder, port=0, db=db, zones=("gate",))) as first,
        serving(Settings(folder, port=0, db=db, zones=("room1",))) as second,
        Client(first.url) as ann,
        Client(first.url) as bob,
    ):
        await ann.join_as_guest("ann")
        await bob.join_as_guest("bob")
        await until(lambda: bob.scene.zone == "room1" and coins(ann, 1) and coins(bob, 1) > 2)
        for age, server in (2, first), (3, second):
            shown = [coins(client, age - 1) for client in (ann, bob)]
            save(age, [age - 1])
            server.game.reload_wanted()
            await until(lambda: coins(ann, age) > shown[0] and coins(bob, age) > shown[1])  # noqa: B023
        assert (ann.scene.zone, bob.scene.zone) == ("gate", "room3")
        assert [str(zone) for zone in second.game.zones.hosted] == ["room3"]
        for server in first, second:
            assert server.game.stats.fresh_starts == 0
            for zone in server.game.zones.hosted.values():
                (bag,) = (player.bag for player in zone.zone.players.values())
                assert (bag.counts().keys(), bag.variables) == ({"coin3"}, {"Score3": bag.count("coin3")})
        audit = await asyncio.to_thread(first.game.store.audit)
        assert ([*audit.items], audit.faults) == (["coin3"], [])
