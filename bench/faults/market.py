"""The bots of a run, and the reckoning that follows each fault."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from random import Random
from time import monotonic

from bench.faults import ZONES
from bench.faults.judge import Deal, Judge
from bench.faults.trader import PASSWORD, Trader
from bench.faults.wealth import BANKED_SUM, ENDOWMENT, RUBY_PRICE
from gridhold_client import travel_to
from gridhold_server.store.audit import Audit, audit
from gridhold_server.store.facade import reading
from gridhold_shared.directions import Direction

RESUME_SECONDS = 60
TRADE_SECONDS = 5  # that a fault waits for a trade


class Market:
    def __init__(self, url: str, db: str, bots: int, random: Random) -> None:
        """The first bots never travel, one to each zone, so that somebody always sees each floor."""
        self.judge, self._db = Judge(), db
        self.traders = [
            Trader(f"trader{number}", url, self.judge, Random(random.random()), travels=number >= len(ZONES))
            for number in range(bots)
        ]
        for one, other in zip(self.traders[::2], self.traders[1::2], strict=False):
            one.mate, other.mate = other, one
        self.in_flight = 0  # faults that came between a trade's last acceptance and the showing of its result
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

    async def next_closing(self) -> str | None:
        """Waits until a bot is about to send a trade's last acceptance, and gives its zone."""
        closing = asyncio.get_running_loop().create_future()
        for trader in self.traders:
            trader.dealer.about_to_close = lambda zone: closing.done() or closing.set_result(zone)
        with suppress(TimeoutError):
            return await asyncio.wait_for(closing, TRADE_SECONDS)
        return None

    def note_fault(self) -> None:
        self.in_flight += any(trader.dealer.closing for trader in self.traders)

    async def reckon(self) -> list[str]:
        """Waits for every bot to be back, counts what they see, and compares it with `gridhold audit`."""
        async with asyncio.timeout(RESUME_SECONDS):
            await asyncio.gather(*(_hear_from_server(trader) for trader in self.traders))
        deadline = monotonic() + self.settle_seconds
        while (findings := self._census() or await self._audit()) and monotonic() < deadline:
            await asyncio.sleep(0.1)
        self.judge.violations += findings
        return self.judge.violations

    def summary(self) -> dict[str, object]:
        judge = self.judge
        return {
            "items": len(judge.last_owners),
            "changed_hands": judge.changed_hands,
            "trades": judge.trades,
            "trades_in_flight": self.in_flight,
            "bank_moves": judge.bank_moves,
            "party_changes": judge.party_changes,
            "copies_entered": sum(trader.copies_entered for trader in self.traders),
            "used": len(judge.used),
            "crossings": sum(trader.crossings for trader in self.traders),
            "gold": sum(record.gold for record in judge.records.values()),
            "xp": sum(record.xp for record in judge.records.values()),
            "violations": judge.violations,
        }

    def _census(self) -> list[str]:
        parties = {it.name: [member.name for member in it.client.mirror.party] for it in self.traders}
        return self.judge.census(self._on_ground()) + self.judge.party_census(parties)

    def _on_ground(self) -> list[int]:
        items = (item for trader in self.traders[: len(ZONES)] for item in trader.sees("item"))
        return [item.details["uid"] for item in items if "uid" in item.details]

    async def _audit(self) -> list[str]:
        report, judge = await asyncio.to_thread(self._read_audit), self.judge
        if report.faults:
            return [f"the audit failed: {report.faults}"]
        stored = {kind: it.held + it.dropped for kind, it in report.items.items()} | {"gold": report.gold.held}
        each = ENDOWMENT.prices * RUBY_PRICE + ENDOWMENT.sums * BANKED_SUM
        shown = {
            "potion": len(judge.last_owners) - len(judge.used),
            "ruby": ENDOWMENT.rubies * len(self.traders),
            "pearl": ENDOWMENT.pearls * len(self.traders),
            "gold": sum(each + record.gold for record in judge.records.values()),
        }
        return [] if Counter(stored) == Counter(shown) else [f"the audit counts {stored}, and the bots {shown}"]

    def _read_audit(self) -> Audit:
        """As `gridhold audit` does."""
        with reading(self._db, world_id=None) as database:
            return audit(database)


@asynccontextmanager
async def open_market(url: str, db: str, bots: int, random: Random) -> AsyncIterator[Market]:
    market = Market(url, db, bots, random)
    async with AsyncExitStack() as stack:
        for trader in market.traders:
            await (await stack.enter_async_context(trader.client)).register(trader.name, PASSWORD)
        for trader in market.traders:
            market.judge.record(trader.name).deals.append(Deal(ENDOWMENT, trader.client.connections))
            trader.client.command("endow")
        for trader in market.traders:
            await trader.client.until(lambda it=trader.client: it.mirror.belongings.gold, timeout_s=RESUME_SECONDS)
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
