import asyncio
import signal
import sqlite3
from contextlib import closing
from random import Random

import pytest

from bench.faults import WORLD
from bench.faults.crash import crash_run, locked
from bench.faults.forked import ForkedServer
from bench.faults.market import open_market
from gridhold_client import walk_to
from gridhold_server.store.location import file_url
from tests.faults.players import PATIENCE_S, player
from tests.processes import ServerProcess, gridhold_here


@pytest.fixture
def db(tmp_path):
    return file_url(tmp_path / "game.db")


@pytest.fixture
async def server(db):
    async with ForkedServer(WORLD, "--db", db) as server:
        yield server


def newest_saved_cell(db):
    with closing(sqlite3.connect(db.removeprefix("sqlite:///"))) as saved:
        return saved.execute("SELECT x, y FROM characters ORDER BY id DESC").fetchone()


async def trade_until_gold_is_shown(market):
    async with market.trading():
        client = market.traders[0].client
        await client.until(
            lambda: market.judge.record(market.traders[0].name).gold and market.judge.last_owners, timeout_s=30
        )


async def test_kills_lose_and_double_nothing(tmp_path):
    report = await crash_run(tmp_path, kills=2, bots=6, seed=1)
    assert (report["kills"], report["violations"]) == (2, [])
    assert report["items"] > 0 and report["trades_in_flight"] > 0


async def test_the_bots_catch_a_trade_that_takes_two_commits(tmp_path):
    report = await crash_run(tmp_path, kills=40, bots=4, seed=1, split=True)
    assert any("no whole deal" in violation for violation in report["violations"])


async def test_the_bots_catch_a_rollback_that_the_audit_passes(server, db, tmp_path):
    async with open_market(server.url, db, 3, Random(1)) as market:
        gridhold_here("backup", tmp_path / "earlier.db", "--db", db)
        await trade_until_gold_is_shown(market)
        server.kill()
        gridhold_here("restore", tmp_path / "earlier.db", "--db", db)
        await server.start()
        market.settle_seconds = 0
        assert any("gold, and later 0" in violation for violation in await market.reckon())
    gridhold_here("audit", "--db", db)


@pytest.mark.parametrize(
    "number", [it for it in signal.Signals if it.name in ("SIGTERM", "SIGINT", "SIGHUP")], ids=repr
)
async def test_a_signal_under_load_saves_and_exits_0_within_ten_seconds(db, number):
    # A forked process skips Python's own shutdown, so one is a whole program.
    server = (ServerProcess if number == signal.SIGTERM else ForkedServer)(WORLD, "--db", db)
    async with server, open_market(server.url, db, 4, Random(1)) as market, player(server, "ann") as ann:
        await trade_until_gold_is_shown(market)
        async with market.trading():
            await walk_to(ann, (1, 3))
            assert await server.stop(number, timeout_s=10) == 0
        await ann.soon(lambda: ann.drops)
        left_at = ann.me.cell
        await ann.close()
        assert newest_saved_cell(db) == left_at
        await server.start()
        assert await market.reckon() == []


async def test_a_position_is_saved_unasked_and_survives_a_kill(server, db):
    """tests/host/saving/test_saver.py shows how soon, on virtual time."""
    async with player(server, "ann") as ann:
        assert await walk_to(ann, (1, 3))
        async with asyncio.timeout(PATIENCE_S):
            while newest_saved_cell(db) != (1, 3):
                await asyncio.sleep(0.1)
        await server.restart()
        await ann.soon(lambda: ann.drops)
        assert (await ann.ready()).cell == (1, 3)


async def test_a_locked_file_pauses_transfers_visibly_and_loses_nothing(server, tmp_path):
    async with player(server, "ann") as ann:
        uid = await ann.loot()
        with locked(tmp_path / "game.db"):
            assert await ann.drop(uid)
            await ann.hears("Saving is paused")
            assert await walk_to(ann, (1, 3), patience_s=10), "walking goes on"
            assert uid in ann.bag, "the drop is not shown until it is committed"
            await walk_to(ann, find(ann, uid).cell, beside=True)
            assert not await ann.interact(find(ann, uid).id)
        await ann.hears("Saving has resumed")
        await ann.soon(lambda: uid not in ann.bag)
        await server.restart()
        await ann.soon(lambda: ann.drops)
        await ann.ready()
        assert find(ann, uid) and uid not in ann.bag


def find(client, uid):
    return next(thing for thing in client.mirror.things.values() if thing.details.get("uid") == uid)
