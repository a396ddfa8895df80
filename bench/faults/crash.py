"""One server on SQLite, killed again and again."""

import asyncio
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from random import Random

from bench.faults import WORLD
from bench.faults.market import open_market
from gridhold_server.store.location import file_url
from tests.processes import ServerProcess


@contextmanager
def locked(file: Path) -> Iterator[None]:
    """As another program would, which has begun to write."""
    with closing(sqlite3.connect(file, isolation_level=None, timeout=30)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield


async def crash_run(folder: Path, kills: int, bots: int, seed: int) -> dict[str, object]:
    """A commit takes a millisecond, so few random kills would fall between a change and its commit.

    Every other kill therefore comes while the file is locked, when the server is sure to hold uncommitted changes.
    """
    random, file, done = Random(seed), folder / "game.db", 0
    async with (
        ServerProcess(WORLD, "--db", file_url(file)) as server,
        open_market(server.url, file_url(file), bots, random) as market,
    ):
        await market.warm_up()
        while done < kills and not market.judge.violations:
            async with market.trading():
                await asyncio.sleep(random.uniform(0.5, 2.5))
                with locked(file) if done % 2 else nullcontext():
                    await asyncio.sleep(random.uniform(0, 1))
                    server.kill()
            await server.start()
            await market.reckon()
            done += 1
            print(f"kill {done}: {market.summary()}", file=sys.stderr)
        return {"kills": done, **market.summary()}
