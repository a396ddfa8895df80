"""The bots of a run, and the reckoning that follows each fault."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from random import Random
from time import monotonic

from bench.faults import ZONES
from bench.faults.judge import Judge
from bench.faults.trader import PASSWORD, Trader
from gridhold_client import travel_to
from gridhold_shared.directions import Direction
from tests.processes import gridhold

RESUME_SECONDS = 60


class Market:
    def __init__(self, url: str, db: str, bots: int, random: Random) -> None:
        """The first bots never travel, one to each zone, so that somebody always sees each floor."""
        self.judge, self._db = Judge(), db
        self.traders = [
            Trader(f"trader{number}", url, self.judge, Random(random.random()), travels=number >= len(ZONES))
            for number in range(bots)
        ]
        self.settle_seconds = 20.0  # for the last answers to arrive, before a difference counts as a violation

    @asynccontextmanager
    async def trading(self) -> AsyncIterator[None]:
        """The bots play for as long as the block lasts."""
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(trader.play()) for trader in self.traders]
            yield
            for task in tasks:
                task.cancel()

    async def warm_up(self, crossings: int = 0) -> None:
        """Trades until a fault would have something to lose, however slow the machine is."""
        async with asyncio.timeout(RESUME_SECONDS), self.trading():
            while not self.judge.last_owners or sum(trader.crossings for trader in self.traders) < crossings:
                await asyncio.sleep(0.05)

    async def reckon(self) -> list[str]:
        """Waits for every bot to be back, counts what they see, and compares it with `gridhold audit`."""
        async with asyncio.timeout(RESUME_SECONDS):
            await asyncio.gather(*(_hear_from_server(trader) for trader in self.traders))
        deadline = monotonic() + self.settle_seconds
        while (findings := self.judge.census(self._on_ground()) or await self._audit()) and monotonic() < deadline:
            await asyncio.sleep(0.1)
        self.judge.violations += findings
        return self.judge.violations

    def summary(self) -> dict[str, object]:
        judge = self.judge
        return {
            "items": len(judge.last_owners),
            "changed_hands": judge.changed_hands,
            "used": len(judge.used),
            "crossings": sum(trader.crossings for trader in self.traders),
            "gold": sum(record.gold for record in judge.records.values()),
            "xp": sum(record.xp for record in judge.records.values()),
            "violations": judge.violations,
        }

    def _on_ground(self) -> list[int]:
        items = (item for trader in self.traders[: len(ZONES)] for item in trader.sees("item"))
        return [item.details["uid"] for item in items if "uid" in item.details]

    async def _audit(self) -> list[str]:
        done = await gridhold("audit", "--json", env={"GRIDHOLD_DB": self._db})
        if done.returncode:
            return [f"the audit failed: {done.stdout}{done.stderr}"]
        report, records = json.loads(done.stdout), self.judge.records.values()
        stored = sum(balance["held"] for balance in report["items"].values()), report["gold"]["held"]
        shown = sum(len(record.bag) for record in records), sum(record.gold for record in records)
        return [] if stored == shown else [f"the audit counts {stored} items and gold in bags, and the bots {shown}"]


@asynccontextmanager
async def open_market(url: str, db: str, bots: int, random: Random) -> AsyncIterator[Market]:
    market = Market(url, db, bots, random)
    async with AsyncExitStack() as stack:
        for trader in market.traders:
            await (await stack.enter_async_context(trader.client)).register(trader.name, PASSWORD)
        for trader, zone in zip(market.traders, ZONES, strict=False):
            if not await travel_to(trader.client, zone):
                raise RuntimeError(f"{trader.name} could not get to {zone}")
        yield market


async def _hear_from_server(trader: Trader) -> None:
    """An answer proves that the mirror is of a live connection, and not of one whose end is yet to be noticed."""
    while True:
        await trader.client.ready()
        answer = trader.client.turn(Direction.S)
        await answer
        if answer.answered:
            await trader.client.ready()
            return
        await asyncio.sleep(0.05)
