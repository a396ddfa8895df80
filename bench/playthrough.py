"""Scripted heroes play the starter from a new character to its end, on virtual time, to show how it is balanced.

    python -m bench.playthrough [--seeds 5] [knight ranger mystic knight+ranger+mystic]

They send a client's intents, see only its mirror, and are given nothing. All three together go on to the chapel.
It prints one JSON line for each game.
"""

import argparse
import asyncio
import json
import math
import selectors
from contextlib import closing

from bench.quest import PAUSE_S, Adventurer, is_danger, now
from gridhold_client import Client
from gridhold_client.intents import Intents
from gridhold_client.mirror import Mirror
from gridhold_server.content.loader import load_world
from gridhold_server.content.manifest import STARTER
from gridhold_server.host.settings import Settings
from gridhold_server.testing.virtual.server import VirtualServer
from gridhold_shared import events as op
from gridhold_shared.clock import TICK_MS
from gridhold_shared.events import State
from gridhold_shared.requests import Command, Hello

COMPANIES = ("knight", "ranger", "mystic", "knight+ranger+mystic")
# The skill that each class saves in the chapel, for the cry that names the class.
RITE_BREAKERS = {"knight": "shield_bash", "ranger": "snare_shot", "mystic": "rime_ring"}
MANTLES = {"knight": "crimson_mantle", "ranger": "forest_mantle", "mystic": "midnight_mantle"}
REACTION_S = 0.5
POTIONS_FOR_A_BOSS = 10
RINGS_MISSED = 1 / 3
PATIENCE_S = 900
BEGINS_AT = 1_893_499_201  # just after a quarter of the hour, so the clock raises no king


