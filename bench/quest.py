"""A party plays the starter's first three quests against `gridhold serve`, which is killed as it pays a reward.

    python -m bench.quest [--players 2] [--classes knight ranger]

The players have ordinary accounts, and know of the world only what is on its maps and in its item and skill files.
It runs in real time, prints one JSON line, and fails if a reward is lost or paid twice.
"""

import argparse
import asyncio
import json
import math
import random
import secrets
import sys
import tempfile
import time
from collections import Counter
from itertools import takewhile
from pathlib import Path

from gridhold_client import Client, Route
from gridhold_client.navigation import entrances, is_taken, steps_between
from gridhold_server.content.loader import load_world
from gridhold_server.content.manifest import STARTER
from gridhold_shared import events as op
from gridhold_shared.directions import DX, DY
from gridhold_shared.events import State
from gridhold_shared.movement import step_to
from tests.processes import ServerProcess, gridhold

# For each stage: whom to hunt, and the gold and items that the elder then owes.
STAGES = [
    (("brawler", "archer"), 40, {"sword": 1}),
    (("stalker",), 80, {"key": 1}),
    (("warden",), 120, {"greatsword": 1, "eye": 1}),
]
IN_PLACE_OF_SWORDS = {
    "ranger": {"sword": "hazel_bow", "greatsword": "yew_warbow", "bellbronze_blade": "bellbronze_bow"},
    "mystic": {"sword": "rowan_staff", "greatsword": "moonstone_staff", "bellbronze_blade": "bellbronze_staff"},
}
CRASH_STAGE = 2
POTIONS_WANTED = 6
PAUSE_S = 0.05


def now():
    return asyncio.get_running_loop().time()


def is_danger(thing):
    return thing.kind.category == "warning" and thing.details["radius"] and not thing.details.get("harmless")


def worth(gear):
    return gear.attack + gear.defence, bool(gear.worn)  # of two as good, the one that shows


