"""A trader's trades and banking. Each change that it agrees to is told to the judge first."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from random import Random

from bench.faults.judge import Deal, Record
from bench.faults.wealth import BANKED_SUM, ENDOWMENT, RUBY_PRICE, Wealth
from gridhold_client import Client
from gridhold_shared.trading import Side, TradeView

PATIENCE_S = 1.0


class Dealer:
    def __init__(self, name: str, client: Client, record: Record, random: Random) -> None:
        self._name, self._client, self._record, self._random = name, client, record, random
        self.about_to_close: Callable[[str], None] = lambda zone: None
        self.closing = False  # it has sent a trade's last acceptance, and not been shown what came of it

    async def ask(self, name: str) -> None:
        self._client.command(f"trade {name}")
        await self._next_panel()

    async def haggle(self, trade: TradeView) -> None:
        """One turn. Whoever has the first name makes an offer, and accepts first; the other matches it, or leaves."""
        client, has, leads = self._client, self._record.wealth, self._name < trade.partner
        mine, theirs, panel = _worth(trade.mine), _worth(trade.theirs), self._client.mirror.panel
        if not mine and (leads or theirs):
            sells = self._random.random() * (has.rubies + has.prices) < has.rubies if leads else bool(trade.theirs.gold)
            held = has.rubies if sells else has.prices
            count = self._random.randint(1, min(held, 4)) if leads else theirs
            if count > held:
                await client.press(trade.number, None)
            else:
                await (client.offer(trade, "ruby", count) if sells else client.offer_gold(trade, count * RUBY_PRICE))
        elif mine == theirs and trade.acceptance and (leads or trade.theirs.accepted):
            bought = trade.theirs.items["ruby"] - trade.mine.items["ruby"]
            self._agree(Wealth(rubies=bought, prices=-bought))
            if not leads:
                self.about_to_close(client.scene.zone)
                await asyncio.sleep(0.005)
                self.closing = True
            await client.accept(trade)
        try:
            if not await self._next_panel(panel):
                await client.press(trade.number, None)
        finally:
            self.closing = False

    async def bank(self) -> None:
        client, has, random = self._client, self._record.wealth, self._random
        client.command("vault")
        if await self._next_panel() and (panel := client.mirror.panel) and panel.name == "bank":
            ware, kind, size = random.choice((("pearls", " pearl", 1), ("sums", "", BANKED_SUM)))
            held = getattr(has, ware)
            change = random.choice([it for it in range(-held, getattr(ENDOWMENT, ware) - held + 1) if it])
            self._agree(Wealth(**{ware: change}))
            verb = "withdraw" if change > 0 else "deposit"
            await client.press(panel.number, verb + kind, {"amount": abs(change) * size})
            await self._next_panel(panel)

    def _agree(self, change: Wealth) -> None:
        self._record.deals.append(Deal(change, self._client.connections))

    async def _next_panel(self, before: object = None) -> bool:
        with suppress(TimeoutError):
            return await self._client.until(lambda: self._client.mirror.panel != before, timeout_s=PATIENCE_S)
        return False


def _worth(side: Side) -> int:
    return side.items["ruby"] + side.gold // RUBY_PRICE