class Hero(Adventurer):
    """It follows the quest log and skips the side quests. It is slow to leave a ring, and overlooks some."""

    def __init__(self, client, world, class_name, meet, seed=None):
        """`meet` waits for the rest of the party."""
        super().__init__(client, world, seed)
        self.class_name, self._meet = class_name, meet
        self.stages, self.bosses = {}, {}
        self._dodges_at = {}  # by ring
        self._called_at = -math.inf
        self._fight_began = None

    async def play(self, *, chapel):
        began = now()
        for stage in (self.raiders, self.stalkers, self.warden, self.king, *[self.chapel] * chapel):
            await stage()
            self.stages[stage.__name__], began = round(now() - began), now()

    async def raiders(self):
        await self.talk("elder", "Continue", "I will")
        await self.talk("shepherd", "Yes")
        await self.together()
        await self.hunt(("brawler", "archer"))
        await self.use("camp_chest")
        await self.report()

    async def stalkers(self):
        await self.shop(potions=4)
        await self.together()
        await self.hunt(("stalker",))
        await self.report()

    async def warden(self):
        await self.shop(POTIONS_FOR_A_BOSS, armour=["leather_armour"])
        await self.mail_the_pup()
        for ward in "east_ward", "west_ward":
            await self.together()
            await self.talk(ward, "Break it")
        await self.go_to("warden_door")
        await self.together()
        await self.slay("warden", "dungeon", (30, 13))
        while not await self._head_for("dungeon", (30, 6), near=2):  # the ring behind him leads home
            await self._survive()
        await self.report()

    async def king(self):
        await self.shop(POTIONS_FOR_A_BOSS, armour=[MANTLES[self.class_name]])
        await self.together()
        await self.talk("elder", "Send me to the keep")
        await self.client.until(lambda: self.client.scene.zone == "dungeon")
        await self.go_to("barrow_gate")
        await self.together()
        await self.slay("hollow_king", "dungeon", (34, 59))
        page = self.mirror.dialogue
        await self.client.use(next(item.uid for item in self.mirror.belongings.bag if item.kind == "eye"))
        page = await self.client.until(lambda: self.mirror.dialogue is not page and self.mirror.dialogue)
        await self.client.choose(page.number, 0)
        await self.client.until(lambda: self.client.scene.zone == "town")
        await self.report()
        assert not any("King" in goal or "elder" in goal for goal in self.goals), self.goals

    async def chapel(self):
        await self.shop(POTIONS_FOR_A_BOSS, armour=[MANTLES[self.class_name], "gilded_mantle"])
        await self.read("sexton")
        await self.together()
        await self.read("verger")
        lairs = {it.kind.name: it.area.centre for it in self.world.zones["chapel"].spawns.values()}
        for keeper in "chapel_boiler", "chapel_ringer", "chapel_runner", "chapel_abbot":
            await self.together()
            await self.slay(keeper, "chapel", lairs[keeper])
        await self.use("reliquary")
        await self.client.until(lambda: self.bag[self.prize("bellbronze_blade")])

    async def mail_the_pup(self):
        await self.talk("shepherd")
        page = await self.client.until(lambda: self.mirror.dialogue)
        await self.client.choose(page.number, 0)  # or another pup, if she has fallen

    async def together(self):
        await self.stand_guard([asyncio.ensure_future(self._meet())])

    async def use(self, name):
        while not await self.client.interact((await self.go_to(name)).id):
            await asyncio.sleep(PAUSE_S)

    async def read(self, name):
        """Every page that they have to say."""
        await self.use(name)
        await self.client.until(lambda: self.mirror.dialogue)
        while page := self.mirror.dialogue:
            await self.client.choose(page.number, 0)
            await self.client.until(lambda: self.mirror.dialogue is not page)
            await asyncio.sleep(0.3)

    async def report(self):
        await self.read("elder")

    async def slay(self, boss, zone, lair):
        owned, before, self._fight_began = self.mirror.belongings, self.tally.copy(), None
        gear = sorted(item.kind for item in owned.bag if item.equipped)
        deaths = self.tally["deaths"]
        while not self.tally["slain", boss]:
            if deaths < self.tally["deaths"] and self.bag["potion"] < 3 and not self.mirror.party:
                while self.client.scene.zone == "dungeon":  # the shorter way to the town is past the Warden
                    await self._head_for("field", None, near=0)
                await self.shop(potions=POTIONS_FOR_A_BOSS)
                deaths = self.tally["deaths"]
            if not await self._survive((boss,)) and await self._head_for(zone, lair, near=2):
                if self._fight_began and not self._nearest(lambda it: it.kind.name == boss and it.hp):
                    break  # the others won while it lay dead
                await asyncio.sleep(PAUSE_S)
            if self._fight_began is None and self._nearest(lambda it: it.kind.name == boss and it.hp < it.max_hp):
                self._fight_began = now()
        spent = self.tally - before
        self.bosses[boss] = {"level": owned.level, "gear": gear, "seconds": round(now() - self._fight_began)}
        self.bosses[boss] |= {name: spent[name] for name in ("potions", "deaths", "damage_taken")}
        await asyncio.sleep(0.5)
        while (loot := self._nearest(self._is_loot)) and self.client.scene.zone == zone:
            if not await self._survive():
                await self._head_for(zone, loot.cell, near=1)

    async def _open_the_way(self, door):
        if door.kind.name == "barrow_gate":
            await self.use("lever")
            await asyncio.sleep(0.5)
        else:
            await super()._open_the_way(door)

    async def _dodge(self, me):
        ring = self._nearest(is_danger)
        if ring and ring.id not in self._dodges_at:
            self._dodges_at[ring.id] = math.inf if self._rng.random() < RINGS_MISSED else now() + REACTION_S
        return bool(ring) and self._dodges_at[ring.id] <= now() and await super()._dodge(me)

    def _is_of_use(self, name, me, foe, route):
        if self.client.scene.zone == "chapel":
            breaker = RITE_BREAKERS[self.class_name]
            is_called = REACTION_S <= now() - self._called_at <= 5
            cost = self.world.skills[name].spec.cost
            if name == breaker and not is_called:
                return False
            if name != breaker and cost and self.mirror.mana < cost + self.world.skills[breaker].spec.cost:
                return False
        return super()._is_of_use(name, me, foe, route)

    def _on_event(self, code, thing, fields):
        super()._on_event(code, thing, fields)
        if code == op.STATE and fields[0] == State.DEAD:
            self.tally["slain", thing.kind.name] += 1
        elif code == op.SAY and self.class_name in fields[0]:
            self._called_at = now()


