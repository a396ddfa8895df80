"""How a bot trades: now and then with another of its swarm, and with anyone who asks. It takes any offer."""

import random
import time
from contextlib import suppress
from string import digits
from typing import Final

from gridhold_client.bots.tally import Tally
from gridhold_client.client import Client
from gridhold_client.mirror import Thing
from gridhold_client.navigation import steps_between
from gridhold_shared import trading
from gridhold_shared.codec import Frame
from gridhold_shared.messages import AnyMessage, Invitation, Notice
from gridhold_shared.trading import TradeView

NEAR_CELLS: Final = 3
MEAN_GAP_S: Final = 40  # between a bot's own invitations
WAIT_S: Final = 1  # for the answer to one
PATIENCE_S: Final = 20  # with a partner who does nothing


class Haggler:
    def __init__(self, client: Client, tally: Tally, rng: random.Random) -> None:
        self._client, self._tally, self._rng = client, tally, rng
        self._asks_at = time.perf_counter() + rng.uniform(0, MEAN_GAP_S)
        self._asked = False  # for the trade that is open. Only the one who asked counts it
        client.hooks.append(self._hear)

    async def take_turn(self, me: Thing) -> None:
        """Returns at once unless there is a trade to make."""
        client = self._client
        if time.perf_counter() > self._asks_at and not client.trade and (fellow := self._fellow_near(me)):
            self._asks_at = time.perf_counter() + self._rng.uniform(0.5, 1.5) * MEAN_GAP_S
            self._asked = client.command(f"trade {fellow.name}")
            with suppress(TimeoutError):
                await client.until(lambda: client.trade, timeout_s=WAIT_S)
        while trade := client.trade:
            panel = client.mirror.panel
            await self._answer(trade)
            try:
                await client.until(lambda panel=panel: client.mirror.panel != panel, timeout_s=PATIENCE_S)  # type: ignore[misc]
            except TimeoutError:
                await client.press(trade.number, None)
                break
        self._asked = False

    async def _answer(self, trade: TradeView) -> None:
        client, owned = self._client, self._client.mirror.belongings
        gold = owned.gold if owned else 0
        if not (trade.mine.items or trade.mine.gold) and (trade.spare or gold):
            if trade.spare and not (gold and self._rng.random() < 0.5):
                await client.offer(trade, self._rng.choice(sorted(trade.spare)))
            else:
                await client.offer_gold(trade, self._rng.randint(1, min(gold, 10)))
        elif trade.acceptance and not trade.stuck:
            await client.accept(trade)
        elif trade.stuck or (self._asked and not (trade.mine.items or trade.mine.gold or trade.mine.accepted)):
            await client.press(trade.number, None)

    def _fellow_near(self, me: Thing) -> Thing | None:
        """Whose name differs only in its number. People are not asked."""
        owned = self._client.mirror.belongings
        if not (owned and owned.gold):
            return None
        players = (it for it in self._client.mirror.things.values() if it.kind.category == "player" and it is not me)
        fellows = (it for it in players if it.name.rstrip(digits) == me.name.rstrip(digits))
        return next((it for it in fellows if it.hp and steps_between(me.cell, it.cell) <= NEAR_CELLS), None)

    def _hear(self, message: AnyMessage | Frame) -> None:
        if isinstance(message, Invitation) and message.topic == trading.NAME and message.choices:
            self._client.press(message.number, "accept")
        elif isinstance(message, Notice) and message.topic == trading.NAME:
            self._tally.trades += self._asked
