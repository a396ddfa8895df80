"""Scripted players in the world of the fault runs."""

import asyncio
from contextlib import asynccontextmanager

from bench.faults.trader import PASSWORD
from gridhold_client import Client, travel_to, walk_to
from gridhold_shared.events import State
from gridhold_shared.messages import ChatLine, Notice

PATIENCE_S = 30


class Player(Client):
    def __init__(self, url):
        super().__init__(url)
        self.lines = []
        self.hooks.append(lambda message: isinstance(message, ChatLine | Notice) and self.lines.append(message.text))

    @property
    def bag(self):
        return [item.uid for item in self.mirror.belongings.bag]

    async def soon(self, condition):
        return await self.until(condition, timeout_s=PATIENCE_S)

    async def hears(self, text):
        await self.soon(lambda: any(text in line for line in self.lines))

    async def loot(self):
        """Hunts until it has been shown an item as its own, and gives its uid."""
        async with asyncio.timeout(PATIENCE_S):
            while not self.bag:
                things = [it for it in self.mirror.things.values() if it.state != State.DEAD]
                items = [it for it in things if "uid" in it.details and self.me.id in it.details.get("reserved", [])]
                target = next(iter(items + [it for it in things if it.kind.category == "monster"]), None)
                if target and await walk_to(self, target.cell, beside=True):
                    await (self.interact(target.id) if items else self.attack(at=target.cell))
                await asyncio.sleep(0.05)
        return self.bag[0]

    async def enter_portal(self):
        portal = self.scene.portals[0]
        assert await walk_to(self, (portal.x, portal.y))


@asynccontextmanager
async def player(server, name, zone="west"):
    async with Player(server.url) as client:
        await client.register(name, PASSWORD)
        assert await travel_to(client, zone)
        yield client