class VirtualClient(Intents):
    """As much of a Client as a Hero uses, on a virtual server's wire."""

    scene, choose = Client.scene, Client.choose

    def __init__(self, server, name):
        super().__init__(lambda intent: self._wire.send(intent) or True)
        self.mirror = Mirror()
        self.mirror.listeners.append(self._on_event)
        self._wire = server.plug_in(self._hear)
        self._wire.send(Hello(mode="resume", token=server.store.accounts.register(name, password_hash="")[1]))

    def command(self, text):
        self._wire.send(Command(text=text))

    async def until(self, condition):
        while not (result := condition()):
            await asyncio.sleep(PAUSE_S)
        return result

    async def ready(self):
        return await self.until(lambda: self.mirror.belongings and self.mirror.me)

    def _hear(self, message):
        scene = self.mirror.scene
        self.mirror.apply(message)
        if self.mirror.scene is not scene:
            self._void_unanswered()

    def _on_event(self, code, _, fields):
        if code in (op.APPLIED, op.REFUSED):
            self._settle(fields[0], code == op.APPLIED)


class GameLoop(asyncio.SelectorEventLoop):
    """It has a server, and runs a tick of that wherever it would sleep."""

    def __init__(self, world, seed):
        super().__init__(ticker := _Ticker())
        self._ticker = ticker
        self.server = ticker.server = VirtualServer(world.id, lambda: BEGINS_AT + self.time())
        self.server.boot(world, Settings(seed=seed))

    def time(self):
        return self._ticker.ticks * TICK_MS / 1000


class _Ticker(selectors.SelectSelector):
    ticks = 0

    def select(self, timeout=None):
        if timeout is None or timeout > 0:
            self.ticks += 1
            self.server.tick()
        return []


async def play(server, classes, seed):
    world, barrier = server.game.world, asyncio.Barrier(len(classes))
    party = [Hero(VirtualClient(server, name + "1"), world, name, barrier.wait, f"{seed}{name}") for name in classes]
    for hero in party:
        await hero.choose_class(hero.class_name)
    for hero in party[1:]:
        party[0].client.command(f"party invite {hero.class_name}1")
        await hero.client.until(lambda hero=hero: hero.mirror.invitations)
        await hero.client.accept_invitation(*hero.mirror.invitations.values())
    try:
        async with asyncio.timeout(PATIENCE_S):
            await asyncio.gather(*(hero.play(chapel=len(set(classes)) == 3) for hero in party))
    except TimeoutError:
        where = [(it.client.scene.zone, it.mirror.me.cell, it.goals, it.stages, it.tally["deaths"]) for it in party]
        raise TimeoutError(f"The party is stuck: {where}") from None
    return [summary(hero) for hero in party]


def summary(hero):
    owned, spent = hero.mirror.belongings, hero.tally
    totals = {"class": hero.class_name, "seconds": sum(hero.stages.values()), "level": owned.level, "gold": owned.gold}
    return totals | {name: spent[name] for name in ("potions", "deaths")} | {"stages": hero.stages, **hero.bosses}


def run(classes, seed=1):
    with asyncio.Runner(loop_factory=lambda: GameLoop(load_world(STARTER), seed)) as runner:
        server = runner.get_loop().server
        with closing(server.store):
            return runner.run(play(server, classes, seed))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("companies", nargs="*", default=COMPANIES, help="a class, or several joined by +")
    parser.add_argument("--seeds", type=int, default=5)
    options = parser.parse_args()
    for company in options.companies:
        for seed in range(1, options.seeds + 1):
            print(json.dumps({"seed": seed, "heroes": run(company.split("+"), seed)}), flush=True)