class Adventurer:
    """A fair newcomer: it fights what attacks it, loots, drinks and leaves warning rings, but never kites."""

    def __init__(self, client, world, seed=None):
        self.client, self.mirror, self.world = client, client.mirror, world
        self.tally = Counter()
        self._route = None
        self._ready_at = {}  # by skill on the bar
        self._tried_items = set()
        self._rng = random.Random(seed)
        client.mirror.listeners.append(self._on_event)

    @property
    def bag(self):
        return Counter(item.kind for item in self.mirror.belongings.bag)

    @property
    def goals(self):
        return self.mirror.belongings.goals

    @property
    def possessions(self):
        belongings = self.mirror.belongings
        return belongings.model_copy(update={"bag": sorted(belongings.bag, key=lambda item: item.uid)})

    def prize(self, item):
        """What its class is given for that."""
        return IN_PLACE_OF_SWORDS.get(self.mirror.belongings.class_name, {}).get(item, item)

    async def choose_class(self, name):
        panel = await self.client.until(lambda: self.mirror.panel)
        assert await self.client.press(panel.number, name), f"the class {name} is not on offer"

    async def hunt(self, kinds):
        plans = self.world.zones
        spawns = {zone: [it for it in plans[zone].spawns.values() if it.kind.name in kinds] for zone in plans}
        zone = max(spawns, key=lambda zone: len(spawns[zone]))
        lairs = [spawn.area.centre for spawn in spawns[zone]]
        while "Return to the elder" not in self.goals:
            if await self._survive(kinds):
                continue
            if await self._head_for(zone, lairs[0], near=3):
                lairs.append(lairs.pop(0))
                await asyncio.sleep(PAUSE_S)

    async def stand_guard(self, others):
        while not all(task.done() for task in others):
            if not await self._survive():
                await asyncio.sleep(PAUSE_S)

    async def go_to(self, name):
        """Gives the NPC or door, once it is beside it."""
        places = ((zone, it) for zone, plan in self.world.zones.items() for it in plan.placements if it.name == name)
        zone, place = next(places)
        while await self._survive() or not await self._head_for(zone, place.cell, near=1):
            pass
        return self._nearest(lambda thing: thing.kind.name == name)

    async def talk(self, name, *choices):
        """Picks each choice in turn. None walks away."""
        page = self.mirror.dialogue
        # A friend who wants the same cell can swap us out of reach while the intent is on its way.
        while not await self.client.interact((await self.go_to(name)).id):
            await asyncio.sleep(PAUSE_S)
        for choice in choices:
            last = page
            page = await self.client.until(lambda last=last: self.mirror.dialogue != last and self.mirror.dialogue)
            texts = [offered.text for offered in page.choices]
            answered = await self.client.choose(page.number, choice and texts.index(choice))
            assert answered, f"the talk with {name} was cut short at {page.text!r}"

    async def shop(self, potions=POTIONS_WANTED, armour=("leather_armour", "chain_mail")):
        """Potions first, and then the last of that armour that it can afford, unless it has as good."""
        gold, wares, price = self.mirror.belongings.gold, [], {n: it.spec.price for n, it in self.world.items.items()}
        better = [*takewhile(lambda ware: not self.bag[ware], reversed(armour))]
        for ware in ["potion"] * (potions - self.bag["potion"]):
            if price[ware] <= gold:
                gold -= price[ware]
                wares.append(self.world.items[ware].title)
        wares += [self.world.items[ware].title for ware in better if price[ware] <= gold][:1]
        await self.talk("trader", *wares, None)

    async def _survive(self, quarry=()):
        """Does the most urgent thing. False if there is none."""
        me = await self.client.ready()
        if me.state == State.DEAD:
            await asyncio.sleep(PAUSE_S)
            return True
        return (
            await self._tend_bag(me) or await self._dodge(me) or await self._fight(me, quarry) or await self._loot(me)
        )

    async def _tend_bag(self, me):
        bag, specs = self.mirror.belongings.bag, {name: kind.spec for name, kind in self.world.items.items()}
        wanted = [item for item in bag if item.kind == "potion" and me.hp < me.max_hp * 0.45][:1]
        self.tally["potions"] += len(wanted)
        for slot in ("weapon", "armour"):
            gear = [item for item in bag if specs[item.kind].slot == slot]
            best = max(gear, key=lambda it: (worth(specs[it.kind]), it.equipped), default=None)
            wanted += [best] if best and not best.equipped else []
        shown = self.mirror.belongings
        if wanted and await self.client.use(wanted[0].uid):
            await self.client.until(lambda: self.mirror.belongings is not shown)
        return bool(wanted)

    async def _dodge(self, me):
        ring = self._nearest(is_danger)
        if not ring or math.dist(ring.cell, me.cell) > ring.details["radius"]:
            return False
        grid, cells = self.mirror.grid, {way: (me.x + DX[way], me.y + DY[way]) for way in range(8)}
        free = [
            way for way in cells if step_to(grid, grid.spot(*me.cell), way) and not is_taken(self.mirror, cells[way])
        ]
        return bool(free) and await self.client.step(max(free, key=lambda way: math.dist(cells[way], ring.cell)))

    async def _fight(self, me, quarry):
        def is_foe(thing):
            reach = 6 if thing.kind.name in quarry else 4 if thing.state in (State.CHASE, State.ATTACK) else 0
            fights = thing.kind.side == "monsters" and thing.state not in (State.DEAD, State.RETURN)
            return fights and steps_between(me.cell, thing.cell) <= reach

        foe = self._nearest(is_foe)
        if not foe or self.client.scene.safe:
            return False
        route, bar = Route(self.mirror, foe.cell, beside=True, budget=300), self.mirror.belongings.skills
        way = route.next_direction(me.cell)
        if route.failed or len(route.cells) > 10:  # across water, or behind a wall
            return False
        skills = [name for name in reversed(bar) if self._is_of_use(name, me, foe, route)]
        if skill := next((name for name in skills if self._ready_at.get(name, 0) <= now()), None):
            aim = self._neediest() if self.world.skills[skill].spec.is_friendly else foe
            await self.client.attack(bar.index(skill), at=aim.cell)
        elif way is None or not await self.client.step(way):
            await asyncio.sleep(PAUSE_S)
        return True

    def _is_of_use(self, name, me, foe, route):
        skill = self.world.skills[name].spec
        if skill.cost > self.mirror.mana or skill.shape == "line":  # it does not line itself up
            return False
        if skill.is_friendly:
            hurt = me if skill.shape == "self" else self._neediest()
            return hurt.hp < hurt.max_hp * 0.8
        if skill.shape == "melee":
            return route.arrived(me.cell)
        in_plain_view = len(route.cells) <= steps_between(me.cell, foe.cell) + 1
        return in_plain_view and math.dist(me.cell, foe.cell) <= (skill.range or skill.radius)

    def _neediest(self):
        me, party = self.mirror.me, self.mirror.party_here()
        near = [
            it for it in self.mirror.things.values() if it.id in party and it.hp and math.dist(it.cell, me.cell) < 6
        ]
        return min([me, *near], key=lambda it: it.hp / it.max_hp)

    async def _loot(self, me):
        item = self._nearest(self._is_loot)
        key = item and (self.client.scene.zone, item.id)
        if not item or steps_between(me.cell, item.cell) > 2:
            return False
        if await self._head_for(key[0], item.cell, near=1) or self._route is None:
            self._tried_items.add(key)
            await self.client.interact(item.id)
        return True

    def _is_loot(self, thing):
        is_own = thing.kind.category == "item" and self.mirror.me.id in thing.details.get("reserved", ())
        return is_own and (self.client.scene.zone, thing.id) not in self._tried_items

    async def _head_for(self, zone, cell, *, near):
        """One step. True once it is there."""
        me, here = await self.client.ready(), self.client.scene.zone
        if here != zone:
            cell, near = entrances(self.mirror, me.cell, self._next_zone(here, zone))[0], 0
        route = self._route
        if route is None or route.goal != cell or route.failed:
            route = self._route = Route(self.mirror, cell, beside=near > 0)
        if here == zone and (route.arrived(me.cell) or (near > 1 and steps_between(me.cell, cell) <= near)):
            return True
        way = route.next_direction(me.cell)
        if way is None or not await self.client.step(way):
            await asyncio.sleep(PAUSE_S * (1 + self._rng.random()))
        if route.failed:
            self._route = None
            door = self._nearest(lambda thing: thing.kind.category == "door" and thing.solid)
            if door and door.cell != cell and here == self.client.scene.zone:
                await self._open_the_way(door)
        return False

    async def _open_the_way(self, door):
        await self.client.interact((await self.go_to(door.kind.name)).id)

    def _next_zone(self, here, goal):
        ways = [[here]]
        for way in ways:
            if way[-1] == goal:
                return way[1]
            ways += [[*way, it.zone] for it in self.world.zones[way[-1]].portals if it.zone not in way]
        raise LookupError(f"no portals lead from {here} to {goal}")

    def _nearest(self, wanted):
        me, things = self.mirror.me, filter(wanted, self.mirror.things.values())
        return me and min(things, key=lambda thing: math.dist(me.cell, thing.cell), default=None)

    def _on_event(self, code, thing, fields):
        if thing is None or thing is not self.mirror.me:
            return
        if code == op.ATTACK:
            skill = self.client.scene.skills[fields[0]]
            self._ready_at[skill.bar_name] = now() + skill.cooldown_ms / 1000 - PAUSE_S
        self.tally["deaths"] += code == op.STATE and fields[0] == State.DEAD
        self.tally["damage_taken"] += fields[0] if code == op.HURT else 0


