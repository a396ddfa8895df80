"""One server on SQLite, killed again and again."""

import asyncio
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from random import Random

from bench.faults import WORLD
from bench.faults.forked import ForkedServer
from bench.faults.market import open_market
from bench.faults.split import split_trades
from gridhold_server.store.location import file_url


@contextmanager
def locked(file: Path) -> Iterator[None]:
    """As another program would, which has begun to write."""
    with closing(sqlite3.connect(file, isolation_level=None, timeout=30)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield


async def crash_run(folder: Path, kills: int, bots: int, seed: int, *, split: bool = False) -> dict[str, object]:
    """A commit takes a millisecond, so few random kills would fall between a change and its commit.

    Each therefore follows a trade's last acceptance, and every other comes while the file is locked, when the server
    is sure to hold uncommitted changes.
    """
    random, file, done = Random(seed), folder / "game.db", 0
    server = ForkedServer(WORLD, "--db", file_url(file))
    server.plant = split_trades if split else None
    async with server, open_market(server.url, file_url(file), bots, random) as market:
        market.settle_seconds = 1 if split else market.settle_seconds
        await market.warm_up()
        while done < kills and not market.judge.violations:
            async with market.trading():
                await asyncio.sleep(random.uniform(0, 0.6))
                await market.next_closing()
                with locked(file) if done % 2 else nullcontext():
                    await asyncio.sleep(random.uniform(0.05, 0.4) if done % 2 else random.uniform(0.01, 0.12))
                    market.note_fault()
                    server.kill()
            await server.start()
            await market.reckon()
            done += 1
            print(f"kill {done}: {market.summary()}", file=sys.stderr)
        return {"kills": done, **market.summary()}
