"""A bot that keeps items moving: it kills, loots, drops, takes what others dropped, and carries it through portals.

In between it trades, banks, joins and leaves a party with its mate, and visits their copy of the cellar.
"""

import asyncio
from random import Random

from bench.faults import COPIED
from bench.faults.dealing import Dealer
from bench.faults.judge import Judge, Request, Verb
from gridhold_client import Client, Route, Thing
from gridhold_client.navigation import entrances, steps_between
from gridhold_shared.codec import Frame
from gridhold_shared.events import State
from gridhold_shared.messages import AnyMessage, Belongings, Invitation, Party, Scene
from gridhold_shared.panels import Panel

PASSWORD = "only on loopback"
MAX_STEPS = 12  # across a room
LITTER = 12  # items on the floor, past which it stops hunting


class Trader:
    def __init__(self, name: str, url: str, judge: Judge, random: Random, *, travels: bool) -> None:
        self.name, self.client = name, Client(url, patience_s=120)
        self.mate: Trader | None = None
        self.crossings, self.copies_entered, self._zone = 0, 0, ""
        self._judge, self._record, self._random, self._travels = judge, judge.record(name), random, travels
        self.dealer = Dealer(name, self.client, self._record, random)
        self.client.retry_s = 0.2
        self.client.hooks.append(self._hear)

    def sees(self, category: str) -> list[Thing]:
        things = self.client.mirror.things.values()
        return [thing for thing in things if thing.kind.category == category and thing.state != State.DEAD]

    async def play(self) -> None:
        while True:
            await asyncio.sleep(0 if self.client.trade else self._random.uniform(0, 0.1))
            me, roll = await self.client.ready(), self._random.random()
            spare = sorted(self._record.bag - self._record.asked.keys())
            loot = [it for it in self.sees("item") if me.id in it.details.get("reserved", [me.id])]
            others = [it.name for it in self.sees("player") if it is not me and steps_between(it.cell, me.cell) < 5]
            if trade := self.client.trade:
                await self.dealer.haggle(trade)
            elif panel := self.client.mirror.panel:
                await self.client.press(panel.number, None)
            elif others and self._random.random() < 0.25:
                await self.dealer.ask(self._random.choice(others))
            elif self._random.random() < 0.1:
                await self.dealer.bank()
            elif self.mate and self._random.random() < 0.04:
                self._change_party(self.mate)
            elif self._travels and self._zone != COPIED and self._random.random() < self._lure_of_cellar():
                self.client.command(COPIED)
            elif spare and (roll < 0.3 or len(spare) > 6):
                await self._part_with(self._random.choice(spare), "use" if self._random.random() < 0.3 else "drop")
            elif self._travels and roll > 0.85:
                await self._cross()
            elif loot and (roll < 0.7 or len(self.sees("item")) > LITTER):
                item = self._random.choice(loot)
                if await self._walk(Route(self.client.mirror, item.cell, beside=True)):
                    await self.client.interact(item.id)
            elif mice := self.sees("monster"):
                mouse = min(mice, key=lambda it: steps_between(it.cell, me.cell))
                if await self._walk(Route(self.client.mirror, mouse.cell, beside=True)):
                    await self.client.attack(at=mouse.cell)

    def _lure_of_cellar(self) -> float:
        return 0.3 if any(member.zone.startswith(COPIED) for member in self.client.mirror.party) else 0.04

    def _change_party(self, mate: "Trader") -> None:
        if self.client.mirror.party:
            self._expect_party(False)
            self.client.command("party leave")
        else:
            self.client.command(f"party invite {mate.name}")

    def _expect_party(self, in_party: bool) -> None:
        for trader in self, self.mate:
            trader._record.party_asked.add(in_party)

    async def _part_with(self, uid: int, verb: Verb) -> None:
        self._record.asked[uid] = Request(verb, self.client.connections)
        if verb == "drop" and self._zone == COPIED:
            self._judge.astray.add(uid)
        answer = self.client.use(uid) if verb == "use" else self.client.drop(uid)
        if not await answer and answer.answered:
            self._record.asked.pop(uid, None)

    async def _cross(self) -> None:
        """It does not wait in the portal, so that its next drop or pick-up races the hand-over."""
        client = self.client
        await self._walk(
            Route(client.mirror, entrances(client.mirror, client.me.cell, client.scene.portals[0].zone)[0])
        )

    async def _walk(self, route: Route) -> bool:
        for _ in range(MAX_STEPS):
            me = await self.client.ready()
            direction = route.next_direction(me.cell)
            if direction is None or self.client.trade or not await self.client.step(direction):
                return not route.failed and route.arrived(me.cell)
        return False

    def _hear(self, message: AnyMessage | Frame) -> None:
        if isinstance(message, Belongings):
            self._judge.shown(self.name, message, self.client.connections)
        elif isinstance(message, Panel) and message.name == "bank":
            self._judge.shown_bank(self.name, message)
        elif isinstance(message, Invitation) and message.choices:
            if message.topic == "party":
                self._expect_party(True)
            self.client.press(message.number, "accept")
        elif isinstance(message, Party):
            self._judge.shown_party(self.name, bool(message.members))
        elif isinstance(message, Scene):
            self.crossings += self._zone not in ("", message.zone)
            self.copies_entered += self._zone != message.zone == COPIED
            self._zone = message.zone