async def as_a_party(party, actions):
    """Each does their action, and then defends themselves until the others are done."""
    tasks = [asyncio.create_task(action) for action in actions]

    async def act(member, task):
        result = await task
        await member.stand_guard(tasks)
        return result

    return await asyncio.gather(*(act(member, task) for member, task in zip(party, tasks, strict=True)))


async def collect_reward(party, stage, server):
    """Whatever happens to the server, and however often they ask, each is paid exactly once."""
    elders = await as_a_party(party, (member.go_to("elder") for member in party))
    before = [(member.mirror.belongings.gold, member.bag) for member in party]
    if stage == CRASH_STAGE:
        # One has been shown the reward when the server dies, and for the others it is on its way.
        await party[0].talk("elder", None)
        shown = party[0].possessions
        for member, elder in zip(party[1:], elders[1:], strict=True):
            member.client.interact(elder.id)
        await asyncio.sleep(random.uniform(0, 0.06))
        await server.restart()
        for member in party:
            await member.client.until(lambda client=member.client: client.connections > 1)
            await member.client.ready()
        assert party[0].possessions == shown, "what had been shown was lost in the crash"
    for _ in range(2):
        await asyncio.gather(*(member.talk("elder", None) for member in party))
    for member, (gold, bag) in zip(party, before, strict=True):
        paid = member.mirror.belongings.gold - gold, dict(member.bag - bag)
        _, gold_owed, items = STAGES[stage - 1]
        owed = gold_owed, {member.prize(item): count for item, count in items.items()}
        assert paid == owed, f"{member.client.me.name} was paid {paid} for stage {stage}"


