import asyncio

import pytest

from gridhold_client import Address, Client
from gridhold_client.bots import Plan, Swarm, trading
from gridhold_server.host.process.server import serving
from gridhold_server.host.settings import Settings
from tests.worlds import write_world

FILES = {
    "world.toml": 'id = "test"',
    "maps/room.txt": ".@.\n...",
    "scripts/gift.py": """
        from gridhold_server import on_join

        @on_join
        async def gift(player):
            player.give_gold(50)
            player.give("potion", 3)
    """,
}


@pytest.fixture
async def url(tmp_path):
    async with serving(Settings(world=write_world(tmp_path, FILES), port=0, db="sqlite://")) as server:
        yield server.url


async def test_a_script_trades_and_cannot_accept_a_view_that_is_out_of_date(url):
    async with asyncio.timeout(30), Client(url) as ann, Client(url) as bob:
        await ann.join_as_guest("ann")
        await bob.join_as_guest("bob")
        ann.command("trade bob")
        bob.command("trade ann")
        assert await ann.offer(await ann.until(lambda: ann.trade), "potion", 2)
        stale = await bob.until(lambda: bob.trade and bob.trade.acceptance and bob.trade)
        assert await ann.offer_gold(await ann.until(lambda: ann.trade.mine.items and ann.trade), 7)
        assert not await bob.accept(stale)
        for client in ann, bob:
            await client.until(lambda it=client: it.trade.mine.gold + it.trade.theirs.gold)
            assert await client.accept(client.trade)
        await bob.until(lambda: bob.mirror.belongings.gold == 57)
        assert (sum(item.count for item in bob.mirror.belongings.bag), bob.trade) == (5, None)


async def test_bots_trade_with_each_other(url, monkeypatch):
    monkeypatch.setattr(trading, "MEAN_GAP_S", 1)
    swarm = Swarm(Plan(Address.parse(url), 2, 30))
    assert (await swarm.run(lambda: swarm.tally.trades and swarm.stop())).trades