async def play_chain(party, server):
    began, seconds = time.monotonic(), {}

    async def timed(label, action):
        nonlocal began
        await action
        seconds[label], began = round(time.monotonic() - began), time.monotonic()
        print(f"{label}: {seconds[label]} s", *(dict(+member.tally) for member in party), file=sys.stderr)

    await timed("accept", as_a_party(party, (member.talk("elder", "Continue", "I will") for member in party)))
    for stage, (quarry, *_) in enumerate(STAGES, 1):
        await timed(f"shop {stage}", as_a_party(party, (member.shop() for member in party)))
        if "warden" in quarry:
            for ward in ("east_ward", "west_ward"):
                await timed(ward, as_a_party(party, (member.talk(ward, "Break it") for member in party)))
            await timed("to the door", as_a_party(party, (member.go_to("warden_door") for member in party)))
        await timed(f"hunt {stage}", as_a_party(party, (member.hunt(quarry) for member in party)))
        await timed(f"return {stage}", collect_reward(party, stage, server))
    return seconds


async def run(folder, players, timeout_s, classes=()):
    world = load_world(folder)
    with tempfile.TemporaryDirectory() as data:
        env = {"GRIDHOLD_DATA": data}
        async with ServerProcess(folder, env=env) as server:
            party = [Adventurer(Client(server.url), world) for _ in range(players)]
            try:
                for number, member in enumerate(party, 1):
                    await member.client.register(f"hero{number}", secrets.token_hex(8))
                for member, name in zip(party, classes, strict=False):
                    await member.choose_class(name)
                seconds = await asyncio.wait_for(play_chain(party, server), timeout_s)
            except TimeoutError:
                where = [(it.client.scene.zone, it.client.me.cell, it.goals) for it in party]
                raise TimeoutError(f"The party is stuck: {where}\n{server.log}") from None
            finally:
                await asyncio.gather(*(member.client.close() for member in party))
            audit = await gridhold("audit", folder, env=env)
            assert audit.returncode == 0, audit.stdout + audit.stderr
    ends = [{"level": it.mirror.belongings.level, "goals": it.goals, **it.tally} for it in party]
    return {"seconds": sum(seconds.values()), "stages": seconds, "players": ends}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--classes", nargs="+", default=(), metavar="CLASS", help="for the first players, in turn")
    parser.add_argument("--world", type=Path, default=STARTER, help="a world with the starter's scripts")
    parser.add_argument("--timeout", type=float, default=1200, metavar="SECONDS")
    options = parser.parse_args()
    print(json.dumps(asyncio.run(run(options.world, options.players, options.timeout, options.classes))))
